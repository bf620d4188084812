"""A file with one case a row: its label, and its score or its predicted class."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any

import numpy as np

from f1tutor.errors import InputError
from f1tutor.solver.files.numerals import decimal_mark, number_at, numbers, readings
from f1tutor.solver.files.spellings import TOTALS
from f1tutor.solver.labels import RowError
from f1tutor.solver.reading.headers import folded
from f1tutor.solver.sheets import Sheet
from f1tutor.solver.solve import solve
from f1tutor.solver.solved import Solved, one_line

SAMPLE = 200
SHORT_LABEL = 12


def solve_cases(sheet: Sheet, named: Collection[str], inputs: Mapping[str, Any]) -> Solved:
    """Labels with scores; or with predictions, if those are all there is or were asked for."""
    labels = sheet.only_place("labels", "--labels")
    use_predictions = "predictions" in named or ("predictions" in sheet and "scores" not in sheet)
    column = "predictions" if use_predictions and "scores" not in named else "scores"
    if column == "scores" and column not in named and "predictions" in sheet:
        # Beside predictions of three classes or more, a score is only the winner's confidence.
        column = "predictions" if len(set(_sample(sheet, labels))) > 2 else column
    place = sheet.only_place(column, f"--{column}")
    if column not in named and _holds_scores(sheet, place) and not _holds_scores(sheet, labels):
        column = "scores"  # Probabilities are often saved under the heading y_pred.
    _refuse_totals(sheet, labels, place)
    try:
        values = _scores(sheet, place) if column == "scores" else _labels(sheet, place)
        problem = solve(labels=_labels(sheet, labels), **{column: values}, **inputs)
    except RowError as error:
        row = sheet.grid.row_numbers[error.index]
        raise InputError(f"{sheet.name}, row {row}: {error.fault}") from None
    first, second = (one_line(sheet.header[at]) for at in (labels, place))
    problem.note(f"The labels are the column “{first}”, and the {column} the column “{second}”.")
    return problem


def _refuse_totals(sheet: Sheet, *used: int) -> None:
    """A sum under the columns would pass for one more case."""
    for place, cells in enumerate(sheet.grid.columns):
        if place not in used and folded(cells[-1]) in TOTALS - {"all", folded(cells[0])}:
            raise sheet.fault(place, -1, "this is a total, not a case. Remove the row.")


def _sample(sheet: Sheet, place: int) -> list[str]:
    return list(sheet.grid.columns[place][:SAMPLE])


def _holds_scores(sheet: Sheet, place: int) -> bool:
    found = (text for cell in _sample(sheet, place) for text in readings(cell).values())
    return any(_value(text) % 1 for text in found)


def _labels(sheet: Sheet, place: int) -> Any:
    cells: Any = sheet.grid.columns[place]
    if isinstance(cells, list):
        return sheet.cells(place)
    # Either of these sorts into classes far quicker than a million Python strings would.
    if not (whole := cells.cast(int, strict=False)).has_nulls():
        return whole
    names = cells.unique().to_list()
    if len(names) == 2 and max(map(len, names)) <= SHORT_LABEL:
        return np.array(names)[(cells == names[1]).to_numpy().view(np.uint8)]
    return cells


def _scores(sheet: Sheet, place: int) -> Any:
    cells = sheet.grid.columns[place]
    if isinstance(cells, list):
        return [_value(text) for text in numbers(sheet, place, decimal_mark(cells))]
    mark = decimal_mark(cells.head(SAMPLE))
    mark = mark or decimal_mark(cells.filter(cells.str.contains("[.,]")).head(SAMPLE))
    # polars reads the plain numbers at once, and leaves the odd ones to be read singly.
    plain = cells.str.replace(",", ".", literal=True) if mark == "," else cells
    scores = plain.cast(float, strict=False)
    odd = scores.is_null().arg_true()
    return scores.scatter(odd, [_value(number_at(sheet, place, i, mark)) for i in odd])


def _value(text: str) -> float:
    return float(Decimal(text[:-1]).scaleb(-2)) if text.endswith("%") else float(text)
