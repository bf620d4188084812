"""Data and answers that a file holds beyond the table that was read."""

import re
from collections import Counter
from collections.abc import Sequence

from f1tutor.errors import InputError, Option, excerpt
from f1tutor.solver.files.turned import TurnedSheet
from f1tutor.solver.mixed_sheets.captioned import Captioned
from f1tutor.solver.mixed_sheets.cells import FilledCells, cells_of, is_whole
from f1tutor.solver.mixed_sheets.solve_mixed import has_data
from f1tutor.solver.printouts.figures import FiguresSheet
from f1tutor.solver.solved import Solved
from f1tutor.tables.grid import Grid
from f1tutor.tables.sheets import NAMED, Sheet
from f1tutor.wording import listed, quoted

WIDEST = 50  # columns of another tab that are looked at
FEWEST_LABELS = 6
_WHOLE = re.compile(r"(?<![\w./:-])\d+(?![\w/:%-]|[.,]\d)")  # and no part of a date
_COUNT_OR_RANKING = re.compile(r"\b[TF][PN]\b\W+\d|\d (true|false) (pos|neg)|\b([RN][ ,]*){5,}")


def refuse_unread_data(sheet: Sheet, lines: Sequence[str]) -> None:
    """Ratios are the inputs only if they are not somebody's answers about other numbers."""
    rows = [*sheet.grid.above]
    if isinstance(sheet, TurnedSheet):
        # Among models, a row of whole numbers under a word is a setting, such as the epochs.
        rows = [x for x in sheet.unread if len(sheet) == 1 or is_whole(x[0])] or rows
    unread = [*lines, *map(" ".join, rows), *sheet.grid.footnotes]
    if found := _data_among(unread, is_lone=len(sheet) == 1 or isinstance(sheet, FiguresSheet)):
        raise InputError(
            f"{sheet.name} has {excerpt(found)}, which cannot be read, but may be the data that "
            "its measures come from. Write such data as TP, FP and FN, as a matrix with its "
            "classes, or as cases headed actual and predicted. To check the measures only against "
            "each other, remove that."
        )
    for tab, cells in _other_tabs(sheet.grid).items():
        if len(sheet) == 1 and has_data(cells):
            raise InputError(
                f"{sheet.name} has measures on the sheet {excerpt(sheet.grid.tab)}, and data on "
                f"{excerpt(tab)}. To check one against the other, put both on one sheet. To check "
                "the measures only against each other, name their sheet in ",
                Option("sheet"),
                ".",
            )


def _data_among(lines: Sequence[str], is_lone: bool) -> str:
    """The first line of any counts or labels. The title of a longer table may have numbers."""
    numbered = [line for line in lines if len(_WHOLE.findall(line)) > 1]
    if len(numbered) > 1 or (is_lone and len(_WHOLE.findall(" ".join(numbered))) > 2):
        return numbered[0]
    words = Counter(re.findall(r"[^\W_]+|(?<!\S)[-+](?!\S)", " ".join(lines).casefold()))
    labels = dict(words.most_common(2))
    if sum(labels.values()) >= max(FEWEST_LABELS, words.total() / 3):
        return next(line for line in lines if any(x in line.casefold() for x in labels))
    return next((line for line in lines if is_lone and _COUNT_OR_RANKING.search(line)), "")


def name_other_answers(problem: Solved, grid: Grid) -> None:
    tops = _other_tabs(grid)
    if problem.leeway and (tabs := [quoted(x) for x, cells in tops.items() if has_data(cells)]):
        problem.leave_unchecked(f"Not checked against the data on {listed(tabs, most=NAMED)}.")
    if tabs := [quoted(tab) for tab, cells in tops.items() if Captioned(cells, {}).figures]:
        problem.leave_unchecked(f"Not checked: the measures on {listed(tabs, most=NAMED)}.")


def _other_tabs(grid: Grid) -> dict[str, FilledCells]:
    return {tab: cells_of([row[:WIDEST] for row in top]) for tab, top in grid.other_tops.items()}
