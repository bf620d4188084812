"""Working as it is printed: with names, with numbers, as an unreduced fraction, to four places."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from f1tutor.algebra.decisions import Chosen
from f1tutor.algebra.expressions import Constant, Expr, Operation, ZeroByConvention
from f1tutor.algebra.quantities import Quantity, Row, named_in
from f1tutor.algebra.values import UNDEFINED, Exact, Value, ends_within, plain, rounded, spelled
from f1tutor.currency import before_digits
from f1tutor.subject.vocabulary import USUAL, Vocabulary
from f1tutor.wording import with_minus

if TYPE_CHECKING:
    from f1tutor.render.blocks import Equation

BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3, "√": 4}
# Past these denominators, a decimal is easier to read than the fraction.
LONGEST_COUNTED, LONGEST_REDUCED = 99_999, 100
WORKING_PLACES = (6, 8, 12)


class Notation:
    """Plain text. Each other format overrides these few pieces."""

    stacked = False  # a fraction bar does the work of brackets
    signs = {"+": " + ", "-": " − ", "*": " × "}  # noqa: RUF012

    def number(self, digits: str) -> str:
        return with_minus(digits)

    def word(self, text: str, row: str = "") -> str:
        return f"{text}[{row}]" if row else text

    def brackets(self, inner: str) -> str:
        return f"({inner})"

    def fraction(self, top: str, bottom: str) -> str:
        return f"{top}/{bottom}"

    def power(self, base: str, exponent: str) -> str:
        return f"{base}²" if exponent == "2" else f"{base}^{exponent}"

    def root(self, inner: str) -> str:
        return f"√({inner})"

    def working(self, equation: Equation) -> list[tuple[str, str]]:
        """Each form of the equation after its relation: ("", "F1"), ("=", ...), ("≈", "0.7692")."""
        quantity = equation.quantity
        formula = bare(quantity.formula)

        forms, inexact = [self.word(equation.words.in_formula(quantity.term.symbol))], ""
        if not quantity.is_given:
            row = quantity.row
            if equation.upto == "formula" and len(rows := {x.row for x in named_in(formula)}) == 1:
                [row] = rows  # which may be the very row that the student has to find
            forms.append(self.with_names(formula, row, equation.words))
            if equation.upto != "formula":
                places = places_needed(quantity)
                forms.append(self.write(formula, partial(self.amount, places=places)))
                inexact = forms[-1] if places else ""
            if (
                equation.upto == "result"
                and not inexact
                and (short := unreduced(formula)) is not None
            ):
                forms.append(self.write(short, self.amount))
        chain = [("≈" if form == inexact else "=", form) for form in dict.fromkeys(forms)]
        chain[0] = "", forms[0]
        # Where a convention supplies the value, the sum stops at 0/0 and the text takes over.
        if equation.upto == "result" and formula.value == quantity.value:
            result = self.result(quantity)
            if result[1] != chain[-1][1]:
                chain.append(result)
        return chain

    def last_line(self, quantity: Quantity) -> str:
        """The result with the working just before it, such as 268/318 ≈ 0.8428."""
        formula = bare(quantity.formula)
        if not formula.operands or places_needed(quantity):
            return quantity.shown
        short = unreduced(formula)
        working = self.write(formula if short is None else short, self.amount)
        return " ".join([working, *self.result(quantity)])

    def with_names(self, formula: Expr, row: Row, words: Vocabulary = USUAL) -> str:
        """The formula in symbols. Those that are not of this row say which row they are of."""

        def named(leaf: Expr) -> str:
            leaf = bare(leaf)
            if not isinstance(leaf, Quantity):
                return self.amount(leaf)
            return self.word(
                words.in_formula(leaf.term.symbol), "" if leaf.row == row else leaf.row.name
            )

        return self.write(bare(formula), named)

    def result(self, quantity: Quantity) -> tuple[str, str]:
        if quantity.value is UNDEFINED:
            return "=", self.word("undefined")
        number, is_money = quantity.number, quantity.unit == "money"
        relation = "=" if ends_within(number, 2 if is_money else 4) else "≈"
        digits = spelled(number, quantity.unit, ",")
        if not is_money:
            return relation, self.number(digits)
        _, minus, size = digits.rpartition("-")
        sign = self.number(minus) if minus else ""
        return relation, sign + self.word(before_digits(quantity.currency)) + self.number(size)

    def write(self, expr: Expr, leaf: Callable[[Expr], str], outer: int = 0) -> str:
        """A formula in this notation, in brackets if it binds more loosely than `outer`."""
        if not isinstance(expr, Operation):
            return self.write(expr.picked, leaf, outer) if isinstance(expr, Chosen) else leaf(expr)
        sign, (first, *rest) = expr.sign, expr.operands
        binding = BINDING[sign]
        if sign == "√":
            return self.root(self.write(first, leaf))
        if sign == "/" and self.stacked:
            text, binding = self.fraction(self.write(first, leaf), self.write(rest[0], leaf)), 3
        elif sign == "/":
            text = self.fraction(self.write(first, leaf, 2), self.write(rest[0], leaf, 3))
        elif sign == "^":
            text = self.power(self.write(first, leaf, 4), self.write(rest[0], leaf))
        elif sign == "-" and is_nothing(first):
            text = self.number("-") + self.write(rest[0], leaf, 2)
        else:
            later = binding + (sign == "-")
            pieces = [self.write(first, leaf, binding)]
            for operand in rest:
                pieces.append(self.write(operand, leaf, later))
            text = self.signs[sign].join(pieces)
        return self.brackets(text) if binding < outer else text

    def amount(self, leaf: Expr, places: int = 0) -> str:
        """A value put into a formula. It is exact, unless nobody would write its fraction."""
        if leaf.value is UNDEFINED:
            return self.word("undefined")
        number = leaf.number
        if type(number) is int or is_decimal(leaf):
            text = self.number(plain(number))
        elif not is_written_exactly(leaf):
            text = self.number(plain(number, places or WORKING_PLACES[-1]))
        else:
            text = self.fraction(*(self.number(plain(part)) for part in top_and_bottom(leaf)))
            if not self.stacked:
                return self.brackets(text)
        return self.brackets(text) if number < 0 else text


PLAIN = Notation()


def bare(expr: Expr) -> Expr:
    return expr.operands[0] if isinstance(expr, ZeroByConvention) else expr


def is_nothing(expr: Expr) -> bool:
    """A bare 0, which a formula takes something from only to make it negative."""
    return not isinstance(expr, Quantity) and not expr.operands and expr.value == 0


def is_stated(leaf: Expr) -> bool:
    return isinstance(leaf.formula if isinstance(leaf, Quantity) else leaf, Constant)


def is_decimal(leaf: Expr) -> bool:
    return ends_within(leaf.number) or (ends_within(leaf.number, 8) and is_stated(leaf))


def is_written_exactly(leaf: Expr) -> bool:
    if type(leaf.value) is int or not isinstance(leaf.value, Exact) or is_decimal(leaf):
        return True
    return is_counted(leaf) or leaf.number.denominator <= LONGEST_REDUCED


def places_needed(quantity: Quantity) -> int:
    """The fewest places at which the printed sum still gives the key, or 0 if none is rounded."""
    if all(map(is_written_exactly, named_in(quantity.formula))):
        return 0
    key = spelled(quantity.value, quantity.unit)
    for places in WORKING_PLACES:
        if spelled(quantity.formula.using(partial(as_printed, places)), quantity.unit) == key:
            break
    return places


def as_printed(places: int, leaf: Quantity) -> Value:
    return leaf.value if is_written_exactly(leaf) else rounded(leaf.number, places)


def is_counted(leaf: Expr) -> bool:
    """Whether it was worked out as one whole number over another, of a size to write."""
    formula = formula_of(leaf)
    if not (isinstance(formula, Operation) and formula.sign == "/"):
        return False
    top, bottom = (operand.number for operand in formula.operands)
    return top.denominator == bottom.denominator == 1 and abs(bottom.numerator) <= LONGEST_COUNTED


def formula_of(leaf: Expr) -> Expr:
    leaf = bare(leaf)
    return bare(leaf.formula) if isinstance(leaf, Quantity) else leaf


def top_and_bottom(leaf: Expr) -> Sequence[Exact]:
    """25/35 as it was worked out, which a student can trace back, and not 5/7."""
    if is_counted(leaf):
        return [operand.number for operand in formula_of(leaf).operands]
    return leaf.number.numerator, leaf.number.denominator


def unreduced(formula: Expr) -> Expr | None:
    """A quotient with its top and its bottom worked out, where both come out evenly."""
    if not (isinstance(formula, Operation) and formula.sign == "/"):
        return None
    sides: list[Expr] = []
    for side in formula.operands:
        is_root = isinstance(side, Operation) and side.sign == "√"
        inner = side.operands[0] if is_root else side
        if inner.value is UNDEFINED or not ends_within(inner.number, 8):
            return None
        sides.append(Operation("√", Constant(inner.value)) if is_root else Constant(inner.value))
    return Operation("/", *sides)
