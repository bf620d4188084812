"""Solve a user's own numbers, with the same formulas and working as a generated problem."""

from collections.abc import Mapping, Sequence, Set
from functools import partial
from typing import Any, NamedTuple

from f1tutor.algebra.values import exact
from f1tutor.errors import InputError, Option, options
from f1tutor.problems.givens import Givens
from f1tutor.solver.amounts import READERS, places, ratio
from f1tutor.solver.facts.linear import QUOTIENTS, Known
from f1tutor.solver.forms.from_costs import from_costs
from f1tutor.solver.forms.from_facts import from_facts
from f1tutor.solver.forms.from_ranked_list import from_ranked_list
from f1tutor.solver.forms.from_reported import from_averages
from f1tutor.solver.forms.from_table import from_table
from f1tutor.solver.measures import Conditions
from f1tutor.solver.solved import Solved


class InputForm(NamedTuple):
    """One set of keywords that is enough to solve from."""

    called: str
    needs: tuple[str, ...]
    takes: tuple[str, ...] = ()


class Mismatch(InputError):
    """Inputs that no form takes together. A file's reader gave some, so it can restate this."""

    names: Set[str] = frozenset()

    def in_file(self, file: str, typed: Set[str]) -> InputError:
        """Blaming only what the user typed."""
        form = _nearest_form(self.names - typed)
        if not (spare := sorted((self.names & typed) - {*form.needs, *form.takes})):
            return self
        cause = f" cannot be used with {file}, which is read as {form.called}."
        return InputError(*options(spare), cause, f" Leave {'them' if spare[1:] else 'it'} out.")


EXAM_NAMES = {
    "sensitivity": "recall",
    "tpr": "recall",
    "ppv": "precision",
    "tnr": "specificity",
    "cutoff": "threshold",
}
COSTS = ("cost_fp", "cost_fn", "cost_tp", "cost_tn")
CONDITIONS = (*COSTS, "min_recall", "min_precision", "max_fp", "max_fpr", "max_flagged")
SIZES = ("cases", "positives", "negatives", "flagged", "unflagged", "prevalence")
LIST_SIZES = ("positives", "flagged", "cases")
FORMS = (
    InputForm("facts", (), (*QUOTIENTS, "new_prevalence", *CONDITIONS)),
    InputForm("averages", ("precision", "recall", "average")),
    InputForm("a table", ("table",), ("average", *CONDITIONS)),
    InputForm("scores", ("labels", "scores"), ("threshold", "weights", *CONDITIONS)),
    InputForm("predictions", ("labels", "predictions"), ("weights", "classes", *CONDITIONS)),
    InputForm("a matrix", ("matrix",), ("classes", "actual", "supports", *SIZES, *CONDITIONS)),
    InputForm("a ranked list", (), ("ranking", "relevant", *LIST_SIZES, *CONDITIONS)),
)


def solve(
    *,
    tp: Any = None,
    fp: Any = None,
    fn: Any = None,
    tn: Any = None,
    precision: Any = None,
    recall: Any = None,
    cases: Any = None,
    prevalence: Any = None,
    fpr: Any = None,
    specificity: Any = None,
    fnr: Any = None,
    npv: Any = None,
    accuracy: Any = None,
    error_rate: Any = None,
    f1: Any = None,
    positives: Any = None,
    negatives: Any = None,
    flagged: Any = None,
    unflagged: Any = None,
    new_prevalence: Any = None,
    sensitivity: Any = None,
    tpr: Any = None,
    ppv: Any = None,
    tnr: Any = None,
    average: str | None = None,
    table: Mapping[Any, Any] | None = None,
    labels: Any = None,
    scores: Any = None,
    threshold: Any = None,
    cutoff: Any = None,
    predictions: Any = None,
    weights: Any = None,
    matrix: Any = None,
    classes: Sequence[Any] | None = None,
    actual: str | None = None,
    supports: Any = None,
    ranking: Any = None,
    relevant: Any = None,
    positive: Any = None,
    beta: Any = None,
    cost_fp: Any = None,
    cost_fn: Any = None,
    cost_tp: Any = None,
    cost_tn: Any = None,
    min_recall: Any = None,
    min_precision: Any = None,
    max_fpr: Any = None,
    max_fp: Any = None,
    max_flagged: Any = None,
) -> Solved:
    """A problem with every part that these inputs determine. See its `.key` and `.solution`.

        solve(tp=25, fp=10, fn=5, tn=60)
        solve(precision=0.8, recall=0.5, fn=12)  # any counts, totals and ratios that suffice
        solve(cases=1000, prevalence=0.2, recall=0.8, fpr=0.1)
        solve(table={"A": (20, 10, 20, 50), "B": (28, 25, 12, 35)})  # TP, FP, FN and perhaps TN
        solve(labels=[0, 1, 1], scores=[0.2, 0.4, 0.9], threshold=0.5)
        solve(labels=["cat", "dog"], predictions=["cat", "cat"], positive="cat")
        solve(matrix=[[60, 10], [5, 25]], classes=["no", "yes"], actual="rows")
        solve(ranking="RNRRN", positives=5)
        solve(cost_fp=1, cost_fn=4)

    `beta` adds Fβ. Wherever there are counts, the costs add a total cost, and the `min_` and
    `max_` limits a test of feasibility.
    """
    typed = {name: value for name, value in locals().items() if value is not None}
    return _solved(typed)


def _solved(typed: Mapping[str, Any]) -> Solved:
    problem = _in_its_form(typed)
    problem.again = partial(_again, problem, typed)
    return problem


def _again(problem: Solved, typed: Mapping[str, Any], **changes: Any) -> Solved:
    if _in_its_form(typed).key != problem.key:  # the lists are the caller's, and too long to copy
        raise InputError("The inputs have changed since they were solved. Solve them again.")
    return _solved({**typed, **changes})


def _in_its_form(typed: Mapping[str, Any]) -> Solved:
    keywords = _usual_names(typed)
    given = {name: typed[keyword] for name, keyword in keywords.items()}
    names = given.keys() - {"positive", "beta"}
    only_costs = bool(names) and names <= set(COSTS)
    if not only_costs:
        _check_form(names)
    givens, positive = read_givens(typed), given.get("positive")
    if only_costs and (costs := Conditions.given(givens).costs):
        return from_costs(costs, givens, positive)
    if names & {"ranking", "relevant"}:
        return from_ranked_list(given.get("ranking"), given.get("relevant"), givens, positive)
    average = _average(given.get("average"))
    if "table" in given:
        return from_table(given["table"], average, givens, positive)
    if average:
        return from_averages(givens, average)
    facts = [
        Known.printed(
            quotient, exact(givens[name]), places(given[name]) if READERS[name] is ratio else None
        )
        for name, quotient in QUOTIENTS.items()
        if name in given
    ]
    if facts and "matrix" not in given:
        return from_facts(facts, givens, positive)
    # The other forms need NumPy, which those above start quicker without.
    from f1tutor.solver.forms.from_matrix import from_matrix, from_predictions
    from f1tutor.solver.forms.from_scores import from_scores

    labels, weights, classes = map(given.get, ("labels", "weights", "classes"))
    if "scores" in given:
        return from_scores(
            labels, given["scores"], weights, given.get("threshold"), givens, positive
        )
    if "predictions" in given:
        return from_predictions(labels, given["predictions"], weights, classes, givens, positive)
    actual, supports = given.get("actual"), given.get("supports")
    return from_matrix(given["matrix"], classes, actual, supports, facts, givens, positive)


def read_givens(typed: Mapping[str, Any]) -> Givens:
    """The inputs that are single numbers, checked and under their usual names."""
    keywords = {name: x for name, x in _usual_names(typed).items() if name in READERS}
    numbers = {name: READERS[name](Option(x), typed[x]) for name, x in keywords.items()}
    missing = [cost for cost in ("cost_fp", "cost_fn") if cost not in numbers]
    is_priced = len(missing) < 2 or numbers.get("cost_tp") or numbers.get("cost_tn")
    if missing and (is_priced or typed.keys() <= {*COSTS, "positive", "beta"}):
        raise InputError("A total cost also needs ", *options(missing), ". Give 0 if that is free.")
    return Givens(numbers)


def _usual_names(typed: Mapping[str, Any]) -> dict[str, str]:
    """The keyword that the user gave each input under."""
    keywords: dict[str, str] = {}
    for keyword in typed:
        other = keywords.setdefault(EXAM_NAMES.get(keyword, keyword), keyword)
        if other != keyword:
            raise InputError(*options([other, keyword]), " mean the same. Give one of them.")
    return keywords


def _average(name: object) -> str | None:
    """Which average precision and recall are. A micro average is of one set of counts."""
    average = str(name).strip().casefold()
    if name is not None and average not in ("macro", "weighted", "micro"):
        raise InputError("Set ", Option("average"), " to macro, weighted or micro.")
    return average if average in ("macro", "weighted") else None


def _data_for(form: InputForm, names: Set[str]) -> list[str]:
    return [x for x in form.needs + form.takes if x in names - {*CONDITIONS}]


def _nearest_form(names: Set[str]) -> InputForm:
    return max(FORMS, key=lambda form: len(_data_for(form, names)))


def _check_form(names: set[str]) -> None:
    """The names must be all that the nearest form needs, and none that it does not take."""
    form = _nearest_form(names)
    if not (used := _data_for(form, names)):
        raise InputError(
            "There is nothing to solve. Give counts or ratios, such as TP, FP and FN; a table or "
            "a matrix; or labels with scores or predictions."
        )
    if spare := sorted(names - {*form.needs, *form.takes}):
        advice = ". Leave out one or the other."
        error = Mismatch(*options(spare), " cannot be used with ", *options(used), advice)
        error.names = names
        raise error
    if missing := [need for need in form.needs if need not in names]:
        raise InputError(f"To solve from {form.called}, give ", *options(missing), " as well.")
