"""The things that a problem asks for: a number, a choice, or a number to choose among others."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from f1tutor.algebra.decisions import Decision
from f1tutor.algebra.once import once
from f1tutor.algebra.quantities import Quantity
from f1tutor.algebra.values import Unit, shown, spelled
from f1tutor.marking.agreement import accepted
from f1tutor.marking.choices import as_number, spelling
from f1tutor.marking.diagnosis.misconceptions import mistaken_values
from f1tutor.marking.multiple_choice import LETTERS, Offered
from f1tutor.problems.rewording import reworded
from f1tutor.render.blocks import Block, Equation, Paragraph
from f1tutor.scope import current_scope, in_own_scope
from f1tutor.subject.vocabulary import USUAL, Vocabulary


class Part:
    """One thing that a problem asks for."""

    def __init__(self, quantity: Quantity, words: Vocabulary = USUAL) -> None:
        self.quantity, self.words, self.scope = quantity, words, current_scope()
        self.name = quantity.name
        self.label = words.in_label(quantity.label)
        self.unit: Unit = quantity.unit
        self.options = tuple(quantity.options)

    def __repr__(self) -> str:
        return f"<Part {self.name}: {self.label}>"

    def put_in_order(self, options: Sequence[str]) -> None:
        """Give the options other letters, before any answer is marked."""
        self.options = tuple(options)

    def lead(self, mark: str) -> str:
        return self.words.in_label(self.quantity.lead(mark))

    @property
    def option_labels(self) -> list[str]:
        """Each option as it is shown, with its description where it has one."""
        return [f"{x}: {about}" if about else x for x, about in self.descriptions.items()]

    @property
    def descriptions(self) -> dict[str, str]:
        options = self.quantity.options
        described = options if isinstance(options, Mapping) else {}
        in_order = self.options if options else ()
        return {option: self.words.in_formula(described.get(option, "")) for option in in_order}

    def meant(self, typed: object, nouns: Sequence[str] = ()) -> object:
        """What was typed, less the problem's own words: an option's, or the `nouns` for a case."""
        if not isinstance(typed, str):
            return typed
        if self.unit == "count":
            number, _, noun = typed.rstrip(". ").rpartition(" ")
            return number if number[-1:].isdigit() and noun.casefold() in nouns else typed
        if self.words == USUAL or not self.quantity.options:
            return typed
        named = {spelling(about): option for option, about in self.descriptions.items() if about}
        return named.get(spelling(typed), typed)

    @property
    def prompt(self) -> str:
        """The label with any options, for where there are no buttons."""
        return f"{self.label} ({' / '.join(self.option_labels)})" if self.options else self.label

    @once
    def key(self) -> str:
        return spelled(self.quantity.value, self.unit)

    @once
    def accepted(self) -> list[str]:
        """The key, and whatever else passes: a tie, a rounded route, the other side of a half."""
        return accepted(self.quantity)

    @once
    @in_own_scope
    def mistakes(self) -> dict[str, str]:
        """What a student types who makes each named mistake that shows in this part."""
        found: dict[str, str] = {}
        for mistake, value in mistaken_values(self.quantity).items():
            for text in value if isinstance(value, tuple) else [spelled(value, self.unit)]:
                if text not in self.accepted:
                    found.setdefault(mistake, text)
        return found

    @property
    @in_own_scope
    def hints(self) -> list[Block]:
        """The method, the formula, then the numbers put in. None of them states the result."""
        return [reworded(hint, self.words) for hint in self.usual_hints()]

    def usual_hints(self) -> list[Block]:
        quantity = self.quantity
        hints: list[Block] = [Paragraph(quantity.term.method)]
        if isinstance(quantity.formula, Decision):
            evidence = quantity.formula.evidence()
            return [*hints, Paragraph(evidence)] if evidence else hints
        if not quantity.formula.operands:  # it is read off or counted, not calculated
            return hints
        return [*hints, Equation(quantity, upto="formula"), Equation(quantity, upto="numbers")]

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "label": self.label, "unit": self.unit, "options": self.options}


class NumberChoice(Part):
    """A number that is picked from among wrong ones."""

    def __init__(self, typed: Part, offered: Offered) -> None:
        super().__init__(typed.quantity, typed.words)
        self.offered = offered
        self.unit, self.options = "choice", tuple(offered)
        self.key, self.accepted = typed.key, [typed.key]
        self.mistakes = {x: option for option, mistakes in offered.items() for x in mistakes}

    def put_in_order(self, options: Sequence[str]) -> None:
        super().put_in_order(options)
        self.offered = {option: self.offered[option] for option in options}

    @property
    def option_labels(self) -> list[str]:
        unit, currency = self.quantity.unit, self.quantity.currency
        return [shown(as_number(option), unit, currency) for option in self.options]

    @property
    def prompt(self) -> str:
        lettered = map("{}: {}".format, LETTERS, self.option_labels)
        return f"{self.label} ({' / '.join(lettered)})"
