"""How unlikely it is that an answer would match a value by luck, as odds against."""

import math
from functools import lru_cache

from f1tutor.algebra.quantities import Quantity, sources
from f1tutor.algebra.rough import HALF, as_float, roughly_agree, rounded_roughly
from f1tutor.algebra.values import PLACES
from f1tutor.marking.answers import Answer

CONVINCING = 40  # the odds at which a cause is named
UNIT = 10.0**-PLACES
ROUNDED_STEP = 1.5 * UNIT  # how far a rounded step on the way can leave an answer
FARTHEST = 0.06  # a value further off cannot match, even to one place
MISCOPIED = 100  # the most odds for an answer that one wrong digit would also give
FINEST = 250  # past this denominator, fractions lie closer together than four places can tell
PLAIN = 20  # an answer that could be a fraction with so small a denominator is taken as one
LARGE_TABLE = 36  # cases. Even there, a fraction as plain as 4/5 is not convincing


def odds_of_match(answer: Answer, value: float) -> float:
    """The odds for a number, or 0 if it does not match. Its weakest point decides them."""
    typed, key = as_float(answer.value), as_float(answer.quantity.value)
    distance = math.inf if math.isnan(key) else abs(value - key)
    if answer.quantity.unit != "ratio":
        # Small counts are few, and miscounts crowd round the key.
        odds = min(3 * (abs(value) + 1), 4 * distance) if roughly_agree(typed, value, 2) else 0
        has_cents = answer.quantity.unit == "money" and 4 * typed % 1  # a quarter is too plain
        return 25 * odds if has_cents else odds
    if not (digits := odds_of_digits(answer, typed, value)):
        return 0
    # Careless rounding crowds round the key too, and 0.7700 may be no more than 0.77.
    is_padded = not shorter_forms(key).isdisjoint((typed, value))
    nearness = 5 if is_padded else 1 + 50 * distance / UNIT
    return min(digits, nearness, odds_of_fraction(answer.quantity, typed, value))


@lru_cache(maxsize=64)
def shorter_forms(key: float) -> frozenset[float]:
    return frozenset(rounded_roughly(key, places) for places in (2, 3))


def odds_of_slip(answer: Answer, value: float) -> float:
    """Wild edits crowd round 0, where four places hold only a digit or two."""
    odds = min(odds_of_match(answer, value), 5 + 10 * abs(value) / UNIT)
    return min(odds, MISCOPIED) if is_a_round_step_off(answer) else odds


def is_a_round_step_off(answer: Answer) -> bool:
    """As a ratio is when one digit is miscopied or miscarried, which needs no other cause."""
    typed, key = as_float(answer.value), as_float(answer.quantity.value)
    if answer.quantity.unit != "ratio" or not math.isfinite(typed - key):
        return False
    units = abs(round((typed - rounded_roughly(key)) / UNIT))
    return units >= 10 and len(str(units).rstrip("0")) == 1


def odds_of_digits(answer: Answer, typed: float, value: float) -> float:
    """The more places agree, the less likely it is luck."""
    gap, written = abs(typed - value), answer.written_places
    if not gap < FARTHEST:
        return 0
    if roughly_agree(typed, value, max(answer.places, PLACES)):
        return 1 / UNIT
    if gap < ROUNDED_STEP:
        return 1 / UNIT / 5
    if written is not None and 0 < written < PLACES and roughly_agree(typed, value, written):
        return 10.0**written / 3
    return 0


def odds_of_fraction(quantity: Quantity, typed: float, value: float) -> float:
    """There are few plain fractions, and a small table gives nothing else."""
    denominator = min(denominator_of(value), denominator_of(typed, HALF * UNIT, PLAIN))
    if denominator >= LARGE_TABLE:
        return denominator**2 / 5
    return denominator * max(denominator, table_size(quantity)) / 5


@lru_cache(maxsize=16)  # one part is weighed against many values in turn
def table_size(quantity: Quantity) -> float:
    """The cases that it rests on, up to those of a large table."""
    counts = {q.name: as_float(q.value) for q in sources(quantity) if q.unit == "count"}
    return min(sum(counts.values()), LARGE_TABLE) if counts else LARGE_TABLE


def denominator_of(value: float, within: float = 0, largest: int = FINEST) -> int:
    """That of the plainest fraction so near the value, or FINEST if it is past the largest.

    A fraction that is nearer than 1/(2·largest²) is always a step of the continued fraction.
    """
    earlier, denominator, rest = 0, 1, value % 1
    while denominator <= largest:
        if abs(math.remainder(value * denominator, 1)) <= (within * denominator or 1e-9):
            return denominator
        term, rest = divmod(1 / rest, 1)
        earlier, denominator = denominator, int(term) * denominator + earlier
    return FINEST
