"""What a quantity comes to when it is worked another way: rounded early, or after a slip."""

from collections.abc import Mapping
from fractions import Fraction

from f1tutor.algebra.quantities import Quantity
from f1tutor.algebra.values import UNDEFINED, Value, rounded


class Route:
    """One way of getting the values that a formula needs."""

    def __init__(
        self,
        answers: Mapping[str, Value] | None = None,
        rounding: bool = False,
        long_way: bool = False,
        mistake: str = "",
    ) -> None:
        self.answers = answers or {}  # the student's own, by part name
        self.rounding = rounding  # ratios on the way are rounded to four places
        self.long_way = long_way  # F1 on the way comes from P and R, not from the counts
        self.mistake = mistake  # made wherever there is a chance to
        self.used: dict[str, Quantity] = {}

    def __call__(self, quantity: Quantity) -> Value:
        self.used[quantity.name] = quantity
        if quantity.name in self.answers:
            return self.answers[quantity.name]
        value: Value = UNDEFINED
        if self.long_way and quantity.routes:
            value = quantity.routes[0].using(self)
        if value is UNDEFINED:
            value = quantity.mistakes.get(self.mistake, quantity.formula).using(self)
        if self.rounding and quantity.unit == "ratio" and isinstance(value, Fraction):
            return rounded(value)
        return value


def taught_values(
    quantity: Quantity, answers: Mapping[str, Value], rounding: bool
) -> list[tuple[Value, Route]]:
    """What each taught route gives. A second route that breaks down gives nothing."""
    results = []
    for formula in (quantity.formula, *quantity.routes):
        for long_way in (False, True):
            route = Route(answers, rounding, long_way)
            value = formula.using(route)
            if value is not UNDEFINED or formula is quantity.formula:
                results.append((value, route))
            if not any(source.routes for source in route.used.values()):
                break
    return results
