"""A file with one case a row: its label, and its score or its predicted class."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any

from f1tutor.errors import InputError
from f1tutor.solver.labels import RowError
from f1tutor.solver.numerals import decimal_mark, numbers, readings
from f1tutor.solver.sheets import Sheet
from f1tutor.solver.solve import solve
from f1tutor.solver.solved import Solved, one_line

SAMPLE = 200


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
    try:
        values = _scores(sheet, place) if column == "scores" else _labels(sheet, place)
        problem = solve(labels=_labels(sheet, labels), **{column: values}, **inputs)
    except RowError as error:
        row = sheet.grid.row_numbers[error.index]
        raise InputError(f"{sheet.name}, row {row}: {error.fault}") from None
    first, second = (one_line(sheet.header[at]) for at in (labels, place))
    problem.note(f"The labels are the column “{first}”, and the {column} the column “{second}”.")
    return problem


def _sample(sheet: Sheet, place: int) -> list[str]:
    return list(sheet.grid.columns[place][:SAMPLE])


def _holds_scores(sheet: Sheet, place: int) -> bool:
    found = (text for cell in _sample(sheet, place) for text in readings(cell).values())
    return any(_value(text) % 1 for text in found)


def _labels(sheet: Sheet, place: int) -> Any:
    cells: Any = sheet.grid.columns[place]
    if isinstance(cells, list):
        return sheet.cells(place)
    whole = cells.cast(int, strict=False)  # numbers sort into classes quicker than text does
    return cells if whole.has_nulls() else whole


def _scores(sheet: Sheet, place: int) -> Any:
    cells, mark = sheet.grid.columns[place], decimal_mark(_sample(sheet, place))
    if not isinstance(cells, list):
        # Nearly every long file holds plain numbers, which polars reads at once.
        plain = cells.str.replace(",", ".", literal=True) if mark == "," else cells
        if not (scores := plain.cast(float, strict=False)).has_nulls():
            return scores
    texts = numbers(sheet, place, mark or decimal_mark(sheet.cells(place)))
    return [_value(text) for text in texts]


def _value(text: str) -> float:
    return float(Decimal(text[:-1]).scaleb(-2)) if text.endswith("%") else float(text)
