"""The cells under a header, as every file format hands them over, and the limits on them."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from f1tutor.errors import InputError
from f1tutor.solver.headers import Row

if TYPE_CHECKING:
    import polars as pl

MAX_BYTES = 500_000_000
MAX_ROWS = 20_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 60_000_000

# An empty row, or the rules and fences that come along with a table pasted from Markdown.
_NO_DATA = re.compile(r"|[:+]?[-=]{2}[-=:+ ]*|:-:?|-:|```")


class Grid(NamedTuple):
    header: Row
    header_row: int
    columns: "Sequence[list[str] | pl.Series]"  # long files stay in polars
    row_numbers: "list[int] | pl.Series"
    separator: str = ""


def check_size(rows: int, columns: int, max_rows: int = MAX_ROWS) -> None:
    for size, limit, what in (
        (rows, max_rows, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if size > limit:
            raise InputError(f"it has more than {limit:,} {what}. Keep only those that you need.")


def too_wide(row_number: int) -> InputError:
    return InputError(
        f"row {row_number} has more cells than the header. "
        "Put quotes round any value that holds the separator, such as a decimal comma."
    )


def grid_of(rows: Iterable[Row], header_row: int, separator: str = "") -> Grid:
    """The grid whose header is the first of these rows."""
    stripped = ([cell.strip() for cell in row] for row in rows)
    header = next(stripped, [])
    kept: dict[int, Row] = {}
    for number, row in enumerate(stripped, header_row + 1):
        if any(row[len(header) :]):
            raise too_wide(number)
        if not all(map(_NO_DATA.fullmatch, row)):
            kept[number] = row
    check_size(len(kept), len(header))
    columns = [
        [row[place] if place < len(row) else "" for row in kept.values()]
        for place in range(len(header))
    ]
    return Grid(header, header_row, columns, list(kept), separator)
