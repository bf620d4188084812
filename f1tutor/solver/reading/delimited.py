"""CSV, TSV and pasted text."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from f1tutor.errors import InputError
from f1tutor.solver.reading.grid import Grid, check_size, grid_of, too_wide
from f1tutor.solver.reading.headers import SEARCHED_ROWS, Row, Wanted, find_header

# Below this size, reading with the csv module takes less time than importing polars.
LONG_FILE = 500_000
ONE_COLUMN = "\x1f"  # a separator that never occurs, so that "Doe, Jane" stays whole
SEPARATORS = (ONE_COLUMN, "\t", ";", ",", "|")


def read_delimited(data: bytes, wanted: Wanted, max_rows: int) -> Grid:
    """The table in UTF-8 text."""
    if data.find(b"\n", 0, LONG_FILE) < 0:
        data = data.replace(b"\r", b"\n")
    lines = io.StringIO(data[:LONG_FILE].decode(errors="ignore"), newline=None).readlines()
    separator, place = _layout(lines, wanted)
    above = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    list(islice(above, place))
    rows = _rows(lines[above.line_num :], separator, place + 1)
    if len(data) <= LONG_FILE:
        return grid_of(rows, place + 1, separator)
    header = [cell.strip() for cell in next(rows, [])]
    check_size(data.count(b"\n") - above.line_num - 1, len(header), max_rows)
    return _long_grid(data, above.line_num, Grid(header, place + 1, [], [], separator))


def _layout(lines: list[str], wanted: Wanted) -> tuple[str, int]:
    """The separator under which some row looks most like the header, and that row's place."""

    def best_row(separator: str) -> tuple[tuple[int, int], int]:
        rows: list[Row] = []
        with suppress(csv.Error):  # the strict reading that follows names the row
            reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
            rows.extend(islice(reader, SEARCHED_ROWS))
        return find_header(rows, wanted)

    found = {separator: best_row(separator) for separator in SEPARATORS}
    separator = max(found, key=lambda separator: found[separator][0])
    (known, width), place = found[separator]
    if not known and (spaced := best_row(" "))[0][0] >= max(2, width + 1):
        return " ", spaced[1]  # as copied from a PDF or a printed data frame
    return separator, place


def _rows(lines: Iterable[str], separator: str, number: int) -> Iterator[Row]:
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            yield row
            number += 1
    except csv.Error:
        raise InputError(
            f"row {number} has a stray quotation mark or an overlong cell. Mend that row."
        ) from None


def _long_grid(data: bytes, lines_above: int, head: Grid) -> Grid:
    import polars as pl

    try:
        frame = pl.read_csv(
            data,
            has_header=False,
            separator=head.separator,
            skip_lines=lines_above,
            infer_schema=False,
        )
    except pl.exceptions.PolarsError:
        # polars does not say where the fault is, so look for it row by row.
        lines = islice(io.TextIOWrapper(io.BytesIO(data), "utf-8"), lines_above, None)
        return grid_of(
            _rows(lines, head.separator, head.header_row), head.header_row, head.separator
        )
    if frame.width != len(head.header):
        raise too_wide(head.header_row + 1)
    cells = pl.all().fill_null("")
    if b" " in data or b"\t" in data:
        cells = cells.str.strip_chars()
    frame = (
        frame.select(cells)
        .with_row_index("row", head.header_row)
        .slice(1)
        .filter(pl.any_horizontal(pl.exclude("row") != ""))
    )
    numbers, *columns = frame.get_columns()
    return head._replace(columns=columns, row_numbers=numbers)
