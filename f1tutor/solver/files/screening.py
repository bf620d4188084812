"""A medical textbook's matrix, which sets a test's result against a disease."""

import re
from collections.abc import Sequence

from f1tutor.solver.crossed import is_total
from f1tutor.tables.sheets import Sheet

SIDES = {"test": "Predicted"} | dict.fromkeys(("disease", "diseased", "condition"), "Actual")
NEGATIVE = {"negative", "absent", "no", "non", "not", "without", "-", "−", "–"}
POSITIVE = {"positive", "present", "yes", "has", "with", "+"}


def as_predictions(sheet: Sheet) -> tuple[Sheet, str] | None:
    """Such a table under the usual headings, and where its actual classes are."""
    side = min(sheet.spare_places(()), default=0)
    across, down = _reworded(sheet.header[side + 1 :]), _reworded(sheet.cells(side))
    if not across or not down or {across[0], down[0]} != {"Actual", "Predicted"}:
        return None
    columns = [down[1], *sheet.grid.columns[side + 1 :]]
    grid = sheet.grid._replace(header=["", *across[1]], columns=columns)
    return Sheet(sheet.name, grid, {}), "rows" if down[0] == "Actual" else "columns"


def _reworded(headings: Sequence[str]) -> tuple[str, list[str]] | None:
    """The side that two headings are of, and all the headings with those two reworded."""
    usual = {x: _usual(x) for x in headings if x and not is_total(x)}
    for side in set(SIDES.values()):
        if sorted(usual.values()) == [f"{side} negative", f"{side} positive"]:
            return side, [usual.get(x, x) for x in headings]
    return None


def _usual(heading: str) -> str:
    """No disease is Actual negative, and Test + is Predicted positive."""
    words = set(re.findall(r"\w+|[-+−–]$", heading.casefold()))
    side, *others = words - NEGATIVE - POSITIVE or {""}
    if others or side not in SIDES:
        return ""
    return f"{SIDES[side]} {'negative' if words & NEGATIVE else 'positive'}"
