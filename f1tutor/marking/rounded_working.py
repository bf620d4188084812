"""Every value that working by hand can reach, when any of its steps is rounded to four places.

These are floats, which is quick enough to try every way. The key itself is always exact.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import filterfalse, product, starmap
from typing import TypeAlias

from f1tutor.algebra.decisions import Chosen
from f1tutor.algebra.expressions import Expr, Operation, ZeroByConvention
from f1tutor.algebra.quantities import Quantity, named_in
from f1tutor.algebra.rough import ROUGHLY, as_float, roughly_agree, rounded_roughly
from f1tutor.algebra.values import PLACES, Value
from f1tutor.marking.routes import Route

UNTYPED = 0.499 * 10**-PLACES
LEAST_ROOTED = 0.01  # a root magnifies the rounding of less: √0.0001 is 0.01, and √0.00005 is 0.007
MOST_WAYS = 64  # a long sum keeps this many of its values, spread over their whole range
MOST_SHARED = 3  # quantities that a formula uses twice, and that are rounded alike in both places

Ways: TypeAlias = set[float]


class RoundedWorking:
    """Starts from the student's `wrong` answers, and from `right` ones as typed or as they are."""

    def __init__(self, wrong: Mapping[str, Value], right: Mapping[str, Value]) -> None:
        self.wrong, self.right = wrong, right
        self.steps: dict[Expr, Ways] = {}  # what each can be carried forward as

    def gives(self, typed: float, places: int, *formulas: Expr) -> bool:
        """Whether one of these formulas can come to that, in the calculator or on paper."""
        results = self.results(*formulas)
        return any(roughly_agree(typed, x, places) for x in results | written(results))

    def results(self, *formulas: Expr) -> Ways:
        """What these formulas leave in the calculator. One that breaks down leaves nothing."""
        found: Ways = set()
        for formula in formulas:
            for shared in self.choices(formula):
                found |= self.ways(formula, self.steps | shared)
        return set(filterfalse(math.isnan, found))

    def choices(self, formula: Expr) -> Iterable[dict[Quantity, Ways]]:
        """Each way to carry the quantities that it uses twice, which are alike in both places."""
        uses = [q for q in named_in(formula) if not q.is_given and len(self.step(q)) > 1]
        if len(set(uses)) == len(uses):
            return [{}]
        shared = [quantity for quantity, times in Counter(uses).items() if times > 1]
        choices: Iterable[Sequence[float]] = product(*map(self.step, shared))
        if len(shared) > MOST_SHARED:  # too many to mix: none of them is rounded, or all are
            unrounded = [self.unrounded(q) for q in shared]
            choices = [unrounded, list(map(rounded_roughly, unrounded))]
        return [{q: {x} for q, x in zip(shared, values, strict=True)} for values in choices]

    def unrounded(self, quantity: Quantity) -> float:
        return as_float(Route(self.wrong)(quantity) if self.wrong else quantity.value)

    def step(self, quantity: Quantity) -> Ways:
        """What a student can carry forward: the value left in the calculator, or written down."""
        if quantity not in self.steps:
            if quantity.is_given:
                values = {as_float(quantity.value)}
            elif quantity.name in self.wrong:
                # The calculator may have held more places than were typed.
                typed = self.unrounded(quantity)
                hidden = (-UNTYPED, 0, UNTYPED) if quantity.unit == "ratio" and typed else (0,)
                values = {typed + rest for rest in hidden}
            else:
                values = {self.unrounded(quantity)}
                if quantity.unit == "ratio":
                    values |= written(self.results(*quantity.taught))
                if quantity.name in self.right:
                    values.add(as_float(self.right[quantity.name]))
            self.steps[quantity] = values
        return self.steps[quantity]

    def ways(self, expr: Expr, known: dict[Expr, Ways]) -> Ways:
        """What it can come to, before it is itself rounded."""
        if isinstance(expr, Operation) and (self.wrong or not expr.is_whole):
            found = self.combined(expr, known)
            if expr.sign == "*" and (other_way := regrouped(expr)) is not None:
                found |= self.combined(other_way, known)
            return found
        if isinstance(expr, Quantity):
            return known.get(expr) or self.step(expr)
        if isinstance(expr, ZeroByConvention):
            return {0.0 if math.isnan(x) else x for x in self.carried(expr.operands[0], known)}
        if isinstance(expr, Chosen):
            return self.carried(expr.picked_using(Route(self.wrong)), known)
        return {as_float(expr.value)}

    def carried(self, expr: Expr, known: dict[Expr, Ways]) -> Ways:
        """What it can be when the next step takes it up."""
        if expr.is_whole and not self.wrong and not isinstance(expr, Quantity):
            self.steps[expr] = found = {as_float(expr.value)}
            return found
        found = self.ways(expr, known)
        return found | written(found) if isinstance(expr, Operation) else found

    def combined(self, operation: Operation, known: dict[Expr, Ways]) -> Ways:
        calculate, (first, *rest) = ROUGHLY[operation.sign], operation.operands
        if not rest:
            found = self.ways(first, known)
            found = found | {x for x in written(found) if x >= LEAST_ROOTED}
            return set(map(calculate, found, found))
        found = known.get(first) or self.carried(first, known)
        for operand in rest:
            others = known.get(operand) or self.carried(operand, known)
            found = set(starmap(calculate, product(found, others)))
            if len(found) > MOST_WAYS:
                found = thinned(found)
        return found


@lru_cache(maxsize=16)  # a formula is gone through once for each choice of its shared steps
def regrouped(multiplied: Operation) -> Operation | None:
    """2PR can be worked as 2P and then times R, or else as PR and then doubled."""
    first, last = multiplied.operands
    if isinstance(first, Operation) and first.sign == "*":
        return Operation("*", first.operands[0], first.operands[1] * last)
    return None


def written(values: Iterable[float]) -> Ways:
    """To four places. Nobody rounds a step away to nothing, so that gives no way."""
    return set(filter(None, map(rounded_roughly, values)))


def thinned(values: Ways) -> Ways:
    ordered = sorted(value for value in values if not math.isnan(value)) or [math.nan]
    gap, kept = (ordered[-1] - ordered[0]) / MOST_WAYS, [ordered[0]]
    for value in ordered:
        if value - kept[-1] > gap:
            kept.append(value)
    return {*kept, ordered[-1]}
