"""Marking numbers that are picked from a list, where what lies behind each option is known."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from f1tutor.algebra.quantities import Quantity
from f1tutor.marking.agreement import agrees
from f1tutor.marking.diagnosis.feedback import advice, method_hint
from f1tutor.marking.numbers import LONGEST, Unreadable
from f1tutor.marking.verdicts import Marker, Verdict, read
from f1tutor.subject.mistakes import MISTAKES
from f1tutor.wording import listed

LETTERS = "ABCDEFGH"
LETTER_FIRST = re.compile(r"(?:option )?\(?([A-H])(?:[.):,]* (?:- )?\(?([^=].*?)\)?)?[.)]*", re.I)
Offered: TypeAlias = Mapping[str, tuple[str, ...]]  # each option, with the mistakes that give it


class ChoiceMarker(Marker):
    def __init__(self, parts: Sequence[Quantity], offered: Mapping[str, Offered]) -> None:
        super().__init__(parts, picked=offered)
        self.offered = offered

    def mark(self, typed: Mapping[str, object], as_printed: bool = False) -> dict[str, Verdict]:
        picks = {
            q.name: picked(q, typed[q.name], list(self.offered[q.name]))
            for q in self.parts
            if q.name in typed and q.name in self.offered
        }
        answers = {**typed, **picks}
        verdicts = super().mark(answers)
        # A pick shows no work to follow, so one that fits an earlier error is judged by itself.
        for name in [name for name in answers if verdicts[name].status == "carried"]:
            verdicts[name] = super().mark({name: answers[name]})[name]
        for quantity in (q for q in self.parts if q.name in picks):
            name, pick = quantity.name, picks[quantity.name]
            if pick is None:
                options = listed(list(self.offered[name]), "or")
                advised = f"That is not one of the options. Choose {options}."
                verdicts[name] = Verdict("unreadable", advised)
            elif verdicts[name].status == "wrong":
                verdicts[name] = described(verdicts[name], quantity, self.offered[name][pick])
        return verdicts


def picked(quantity: Quantity, typed: object, options: Sequence[str]) -> str | None:
    """The option with that letter or value, "" for a blank, or None if there is no such option."""
    by_name = dict(zip(LETTERS, options, strict=False)) | {x: x for x in options}
    if option := by_name.get(str(typed).strip(" ().:").upper()):
        return option
    found = LETTER_FIRST.fullmatch(str(typed).strip()[:LONGEST])
    if found and (option := by_name.get(found[1].upper())):  # any value after it must be its own
        return option if not found[2] or picked(quantity, found[2], options) == option else None
    try:
        reading = read(quantity, typed)
    except Unreadable:
        return None
    if reading is None:
        return ""
    by_value = {x.value: option for option in options if (x := read(quantity, option))}
    alike = (by_value[x] for x in by_value if agrees(reading.value, x, quantity.unit))
    return by_value.get(reading.value) or next(alike, None)


def described(verdict: Verdict, quantity: Quantity, mistakes: Sequence[str]) -> Verdict:
    """A pick can be a guess, so the message speaks of the number and never of the student."""
    if not mistakes:
        return Verdict("wrong", method_hint(quantity), reading=verdict.reading)
    ranked = sorted(mistakes, key=lambda x: (x != verdict.mistake, not MISTAKES[x].is_plain_fact))
    working = verdict.wrong_working if ranked[0] == verdict.mistake else None
    return Verdict(
        "wrong", advice(ranked, is_sure=False), tuple(ranked), verdict.reading, "", working
    )
