"""A confusion matrix in a file: classes across the top and down the side."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from f1tutor.algebra.numerals import decimal_mark, readings
from f1tutor.errors import InputError, Option, excerpt, options
from f1tutor.solver.assumptions import Assumption
from f1tutor.solver.crossed import (
    OTHER_SIDE,
    SIDE_PREFIX,
    TAG,
    Crossed,
    check_side,
    class_key,
    is_total,
    role_of,
    untagged,
)
from f1tutor.solver.files.account import account_for
from f1tutor.solver.files.opposites import Renamed, renamed, with_plain_positive
from f1tutor.solver.solve import solve
from f1tutor.solver.solved import Solved
from f1tutor.tables.headers import folded
from f1tutor.tables.numerals import numbers, whole_numbers
from f1tutor.tables.sheets import Sheet
from f1tutor.wording import quoted


def solve_crossed(name: str, matrix: Crossed, inputs: Mapping[str, Any]) -> Solved:
    shown = matrix.headings()
    side = actual_side(name, shown, matrix.fixed, inputs)
    classes, cells, notes = matrix.squared(name)
    refuse_classes(inputs)
    named = None if matrix.is_nameless else classes
    inputs = with_plain_positive(inputs, classes)
    problem = solve(matrix=cells, classes=named, **{**inputs, "actual": side})
    if inputs.get("actual") is None:
        problem.note(f"The actual classes are in the {side}, as {_sign(shown.get(side), side)}.")
    for note in notes:
        problem.note(note)
    return problem


def actual_side(name: str, shown: Mapping[str, str], fixed: str, inputs: Mapping[str, Any]) -> str:
    """Where the user says, or else where a heading or the program does."""
    asked = inputs.get("actual")
    if asked is None and not (len(shown) == 1 or (fixed and not shown)):
        raise InputError(
            f"{name} looks like a confusion matrix. Set ",
            Option("actual"),
            " to rows or columns, whichever are the actual classes.",
        )
    side = next(iter(shown), fixed) if asked is None else str(asked).strip().casefold()
    check_side(shown, side)
    return side


def _sign(heading: str | None, side: str) -> str:
    if heading is None:
        return "this program prints them"
    is_of_the_other = role_of(heading) == "predicted"
    return f"the heading {quoted(heading)} " + (
        f"names the {OTHER_SIDE[side]}" if is_of_the_other else "shows"
    )


def solve_matrix(sheet: Sheet, inputs: Mapping[str, Any]) -> Solved:
    other = None if _has_same_classes(sheet) else renamed(sheet)
    return _solve_renamed(other, inputs) if other else _solve_tagged(sheet, inputs)


def _solve_tagged(sheet: Sheet, inputs: Mapping[str, Any]) -> Solved:
    """A cell may say which it is, as in 45 (TP), so long as the headings agree."""
    found = [(TAG.search(cell), cell) for cells in sheet.grid.columns for cell in cells]
    tagged = {tag[1] or tag[2]: untagged(cell) for tag, cell in found if tag}
    columns = [list(map(untagged, cells)) for cells in sheet.grid.columns]
    problem = _solve_untagged(Sheet(sheet.name, sheet.grid._replace(columns=columns), {}), inputs)
    for tag, cell in tagged.items():
        values = [Fraction(x) for x in readings(cell).values() if "%" not in x]
        if problem.givens.get(tag.lower()) not in values:
            raise InputError(
                f"{sheet.name} calls {cell} its {tag}, but by the headings it is not. Check ",
                *options(["positive", "actual"]),
                ".",
            )
    return problem


def _solve_renamed(matrix: Renamed, inputs: Mapping[str, Any]) -> Solved:
    side = actual_side(matrix.sheet.name, matrix.shown, "", inputs)
    settled = {**inputs, "actual": side}
    if folded(str(inputs.get("positive"))) in map(folded, matrix.positives):
        del settled["positive"]
    problem = _solve_tagged(matrix.sheet, settled)
    row, column = map(quoted, matrix.positives)
    problem.note(
        f"The row {row} and the column {column} are taken as positive, and the {side} as actual."
    )
    return problem


def _solve_untagged(sheet: Sheet, inputs: Mapping[str, Any]) -> Solved:
    side, places, filled = _layout(sheet)
    names = sheet.cells(side)
    down, across = [names[index] for index in filled], [sheet.header[x] for x in places]
    if not _are_alike(down, across, sheet.header[side]):
        raise InputError(
            f"{sheet.name} has the classes {excerpt(', '.join(down))} down the side but "
            f"{excerpt(', '.join(across))} across the top. Name the same classes in both."
        )
    # A row with no counts only names the side, as pandas saves it.
    body = sheet.only_rows(filled)
    mark = decimal_mark(cell for place in places for cell in body.cells(place))
    read = numbers if _holds_shares(body, places) else whole_numbers
    columns = [read(body, place, mark) for place in places if not is_total(sheet.header[place])]
    beside = [x for x in sheet.spare_places([side, *places]) if x < side]
    side_name = " ".join(
        [*(names[i] for i in range(len(sheet)) if i not in filled)]
        + [cell for place in beside for cell in sheet.cells(place)]
    )
    top = sheet.grid.above[-1][side + 1 :] if sheet.grid.above else []
    top_name, corner = " ".join(top).strip(), sheet.header[side]
    # "Actual \\ Predicted" names both sides. A lone word may name either, so the user's word wins.
    first, slash, second = re.sub(r"[\\|]", "/", corner).partition("/")
    is_by_lone_word = not (side_name or slash or top_name or "actual" in inputs)
    if not side_name and (slash or top_name or "actual" not in inputs):
        side_name, top_name = first, top_name or second
    kept = [name for name in across if not is_total(name)]
    matrix = Crossed(down, kept, list(zip(*columns, strict=True)), side_name, top_name)
    if slash and "actual" in inputs:
        matrix = matrix._replace(side_name="", top_name="")
    problem = solve_crossed(sheet.name, matrix, inputs)
    if is_by_lone_word:
        (taken,) = matrix.headings()
        otherwise = f"the actual classes are in the {OTHER_SIDE[taken]}"
        problem.assumed.append(Assumption("actual", taken, OTHER_SIDE[taken], otherwise))
    if role_of(" ".join(top)):
        sheet = Sheet(sheet.name, sheet.grid._replace(above=sheet.grid.above[:-1]), {})
    account_for(problem, sheet, [side, *beside, *(x for x in places if sheet.header[x] in kept)])
    return problem


def _holds_shares(sheet: Sheet, places: list[int]) -> bool:
    cells = (cell for place in places for cell in sheet.cells(place))
    return any(re.fullmatch(r"0?[.,]\d*[1-9]\d*|.*%", cell) for cell in cells)


def is_matrix(sheet: Sheet) -> bool:
    """Whether a column names the header's classes, or both name their side or a yes and a no."""
    side, places, filled = _layout(sheet)
    down, across = sheet.only_rows(filled).cells(side), [sheet.header[x] for x in places]
    is_headed = len(across) > 1 and all(map(SIDE_PREFIX.match, [*down, *across]))
    is_alike = is_headed or _are_alike(down, across, sheet.header[side])
    is_classes = len(_classes(down)) > 1 and is_alike
    return is_classes or bool(renamed(sheet))


def _has_same_classes(sheet: Sheet) -> bool:
    side, places, filled = _layout(sheet)
    down, across = sheet.only_rows(filled).cells(side), [sheet.header[x] for x in places]
    return _are_alike(down, across, sheet.header[side])


def _are_alike(down: Sequence[str], across: Sequence[str], corner: str) -> bool:
    """A crosstab has no column for a class that was never predicted."""
    ours, theirs = _classes(down), _classes(across)
    is_crosstab = role_of(corner) == "actual" and len(set(ours)) == len(ours)
    return ours == theirs or (is_crosstab and len(theirs) > 1 and set(theirs) < set(ours))


def _layout(sheet: Sheet) -> tuple[int, list[int], list[int]]:
    """The column of classes, which need not be the first; and the columns and rows of counts."""
    filled, names = sheet.spare_places(()), set(_classes(sheet.header))
    side = max(filled, key=lambda place: len(names & set(_classes(sheet.cells(place)))), default=0)
    classes = {*_classes(sheet.cells(side))}
    places = [
        x
        for x in filled
        if x != side
        and (any(map(readings, sheet.cells(x))) or class_key(sheet.header[x]) in classes)
    ]
    rows = [i for i in range(len(sheet)) if any(sheet.grid.columns[x][i] for x in places)]
    return side, places, rows


def _classes(names: Sequence[str]) -> list[str]:
    return sorted(class_key(name) for name in names if name and not is_total(name))


def refuse_classes(inputs: Mapping[str, Any]) -> None:
    if "classes" in inputs:
        raise InputError("This file names its own classes. Leave out ", Option("classes"), ".")
