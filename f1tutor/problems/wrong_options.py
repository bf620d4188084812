"""The options for a number: what real mistakes give, made up with answers to nearby problems."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain

from f1tutor.algebra.expressions import Counted
from f1tutor.algebra.quantities import Quantity, sources
from f1tutor.algebra.rough import as_float
from f1tutor.algebra.values import (
    PLACES,
    UNDEFINED,
    Exact,
    last_digits,
    rounded,
    spelled,
    with_point,
)
from f1tutor.marking.choices import as_number
from f1tutor.marking.diagnosis.desk import Desk, Surroundings
from f1tutor.marking.diagnosis.luck import LARGE_TABLE, table_size
from f1tutor.marking.diagnosis.misconceptions import miswritten
from f1tutor.marking.multiple_choice import Offered
from f1tutor.problems.dice import Dice
from f1tutor.problems.givens import Givens
from f1tutor.problems.parts import Part

APART = {"ratio": 0.002, "count": 0.5, "money": 0.5}  # a closer pair would point to the key
CROWDED = (
    6  # last places between options that round alike, which is more than rounded working moves
)
GRAINS = {"ratio": (-3, -2), "count": range(1, 7), "money": range(7)}  # powers of ten
NEARBY = 60  # problems tried for fillers
MIRRORED = 15  # how often in 100 a mistake is offered that is plainly the key halved or flipped
TOTALS_ABOVE = {
    "tp": ("positives", "flagged"),
    "fp": ("negatives", "flagged"),
    "fn": ("positives",),
    "tn": ("negatives",),
}
TOTALS = ("cases", "positives", "negatives", "flagged")
OTHER_CLASS = {"positives": "negatives", "negatives": "positives"}


class Lineup:
    """The options so far, and the one rule for letting a candidate in."""

    def __init__(
        self, part: Part, count: int, bounds: tuple[float, float], has_undefined: bool, dice: Dice
    ) -> None:
        self.part, self.count = part, count
        self.low, self.high = bounds
        self.key = as_float(part.quantity.value)
        self.grain, self.may_be_finer = grain_of(part.quantity), count > 3
        self.taken = {part.key: self.key} | ({"undefined": math.nan} if has_undefined else {})
        below = dice.between(0, count - len(self.taken))
        self.room = {True: below, False: count - len(self.taken) - below}  # by being below the key

    def fill(self, candidates: Iterable[str], is_choosy: bool) -> None:
        """A choosy round keeps the key's rank by size to the one that was drawn for it."""
        for text in candidates:
            if len(self.taken) == self.count:
                break
            value = as_float(as_number(text))
            has_room = self.room[value < self.key] or not is_choosy
            is_alike = self.may_be_finer or not is_choosy or self.is_round(text)
            if has_room and is_alike and self.suits(text, value):
                self.taken[text] = value
                self.room[value < self.key] -= 1
                self.may_be_finer &= self.is_round(text)

    def is_round(self, text: str) -> bool:
        return not self.grain or self.as_round(text) == text

    def as_round(self, text: str) -> str:
        """A filler with no more digits than the key, which would otherwise stand out."""
        number = as_number(text)
        if not (self.grain and isinstance(number, Exact)):
            return text
        return spelled(round(number / self.grain) * self.grain, self.part.unit)

    def suits(self, text: str, value: float) -> bool:
        unit = self.part.quantity.unit
        is_new = not any(abs(value - x) < APART[unit] for x in self.taken.values())
        is_whole = unit != "count" or value % 1 == 0 or self.key % 1 != 0
        is_believable = self.low <= value <= self.high and is_whole
        return is_new and is_believable and text not in self.part.accepted


def offered_for(
    part: Part,
    count: int,
    asked: Sequence[Part],
    surroundings: Surroundings,
    dice: Dice,
    givens: Givens,
) -> Offered:
    """That many options, with the key in any place and of any rank by size equally often."""
    quantity = part.quantity
    bounds = believable_range(quantity, surroundings)
    behind = mistakes_behind(part, asked, dice)
    lineup = Lineup(part, count, bounds, "undefined" in behind, dice)

    def candidates() -> Iterator[str]:
        yield from behind
        yield from on_the_page(quantity, surroundings, dice)
        yield from map(lineup.as_round, nearby(quantity, dice))
        yield from map(lineup.as_round, stepped(quantity, count))
        yield from short_of(lineup.high, quantity, dice)

    if cells := printed_cells(quantity, givens):
        pool = [*(text for text in behind if text in cells), *dice.shuffled(cells)]
        lineup.fill(pool, is_choosy=True)
        lineup.fill(pool, is_choosy=False)
    if claim := givens.get(f"reported_{quantity.name}"):
        lineup.taken |= {text: float(text) for text in rounding_to(claim, part, count, dice)}
    if quantity.value is not UNDEFINED:
        lineup.fill(candidates(), is_choosy=True)
    # A key at the end of its range has no room on one side, so the last round takes any.
    lineup.fill(chain(candidates(), stepped(quantity, count)), is_choosy=False)
    return {text: behind.get(text, ()) for text in dice.shuffled(lineup.taken)}


def mistakes_behind(part: Part, asked: Sequence[Part], dice: Dice) -> Offered:
    """The values that mistakes give, but for those that would point to the key."""
    behind: dict[str, tuple[str, ...]] = {}
    key = as_float(part.quantity.value)
    may_mirror, of_writing = dice.percent_chance(MIRRORED), miswritten(part.quantity)
    # A number in two lists points to the key of one, unless the two are taken for each other.
    keys = {x.key for x in asked if not x.options and part.key not in x.mistakes.values()}
    keys -= {"0", "1", "0.0000", "1.0000", "undefined"}
    for mistake, text in part.mistakes.items():
        is_mirror = mirrors(as_float(as_number(text)), key) or text in keys
        if mistake not in of_writing and (may_mirror or not is_mirror):
            behind[text] = (*behind.get(text, ()), mistake)
    return behind


def mirrors(value: float, key: float) -> bool:
    """Whether it is half of a share, twice it or one minus it. Such a pair stands out."""
    return 0 < key < 1 and any(abs(value - x) < 0.0002 for x in (key / 2, 2 * key, 1 - key))


def grain_of(quantity: Quantity) -> Fraction | None:
    """The power of ten that the key is rounded to, if it looks so. It keeps two digits."""
    if quantity.value in (0, UNDEFINED):
        return None
    if quantity.unit == "ratio" and table_size(quantity) < LARGE_TABLE:
        return None  # a few cases give plain fractions, round or not
    key, powers = rounded(quantity.number), GRAINS[quantity.unit]
    grains = (Fraction(10) ** power for power in powers)
    return max((x for x in grains if key % x == 0 and abs(key) >= 5 * x), default=None)


def believable_range(quantity: Quantity, surroundings: Surroundings) -> tuple[float, float]:
    """Outside this, an option could be struck out at a glance."""
    key = as_float(quantity.value)
    if quantity.term.bounds:
        return quantity.term.bounds
    low = -math.inf if key < 0 else 0
    if quantity.unit != "count":
        return low, math.inf
    names = (*TOTALS_ABOVE.get(quantity.term.name, ()), "cases")
    known = {q.term.name: q.number for q in surroundings.beside(quantity) if q.term.name in TOTALS}
    for size, other in OTHER_CLASS.items():
        if "cases" in known and other in known:
            known.setdefault(size, known["cases"] - known[other])
    totals = [known[name] for name in names if name in known]
    if len(cells := surroundings.cells_of(quantity)) == 4:
        totals.append(sum(cell.number for cell in cells))
    return low, float(min((total for total in totals if total > key), default=math.inf))


def printed_cells(quantity: Quantity, givens: Givens) -> list[str]:
    """The matrix that a cell is read from. Any other option could be struck out unread."""
    if quantity.term.name not in TOTALS_ABOVE or not isinstance(quantity.formula, Counted):
        return []
    counts = [spelled(x, "count") for x in dict.fromkeys(givens.values()) if x.denominator == 1]
    is_matrix = len(counts) >= len(TOTALS_ABOVE) and spelled(quantity.value, "count") in counts
    return counts if is_matrix else []


def rounding_to(claim: Fraction, part: Part, count: int, dice: Dice) -> list[str]:
    """Fillers that a figure printed to two places cannot tell from the key.

    All options but one agree with it, true or false, so they do not show which it is.
    """
    middle, key = last_digits(claim, PLACES), last_digits(part.quantity.number, PLACES)
    is_true = rounded(part.quantity.number, 2) == claim
    taken = [key]
    for digits in dice.shuffled(range(max(middle - 49, 0), min(middle + 50, 10**PLACES))):
        if all(abs(digits - other) >= CROWDED for other in taken):
            taken.append(digits)
    return list(map(with_point, taken[1 : max(count - is_true, 2)]))


def on_the_page(quantity: Quantity, surroundings: Surroundings, dice: Dice) -> Iterator[str]:
    """For a number that is read off, its neighbours: or the key alone would be in the table."""
    if isinstance(quantity.formula, Counted):
        for other in dice.shuffled(surroundings.beside(quantity)):
            yield spelled(other.value, other.unit)


def nearby(quantity: Quantity, dice: Dice) -> Iterator[str]:
    """The right method on other numbers, so that a filler looks as the key does."""
    desk = Desk({})
    leaves = {q.name: q for q in sources(quantity) if is_varied(q)}
    # What rests on prices alone can move only with them.
    leaves = leaves or {q.name: q for q in sources(quantity) if q.is_given and q.unit == "money"}
    for _ in range(NEARBY if leaves else 0):
        value = desk.value_with(quantity, {name: varied(q, dice) for name, q in leaves.items()})
        if math.isfinite(value):
            number = round(value) if quantity.unit == "count" else Fraction(value)
            yield spelled(number, quantity.unit)


def short_of(total: float, quantity: Quantity, dice: Dice) -> Iterator[str]:
    """Counts from the key up to its total: nearby problems seldom land in so small a gap."""
    if quantity.unit == "count" and math.isfinite(total):
        for _ in range(NEARBY):
            yield spelled(dice.between(int(quantity.number), int(total)), "count")


def is_varied(quantity: Quantity) -> bool:
    """Prices stay, as every amount is a multiple of them."""
    is_leaf = not quantity.formula.operands and not isinstance(quantity.formula, Quantity)
    return is_leaf and quantity.unit in ("count", "ratio") and quantity.value is not UNDEFINED


def varied(leaf: Quantity, dice: Dice) -> float:
    """Up to twice or half the size, and no less round."""
    value, factor = as_float(leaf.value), 2 ** (2 * dice.random() - 1)
    if leaf.unit == "money":
        step = math.gcd(round(value), 5)
        return round(value * factor / step) * step
    if leaf.unit == "count":
        step = math.gcd(round(value), 100) if value % 10 == 0 < value else 1
        return max(0, round(value * factor / step) * step + dice.between(-1, 1) * (value < 10))
    if leaf.term.bounds == (0, 1):  # as odds, so that it stays a share
        value, factor = value * factor / (1 - value + value * factor), 1
    return round(value * factor, 2 if round(as_float(leaf.value), 2) == as_float(leaf.value) else 4)


def stepped(quantity: Quantity, count: int) -> Iterator[str]:
    """Evenly spaced values, for a key that no change of the numbers would move."""
    start = 0 if quantity.value is UNDEFINED else quantity.number
    step = Fraction(1, 10) if quantity.unit == "ratio" else max(1, abs(int(start)) // 12)
    for steps in range(1, 2 * count + 10):
        yield from (spelled(start + way * steps * step, quantity.unit) for way in (1, -1))
