"""The marking rule. Notebooks, the terminal, claims and graded quizzes all come through here."""

import re
from collections.abc import Callable, Container, Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from f1tutor.algebra.decisions import Fact
from f1tutor.algebra.expressions import Expr
from f1tutor.algebra.quantities import Quantity
from f1tutor.algebra.rough import as_float
from f1tutor.algebra.values import PLACES, UNDEFINED, Exact, ends_within
from f1tutor.currency import with_currency
from f1tutor.marking.agreement import agrees, within_half
from f1tutor.marking.answers import Answer, Answers
from f1tutor.marking.choices import read_choice
from f1tutor.marking.diagnosis.causes import Diagnosis
from f1tutor.marking.diagnosis.desk import Surroundings
from f1tutor.marking.diagnosis.diagnose import diagnose
from f1tutor.marking.diagnosis.feedback import facts, guidance, method_hint
from f1tutor.marking.follow_through import carried_errors, shows_work
from f1tutor.marking.numbers import LARGEST, Reading, Unreadable, tidy
from f1tutor.marking.rounded_working import RoundedWorking
from f1tutor.marking.sentences import read_answer
from f1tutor.subject.vocabulary import SYNONYMS
from f1tutor.wording import listed

Status: TypeAlias = Literal["blank", "unreadable", "correct", "carried", "imprecise", "wrong"]

OPENINGS = {"blank": "No answer yet.", "correct": "Correct.", "wrong": "Not right."}
FORMS = {
    "ratio": "Type a decimal such as 0.1234, a fraction such as 12/97, or undefined.",
    "count": "Type a whole number such as 1240.",
    "money": "Type an amount such as 1240 or {amount}.",
}
OTHER_READINGS = (
    (  # 1.240 is how much of Europe writes 1240
        re.compile(r"(?<![\d.,])([1-9]\d{0,2})\.(?=\d{3}(?![\d.,]))"),
        r"\1",
        "A lone point is read as a decimal point. Type it with no thousands separator.",
    ),
    (
        re.compile(r"(?<![\d.,])([1-9]\d{0,2}),(?=\d{3}(?![\d.,]))"),
        r"\1.",
        "A comma before three digits is read as marking thousands. Type it with a point.",
    ),
    (  # 67300 = 42.7%
        re.compile(r"(^|=)( ?[\d.,]+) ?=[^=]*$"),
        r"\1\2",
        "The last value after an equals sign is the one that counts. Give just the answer.",
    ),
    (  # 3580 (39%)
        re.compile(r"(?<=[\d%]) \([^()]*\)\.?\s*$"),
        "",
        "A number before brackets is read as a product. Give just the answer.",
    ),
)
TOO_FEW_PLACES = "Right as far as it goes. Give four decimal places."
TO_THE_CENT = "Right as far as it goes. Give two decimal places."


class Verdict(NamedTuple):
    status: Status
    detail: str = ""  # what there is to say besides the status
    mistakes: tuple[str, ...] = ()  # the best explanation, then any that fit as well
    reading: Reading | None = None  # what the typed text was taken to mean
    facts: str = ""  # what is true of a wrong number, whatever led to it
    wrong_working: Expr | None = None

    @property
    def explanation(self) -> str:
        return f"{self.facts} {self.detail}".strip()

    @property
    def message(self) -> str:
        return f"{OPENINGS.get(self.status, '')} {self.explanation}".strip()

    @property
    def mistake(self) -> str | None:
        return self.mistakes[0] if self.mistakes else None

    @property
    def is_unexplained(self) -> bool:
        return self.status == "wrong" and not self.mistakes

    @property
    def is_attempt(self) -> bool:
        """Whether it counts in practice. A student may retype the others at no cost."""
        return self.status in ("correct", "carried", "wrong")


def exact_answer(answer: Answer, answers: Answers) -> Verdict | None:
    quantity = answer.quantity
    is_right = agrees(answer.value, quantity.value, quantity.unit, answer.places)
    return Verdict("correct") if is_right else None


def rounded_working(answer: Answer, answers: Answers) -> Verdict | None:
    quantity, working = answer.quantity, RoundedWorking({}, answers.right)
    if quantity.unit != "ratio" or quantity.value is UNDEFINED:
        return None
    if not working.gives(as_float(answer.value), answer.places, *quantity.taught):
        return None
    exact = f"with no rounding on the way, the answer is {quantity.shown}"
    return Verdict("correct", f"Rounding earlier values first can give this: {exact}.")


def too_few_places(answer: Answer, answers: Answers) -> Verdict | None:
    value, quantity, written = answer.value, answer.quantity, answer.written_places
    if written is None or quantity.value is UNDEFINED or not isinstance(value, Exact):
        return None
    if quantity.unit == "ratio" and written < PLACES:
        fewer, advice = [2, 3], TOO_FEW_PLACES + " A percentage needs two." * ("%" in answer.text)
    elif quantity.unit == "money" and written < 2 and abs(value) * 10**written >= 10:
        fewer, advice = [written], TO_THE_CENT  # with two digits at least, as for a ratio
    else:
        return None
    is_close = any(ends_within(value, n) and within_half(value, quantity.number, n) for n in fewer)
    return Verdict("imprecise", advice) if is_close else None


def follow_through(answer: Answer, answers: Answers) -> Verdict | None:
    errors = carried_errors(answer, answers, answer.places)
    if not errors or not shows_work(answer, errors, answers):
        return None
    labels = "; ".join(error.label for error in errors)
    are_short = all(too_few_places(answers.every[error.name], answers) for error in errors)
    fault = "uses values with too few places" if are_short else "carries an earlier error"
    return Verdict("carried", f"Right method, but it {fault}. Go back to: {labels}.")


def right_another_way(answer: Answer, answers: Answers) -> Verdict | None:
    """What is right by another fair reading of its signs must not be called wrong."""
    for pattern, replacement, advice in OTHER_READINGS:
        text, changes = pattern.subn(replacement, answer.text)
        meant = unmarked(answer.quantity, text).reading if changes else None
        other = meant and answer._replace(value=meant.value)
        if other and (exact_answer(other, answers) or rounded_working(other, answers)):
            return Verdict("unreadable", advice)
    return None


# Tried in this order. An answer that meets none of them is wrong, and goes on to be diagnosed.
RULES: Sequence[Callable[[Answer, Answers], Verdict | None]] = (
    exact_answer,
    rounded_working,
    too_few_places,
    follow_through,
    right_another_way,
)


class Marker:
    """Marks answers to one problem's parts, which are in the order that they are asked."""

    def __init__(self, parts: Sequence[Quantity], picked: Container[str] = ()) -> None:
        self.parts = parts
        self.picked = picked  # the parts whose numbers are chosen from a list

    @cached_property
    def surroundings(self) -> Surroundings:
        return Surroundings(self.parts)

    def mark(self, typed: Mapping[str, object], as_printed: bool = False) -> dict[str, Verdict]:
        """A verdict for each answer. `as_printed` judges at the precision typed, as for a claim."""
        verdicts = {q.name: unmarked(q, typed[q.name]) for q in self.parts if q.name in typed}
        answers = Answers(
            Answer(
                q, *reading, printed_places(reading) if as_printed else PLACES, str(typed[q.name])
            )
            for q in self.parts
            if q.name in verdicts and (reading := verdicts[q.name].reading)
        )
        for name, answer in list(answers.every.items()):
            verdict = next(filter(None, (rule(answer, answers) for rule in RULES)), None)
            verdicts[name] = settled(verdict or verdicts[name], answer, answers)
        wrong = [x for name, x in answers.every.items() if verdicts[name].status == "wrong"]
        found = diagnose(wrong, answers, lambda: self.surroundings, self.picked)
        for answer in wrong:
            name = answer.quantity.name
            verdicts[name] = with_cause(verdicts[name], answer, found.get(name))
        return verdicts


def unmarked(quantity: Quantity, typed: object) -> Verdict:
    """Blank, unreadable, or else wrong until a rule finds otherwise."""
    try:
        reading = read(quantity, typed)
    except Unreadable as cause:
        form = FORMS.get(quantity.unit, "").format(amount=with_currency("1,240"))
        form = form or f"Choose {listed(quantity.options, 'or', most=20)}."
        return Verdict("unreadable", f"{cause} {form}")
    return Verdict("wrong", reading=reading) if reading else Verdict("blank")


def settled(verdict: Verdict, answer: Answer, answers: Answers) -> Verdict:
    """Notes the verdict among the answers, for later parts to follow through from."""
    name = answer.quantity.name
    if verdict.status == "unreadable":
        del answers.every[name]
        return verdict
    (answers.right if verdict.status == "correct" else answers.wrong)[name] = answer.value
    return verdict._replace(reading=Reading(answer.value, answer.written_places))


def with_cause(verdict: Verdict, answer: Answer, diagnosis: Diagnosis | None) -> Verdict:
    verdict = verdict._replace(facts=facts(answer, diagnosis))
    if diagnosis is None:
        return verdict._replace(detail=method_hint(answer.quantity))
    detail = guidance(diagnosis, answer.quantity)
    return verdict._replace(
        detail=detail, mistakes=diagnosis.mistakes, wrong_working=diagnosis.formula
    )


def read(quantity: Quantity, typed: object) -> Reading | None:
    """What an answer means, or None for a blank. A float means the decimal that it prints as."""
    if isinstance(typed, int) and abs(typed) > LARGEST:
        raise Unreadable("That number is too large.")
    text = "" if typed is None else str(typed).strip()
    if not text or (len(text) < 10 and not tidy(text)):
        return None
    if quantity.unit == "choice":
        choice = read_choice(text, quantity.options, quantity.term.option_noun)
        if len(choice) > 1 and isinstance(quantity.formula, Fact):  # "up or down" may mean "either"
            raise Unreadable("These options cannot tie.")
        return Reading(choice)
    term = quantity.term
    others = (x.name.casefold() for x in SYNONYMS.values() if x.usual == term.name)
    names = (term.name, term.symbol.casefold(), *others)
    reading = read_answer(text, names, grouping=quantity.unit != "ratio")
    if reading.value is UNDEFINED and quantity.unit != "ratio":
        raise Unreadable("Only a ratio can be undefined.")
    return reading


def printed_places(reading: Reading) -> int:
    """The places to judge a claim to: at most ten, as a pasted float's last digits are noise."""
    return min(reading.places or PLACES, 10)
