"""Measures that stand under or beside a confusion matrix, which are claims about it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from f1tutor.algebra.numerals import lone_reading
from f1tutor.solver.files.matrix import solve_matrix
from f1tutor.solver.files.ratios import SHARES
from f1tutor.solver.judging import findings
from f1tutor.solver.printouts.figures import figures_in
from f1tutor.solver.solved import Solved
from f1tutor.solver.spellings import PART_NAMES
from f1tutor.tables.headers import folded
from f1tutor.tables.sheets import NAMED, Sheet
from f1tutor.wording import listed, quoted

AVERAGES = ("macro", "weighted")


class Apart(NamedTuple):
    matrix: Sheet
    figures: list[tuple[str, str]]  # each measure's name, and its one value
    margins: list[str]  # the names of rows and columns that hold a measure for each class


def is_measure(name: str) -> bool:
    """A short name, such as P or CA, may be a class."""
    return folded(name) in PART_NAMES and (len(folded(name)) > 2 or folded(name) == "f1")


def measures_in(lines: Sequence[str]) -> dict[int, list[tuple[str, str]]]:
    """The lines such as `F1: 0.72`, by their places."""
    found = {place: figures_in(line) for place, line in enumerate(lines)}
    return {at: x for at, x in found.items() if x and all(is_measure(name) for name, _ in x)}


def apart(sheet: Sheet) -> Apart:
    """A name that both sides have is a class."""
    classes = {*sheet.header} & {cell for cells in sheet.grid.columns for cell in cells}
    dropped = [
        x for x, name in enumerate(sheet.header) if x and is_measure(name) and name not in classes
    ]
    figures, margins, kept = [], [sheet.header[x] for x in dropped], []
    for index, row in enumerate(zip(*sheet.grid.columns, strict=True)):
        name, *values = filter(None, row)
        if not (is_measure(name) and values) or name in classes:
            kept.append(index)
        elif len(values) == 1:
            figures.append((name, values[0]))
        else:
            margins.append(name)
    columns = [
        [""] * len(sheet) if x in dropped else cells for x, cells in enumerate(sheet.grid.columns)
    ]
    header = ["" if x in dropped else name for x, name in enumerate(sheet.header)]
    narrower = Sheet(sheet.name, sheet.grid._replace(header=header, columns=columns), {})
    matrix = narrower.only_rows(kept)
    return Apart(matrix, figures, margins) if matrix.spare_places(()) else Apart(sheet, [], [])


def solve_with_figures(
    found: Apart, inputs: Mapping[str, Any], printed: Iterable[tuple[str, str]] = ()
) -> tuple[Solved, dict[str, str]]:
    matrix, figures, margins = found
    problem = solve_matrix(matrix, inputs)
    if margins:
        names = listed(map(quoted, margins), most=NAMED)
        problem.leave_unchecked(f"Not checked: {names}, in the matrix's margins.")
    return problem, claims_beside(problem, [*figures, *printed])


def claims_beside(problem: Solved, figures: Sequence[tuple[str, str]]) -> dict[str, str]:
    """A bare F1 is the positive class's, but a program prints an average under that name too."""
    parts = [PART_NAMES[folded(name)] for name, _ in figures]
    claims, times, key = {}, Counter(parts), problem.key
    for part, (name, value) in zip(parts, figures, strict=True):
        number = lone_reading(value, grouping=False)
        is_bare_share = number and "%" not in number and part in SHARES
        if is_bare_share and ("%" in name or 2 < float(number or 0) <= 100):
            value += "%"
        readings = [x for x in (part, *(f"{part}@{x}" for x in AVERAGES)) if x in key]
        fitting = [x for x in readings if number and findings(problem, {x: value})[0].is_right]
        if fitting and fitting[0] != part:
            remark = f"Not checked: {quoted(name)}, which is right if it means {fitting[0]}."
            problem.leave_unchecked(remark)
        elif number and part in key and times[part] == 1:
            claims[part] = value
        else:
            problem.leave_unchecked(f"Not checked: {quoted(f'{name} {value}')}.")
    return claims
