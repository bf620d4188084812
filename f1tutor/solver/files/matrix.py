"""A confusion matrix in a file: classes across the top and down the side."""

import re
from typing import Any

from f1tutor.errors import InputError, excerpt
from f1tutor.solver.files.numerals import decimal_mark, whole_numbers
from f1tutor.solver.files.spellings import TOTALS
from f1tutor.solver.reading.headers import folded
from f1tutor.solver.sheets import Source, read_sheet

_SIDE = re.compile(r"(?:(actual|true|observed)|(pred(?:icted)?))(?:ly)?[\s:_=]+(?=\S)", re.I)


def read_matrix(source: Source, actual: str, **reading: Any) -> dict[str, Any]:
    """The arguments of `solve`. Columns are matched to rows by name, and totals are left out."""
    sheet = read_sheet(source, {}, max_rows=1000, **reading)
    filled = [place for place in range(len(sheet.header)) if any(sheet.cells(place))]
    side, *places = filled
    down, across = sheet.cells(side), [sheet.header[place] for place in places]
    if actual in ("rows", "columns"):
        _check_orientation(down if actual == "columns" else across, actual)
    rows = {index: _bare(name) for index, name in enumerate(down) if folded(name) not in TOTALS}
    columns = [
        (_bare(name).casefold(), place)
        for name, place in zip(across, places, strict=True)
        if folded(name) not in TOTALS
    ]
    if sorted(name.casefold() for name in rows.values()) != sorted(name for name, _ in columns):
        raise InputError(
            f"{sheet.name} has the classes {excerpt(', '.join(down))} down the side but "
            f"{excerpt(', '.join(across))} across the top. Name the same classes in both."
        )
    mark = decimal_mark(cell for place in places for cell in sheet.cells(place))
    counts = {name: whole_numbers(sheet, place, mark) for name, place in columns}
    matrix = [[counts[name.casefold()][index] for name in rows.values()] for index in rows]
    return {"matrix": matrix, "classes": list(rows.values())}


def _bare(name: str) -> str:
    return name[found.end() :] if (found := _SIDE.match(name)) else name


def _check_orientation(predicted: list[str], actual: str) -> None:
    for name in predicted:
        if (found := _SIDE.match(name)) and found[1]:
            other = "rows" if actual == "columns" else "columns"
            raise InputError(
                f"The heading {excerpt(name)} puts the actual classes in the {other}, "
                f"not the {actual}. Give --actual {other}."
            )
