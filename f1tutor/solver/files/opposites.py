"""A matrix with other words on each side: Test + and Test − against Disease and No disease."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from f1tutor.solver.crossed import OTHER_SIDE, is_total, role_of
from f1tutor.tables.sheets import Sheet

NEGATIVE = {"negative", "absent", "no", "non", "not", "without", "-", "−", "–"}
POSITIVE = {"positive", "present", "yes", "has", "with", "+"}
ROLES = dict.fromkeys(("test", "retrieved", "flagged"), "predicted")
ROLES |= dict.fromkeys(("disease", "diseased", "condition", "relevant"), "actual")
_WORD = re.compile(r"\bnon(?=\w{3})|\w+|[-+−–]$")


class Opposites(NamedTuple):
    """Two headings that differ only in that one says no."""

    positive: str
    negative: str
    role: str  # "actual" or "predicted", if their words tell

    def renamed(self, headings: Sequence[str]) -> list[str]:
        return [{self.positive: "positive", self.negative: "negative"}.get(x, x) for x in headings]


class Renamed(NamedTuple):
    sheet: Sheet  # with the classes "positive" and "negative" on both sides
    positives: tuple[str, str]  # the headings that were, down the side and across the top
    shown: dict[str, str]  # as `Crossed.headings`


def renamed(sheet: Sheet) -> Renamed | None:
    side = min(sheet.spare_places(()), default=0)
    top, cells = sheet.header[side + 1 :], sheet.cells(side)
    down, across = opposites(cells), opposites(top)
    if not down or not across:
        return None
    columns = [down.renamed(cells), *sheet.grid.columns[side + 1 :]]
    grid = sheet.grid._replace(header=["", *across.renamed(top)], columns=columns)
    shown = {
        place if pair.role == "actual" else OTHER_SIDE[place]: pair.positive
        for place, pair in (("rows", down), ("columns", across))
        if pair.role
    }
    return Renamed(Sheet(sheet.name, grid, {}), (down.positive, across.positive), shown)


def opposites(headings: Sequence[str]) -> Opposites | None:
    words = {x: set(_WORD.findall(x.casefold())) for x in headings if x and not is_total(x)}
    if len(words) != 2:
        return None
    yes, no = sorted(words, key=lambda x: bool(words[x] & NEGATIVE))
    subject = words[yes] - POSITIVE
    if not words[no] & NEGATIVE or words[no] - NEGATIVE - POSITIVE != subject:
        return None
    known = {ROLES[word] for word in subject & ROLES.keys()}
    return Opposites(yes, no, role_of(yes) or (known.pop() if len(known) == 1 else ""))


def with_plain_positive(inputs: Mapping[str, Any], classes: Sequence[object]) -> Mapping[str, Any]:
    """Beside Not spam, Spam is the positive class, unless another is asked for."""
    pair = opposites([*map(str, classes)]) if len(classes) == 2 else None
    if pair and inputs.get("positive") is None:
        return {**inputs, "positive": pair.positive}
    return inputs
