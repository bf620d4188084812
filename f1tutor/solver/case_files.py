"""A file with one case a row: its label, and its score or its predicted class."""

from collections.abc import Collection
from decimal import Decimal
from typing import Any

import numpy as np

from f1tutor.solver.files import only_place
from f1tutor.solver.labels import RowError, read_labels, read_scores
from f1tutor.solver.numerals import decimal_mark, numbers, readings
from f1tutor.solver.sheets import Sheet

SAMPLE = 200


def read_cases(sheet: Sheet, named: Collection[str]) -> dict[str, Any]:
    """Labels with scores; or with predictions, if those are all there is or were asked for."""
    labels = only_place(sheet, "labels", "--labels")
    use_predictions = "predictions" in named or ("predictions" in sheet and "scores" not in sheet)
    column = "predictions" if use_predictions and "scores" not in named else "scores"
    if column == "scores" and column not in named and "predictions" in sheet:
        # Beside predictions of three classes or more, a score is only the winner's confidence.
        column = "predictions" if len(set(_sample(sheet, labels))) > 2 else column
    place = only_place(sheet, column, f"--{column}")
    if column not in named and _holds_scores(sheet, place) and not _holds_scores(sheet, labels):
        column = "scores"  # Probabilities are often saved under the heading y_pred.
    arguments = {}
    for name, at in (("labels", labels), (column, place)):
        try:
            arguments[name] = _scores(sheet, at) if name == "scores" else _labels(sheet, at, name)
        except RowError as error:
            raise sheet.fault(at, error.index, error.fault) from None
    return arguments


def _sample(sheet: Sheet, place: int) -> list[str]:
    return list(sheet.grid.columns[place][:SAMPLE])


def _holds_scores(sheet: Sheet, place: int) -> bool:
    found = (text for cell in _sample(sheet, place) for text in readings(cell).values())
    return any(_value(text) % 1 for text in found)


def _labels(sheet: Sheet, place: int, name: str) -> Any:
    cells: Any = sheet.grid.columns[place]
    if isinstance(cells, list):
        cells = sheet.cells(place)
    elif not (whole := cells.cast(int, strict=False)).has_nulls():
        cells = whole
    # Read here as well, so that a missing label is named by its row in the file.
    return read_labels(cells, name.removesuffix("s"))


def _scores(sheet: Sheet, place: int) -> Any:
    cells, mark = sheet.grid.columns[place], decimal_mark(_sample(sheet, place))
    if not isinstance(cells, list):
        # Nearly every long file holds plain numbers, which polars reads at once.
        plain = cells.str.replace(",", ".", literal=True) if mark == "," else cells
        if not (scores := plain.cast(float, strict=False)).has_nulls():
            return read_scores(scores)
    texts = numbers(sheet, place, mark or decimal_mark(sheet.cells(place)))
    return read_scores(np.array([_value(text) for text in texts]))


def _value(text: str) -> float:
    return float(Decimal(text[:-1]).scaleb(-2)) if text.endswith("%") else float(text)
