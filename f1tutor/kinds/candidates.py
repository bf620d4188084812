"""Choosing among candidates by F1, by cost or under limits, for drawn and users' tables alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from f1tutor import metrics, terms
from f1tutor.algebra.decisions import AllMet, Best, Limit, Relation
from f1tutor.algebra.expressions import Constant, Expr
from f1tutor.algebra.quantities import Quantity, Row, Term
from f1tutor.algebra.values import NONE, UNDEFINED, YES
from f1tutor.metrics import Costs, Counts
from f1tutor.problem import Givens
from f1tutor.render.blocks import Figure, Series

ERRORS = Term("errors", "errors", "Errors", "count")


def threshold_row(name: str) -> Row:
    return Row(name, f"at threshold {name}")


def given_counts(givens: Givens, row: Row) -> Counts:
    tp, fp, fn = (givens.of(term, row) for term in terms.CELLS[:3])
    return Counts(tp, fp, fn, givens.find(terms.TN, row))


def by_row(quantities: Sequence[Quantity]) -> dict[str, Quantity]:
    return {quantity.row.name: quantity for quantity in quantities}


def position(choice: Quantity) -> int:
    """Where the chosen option stands among the options."""
    return list(choice.options).index(choice.chosen[0])


def fewest_errors(tables: Sequence[Counts]) -> Best:
    return Best("lowest", by_row([ERRORS(c.fp + c.fn, c.row) for c in tables]))


def highest_f1(
    scores: Sequence[Quantity], tables: Sequence[Counts] = (), noun: str = "Candidate"
) -> Quantity:
    """Pass the `tables` where they share one set of cases, so that their errors compare."""
    term = terms.HIGHEST_F1._replace(noun=f"{noun} with the highest F1")
    wrong = {"fewest-errors": fewest_errors(tables)} if tables else {}
    return term(Best("highest", by_row(scores)), mistakes=wrong, options=list(by_row(scores)))


def lowest_cost(
    costs: Sequence[Quantity], scores: Sequence[Quantity], noun: str = "Candidate"
) -> Quantity:
    wrong = {"f1-despite-costs": Best("highest", by_row(scores))}
    if all("costs-swapped" in cost.mistakes for cost in costs):
        swapped = [cost.by(cost.mistakes["costs-swapped"]) for cost in costs]
        wrong["costs-swapped"] = Best("lowest", by_row(swapped))
    term = terms.LOWEST_COST._replace(noun=f"{noun} with the lowest cost")
    return term(Best("lowest", by_row(costs)), mistakes=wrong, options=list(by_row(costs)))


class Requirements(NamedTuple):
    min_recall: Quantity | None = None
    max_fp: Quantity | None = None
    max_flagged: Quantity | None = None

    @classmethod
    def given(cls, givens: Givens) -> "Requirements":
        return cls(*map(givens.find, (terms.MIN_RECALL, terms.MAX_FP, terms.MAX_FLAGGED)))

    def limits(self, c: Counts, strictly: bool = False) -> list[Limit]:
        floor: Relation = "above" if strictly else "at least"
        cap: Relation = "below" if strictly else "at most"
        tests = zip((metrics.recall(c), c.fp, metrics.flagged(c)), (floor, cap, cap), strict=True)
        return [
            Limit(quantity, relation, bound)
            for (quantity, relation), bound in zip(tests, self, strict=True)
            if bound is not None
        ]

    def feasible(self, c: Counts) -> Quantity:
        limits = self.limits(c)
        wrong: dict[str, Expr] = {"boundary-infeasible": AllMet(self.limits(c, strictly=True))}
        if passed := [limit for limit in limits if limit.value == YES]:
            wrong["one-limit-only"] = AllMet(passed)
        return terms.FEASIBLE(AllMet(limits), c.row, mistakes=wrong, options=("yes", "no"))


def best_feasible(
    scores: Sequence[Quantity], feasible: Sequence[Quantity], noun: str = "candidate"
) -> Quantity:
    """`feasible` comes from `Requirements.feasible`."""
    rivals = by_row(scores)

    def best_if(allowed: Sequence[Expr]) -> Best:
        return Best("highest", rivals, dict(zip(rivals, allowed, strict=True)))

    each_limit = zip(*(test.formula.operands for test in feasible), strict=True)
    by_one_limit = {option: None for tests in each_limit for option in best_if(tests).chosen}
    wrong: Mapping[str, Expr] = {
        "f1-despite-limit": Best("highest", rivals),
        "boundary-infeasible": best_if([test.mistakes["boundary-infeasible"] for test in feasible]),
        "one-limit-only": Constant(tuple(by_one_limit)),
    }
    term = terms.BEST_FEASIBLE._replace(noun=f"Feasible {noun} with the highest F1")
    return term(best_if(feasible), mistakes=wrong, options=[*rivals, *NONE])


def floats(quantities: Sequence[Quantity]) -> list[float]:
    """For plotting: an undefined point leaves a gap."""
    return [float("nan" if q.value is UNDEFINED else q.number) for q in quantities]


def tradeoff_figure(tables: Sequence[Counts]) -> Figure:
    """For rows that are named by their thresholds."""

    def series() -> list[Series]:
        thresholds = [float(c.row.name) for c in tables]
        columns = (
            [metric(c) for c in tables]
            for metric in (metrics.precision, metrics.recall, metrics.f1)
        )
        return [Series(column[0].term.noun, thresholds, floats(column)) for column in columns]

    caption = (
        "Precision, recall and F1 at each threshold. F1 always lies between the other two, "
        "nearer the smaller."
    )
    return Figure(caption, "Threshold", "Score", series)


def bar_figure(caption: str, y_label: str, *groups: Mapping[str, Quantity]) -> Figure:
    """A bar for each named quantity with its value beneath, and a colour for each group."""

    def series() -> list[Series]:
        bars = {name: quantity for group in groups for name, quantity in group.items()}
        labels = [f"{name}\n{quantity.shown}" for name, quantity in bars.items()]
        heights = {x: 0 if q.value is UNDEFINED else float(q.number) for x, q in bars.items()}
        return [
            Series("", labels, [heights[x] if x in group else 0 for x in bars], "bars")
            for group in groups
        ]

    return Figure(caption, "", y_label, series)


def cost_figure(tables: Sequence[Counts], costs: Costs, noun: str = "Candidate") -> Figure:
    priced = {"False positives": "fp", "False negatives": "fn", "True positives": "tp"}
    amounts = {
        label: [getattr(c, cell).number * price.number for c in tables]
        for label, cell in priced.items()
        if (price := getattr(costs, cell)) is not None
    }
    # Long numbers would push the axis label off the figure.
    scale, unit = (1000, "$ thousands") if max(map(max, amounts.values())) >= 10_000 else (1, "$")

    def series() -> list[Series]:
        names = [c.row.name for c in tables]
        return [
            Series(label, names, [float(amount / scale) for amount in each], "bars")
            for label, each in amounts.items()
        ]

    return Figure("Each total cost, split by what causes it.", noun, f"Cost ({unit})", series)
