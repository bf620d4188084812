"""Numbers in a sheet, whichever marks its author's country uses for decimals and thousands."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

from f1tutor.errors import excerpt
from f1tutor.solver.sheets import Sheet

_OTHER = {".": ",", ",": "."}
_FORMS = {
    mark: re.compile(
        rf"[+-]?(?=\{mark}?\d)(\d*|[1-9]\d{{0,2}}([{groups} '’]\d{{2,3}})*[{groups} '’]\d{{3}})"
        rf"(\{mark}\d*)?(e[+-]?\d{{1,3}})?( ?%)?",
        re.ASCII | re.IGNORECASE,
    )
    for mark, groups in _OTHER.items()
}


def readings(cell: str) -> dict[str, str]:
    """The cell as a plain number, under each decimal mark that makes it one."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    return {
        mark: re.sub(f"[{_OTHER[mark]} '’]", "", text).replace(mark, ".")
        for mark, form in _FORMS.items()
        if len(text) < 400 and form.fullmatch(text)
    }


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that these cells show to be the decimal one, as 0,45 does and 1,240 does not."""
    marks = {mark for found in map(readings, cells) if len(found) == 1 for mark in found}
    return marks.pop() if len(marks) == 1 else None


def numbers(sheet: Sheet, column: str | int, mark: str | None, whole: bool = False) -> list[str]:
    """A column as plain numbers that keep their digits. A cell that is not one is refused."""
    mark = mark or ("." if sheet.grid.separator in ("", ",") else None)
    cells = sheet.cells(column)
    padded = whole and all(cell.endswith(f"{mark}000") for cell in cells)
    plain = []
    for index, cell in enumerate(cells):
        found = readings(cell)
        if not found:
            fault = f"{excerpt(cell)} is not a number" if cell else "the value is missing"
            raise sheet.fault(column, index, f"{fault}. Correct it or remove the row.")
        if len(set(found.values())) == 1:
            plain.append(found.popitem()[1])
        elif meant := _settle(cell, mark, whole and not padded):
            plain.append(found[meant])
        else:
            either = " or ".join(found.values())
            raise sheet.fault(column, index, f"{cell} could be {either}. Write it another way.")
    return plain


def _settle(cell: str, mark: str | None, whole: bool) -> str | None:
    """The decimal mark to read 1,240 or 1.240 with, if anything says which is meant."""
    used = "," if "," in cell else "."
    if not whole:
        return mark or ("." if used == "." else None)
    surely_thousands = used != mark or (used == "," and not cell.endswith("000"))
    return _OTHER[used] if surely_thousands else None


def whole_numbers(sheet: Sheet, place: int, mark: str | None) -> list[int]:
    counts = []
    for index, text in enumerate(numbers(sheet, place, mark, whole=True)):
        if "%" in text or (count := Fraction(text)) < 0 or count.denominator != 1:
            fault = f"{excerpt(text)} is not a count. Give a whole number, 0 or more."
            raise sheet.fault(place, index, fault)
        counts.append(int(count))
    return counts
