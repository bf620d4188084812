"""Solving a mixed sheet from its most basic data: cases, or else a matrix, or else counts."""

from collections.abc import Mapping
from typing import Any

from f1tutor.errors import InputError
from f1tutor.solver.files.counts import solve_counts
from f1tutor.solver.files.matrix import is_matrix, solve_matrix
from f1tutor.solver.mixed_sheets.around import (
    COSTS,
    MOST_AROUND,
    joined,
    rates_before,
    with_claims,
    with_settings,
)
from f1tutor.solver.mixed_sheets.captioned import COLUMN, ROW, Captioned, Stated
from f1tutor.solver.mixed_sheets.cells import FilledCells, transposed
from f1tutor.solver.mixed_sheets.from_cases import from_cases
from f1tutor.solver.mixed_sheets.patches import MixedSheet, Patch, cases_in, counts_in, matrices_in
from f1tutor.solver.printouts.figures import FiguresSheet
from f1tutor.solver.reports.rows import summary_of
from f1tutor.solver.reports.solve_report import solve_counted_classes
from f1tutor.solver.solved import Claimed
from f1tutor.solver.spellings import COUNTS, wanted_in_file
from f1tutor.tables.sheets import Sheet


def solve_mixed(
    sheet: MixedSheet, columns: Mapping[str, str], inputs: Mapping[str, Any]
) -> Claimed | None:
    """Nothing, if it is just one table. `columns` has any headings that the user named."""
    wanted, matrices = wanted_in_file(columns), list(matrices_in(sheet.cells))
    cases = cases_in(sheet.cells, wanted, [patch for patch, _ in matrices])
    if cases:
        return from_cases(sheet, cases, columns, inputs)
    if not matrices and (across := cases_in(transposed(sheet.cells), wanted, [])):
        return from_cases(sheet, across._replace(is_turned=True), columns, inputs)
    if columns:
        return None
    if len(matrices) > 1:
        first, second = (patch.header for patch, _ in matrices[:2])
        where = f"row {first}" if first == second else f"rows {first} and {second}"
        raise InputError(
            f"{sheet.name} has more than one matrix, headed in {where}. Give one at a time."
        )
    if matrices:
        return _from_matrix(sheet, *matrices[0], inputs)
    table = counts_in(sheet.cells)
    return _from_table(sheet, table, inputs) if table else _from_counts(sheet, inputs)


def has_data(cells: FilledCells) -> bool:
    counts = {figure.caption.measure for figure in _counts_among(Captioned(cells, {}).figures)}
    return bool(counts or any(matrices_in(cells)) or cases_in(cells, wanted_in_file({}), []))


def _from_matrix(
    sheet: MixedSheet, patch: Patch, classes: FilledCells, inputs: Mapping[str, Any]
) -> Claimed | None:
    around, inputs = with_settings(sheet.outside(patch), inputs, ("positive", *COSTS))
    matrix = Sheet(sheet.name, patch.grid(sheet.cells, sheet.whole), {})
    captioned = Captioned(around, classes)
    # Counts under other words, with a measure in each of their columns, describe models.
    is_answered = {figure.is_in_margin for figure in captioned.figures} == {False}
    if not (is_answered or is_matrix(matrix)):
        return None
    return with_claims(solve_matrix(matrix, inputs), captioned, captioned.figures, patch.rows)


def _from_table(sheet: MixedSheet, patch: Patch, inputs: Mapping[str, Any]) -> Claimed | None:
    """An average under it shows that its rows are classes, and not rivals."""
    below = {at: text for at, text in sheet.outside(patch).items() if at.row > patch.header}
    figures = Captioned(below, {}).figures if len(below) <= MOST_AROUND else []
    if not figures:
        return None
    around, inputs = with_settings(sheet.outside(patch), inputs, COSTS)
    wanted = wanted_in_file({}, inputs.get("beta"))
    table = Sheet(sheet.name, patch.grid(sheet.cells, sheet.whole), wanted)
    is_averaged = not inputs and any(summary_of(x.caption.of) for x in figures)
    problem, beside = solve_counted_classes(table) if is_averaged else solve_counts(table, inputs)
    captioned = Captioned(around, {})
    return joined(beside, with_claims(problem, captioned, captioned.figures, patch.rows))


def _from_counts(sheet: MixedSheet, inputs: Mapping[str, Any]) -> Claimed | None:
    if len(sheet.cells) > MOST_AROUND:
        return None
    around, settled = with_settings(sheet.cells, inputs, COSTS)
    captioned = Captioned(around, {})
    counts = _counts_among(captioned.figures)
    if len({count.caption.measure for count in counts}) != len(counts) or not counts:
        return None
    rows = range(counts[0].place.row, counts[-1].place.row + 1)
    places = [figure.place for figure in captioned.figures]
    is_in_line = any(len({place[line] for place in places}) == 1 for line in (ROW, COLUMN))
    is_headed = any(rows[-1] < row < places[-1].row for row in captioned.headings())
    is_plain = is_in_line and not is_headed and around == sheet.cells
    if is_plain and not rates_before(captioned.figures, rows):
        return None
    header, values = [x.caption.measure.upper() for x in counts], [[x.value] for x in counts]
    grid = sheet.whole._replace(header=header, columns=values, row_numbers=[rows[0]])
    problem, _ = solve_counts(FiguresSheet(sheet.name, grid, COUNTS), settled)
    return with_claims(problem, captioned, [x for x in captioned.figures if x not in counts], rows)


def _counts_among(figures: list[Stated]) -> list[Stated]:
    """None, unless they include TP, FP and FN."""
    counts = [figure for figure in figures if figure.caption.measure in COUNTS]
    return counts if {x.caption.measure for x in counts} >= {"tp", "fp", "fn"} else []
