"""CSV, TSV and pasted text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, takewhile

from f1tutor.errors import InputError
from f1tutor.tables.aligned import aligned_rows, end_of_table
from f1tutor.tables.grid import NO_DATA, Divider, Grid, OddRow, check_size, grid_of
from f1tutor.tables.headers import SEARCHED_ROWS, Header, Wanted, find_header

LONG_FILE = 500_000  # bytes; below this, the csv module is quick enough
ONE_COLUMN = "\x1f"  # a separator that never occurs, so that "Doe, Jane" stays whole
SEPARATORS = (ONE_COLUMN, "\t", ";", ",", "|")


def read_delimited(data: bytes, wanted: Wanted, max_rows: int, divide: Divider | None) -> Grid:
    """The table in UTF-8 text. The csv module reads whatever `divide` does not take."""
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    lines = io.StringIO(data[:LONG_FILE].decode(errors="ignore")).readlines()
    separator, place = _layout(lines, wanted)
    top = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    above = list(islice(top, place))
    is_spaced = separator == " " and len(data) <= LONG_FILE and b'"' not in data
    if is_spaced:
        end = max(end_of_table(lines), place + 1)
        cells = aligned_rows(lines[place:end])
        if cells is None and any(map(str.strip, lines[end:])):
            cells = [line.split() for line in lines[place:end]]
        if cells:
            grid = grid_of(cells[0], cells[1:], place + 1, separator)
            return grid._replace(above=above, footnotes=[x for x in lines[end:] if x.strip()])
    notes: list[str] = []
    if separator == "|" and len(data) <= LONG_FILE and lines[place].lstrip().startswith("|"):
        notes = list(takewhile(lambda line: "|" not in line, reversed(lines)))[::-1]
        data = "".join(lines[: len(lines) - len(notes)]).encode()
    text = islice(io.TextIOWrapper(io.BytesIO(data), "utf-8"), top.line_num, None)
    rows = _rows(text, separator, place + 1)
    header = [cell.strip() for cell in next(rows, [])]
    next(top, None)
    if _has_row_names(lines[top.line_num : top.line_num + 19], separator, len(header)):
        header = ["", *header]
    if len(data) > LONG_FILE:
        body = data.split(b"\n", top.line_num)[-1]
        check_size(body.count(b"\n"), len(header), max_rows)
        is_whole = top.line_num < len(lines)  # or else the header runs on past these lines
        divided = divide(body, separator, len(header), place + 2) if divide and is_whole else None
        if isinstance(divided, OddRow):  # if it is at fault, say so without reading up to it
            rest = io.TextIOWrapper(io.BytesIO(body[divided.start :]), "utf-8")
            grid_of(header, islice(_rows(rest, separator, divided.number), 1), divided.number - 1)
        elif divided:
            return Grid(header, *divided, separator, above)
    grid = grid_of(header, rows, place + 1, separator)
    return grid._replace(
        above=above, footnotes=[x for x in notes if not NO_DATA.fullmatch(x.strip())]
    )


def _layout(lines: list[str], wanted: Wanted) -> tuple[str, int]:
    """The separator under which some row looks most like the header, and that row's place."""

    def best_row(separator: str) -> Header:
        rows: list[list[str]] = []
        with suppress(csv.Error):  # the strict reading that follows names the row
            reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
            rows.extend(islice(reader, SEARCHED_ROWS))
        return find_header(rows, wanted)

    found = {separator: best_row(separator) for separator in SEPARATORS}
    separator = max(found, key=lambda separator: found[separator].likeness)
    best, spaced = found[separator], best_row(" ")
    if not best.known_columns and spaced.known_columns >= max(2, best.width + 1):
        return " ", spaced.place  # as copied from a PDF or a printed data frame
    return separator, best.place


def _rows(lines: Iterable[str], separator: str, number: int) -> Iterator[list[str]]:
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            yield row
            number += 1
    except csv.Error:
        raise InputError(
            f"row {number} has a stray quotation mark or an overlong cell. Mend that row."
        ) from None


def _has_row_names(lines: list[str], separator: str, width: int) -> bool:
    """Whether each row starts with a number that has no heading, as R and pandas can write it.

    An unquoted decimal comma also adds a cell, so there must be quotes or a decimal point.
    """
    try:
        rows = [row for row in _rows(lines, separator, 0) if row]
    except InputError:
        return False
    names = {row[0] for row in rows if len(row) == width + 1 and row[0].isdigit() and row[-1]}
    return 1 < len(names) == len(rows) and bool(re.search(r'^"|\d\.\d', "".join(lines)))
