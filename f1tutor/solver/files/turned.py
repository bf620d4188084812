"""A table with its measures down the side, turned so that they head the columns."""

import re
from bisect import bisect
from collections.abc import Collection, Sequence

from f1tutor.errors import InputError, excerpt
from f1tutor.solver.ranking import counts_up
from f1tutor.solver.spellings import CLAIMS, COUNTS
from f1tutor.tables.aligned import GAP, aligned_rows
from f1tutor.tables.grid import NO_DATA
from f1tutor.tables.headers import SEARCHED_ROWS, folded, matches
from f1tutor.tables.sheets import NAMED, Sheet
from f1tutor.wording import listed, quoted

MEASURES = COUNTS | CLAIMS
REPORT_ROWS = ("", "precision", "recall", "f1-score", "support")  # which index=False leaves out
RESULTS = {"result", "answer", "value", "count"}
_FIGURE = re.compile(r"\W*\d[^A-Za-z]*([eE][-+]?\d+)?")


class TurnedSheet(Sheet):
    """Its columns are the file's rows, so a fault is named by the measure and the file's column."""

    noun = "row"
    remarks: Sequence[str] = ()  # the file's columns that hold no figures
    unread: Sequence[list[str]] = ()  # rows above its first measure, or beyond an empty column

    def fault(self, column: str | int, index: int, complaint: str) -> InputError:
        heading = excerpt(self.header[self.place(column)])
        where = f"{self.name}, row {heading}, column {self.row_numbers[index]}"
        return InputError(f"{where}: {complaint}")

    def spare_places(self, used: Collection[int]) -> list[int]:
        """Words with no figures beside them count too, but for a measure that was left blank."""
        known = {place for places in self.places.values() for place in places}
        worded = {x for x, words in enumerate(self.header) if words and x not in (*known, *used)}
        return sorted(worded.union(super().spare_places(used)))

    def passed_over(self, used: Collection[int]) -> list[str]:
        columns = f"column{'s' * (len(self.remarks) > 1)} {listed(self.remarks, most=NAMED)}"
        return super().passed_over(used) + [f"Not used: the {columns}."] * bool(self.remarks)


def turned(sheet: Sheet) -> Sheet:
    """The sheet itself, unless one of its columns names more measures than its header does."""
    if len(sheet) > SEARCHED_ROWS or sum(name in sheet for name in MEASURES) > 1:
        return sheet
    rows = _rows(sheet)
    columns = list(zip(*rows, strict=True))
    sides = [matches(list(cells), MEASURES) for cells in columns]
    side = max(range(len(sides)), key=lambda place: len(sides[place]))
    found = sides[side]
    if len(found.keys() & COUNTS) < 3 and not {"precision", "recall"} <= found.keys():
        return sheet
    measured = sorted({at for places in found.values() for at in places})
    others = [x for x, cells in enumerate(columns) if x != side and any(cells[measured[0] :])]
    filled = [x for x in others if any(_FIGURE.fullmatch(columns[x][at]) for at in measured)]
    if len(filled) > 1 and filled[0] < side and _only_numbers_rows(columns[filled[0]]):
        del filled[0]
    # Beside a column of results, the others hold the working, and not rival models.
    results = [x for x in filled if RESULTS & {*map(folded, columns[x][: measured[0]])}]
    filled = results if len(results) == 1 else filled
    if not filled:
        return sheet
    for first, *again in (sorted(places) for places in found.values()):
        if any(columns[side][at] == columns[side][first] for at in again):
            raise InputError(
                f"{sheet.name} has more than one row for {excerpt(columns[side][first])}. "
                "Give each model or threshold a column of its own."
            )
    # Down to the first measure, the first row as wide as the table holds the names.
    top = next((at for at in range(measured[0]) if any(rows[at][1:])), measured[0])
    body = [row for row in rows[top:] if not all(map(NO_DATA.fullmatch, row))]
    headings = body[0] if top < measured[0] else [""] * len(columns)
    if top < measured[0] and len(filled) == 1 and not body[0][filled[0]][:1].isdigit():
        del body[0]  # "Metric, Count" names nothing
    grid = sheet.grid._replace(
        header=[row[side] for row in body],
        columns=[[row[place] for place in filled] for row in body],
        row_numbers=[place + 1 for place in filled],
        above=rows[:top],
    )
    upright = TurnedSheet(sheet.name, grid, sheet.wanted)
    gaps = [x for x, cells in enumerate(columns) if not any(cells)]
    apart = [x for x in others if x not in filled and bisect(gaps, x) != bisect(gaps, side)]
    unread = [*rows[: measured[0]], *([row[x] for x in apart] for row in rows[measured[0] :])]
    upright.unread = [list(filter(None, row)) for row in unread if any(row)]
    upright.remarks = [
        quoted(headings[x]) if headings[x] else f"number {x + 1}" for x in others if x not in filled
    ]
    return upright


def _rows(sheet: Sheet) -> list[list[str]]:
    """Every row, at one width. With no known heading, a table set out in spaces is one column."""
    rows = [*sheet.grid.above, sheet.header, *map(list, zip(*sheet.grid.columns, strict=True))]
    if max(map(len, rows)) == 1:
        lines = [row[0].strip() for row in rows if row]
        rows = [GAP.split(line) for line in lines]
        if {len(row) for row in rows[1:]} == {len(rows[0]) + 1}:
            rows[0].insert(0, "")  # pandas leaves the corner blank
        else:
            rows = aligned_rows(lines) or [line.split() for line in lines]
        if len({len(row) for row in rows if row}) > 1:
            rows = [[line] for line in lines]
    is_bare_report = rows[0][-2:] == ["macro avg", "weighted avg"] and len(rows) == len(REPORT_ROWS)
    if is_bare_report and all(_FIGURE.fullmatch(row[0]) for row in rows[1:]):
        rows = [[name, *row] for name, row in zip(REPORT_ROWS, rows, strict=True)]
    width = max(map(len, rows))
    return [[*map(str.strip, row), *[""] * (width - len(row))] for row in rows]


def _only_numbers_rows(cells: Sequence[str]) -> bool:
    numbers = [cell for cell in cells if cell.isdigit()]
    return len(numbers) > 1 and counts_up(numbers)
