"""The column that says how many cases each row stands for, as in a tally."""

from collections.abc import Collection

from f1tutor.errors import InputError, Option, excerpt
from f1tutor.solver.files.account import is_row_count
from f1tutor.solver.files.scores import sampled_numbers
from f1tutor.solver.spellings import CASE_WEIGHTS, UNNAMED_COUNTS
from f1tutor.tables.headers import matches
from f1tutor.tables.sheets import Sheet

LONGEST_TALLY = 10_000


def weights_place(sheet: Sheet, used: Collection[int], named: Collection[str]) -> int | None:
    """A heading such as `weight` or `n` may be a feature, so the rest of the file must agree."""
    if "weights" in named:
        return sheet.place("weights") if "weights" in sheet else None
    known = {place for places in sheet.places.values() for place in places}
    headed = [x for x in sheet.places.get("weights", ()) if x not in used]
    if sure := matches(sheet.header, {"weights": CASE_WEIGHTS}).get("weights"):
        headed = sure
    is_tally = _each_row_differs(sheet, used)
    numeric = [x for x in sheet.spare_places(used) if sampled_numbers(sheet, x)]
    others = [x for x in numeric if x not in known and not is_row_count(sheet, x)]
    headed = [
        x for x in headed if sure or (x in numeric and (is_tally or not is_row_count(sheet, x)))
    ]
    if len(headed) == 1 and (sure or not others or (is_tally and _is_crossed(sheet, used))):
        return headed[0]
    if not headed and is_tally and _is_crossed(sheet, used):
        headed = others
        if len(others) == 1 and sheet.header[others[0]] in UNNAMED_COUNTS:
            return others[0]
    if headed:
        raise InputError(
            f"{sheet.name}: the column {excerpt(sheet.header[headed[0]])} may say how many cases "
            "each row stands for. If so, give its heading in ",
            Option("weights"),
            ". If not, give none there.",
        )
    return None


def _each_row_differs(sheet: Sheet, used: Collection[int]) -> bool:
    if len(sheet) > LONGEST_TALLY:
        return False
    return len(set(zip(*(sheet.grid.columns[x] for x in used), strict=True))) == len(sheet)


def _is_crossed(sheet: Sheet, used: Collection[int]) -> bool:
    """Whether each column repeats its values, as when every pair of classes is listed."""
    return all(len(set(sheet.grid.columns[place])) < len(sheet) for place in used)
