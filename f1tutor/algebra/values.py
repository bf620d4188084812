"""Exact values, the one rounding rule, and how a value is spelled."""

from enum import Enum
from fractions import Fraction
from math import isqrt, trunc
from typing import Final, Literal, TypeAlias

from f1tutor.currency import with_currency
from f1tutor.wording import with_minus


class Undefined(Enum):
    UNDEFINED = "undefined"


UNDEFINED: Final = Undefined.UNDEFINED
PLACES: Final = 4

# Whole numbers stay ints, which are many times quicker than fractions.
Exact: TypeAlias = int | Fraction
Choice: TypeAlias = tuple[str, ...]  # more than one option when they tie
Value: TypeAlias = Exact | Undefined | Choice
Unit: TypeAlias = Literal["ratio", "count", "money", "choice"]

YES: Final[Choice] = ("yes",)
NO: Final[Choice] = ("no",)
NONE: Final[Choice] = ("none",)


def exact(number: Exact) -> Exact:
    if type(number) is int:
        return number
    if not isinstance(number, Fraction):
        raise TypeError(f"Quantities are exact: use an int or a Fraction(1, 4), not {number!r}.")
    top, bottom = number.as_integer_ratio()
    return top if bottom == 1 else number


def quotient(top: Exact, bottom: Exact) -> Fraction:
    (a, b), (c, d) = top.as_integer_ratio(), bottom.as_integer_ratio()
    return Fraction(a * d, b * c)  # which is quickest from two ints


def last_digits(number: Exact, places: int) -> int:
    """The number in units of its last place. Halves go away from zero, unlike `round`."""
    top, bottom = number.as_integer_ratio()
    size: int = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return size if top >= 0 else -size


def rounded(number: Exact, places: int = PLACES) -> Fraction:
    return Fraction(last_digits(number, places), 10**places)


def cut_off(number: Exact, places: int = PLACES) -> Fraction:
    """With its later digits dropped, and not rounded."""
    return Fraction(trunc(number * 10**places), 10**places)


def ends_within(number: Exact, places: int = PLACES) -> bool:
    """Whether so many decimal places hold the number exactly."""
    remainder: int = 10**places % number.denominator
    return remainder == 0


def square_root(number: Exact) -> Exact:
    """Exact where the root is rational, and otherwise too close for rounding to tell.

    An irrational n/√d lies at least 1/(8·10⁸·d) from any four-place rounding boundary, so 20
    digits more than d has put it on the right side of every one.
    """
    square = number.numerator * number.denominator
    scale = 10 ** (square.bit_length() // 3 + 20)
    return exact(Fraction(isqrt(square * scale * scale), number.denominator * scale))


def decimal(number: Exact, places: int = PLACES, comma: str = "") -> str:
    """0.7200: trailing zeros stay, and there is no negative zero."""
    return with_point(last_digits(number, places), places, comma)


def with_point(digits: int, places: int = PLACES, comma: str = "") -> str:
    """So many units of the last place, as a decimal."""
    if digits < 0:
        return "-" + with_point(-digits, places, comma)
    if not places:
        return format(digits, comma)
    text = str(digits).zfill(places + 1)
    whole = text[:-places]
    return f"{format(int(whole), comma) if comma and len(whole) > 3 else whole}.{text[-places:]}"


def plain(number: Exact, places: int = 8, comma: str = ",") -> str:
    """1,240 or 0.65: no more digits than the number needs."""
    if number.denominator == 1:
        return format(number.numerator, comma)
    if places == 0:
        return decimal(number, 0, comma)
    return decimal(number, places, comma).rstrip("0").rstrip(".")


def two_places(points: Exact) -> str:
    """Points or a percentage, as gradebooks show them."""
    return plain(points, 2, comma="")


def percent(number: Exact, places: int = 2) -> str:
    return plain(100 * number, places) + "%"


def spelled(value: Value, unit: Unit, comma: str = "") -> str:
    """A value as a perfect student types it."""
    if value is UNDEFINED:
        return "undefined"
    if isinstance(value, tuple):
        return " or ".join(value)
    if unit == "ratio":
        return decimal(value, PLACES, comma)
    if unit == "money" and value.denominator != 1:
        return decimal(value, 2, comma)
    return plain(value, PLACES, comma)


def shown(value: Value, unit: Unit, currency: str = "") -> str:
    """A value as it reads in a sentence or a table."""
    text = spelled(value, unit, ",")
    if value is UNDEFINED or isinstance(value, tuple):
        return text
    return with_currency(text, currency) if unit == "money" else with_minus(text)
