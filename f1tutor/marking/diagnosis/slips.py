"""Slips read off a formula: every single edit to it, so that no kind has to list them."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple, TypeAlias

from f1tutor.algebra.expressions import Constant, Expr, Operation
from f1tutor.algebra.quantities import Quantity, named_in
from f1tutor.algebra.rough import as_float, rounded_roughly
from f1tutor.algebra.values import UNDEFINED
from f1tutor.marking.diagnosis import reshaping
from f1tutor.marking.diagnosis.desk import Desk, Surroundings
from f1tutor.marking.diagnosis.luck import ROUNDED_STEP
from f1tutor.marking.diagnosis.reshaping import Spot, spots_in
from f1tutor.marking.diagnosis.tape import Tape
from f1tutor.render.notation import PLAIN
from f1tutor.subject import metrics, terms

MOST_STEPS = 16  # in a longer formula, some edit would match any number
MOST_EXCHANGED = 8
POWERS = (10, 0.1, 100, 0.01)
ONE = Constant(1)

Reshaping: TypeAlias = Callable[[Operation], Iterable[Expr]]


class Account(NamedTuple):
    telling: str  # completes "0.0898 is ..."
    formula: Expr | None = None  # the wrong working, where it can be shown


class Slip:
    """Hundreds are made for each answer, and only one that matches is ever worded."""

    __slots__ = ("details", "told", "value")

    def __init__(self, value: float, told: Callable[..., Account], *details: object) -> None:
        self.value, self.told, self.details = value, told, details

    def account(self) -> Account:
        return self.told(*self.details)


class SlipSearch:
    """The edits that could have been made on the way to one part."""

    def __init__(
        self, quantity: Quantity, desk: Desk, surroundings: Surroundings, wrong: Container[str]
    ) -> None:
        self.quantity, self.desk, self.surroundings = quantity, desk, surroundings
        self.wrong = wrong  # two wrong answers that are alike do not explain each other
        self.formulas = [f for f in quantity.taught if len(named_in(f)) <= MOST_STEPS]
        self.behind = self.steps(lambda formula: desk.tape(formula).quantities)
        self.is_deep = len(self.behind) <= MOST_STEPS
        if not self.is_deep:
            self.behind = self.steps(named_in)
        self.ratios_on_the_way = [q for q in self.behind if q.unit == "ratio" and not q.is_given]
        # A number in the place of a 0 could as well have been added anywhere else in its sum.
        self.replaceable = [q for q in self.behind if desk.value(q) != 0]
        self.unseen = [q for q in self.behind if self.is_deep and desk.is_unseen(q)]
        self.spots = [spot for formula in self.formulas for spot in spots_in(formula)]
        self.unseen_spots = [(q, spot) for q in self.unseen for spot in spots_in(q.formula)]

    def needs_no_edit(self, typed: float) -> bool:
        """Whether it follows rightly from the student's other answers, even later ones."""
        return any(abs(self.desk.value(x) - typed) < ROUNDED_STEP for x in self.quantity.taught)

    def steps(self, walk: Callable[[Expr], Iterable[Quantity]]) -> dict[Quantity, Tape]:
        """Each quantity that the part rests on, with the first taught formula that uses it."""
        found: dict[Quantity, Tape] = {}
        for formula in self.formulas:
            tape = self.desk.tape(formula)
            found |= {step: tape for step in walk(formula) if step not in found}
        return found

    def written(self, expr: Expr) -> str:
        text, row = PLAIN.with_names(expr, self.quantity.row), self.quantity.row.name
        # A number of the whole problem has no row to tell it from this row's.
        is_whole = isinstance(expr, Quantity) and row and not expr.row.name
        namesakes = self.surroundings.by_row[row].values() if is_whole else ()
        return (
            f"the problem's own {text}" if any(q.term.symbol == text for q in namesakes) else text
        )

    def worked_as(self, new: Expr, spot: Spot | None = None) -> Account:
        formula = spot.formula_with(new) if spot else new
        return Account(self.written(formula), formula)

    def in_the_place_of(self, old: Quantity, new: Expr | float, spot: Spot | None) -> Account:
        other = self.worked_as(new, spot).telling if isinstance(new, Expr) else f"{new:g}"
        return Account(f"what you get with {other} in the place of {self.written(old)}")

    def exchanged(self, a: Quantity, b: Quantity) -> Account:
        return Account(f"what you get with {self.written(a)} and {self.written(b)} exchanged")

    def swapped(
        self, old: Quantity, value: float, new: Expr | float, spot: Spot | None = None
    ) -> Slip:
        result = self.behind[old].value_with({old.name: value})
        return Slip(result, self.in_the_place_of, old, new, spot)

    def edited(self, spots: Iterable[Spot], edit: Reshaping) -> Iterator[Slip]:
        value = self.desk.value
        for spot in spots:
            for new in edit(spot.operation):
                yield Slip(spot.value_with(value(new), value), self.worked_as, new, spot)

    def reshaped(self, edit: Reshaping) -> Iterator[Slip]:
        """An edit to the part's own formula, or to a step on the way that was not asked."""
        yield from self.edited(self.spots, edit)
        value = self.desk.value
        for step, spot in self.unseen_spots:
            for new in edit(spot.operation):
                yield self.swapped(step, spot.value_with(value(new), value), new, spot)

    def stand_ins(self, others: Callable[[Quantity], Sequence[Quantity]]) -> Iterator[Slip]:
        for old in self.replaceable:
            for new in others(old):
                if new.name not in self.wrong and new is not self.quantity:
                    yield self.swapped(old, self.desk.value(new), new)

    def other_measure(self) -> Iterator[Slip]:
        """The right answer to another question: another part, or any measure of the same cells."""
        quantity, near = self.quantity, self.surroundings
        for other in (*near.beside(quantity), *near.in_other_rows(quantity)):
            if not (other.is_given and as_float(other.value) == -as_float(quantity.value)):
                yield Slip(as_float(other.value), named, other)  # or else a loss lost its minus
        cells = {cell.term.name: self.desk.value(cell) for cell in near.cells_of(quantity)}
        if quantity.unit == "ratio" and len(cells) >= 3:
            table = Desk(ABSENT | cells)
            for measure in MEASURES:
                yield Slip(table.value(measure), named, measure)
        if quantity.term.bounds:
            rest = 1 - self.desk.result(quantity)
            yield Slip(rest, Account, "1 minus the share that is asked for")

    def wrong_formula(self) -> Iterator[Slip]:
        """A listed mistake made just once, by a student who avoids it elsewhere."""
        for formula in filter(is_formula, self.quantity.mistakes.values()):
            yield Slip(self.desk.value(formula), self.worked_as, formula)
        for step in self.unseen:
            for formula in filter(is_formula, step.mistakes.values()):
                yield self.swapped(step, self.desk.value(formula), formula)

    def wrong_cell(self) -> Iterator[Slip]:
        yield from self.stand_ins(self.surroundings.beside)
        yield from self.reshaped(reshaping.with_another_divisor)
        for share in self.behind:
            if share.term.bounds == (0, 1):
                yield self.swapped(share, 1 - self.desk.value(share), Operation("-", ONE, share))
        yield from self.cells_mixed_up()
        yield from self.errors_exchanged()

    def cells_mixed_up(self) -> Iterator[Slip]:
        """Another cell in just one of a cell's places, or two numbers exchanged."""
        formula, cells = self.quantity.formula, self.surroundings.cells_of(self.quantity)
        written = Counter(named_in(formula))
        if repeated := {cell for cell in cells if written[cell] > 1}:
            once = partial(reshaping.with_another_cell, repeated=repeated, cells=cells)
            yield from self.edited(spots_in(formula), once)
        used = [q for q in self.behind if not self.desk.is_unseen(q)]
        for a, b in combinations(used if len(used) <= MOST_EXCHANGED else (), 2):
            if a.unit == b.unit:
                swaps = {a.name: self.desk.value(b), b.name: self.desk.value(a)}
                yield Slip(self.desk.value_with(formula, swaps), self.exchanged, a, b)

    def errors_exchanged(self) -> Iterator[Slip]:
        """FP for FN and FN for FP in every row, as when a table is read the wrong way round."""
        errors = {q.name: self.surroundings.other_error(q) for q in self.behind}
        if swaps := {name: self.desk.value(q) for name, q in errors.items() if q is not None}:
            value = self.desk.value_with(self.quantity.formula, swaps)
            yield Slip(value, Account, "what you get with FP and FN exchanged")

    def wrong_row(self) -> Iterator[Slip]:
        return self.stand_ins(self.surroundings.in_other_rows)

    def term_left_out(self) -> Iterator[Slip]:
        return self.reshaped(reshaping.without_a_term)

    def term_added(self) -> Iterator[Slip]:
        """Another number from the row in the top or the bottom of a fraction, or in a sum."""
        counts = self.surroundings.cells_of(self.quantity)
        yield from self.reshaped(partial(reshaping.with_a_term, extras=counts))
        yield from self.totals_for_cells()

    def totals_for_cells(self) -> Iterator[Slip]:
        """A row or column total, such as all the unflagged cases, where one cell belongs."""
        near, value = self.surroundings, self.desk.value
        for cell in near.sharing_a_total(self.quantity):
            whole = self.desk.result(self.quantity) + value(cell)
            yield Slip(whole, self.total_with, cell)
        for old in self.replaceable:
            for cell in near.sharing_a_total(old):
                yield self.swapped(old, value(old) + value(cell), Operation("+", old, cell))

    def total_with(self, cell: Quantity) -> Account:
        return Account(self.written(self.quantity + cell))

    def fraction_inverted(self) -> Iterator[Slip]:
        return self.reshaped(reshaping.inverted)

    def brackets_left_out(self) -> Iterator[Slip]:
        return self.reshaped(reshaping.without_brackets)

    def left_to_right(self) -> Iterator[Slip]:
        return self.reshaped(reshaping.from_left_to_right)

    def wrong_operation(self) -> Iterator[Slip]:
        result = self.desk.result(self.quantity)
        for slip in self.reshaped(reshaping.with_another_sign):
            is_unsigned = slip.value == -result > 0
            yield (
                Slip(slip.value, Account, "the right value without its minus")
                if is_unsigned
                else slip
            )

    def off_by_one(self) -> Iterator[Slip]:
        for count in self.behind:
            if count.unit == "count" and count.name not in self.desk.numbers:
                yield self.swapped(count, self.desk.value(count) + 1, Operation("+", count, ONE))
                yield self.swapped(count, self.desk.value(count) - 1, Operation("-", count, ONE))

    def digits_swapped(self) -> Iterator[Slip]:
        """Two neighbours change places, in a number that is copied or in the answer itself."""
        for value in transposed(self.desk.result(self.quantity), self.quantity):
            yield Slip(value, Account, "the right value with two digits exchanged")
        for old in self.behind:
            if old.is_given:
                for value in transposed(self.desk.value(old), old):
                    yield self.swapped(old, value, value)

    def point_misplaced(self) -> Iterator[Slip]:
        for factor in POWERS:
            value = factor * self.desk.result(self.quantity)
            yield Slip(value, Account, "the right value with its decimal point moved")
        for old in self.behind:
            if old.is_given and old.unit != "count":  # a price, or a percentage as a decimal
                for value in (factor * self.desk.value(old) for factor in POWERS):
                    yield self.swapped(old, value, value)

    def rounded_early(self) -> Iterator[Slip]:
        """The ratios on the way, one of them, or every step, to only two or three places."""
        for places in (2, 3) if self.behind else ():
            how = f"what you get by rounding to {places} places too soon"
            for tape in map(self.desk.tape, self.formulas):
                yield Slip(tape.value_rounding_each_step(places), Account, how)
                used = [step for step in self.ratios_on_the_way if self.behind[step] is tape]
                for some in [used, *([step] for step in used)]:
                    swaps = {q.name: rounded_roughly(self.desk.value(q), places) for q in some}
                    yield Slip(tape.value_with(swaps), Account, how)


# Each sort of slip by its mistake id, and how common it is beside a listed mistake. Where two sorts
# give the very same value, the earlier one claims less, or is the more usual.
SORTS: Mapping[str, tuple[Callable[[SlipSearch], Iterator[Slip]], float]] = {
    "other-measure": (SlipSearch.other_measure, 2),
    "fraction-inverted": (SlipSearch.fraction_inverted, 1),
    "term-left-out": (SlipSearch.term_left_out, 1),
    "brackets-left-out": (SlipSearch.brackets_left_out, 1),
    "left-to-right": (SlipSearch.left_to_right, 0.5),
    "term-added": (SlipSearch.term_added, 1),
    "wrong-cell": (SlipSearch.wrong_cell, 1),
    "wrong-row": (SlipSearch.wrong_row, 1),
    "wrong-operation": (SlipSearch.wrong_operation, 0.5),
    "rounded-early": (SlipSearch.rounded_early, 2),
    "off-by-one": (SlipSearch.off_by_one, 0.5),
    "point-misplaced": (SlipSearch.point_misplaced, 0.5),
    "digits-swapped": (SlipSearch.digits_swapped, 0.5),
    "wrong-formula": (SlipSearch.wrong_formula, 2),
}

# Stand-ins for any table's cells, so that the usual measures need be built only once.
ANY_CELLS = metrics.Counts(*(term(ONE + 0) for term in terms.CELLS))
ABSENT = dict.fromkeys((term.name for term in terms.CELLS), UNDEFINED)
MEASURES = [measure(ANY_CELLS) for measure in metrics.OF_ONE_TABLE]


def named(quantity: Quantity) -> Account:
    return Account(f"the value of “{quantity.label}”")


def is_formula(expr: Expr) -> bool:
    return bool(expr.operands) or isinstance(expr, Quantity)


def transposed(value: float, quantity: Quantity) -> Iterator[float]:
    """Exchanging a digit with one of the zeros around the number only moves the point."""
    digits = f"{value:.4f}" if quantity.unit == "ratio" else f"{value:.0f}"
    for i in range(2 if quantity.unit == "ratio" else 0, len(digits) - 1):
        pair = digits[i : i + 2]
        if pair.isdigit() and pair != pair[::-1] and len(digits.strip("0.")) > 1:
            yield float(digits[:i] + pair[::-1] + digits[i + 2 :])
