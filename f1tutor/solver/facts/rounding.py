"""What the parts of a problem may be, when its inputs were rounded for print."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from f1tutor.algebra.decisions import Best, Chosen
from f1tutor.algebra.expressions import Expr
from f1tutor.algebra.quantities import Quantity
from f1tutor.algebra.values import Exact, Value
from f1tutor.marking.agreement import agrees
from f1tutor.solver.facts.linear import Known
from f1tutor.solver.facts.region import FAR, Region
from f1tutor.subject import terms
from f1tutor.subject.metrics import Counts

HAIR = Fraction(1, 10**20)  # the extremes are taken from just inside the region
# These are no quotient of cells, so they can peak between the corners.
CURVED = {term.name for term in (terms.KAPPA, terms.MCC, terms.LIFT, terms.BALANCED_ACCURACY)}
STEPS = 24  # of a search along one line, each of which keeps two thirds of it
Cells = list[Fraction]


class Leeway:
    """The values that each measure takes over all the counts that rounded facts allow."""

    may_be_exact = False  # as a textbook's rates for a population are

    def __init__(
        self, facts: Sequence[Known], measures: Callable[[Counts], Mapping[str, Expr]]
    ) -> None:
        self.facts, self.measures = facts, measures
        self.places = max((x.places or 0 for x in facts), default=0)  # of the finest input

    @cached_property
    def _extremes(self) -> list[tuple[Cells, Mapping[str, Expr]]]:
        region = Region(self.facts)
        if not region.is_possible or not any(fact.places for fact in self.facts):
            return []
        corners = ([Fraction(x, divisor) for x in cells] for *cells, divisor in region.extremes())
        return [(cells, self.measures(Counts.given(cells))) for cells in corners]

    def values(self, quantity: Quantity) -> list[Value]:
        name = quantity.term.name
        return [measures[name].value for _, measures in self._extremes if name in measures]

    def span(self, quantity: Quantity) -> tuple[Exact, Exact] | None:
        numbers = [x for x in (*self.values(quantity), quantity.value) if isinstance(x, Exact)]
        return (min(numbers), max(numbers)) if numbers else None

    def peak(self, name: str, sign: int) -> Exact:
        """The highest that a curved measure goes, or with a `sign` of -1 the lowest."""

        def height(cells: Cells) -> Exact:
            value = self.measures(Counts.given(cells))[name].value
            return sign * value if isinstance(value, Exact) else -FAR

        # These measures go by the shares of the cells, and a corner may be vast.
        corners = [[x / sum(cells) for x in cells] for cells, _ in self._extremes]
        best = max(corners, key=height)
        for corner in corners * 2:
            best = _highest_between(best, corner, height)
        return sign * height(best)


def _highest_between(start: Cells, end: Cells, height: Callable[[Cells], Exact]) -> Cells:
    def along(share: float) -> Cells:
        return [a + Fraction(share) * (b - a) for a, b in zip(start, end, strict=True)]

    if height(along(1e-9)) <= height(start):
        return start
    low, high = 0.0, 1.0
    for _ in range(STEPS):
        near, far = (2 * low + high) / 3, (low + 2 * high) / 3
        low, high = (near, high) if height(along(near)) < height(along(far)) else (low, far)
    return max(start, along(low), key=height)


def could_be(claim: Value, places: int, quantity: Quantity, leeway: Mapping[str, Leeway]) -> bool:
    """Whether some values that round to the inputs give a claim. `leeway` is by row."""

    def span(of: Quantity) -> tuple[Exact, Exact]:
        return leeway[of.row.name].span(of) or (0, 0)

    formula, own = quantity.formula, leeway.get(quantity.row.name)
    if own is None:
        choice = formula.decision if isinstance(formula, Chosen) else quantity
        if not isinstance(choice, Quantity) or not isinstance(choice.formula, Best):
            return False
        spans = {name: span(rival) for name, rival in choice.formula.rivals.items()}
        low, high = (max(ends) for ends in zip(*spans.values(), strict=True))
        if isinstance(claim, tuple):
            return all(spans[name][1] > low for name in claim)
    elif not isinstance(claim, Exact) or own.span(quantity) is None:
        return claim in own.values(quantity)
    else:
        low, high = span(quantity)
        if quantity.term.name in CURVED and low < high and not low <= claim <= high:
            peak = own.peak(quantity.term.name, 1 if claim > high else -1)
            low, high = min(low, peak), max(high, peak)
    if not isinstance(claim, Exact):
        return False
    nearest = min(max(claim, low - HAIR), high + HAIR)
    if quantity.unit == "count":
        return nearest == claim
    return agrees(claim, nearest, quantity.unit, places)
