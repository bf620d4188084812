"""Solving a file, which may be a printout, a mixed sheet or one table."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from f1tutor.errors import InputError, Option
from f1tutor.solver.files.account import account_for_lines, with_footnotes
from f1tutor.solver.files.markup import without_markup
from f1tutor.solver.files.matrix import is_matrix, solve_matrix
from f1tutor.solver.files.solve_table import (
    has_cases,
    having,
    solve_measures,
    solve_rows_of_cases,
    with_labels,
)
from f1tutor.solver.files.turned import turned
from f1tutor.solver.mixed_sheets.cells import cells_in_grid, cells_in_lines
from f1tutor.solver.mixed_sheets.from_cases import from_lists
from f1tutor.solver.mixed_sheets.patches import MixedSheet
from f1tutor.solver.mixed_sheets.solve_mixed import solve_mixed
from f1tutor.solver.mixed_sheets.unread import name_other_answers
from f1tutor.solver.printouts.figures import FiguresSheet, read_figures
from f1tutor.solver.printouts.frames import frame_as_table
from f1tutor.solver.printouts.lists import ListsSheet, read_lists
from f1tutor.solver.printouts.solve_printout import (
    LONGEST_PRINTOUT,
    printed_lines,
    solve_printout,
)
from f1tutor.solver.solve import Mismatch
from f1tutor.solver.solved import Claimed
from f1tutor.solver.spellings import CASES, wanted_in_file
from f1tutor.tables.grid import Divided, Grid, OddRow
from f1tutor.tables.headers import SEARCHED_ROWS
from f1tutor.tables.sheets import (
    WORKBOOK,
    Sheet,
    Source,
    contents_of,
    name_of,
    read_sheet,
    reading,
    text_of,
    with_rows,
)

ROWS_BESIDE = 6  # a matrix, for its totals and margins


def solve_file(
    source: Source,
    columns: Mapping[str, str],
    options: Mapping[str, Any],
    inputs: Mapping[str, Any],
) -> Claimed:
    """The solved problem in a file, and the answers that the file claims.

    `columns` gives headings that are not the usual ones, `options` goes to `read_sheet`, and
    `inputs` to `solve`. With "actual" among them, the file is a confusion matrix.
    """
    name = options.get("name") or name_of(source)
    with reading(name):
        data = contents_of(source)  # kept, as a pipe cannot be read twice

    def solved(given: Mapping[str, Any]) -> Claimed:
        try:
            problem, claims = _solve_data(name, data, columns, options, given)
        except InputError as error:
            for cause in (error, *error.args):  # a reader may have put its row in front
                if isinstance(cause, Mismatch):
                    raise cause.in_file(name, given.keys()) from None
            raise
        problem.again = lambda **changes: solved({**given, **changes})[0]
        return problem, claims

    return solved(inputs)


def _solve_data(
    name: str,
    data: bytes,
    columns: Mapping[str, str],
    options: Mapping[str, Any],
    inputs: Mapping[str, Any],
) -> Claimed:
    """A printout or a mixed sheet if it is one, and otherwise one table."""
    with reading(name):
        data, text = _contents(data, options)
        lines = printed_lines(text.decode())
    printed = [] if _is_long_table(lines) else lines
    if solved := _solve_text(name, lines, printed, columns, inputs):
        return solved
    return _solve_table(*_plain(name, data, text, printed, options), columns, inputs)


def _is_long_table(lines: list[str]) -> bool:
    """With the same separators in every line, it is not worth trying as each sort of printout."""
    if len(lines) <= SEARCHED_ROWS or any(sign in lines[0] for sign in "[=:"):
        return False
    counts = ({line.count(separator) for line in lines if line} for separator in ",;\t")
    return any(len(found) == 1 and 0 < min(found) < SEARCHED_ROWS for found in counts)


def _solve_text(
    name: str,
    lines: list[str],
    printed: list[str],
    columns: Mapping[str, str],
    inputs: Mapping[str, Any],
) -> Claimed | None:
    if not columns and (solved := solve_printout(printed, name, inputs)):
        return solved
    wanted = wanted_in_file(columns, inputs.get("beta"))
    with reading(name):
        lists = read_lists(printed, wanted)
    if lists:
        sheet = having(ListsSheet(name, lists.grid, wanted), columns)
        return from_lists(sheet, lines, {*lists.lines}, columns, inputs)
    for separator, cells in cells_in_lines(without_markup("\n".join(lines)).split("\n")):
        mixed = MixedSheet(name, cells, Grid([], [], [], separator))
        if solved := solve_mixed(mixed, columns, inputs):
            return solved
    with reading(name):
        figures = None if columns else read_figures(printed)
    if not figures:
        return None
    unread = [line for place, line in enumerate(lines) if place not in figures.lines]
    if not (solved := solve_measures(FiguresSheet(name, figures.grid, wanted), inputs, unread)):
        fault = "gives too few figures. Give TP, FP and FN, or precision and recall."
        raise InputError(f"{name} {fault}")
    account_for_lines(solved[0], lines, figures.lines)
    return solved


def _solve_table(
    data: bytes,
    options: Mapping[str, Any],
    columns: Mapping[str, str],
    inputs: Mapping[str, Any],
) -> Claimed:
    if "actual" in inputs:
        sheet = read_sheet(data, {}, max_rows=1000, may_be_empty=True, **options)
    else:
        sheet = _as_saved(data, wanted_in_file(columns, inputs.get("beta")), options)
    solved = _solve_sheet(sheet, data, options, columns, inputs)
    name_other_answers(solved[0], sheet.grid)
    return solved


def _solve_sheet(
    sheet: Sheet,
    data: bytes,
    options: Mapping[str, Any],
    columns: Mapping[str, str],
    inputs: Mapping[str, Any],
) -> Claimed:
    for cells in cells_in_grid(sheet.grid) if data.startswith(WORKBOOK) else ():
        mixed = MixedSheet(sheet.name, cells, sheet.grid._replace(above=()))
        if solved := solve_mixed(mixed, columns, inputs):
            return solved
    if "actual" in inputs:
        return solve_matrix(with_rows(sheet), inputs), {}
    is_of_cases = columns.keys() & {*CASES, "weights"} or has_cases(sheet)
    sheet = sheet if is_of_cases else turned(sheet)
    sheet = having(with_rows(sheet) if sheet.places else sheet, columns)
    if not is_of_cases and (solved := solve_measures(with_footnotes(sheet), inputs)):
        return solved
    is_squarish = len(sheet) <= len(sheet.header) + ROWS_BESIDE
    if not columns and is_squarish and (matrix := _as_matrix(data, options)):
        return solve_matrix(matrix, inputs), {}
    return solve_rows_of_cases(sheet, columns, inputs)


def cases_sheet(source: Source, columns: Mapping[str, str], options: Mapping[str, Any]) -> Sheet:
    """A file that is known to have one case a row, read as `solve_file` would read it."""
    name = name_of(source)
    with reading(name):
        data, text = _contents(source, options)
    data, options = _plain(name, data, text, printed_lines(text.decode()), options)
    sheet = with_rows(_as_saved(data, wanted_in_file(columns), options))
    return with_labels(having(sheet, columns))


def _contents(source: Source, options: Mapping[str, Any]) -> tuple[bytes, bytes]:
    """The file, and its text if it is short enough to have been pasted from somewhere."""
    data = contents_of(source)
    is_short_text = len(data) <= LONGEST_PRINTOUT and not data.startswith(WORKBOOK)
    text = text_of(data, options.get("tab"), options.get("encoding")) if is_short_text else b""
    return data, text


def _plain(
    name: str, data: bytes, text: bytes, lines: list[str], options: Mapping[str, Any]
) -> tuple[bytes, Mapping[str, Any]]:
    """The file with no markup, and the options with which to read that."""
    with reading(name):
        table = frame_as_table(lines) or without_markup(text.decode())
    if (plain := table.encode()) != text:
        data, options = plain, {**options, "encoding": "utf-8"}
    return data, {**options, "name": name, "tab_option": Option("sheet")}


def _as_saved(data: bytes, wanted: Mapping[str, list[str]], options: Mapping[str, Any]) -> Sheet:
    return read_sheet(data, wanted, divide=_divide, may_be_empty=True, **options)


def _as_matrix(data: bytes, options: Mapping[str, Any]) -> Sheet | None:
    """A matrix is read with no headings in mind, since "Predicted" may stand above its header."""
    with suppress(InputError):
        sheet = read_sheet(data, {}, **options)
        return sheet if is_matrix(sheet) else None
    return None


def _divide(body: bytes, separator: str, width: int, first_row: int) -> Divided | OddRow | None:
    from f1tutor.scores.columns import divide  # only a long file is worth loading NumPy for

    return divide(body, separator, width, first_row)
