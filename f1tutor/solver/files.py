"""From a user's file to the arguments of `solve`, and the answers that the file claims."""

import re
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from f1tutor.errors import InputError, excerpt, unknown
from f1tutor.solver.headers import folded
from f1tutor.solver.numerals import decimal_mark, numbers, readings
from f1tutor.solver.sheets import Sheet, Source, read_sheet
from f1tutor.solver.spellings import CASES, CLAIMS, COUNTS, ROW_NAMES

COLUMNS = [*COUNTS, "name", *CASES]
MAX_TABLE_ROWS = 1000
TOTALS = {"total", "totals", "sum", "all", "grandtotal"}


class Contents(NamedTuple):
    arguments: dict[str, Any]
    claims: dict[str, str]


def read_file(source: Source, columns: Mapping[str, str] | None = None, **reading: Any) -> Contents:
    """A table of counts, or one case a row. `columns` gives headings that are not the usual."""
    columns = columns or {}
    for column in columns:
        if column not in COLUMNS:
            raise unknown("column", column, COLUMNS)
    usual = {**COUNTS, **ROW_NAMES, **CASES, **CLAIMS}
    taken = {folded(heading) for heading in columns.values()}
    wanted = {
        column: [spelling for spelling in spellings if folded(spelling) not in taken]
        for column, spellings in usual.items()
    }
    sheet = read_sheet(source, wanted | {key: [value] for key, value in columns.items()}, **reading)
    for column, heading in columns.items():
        if column not in sheet:
            raise unknown(f"column of {sheet.name}:", heading, filter(None, sheet.header))
    if sum(count in sheet for count in COUNTS) >= 2 and not columns.keys() & CASES.keys():
        return _counts(sheet)
    if any(column in sheet for column in CASES):
        from f1tutor.solver.case_files import read_cases

        return Contents(read_cases(sheet, columns), {})
    raise InputError(
        f"{sheet.name} has no heading that says what it holds: its header reads "
        f"{excerpt(', '.join(sheet.header))}. Head the columns TP, FP and FN, or label and score, "
        "or name them with --labels and --scores. For a confusion matrix, give --actual."
    )


def only_place(sheet: Sheet, column: str, option: str) -> int:
    """Where a column is. Which of two to use is the user's choice, not a guess."""
    headings = [excerpt(sheet.header[place], 30) for place in sheet.places.get(column, [])]
    if not headings:
        raise InputError(
            f"{sheet.name} has no {column} column: its header reads "
            f"{excerpt(', '.join(sheet.header))}. Name it with {option} HEADING."
        )
    place = sheet.place(column)
    if len(headings) > 1:
        raise InputError(
            f"In {sheet.name}, {' or '.join(headings[:4])} could be the {column} column. "
            f"Choose with {option} HEADING."
        )
    return place


def _counts(sheet: Sheet) -> Contents:
    if len(sheet) > MAX_TABLE_ROWS:
        raise InputError(
            f"{sheet.name} has over {MAX_TABLE_ROWS:,} rows of counts. "
            "Keep fewer, or give the labels and scores that they came from."
        )
    counts = [count for count in COUNTS if count != "tn" or _filled(sheet, count)]
    places = [only_place(sheet, count, f"--{count}-column") for count in counts]
    mark = decimal_mark(cell for place in range(len(sheet.header)) for cell in sheet.cells(place))
    names = _row_names(sheet, mark)
    rows = zip(*(whole_numbers(sheet, place, mark) for place in places), strict=True)
    table = dict(zip(names, rows, strict=True))
    if len(table) > 1 and folded(names[-1]) in TOTALS:
        del table[names[-1]]
    lone = len(sheet) == 1 and not any(column in sheet for column in ("name", *ROW_NAMES))
    claims = {
        part if lone else f"{part}@{name}": claim
        for part in CLAIMS
        if part in sheet
        for name, claim in zip(names, _claims(sheet, part, mark), strict=True)
        if claim and name in table
    }
    arguments = dict(zip(counts, table[names[0]], strict=True)) if lone else {"table": table}
    return Contents(arguments, claims)


def whole_numbers(sheet: Sheet, place: int, mark: str | None) -> list[int]:
    counts = []
    for index, text in enumerate(numbers(sheet, place, mark, whole=True)):
        if "%" in text or (count := Fraction(text)) < 0 or count.denominator != 1:
            fault = f"{excerpt(text)} is not a count. Give a whole number, 0 or more."
            raise sheet.fault(place, index, fault)
        counts.append(int(count))
    return counts


def _filled(sheet: Sheet, column: str) -> bool:
    return column in sheet and any(sheet.cells(column))


def _row_names(sheet: Sheet, mark: str | None) -> list[str]:
    """Each row's threshold or model; both if it takes both to tell the rows apart."""
    named = [column for column in ROW_NAMES if _filled(sheet, column)]
    places = [sheet.place(column) for column in (["name"] if "name" in sheet else named)]
    if not places:
        used = {place for places in sheet.places.values() for place in places}
        spare = (place for place in range(len(sheet.header)) if place not in used)
        places = [place for place in spare if len(set(sheet.cells(place)) - {""}) == len(sheet)][:1]
    if not places:
        return [str(number) for number in range(1, len(sheet) + 1)]
    columns = [_names(sheet, place, mark) for place in places]
    names = columns[0]
    if "" in names or len(set(names)) < len(names):
        names = [" ".join(cells[::-1]).strip() for cells in zip(*columns, strict=True)]
    repeats = Counter(names)
    for index, name in enumerate(names):
        if not name or repeats[name] > 1:
            fault = f"{excerpt(name)} names more than one row" if name else "the name is missing"
            raise sheet.fault(places[0], index, f"{fault}. Give each row its own name.")
    return names


def _names(sheet: Sheet, place: int, mark: str | None) -> list[str]:
    cells = sheet.cells(place)
    if all(map(readings, cells)):
        return numbers(sheet, place, mark)
    return [
        found.popitem()[1] if len(found := readings(cell)) == 1 else " ".join(cell.split())
        for cell in cells
    ]


def _claims(sheet: Sheet, part: str, mark: str | None) -> list[str]:
    """Marking reads claims as typed, so add only what the rest of the file says about them."""
    cells = sheet.cells(part)
    if "%" in sheet.header[sheet.place(part)]:
        return [f"{cell}%" if cell[-1:].isdigit() else cell for cell in cells]
    if part == "cost" and (mark == "," or (mark is None and sheet.grid.separator == ";")):
        return [re.sub(r"\.(?=\d{3}\b)", "", cell) for cell in cells]
    return cells
