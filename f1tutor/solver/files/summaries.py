"""Which rows of a table of precisions and recalls only sum up the others."""

import re
from collections.abc import Sequence
from statistics import fmean, harmonic_mean, median, pstdev, stdev

from f1tutor.algebra.numerals import lone_reading
from f1tutor.solver.files.ratios import as_typed
from f1tutor.tables.sheets import Sheet

# "All" is not one, as it often names a model with every feature.
NAME = re.compile(
    r"accuracy|mean|std|sd|totals?|overall|(macro|weighted|micro)?[ _-]?(avg|average)?", re.I
)
STATISTICS = (fmean, stdev, pstdev, median, min, max)
LAST_ROWS = 8  # that are tried against them
ROUNDING = 0.01


def summary_rows(sheet: Sheet, names: Sequence[str]) -> set[int]:
    """Those named so, and those that show it by their figures, in whatever language."""
    found = {index for index, name in enumerate(names) if NAME.fullmatch(name)}
    if "f1" not in sheet:
        return found
    columns = (map(_value, as_typed(sheet, x)) for x in ("precision", "recall", "f1"))
    above: list[Sequence[float]] = []
    for index, cells in enumerate(zip(*columns, strict=True)):
        row = [cell for cell in cells if cell is not None]
        if index in found or len(row) < len(cells):
            continue
        may_be_one = index >= len(names) - LAST_ROWS and not lone_reading(names[index], False)
        if may_be_one and _sums_up(row, above):
            found.add(index)
        else:
            above.append(row)
    return found


def _sums_up(row: Sequence[float], above: Sequence[Sequence[float]]) -> bool:
    """Its F1 is not that of its precision and recall, and all three are one statistic of theirs."""
    precision, recall, f1 = row
    if len(above) < 2 or abs(f1 - harmonic_mean([precision, recall])) <= ROUNDING:
        return False
    columns = list(zip(row, zip(*above, strict=True), strict=True))
    return any(all(abs(x - of(others)) <= ROUNDING for x, others in columns) for of in STATISTICS)


def _value(cell: str) -> float | None:
    number = lone_reading(cell, grouping=False)
    return abs(float(number.rstrip("%"))) / (100 if "%" in number else 1) if number else None
