"""The marking rule. Notebooks, the terminal, claims and graded quizzes all come through here."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from f1tutor.algebra.expressions import Constant, Expr
from f1tutor.algebra.quantities import Quantity
from f1tutor.algebra.values import (
    PLACES,
    UNDEFINED,
    Exact,
    Unit,
    Value,
    ends_within,
    last_digits,
    listed,
    rounded,
    spelled,
)
from f1tutor.marking.choices import read_choice
from f1tutor.marking.numbers import LARGEST, Reading, Unreadable, read_number, tidy
from f1tutor.marking.routes import Route, taught_values, wrong_formulas
from f1tutor.mistakes import MISTAKES

Status: TypeAlias = Literal["blank", "unreadable", "correct", "carried", "imprecise", "wrong"]

FORMS = {
    "ratio": "Type a decimal such as 0.1234, a fraction such as 12/97, or undefined.",
    "count": "Type a whole number such as 1240.",
    "money": "Type an amount such as 1240 or $1,240.",
}
ORDER = {mistake: position for position, mistake in enumerate(MISTAKES)}


class Verdict(NamedTuple):
    status: Status
    message: str
    mistakes: tuple[str, ...] = ()  # the id of every named mistake that gives this answer
    reading: Reading | None = None  # what the typed text was taken to mean

    @property
    def mistake(self) -> str | None:
        return self.mistakes[0] if self.mistakes else None

    @property
    def is_attempt(self) -> bool:
        """Whether it counts in practice. A student may retype the others at no cost."""
        return self.status in ("correct", "carried", "wrong")


def mark(
    quantities: Iterable[Quantity], answers: Mapping[str, object], as_printed: bool = False
) -> dict[str, Verdict]:
    """A verdict for each answered quantity, in order, so that later ones can follow through.

    `as_printed` judges a ratio at the precision it was written in, as suits a claim in a book.
    """
    verdicts: dict[str, Verdict] = {}
    right: dict[str, Value] = {}
    earlier: dict[str, Value] = {}
    for quantity in quantities:
        if quantity.name not in answers:
            continue
        verdict = judge(quantity, answers[quantity.name], earlier, right, as_printed)
        verdicts[quantity.name] = verdict
        if verdict.reading:
            earlier[quantity.name] = verdict.reading.value
            if verdict.status == "correct":
                right[quantity.name] = verdict.reading.value
    return verdicts


def judge(
    quantity: Quantity,
    typed: object,
    earlier: Mapping[str, Value],
    right: Mapping[str, Value],
    as_printed: bool,
) -> Verdict:
    try:
        reading = read(quantity, typed)
    except Unreadable as cause:
        form = FORMS.get(quantity.unit) or f"Choose {listed(quantity.options, 'or')}."
        return Verdict("unreadable", f"{cause} {form}")
    if reading is None:
        return Verdict("blank", "No answer yet.")
    answer = reading.value
    places = printed_places(reading) if as_printed else PLACES

    if agrees(answer, quantity.value, quantity.unit, places):
        return Verdict("correct", "Correct.", reading=reading)
    if any(agrees(answer, value, "ratio", places) for value in rounded_routes(quantity, right)):
        message = (
            "Correct. Rounding the earlier values first moves the last place: with no rounding "
            f"on the way, the answer is {quantity.shown}."
        )
        return Verdict("correct", message, reading=reading)
    if len(earlier) > len(right) and (faults := followed(quantity, answer, earlier, right, places)):
        message = f"Right method, but it carries an earlier error. Go back to: {'; '.join(faults)}."
        return Verdict("carried", message, reading=reading)
    if mistakes := diagnose(quantity, answer, earlier, places):
        return Verdict("wrong", f"Not right. {feedback(mistakes)}", mistakes, reading)
    if is_imprecise(quantity, reading):
        message = "Right as far as it goes. Give four decimal places."
        return Verdict("imprecise", message, reading=reading)
    if quantity.unit != "ratio" and reading.places == 3 and is_thousandth(answer, quantity.value):
        message = "A lone point is read as a decimal point. Type it with no thousands separator."
        return Verdict("unreadable", message)
    return Verdict("wrong", f"Not right. Hint: {quantity.term.method}", reading=reading)


def read(quantity: Quantity, typed: object) -> Reading | None:
    """None for a blank. From Python, a number means the decimal that it prints as."""
    if isinstance(typed, int) and abs(typed) > LARGEST:
        raise Unreadable("That number is too large.")
    text = "" if typed is None else str(typed).strip()
    if not text or (len(text) < 10 and not tidy(text)):
        return None
    if quantity.unit == "choice":
        return Reading(read_choice(text, quantity.options))
    return read_number(text, grouping=quantity.unit != "ratio")


def printed_places(reading: Reading) -> int:
    """At most ten, because the last digits of a pasted float are noise."""
    return min(reading.places or PLACES, 10)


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


def followed(
    quantity: Quantity,
    answer: Value,
    earlier: Mapping[str, Value],
    right: Mapping[str, Value],
    places: int,
) -> list[str]:
    """The labels of the wrong earlier answers that lead to this one, if any do."""
    for rounding in (False, True):
        for value, route in taught_values(quantity, earlier, rounding):
            faults = [q.label for n, q in route.used.items() if n in earlier and n not in right]
            if faults and agrees(answer, value, quantity.unit, places):
                return faults
    return []


def mistaken_values(quantity: Quantity) -> dict[str, tuple[Value, Expr]]:
    """The value and the formula of each mistake that applies, in the catalogue's order."""
    found = {}
    formulas = wrong_formulas(quantity)
    for mistake in sorted(formulas, key=ORDER.__getitem__):
        formula = formulas[mistake]
        inherited = formula is quantity.formula
        value = formula.using(Route(mistake=mistake)) if inherited else formula.value
        breaks_down = value is UNDEFINED and not isinstance(formula, Constant)
        if not breaks_down and not agrees(value, quantity.value, quantity.unit):
            found[mistake] = value, formula
    return found


def diagnose(
    quantity: Quantity, answer: Value, earlier: Mapping[str, Value], places: int
) -> tuple[str, ...]:
    """Every mistake that gives the answer: exactly, by rounding, or from the student's numbers."""
    found = []
    for mistake, (value, formula) in mistaken_values(quantity).items():
        routes = [Route(rounding=True, mistake=mistake)]
        if formula is not quantity.formula:
            routes = [Route(rounding=True), Route(earlier, rounding=True)]
        others = [] if quantity.unit == "choice" else [formula.using(route) for route in routes]
        values = [value, *(other for other in others if other is not UNDEFINED)]
        # 76.923 and 76.92 are the same percentage, to four places of the ratio.
        closeness = min(places, PLACES - 2) if mistake == "percent-without-sign" else places
        if any(agrees(answer, each, quantity.unit, closeness) for each in values):
            found.append(mistake)
    return tuple(found)


def feedback(mistakes: tuple[str, ...]) -> str:
    first, *others = (MISTAKES[mistake] for mistake in mistakes)
    also = (f" You would get the same if you {other.seems}. {other.remedy}" for other in others)
    return first.feedback + "".join(also)


def is_imprecise(quantity: Quantity, reading: Reading) -> bool:
    answer = reading.value
    if quantity.unit != "ratio" or quantity.value is UNDEFINED or not isinstance(answer, Exact):
        return False
    if reading.places is None or reading.places >= PLACES:
        return False
    return any(
        ends_within(answer, places) and within_half(answer, quantity.number, places)
        for places in (2, 3)
    )


def is_thousandth(answer: Value, target: Value) -> bool:
    """1.240 is how much of Europe writes 1240, and it must not be called wrong."""
    return isinstance(answer, Exact) and answer >= 1 and 1000 * answer == target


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
