"""Reads a typed number or sum exactly. The text is parsed, never run."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from f1tutor.algebra import expressions
from f1tutor.algebra.numerals import lone_reading
from f1tutor.algebra.values import UNDEFINED, Exact, Undefined, Value
from f1tutor.currency import current_currency
from f1tutor.errors import InputError
from f1tutor.marking.notations import with_exact_fractions, without_latex

LONGEST = 200
PLAIN_NUMBER = re.compile(r"([0-9]{1,12})(?:\.([0-9]{1,12}))?")
LARGEST = 10**30
MOST_BITS = 4000
MOST_BRACKETS = 40

UNDEFINED_WORDS = {
    *("undefined", "undef", "not defined", "indeterminate", "does not exist", "dne"),
    *("n/a", "na", "n.a", "nan", "#div/0!", "#n/a"),
}
SIGNS = str.maketrans("×·⋅∙∗÷⁄∕[{]}’。٫٪", "*****///(())'..%")
SUPERSCRIPTS = re.compile("[⁻⁰¹²³⁴-⁹]+")
VULGAR = re.compile(r"(\d*) ?([¼-¾⅐-⅞])")
LABEL = re.compile(r"^.*(?<![<>!=])[=≈≃≅~]=?|^[^\W\d][^:]*:")
RAISED_POINT = re.compile(r"(?<=\b0)(?<![.,]0)·(?=\d)")  # 0·7692, as older British books print it
TIMES_AS_MANY = re.compile(r"(?<=\d) ?(?:x|\*|times)$")  # a lift of 4×
CURRENCY_WORDS = re.compile(r"\b(?:us(?=\$)|usd|eur|gbp|dollars?|euros?)\b")
TOKEN = re.compile(
    r"""\s*(?:
      (?P<digits>[1-9]\d{0,2}(?:[ ']\d{3}(?!\d))+(?:[.,]\d+)? | [.,]?\d(?:[\d.,]*\d)?\.?)
      (?:e(?P<exponent>[-+]?\d+))?
      | (?P<sign>\*\*|sqrt|\\frac|[-+*/^()%√]|(?<!\b0)x)
    )""",
    re.VERBOSE,
)


class Unreadable(InputError):
    """Typed text that is not an answer at all, which is different from a wrong one."""


class Reading(NamedTuple):
    value: Value
    places: int | None = None  # as written, where the answer is one plain number


def tidy(text: str) -> str:
    """Pasted text in plain characters."""
    # Normalising alone would turn 0.5² into 0.52, and 1½ into 11/2.
    text = SUPERSCRIPTS.sub(r"^(\g<0>)", text)
    text = VULGAR.sub(r"(0\1+\2)", text)
    characters = (
        "-" if unicodedata.category(c) == "Pd" or c in "−˗➖" else c
        for c in unicodedata.normalize("NFKC", text)
        if unicodedata.category(c) != "Cf"
    )
    return " ".join("".join(characters).split())


def without_label(text: str) -> str:
    """The answer in "F1 = 50/65 ≈ 0.7692" is what comes last."""
    return LABEL.sub("", text).strip()


def without_currency(text: str) -> str:
    """Drops the current currency, with any stop after it: Rs.500 is 500. In 1e3 there is none."""
    sign = re.escape(tidy(current_currency()).casefold().rstrip("."))
    stop = r"\.?" if sign[-1].isalpha() else ""
    return re.sub(rf"(?<!\w){sign}(?![^\W\d]){stop}|(?<=\d){sign}(?![-+]?\w){stop}", " ", text)


def read_number(text: str, grouping: bool = False) -> Reading:
    """`grouping` is for counts and amounts, where the comma in 1,240 marks thousands."""
    if plain := PLAIN_NUMBER.fullmatch(text):  # as nearly every answer is, and it needs no tidying
        part = plain[2] or ""
        return Reading(Fraction(int(plain[1] + part), 10 ** len(part)), len(part))
    if len(text.strip()) > LONGEST:
        raise Unreadable(f"That is longer than {LONGEST} characters.")
    text = RAISED_POINT.sub(".", without_label(without_latex(tidy(text).casefold())))
    text = without_currency(text) if grouping else text
    text = with_exact_fractions(re.sub("per ?cent", "%", text), is_ratio=not grouping)
    text = text.translate(SIGNS).rstrip(". ").strip("'\"“”‘$ ")
    if text in UNDEFINED_WORDS:
        return Reading(UNDEFINED)
    text = CURRENCY_WORDS.sub(" ", text if grouping else TIMES_AS_MANY.sub("", text))
    text = "".join(" " if unicodedata.category(c) == "Sc" and c != "¢" else c for c in text).strip()
    found = split(text)
    signs = [match["sign"] for match in found if match["sign"]]
    alone = len(found) - len(signs) == 1 and not {"sqrt", "√"} & set(signs)
    numbers = {m: literal(m, grouping or not alone) for m in found if not m["sign"]}
    value = Parser([numbers[m][0] if m in numbers else m["sign"] for m in found]).answer()
    if not alone:
        return Reading(value)
    [(_, places)] = numbers.values()
    return Reading(value, max(0, places + 2 * signs.count("%")))


def split(text: str) -> list[re.Match[str]]:
    found, position = [], 0
    while position < len(text):
        match = TOKEN.match(text, position)
        if not match:
            raise Unreadable("That is not a number.")
        found.append(match)
        position = match.end()
    return found


def literal(match: re.Match[str], grouping: bool) -> tuple[Fraction, int]:
    """One written number, and how many decimal places it shows."""
    digits = re.sub(r"\d", lambda digit: str(int(digit[0])), match["digits"])  # from any script
    plain = lone_reading(digits.removesuffix("."), grouping)
    if plain is None:
        raise Unreadable("That has more than one decimal mark.")
    whole, _, part = plain.partition(".")
    exponent = int(match["exponent"] or 0)
    if abs(exponent) > 100:
        raise Unreadable("That exponent is too large.")
    places = len(part) - exponent
    return int(whole + part) / Fraction(10) ** places, places


def calculate(sign: str, *values: Exact | Undefined) -> Exact | Undefined:
    if sign == "/" and values[1] == 0 and values[0] not in (0, UNDEFINED):
        raise Unreadable("That divides by zero.")
    if sign == "√" and values[0] is not UNDEFINED and values[0] < 0:
        raise Unreadable("That takes the square root of a negative number.")
    result = expressions.calculate(sign, values)
    if result is not UNDEFINED and (result.numerator * result.denominator).bit_length() > MOST_BITS:
        raise Unreadable("That number is too long.")
    return result


def power(base: Exact | Undefined, exponent: Exact | Undefined) -> Exact | Undefined:
    if base is UNDEFINED or exponent is UNDEFINED:
        return UNDEFINED
    if not -100 <= exponent <= 100:
        raise Unreadable("That exponent is too large.")
    if exponent.denominator > 2:
        raise Unreadable("Only whole powers and square roots can be used.")
    raised = calculate("^", base, abs(exponent.numerator))
    raised = calculate("√", raised) if exponent.denominator == 2 else raised
    return calculate("/", 1, raised) if exponent < 0 else raised


class Parser:
    """Arithmetic by recursive descent, with a method for each level of precedence."""

    def __init__(self, tokens: list[Fraction | str]) -> None:
        self.tokens = tokens[::-1]

    def take(self, *signs: str) -> str:
        return str(self.tokens.pop()) if self.comes(*signs) else ""

    def comes(self, *signs: str) -> bool:
        return bool(self.tokens) and self.tokens[-1] in signs

    def answer(self) -> Exact | Undefined:
        if self.tokens.count("(") > MOST_BRACKETS:
            raise Unreadable("That has too many brackets.")
        value = self.sum()
        if self.tokens:
            raise Unreadable("That is not one number or sum.")
        if value is not UNDEFINED and not -LARGEST <= value <= LARGEST:
            raise Unreadable("That number is too large.")
        return value

    def sum(self) -> Exact | Undefined:
        value = self.product()
        while sign := self.take("+", "-"):
            value = calculate(sign, value, self.product())
        return value

    def product(self) -> Exact | Undefined:
        value = self.signed()
        # On paper, 2(25) and 2√3 are products too.
        while (sign := self.take("*", "x", "/")) or self.comes("(", "sqrt", "√", r"\frac"):
            value = calculate("/" if sign == "/" else "*", value, self.signed())
        return value

    def signed(self) -> Exact | Undefined:
        if sign := self.take("+", "-"):
            return calculate(sign, 0, self.signed())
        value = self.atom()
        if self.take("%"):
            value = calculate("/", value, 100)
        return power(value, self.signed()) if self.take("^", "**") else value

    def atom(self) -> Exact | Undefined:
        if self.take("sqrt", "√"):
            return calculate("√", self.atom())
        if self.take(r"\frac"):
            return calculate("/", self.atom(), self.atom())
        if self.take("("):
            value = self.sum()
            if not self.take(")"):
                raise Unreadable("A bracket is not closed.")
            if self.tokens and isinstance(self.tokens[-1], Fraction):
                self.tokens.append("*")  # (2)25
            return value
        number = self.tokens.pop() if self.tokens else None
        if not isinstance(number, Fraction):
            raise Unreadable("A number is missing.")
        return number
