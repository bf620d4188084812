"""Which answers count as the same value, and so which ones pass."""

from collections.abc import Mapping

from f1tutor.algebra.quantities import Quantity
from f1tutor.algebra.values import (
    PLACES,
    UNDEFINED,
    Exact,
    Unit,
    Value,
    ends_within,
    last_digits,
    rounded,
    spelled,
)
from f1tutor.marking.routes import taught_values


def agrees(answer: Value, target: Value, unit: Unit, places: int = PLACES) -> bool:
    if isinstance(answer, tuple) or isinstance(target, tuple):
        return isinstance(answer, tuple) and isinstance(target, tuple) and {*answer} <= {*target}
    if answer is UNDEFINED or target is UNDEFINED:
        return answer is target
    if unit == "count" and target.denominator == 1:
        return answer == target
    places = 2 if unit == "money" else places
    same = last_digits(answer, places) == last_digits(target, places)
    return same or within_half(answer, target, places)


def within_half(answer: Exact, target: Exact, places: int) -> bool:
    """Within half a unit of the last place, so that both neighbours of an exact half pass."""
    gap = abs(answer.numerator * target.denominator - target.numerator * answer.denominator)
    close: bool = 2 * 10**places * gap <= answer.denominator * target.denominator
    return close


def rounded_routes(quantity: Quantity, right: Mapping[str, Value] | None = None) -> list[Exact]:
    """What taught routes give from four-place values, or from the student's own right ones."""
    if quantity.unit != "ratio" or quantity.value is UNDEFINED:
        return []
    # A rightly typed 0.7812 for 0.78125 must not spoil what is worked out from it.
    starts = [{}, right] if right else [{}]
    values = (value for start in starts for value, _ in taught_values(quantity, start, True))
    return [value for value in values if value is not UNDEFINED and not isinstance(value, tuple)]


def accepted(quantity: Quantity) -> list[str]:
    """Every answer in the key's own form that passes. For a number, the key comes first."""
    value = quantity.value
    if isinstance(value, tuple):
        return list(value)
    if value is UNDEFINED or quantity.unit != "ratio":
        return [spelled(value, quantity.unit)]
    answers = []
    for number in dict.fromkeys([value, *rounded_routes(quantity)]):
        answers.append(spelled(number, "ratio"))
        if ends_within(2 * number) and not ends_within(number):
            answers.append(spelled(2 * number - rounded(number), "ratio"))
    return list(dict.fromkeys(answers))
