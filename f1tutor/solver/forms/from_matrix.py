"""A confusion matrix of two classes or more, given whole or counted from predictions."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from f1tutor.algebra.values import Exact
from f1tutor.errors import InputError, Option, excerpt, options, unknown
from f1tutor.problems.givens import Givens
from f1tutor.scores.labels import (
    MAX_CLASSES,
    OBVIOUS,
    check_paired,
    cross_tabulated,
    label_key,
    positive_class,
    read_labels,
)
from f1tutor.scores.weights import read_weights
from f1tutor.solver import amounts
from f1tutor.solver.assumptions import SECOND_IS_POSITIVE
from f1tutor.solver.crossed import BY_THEIR_SUMS, Crossed, check_side, class_key, ends_in_totals
from f1tutor.solver.facts.linear import QUOTIENTS, Known
from f1tutor.solver.facts.normalised import BY_ALL, Normalised, normalised
from f1tutor.solver.forms.classes import Matrix, from_classes
from f1tutor.solver.forms.from_facts import from_facts
from f1tutor.solver.forms.from_shares import from_shares, only_counts
from f1tutor.solver.measures import Conditions
from f1tutor.solver.ranking import FEW
from f1tutor.solver.solved import BY_WEIGHT, Solved
from f1tutor.wording import listed, one_line


def from_matrix(
    matrix: Any,
    classes: Any,
    actual: str | None,
    supports: Any,
    facts: Sequence[Known],
    givens: Givens,
    positive: object,
) -> Solved:
    side = str(actual).strip().casefold()
    if side not in ("rows", "columns"):
        raise InputError(
            "Set ",
            Option("actual"),
            " to rows or columns, whichever are the actual classes. Books and libraries differ.",
        )
    notes: list[str] = []
    if hasattr(matrix, "iloc") and matrix.ndim == 2:
        classes, matrix, notes = _by_its_labels(matrix, classes, side)
    try:
        rows = [list(row) for row in (matrix.to_numpy() if hasattr(matrix, "columns") else matrix)]
        named = range(len(rows)) if classes is None else classes
        names = [] if isinstance(named, str | set) else list(named)
    except TypeError:
        raise InputError("Give the matrix as a list of rows, and its classes as a list.") from None
    if (classes is None or len(names) < len(rows)) and ends_in_totals(rows):
        rows, notes = [row[:-1] for row in rows[:-1]], [*notes, BY_THEIR_SUMS]
        names = names[:-1] if classes is None else names
    size = len(names)
    if not 2 <= size <= MAX_CLASSES or len({label_key(name) for name in names}) < size:
        raise InputError(
            f"List from 2 to {MAX_CLASSES:,} different classes, in the matrix's order."
        )
    if len(rows) != size or any(len(row) != size for row in rows):
        raise InputError(f"With {size} classes, the matrix needs {size} rows of {size} counts.")
    sizes = [] if supports is None else _supports(supports, size)
    if shares := normalised(_by_actual(rows, side), has_supports=bool(sizes)):
        problem = _from_normalised(shares, names, sizes, facts, givens, positive)
        notes.append(f"The matrix is normalised: its cells are shares of {shares.whole}.")
    elif spare := [fact.name for fact in facts] + ["supports"] * bool(sizes):
        raise InputError(*options(spare), " cannot be used with a matrix of counts.")
    else:
        counts = [
            [amounts.count(f"Row {i}, column {j}", cell) for j, cell in enumerate(row, 1)]
            for i, row in enumerate(rows, 1)
        ]
        problem = from_classes(Matrix(names, _by_actual(counts, side), side), givens, positive)
    if size == 2 and classes is None and positive is None:
        problem.assumed.append(SECOND_IS_POSITIVE)
    for note in notes:
        problem.note(note)
    return problem


def _by_actual(rows: list[list[Any]], side: str) -> list[list[Any]]:
    return rows if side == "rows" else [list(row) for row in zip(*rows, strict=True)]


def _supports(supports: Any, classes: int) -> list[Exact]:
    is_list = isinstance(supports, Iterable) and not isinstance(supports, str)
    sizes = [amounts.size(Option("supports"), size) for size in supports] if is_list else []
    if len(sizes) != classes:
        raise InputError("Give ", Option("supports"), f" as {classes} sizes, one for each class.")
    return sizes


def _from_normalised(
    shares: Normalised,
    names: list[Any],
    supports: list[Exact],
    facts: Sequence[Known],
    givens: Givens,
    positive: object,
) -> Solved:
    if len(names) == 2:
        positive = positive_class(names, positive)
        yes = [label_key(name) for name in names].index(label_key(positive))
        sizes = {"positives": supports[yes], "negatives": supports[1 - yes]} if supports else {}
        totals = [Known(QUOTIENTS[name], size) for name, size in sizes.items()]
        return from_facts([*facts, *totals, *shares.as_facts(yes)], givens, positive)
    if spare := [x.name for x in facts if (x.name, shares.whole) != ("cases", BY_ALL)]:
        advice = " cannot be used with these shares. Give the size of each actual class in "
        raise InputError(*options(spare), advice, Option("supports"), ".")
    wholes = supports or [fact.value for fact in facts] * len(names)
    if wholes and (counts := only_counts(shares, wholes)):
        problem = from_classes(Matrix(names, counts), givens, positive)
        problem.note("Only one set of whole counts rounds to these shares, and it is used.")
        return problem
    conditions = Conditions.given(givens)
    if positive is not None or conditions.costs or conditions.needs:
        raise InputError("A positive class, costs and limits need the counts behind these shares.")
    return from_shares(shares, names, supports, givens)


def _by_its_labels(frame: Any, classes: Any, side: str) -> tuple[Any, Any, list[str]]:
    """A pandas frame's classes and cells, read as a file's would be. `classes` may rename them."""
    axes = frame.index, frame.columns
    labelled = [[str(x) for x in axis] for axis in axes if not hasattr(axis, "step")]
    if not labelled or (len(labelled) == 1 and classes is not None):  # pandas' own 0, 1, 2
        return classes, frame, []
    down, across = labelled[0], labelled[-1]
    shared = {*map(class_key, down)} & {*map(class_key, across)}
    if frame.shape != (len(down), len(across)) or not shared:
        if classes is None:
            cause = "The frame's rows and columns name different classes. List them in "
            raise InputError(cause, Option("classes"), ", in the order of both.")
        return classes, frame, []
    side_name, top_name = (str(axis.name or "") for axis in axes)
    crossed = Crossed(down, across, frame.to_numpy(), side_name, top_name)
    if len(labelled) == 2:
        check_side(crossed.headings(), side)
    own, cells, notes = crossed.squared("The frame")
    keys = {*map(class_key, own)}
    if isinstance(classes, Iterable) and any(class_key(str(x)) not in keys for x in classes):
        return classes, cells, notes
    return own, cells, notes


def from_predictions(
    labels: Any, predictions: Any, weights: Any, classes: Any, givens: Givens, positive: object
) -> Solved:
    actual, predicted = read_labels(labels), read_labels(predictions, "prediction")
    check_paired(actual, predicted.codes, "prediction")
    _check_alike(actual.classes, predicted.classes)
    sizes = 1 if weights is None else read_weights(weights, actual)
    matrix = Matrix(*cross_tabulated(actual, predicted, sizes))
    chosen = _chosen(matrix.classes, classes)
    problem = from_classes(matrix, givens, positive, chosen)
    if chosen:
        names = listed((one_line(matrix.classes[place]) for place in chosen), most=FEW)
        problem.note(f"The averages are over these classes only: {names}.")
    if weights is not None:
        problem.note(BY_WEIGHT)
    return problem


def _chosen(present: Sequence[Any], classes: Any) -> list[int]:
    """The places of the classes to average over, or none if that is all of them."""
    if classes is None:
        return []
    if isinstance(classes, str) or not isinstance(classes, Iterable):
        raise InputError("Give ", Option("classes"), " as a list of the classes to average over.")
    places, chosen = {label_key(name): place for place, name in enumerate(present)}, set()
    for name in classes:
        if label_key(name) not in places:
            raise unknown("class", name, map(str, present))
        chosen.add(places[label_key(name)])
    return sorted(chosen) if len(chosen) < len(present) else []


def _check_alike(labels: Sequence[Any], predictions: Sequence[Any]) -> None:
    """Scores, or another spelling of the classes, would pass for classes that are never right."""
    actual, predicted = ({label_key(name) for name in side} for side in (labels, predictions))
    for key in predicted - actual:
        if isinstance(key, Decimal) and key != key.to_integral_value():
            raise InputError(
                f"The prediction {excerpt(key)} looks like a score, not a class. "
                "Give that column as the scores."
            )
    binary = all(any(side == set(pair) for pair in OBVIOUS) for side in (actual, predicted))
    if len(actual | predicted) > 2 and (binary or not actual & predicted):
        first, second = (
            listed([excerpt(x, 20) for x in side], most=FEW) for side in (labels, predictions)
        )
        raise InputError(
            f"The labels are {first}, but the predictions are {second}. Spell both the same way."
        )
