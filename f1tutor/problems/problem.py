"""A problem: its givens, its statement, the parts that it asks for, and its solution."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from f1tutor.algebra.once import once
from f1tutor.algebra.quantities import Quantity
from f1tutor.currency import DOLLAR, currency_name, current_currency
from f1tutor.errors import InputError, excerpt, unknown
from f1tutor.marking.choices import find_option
from f1tutor.marking.multiple_choice import LETTERS, ChoiceMarker, Offered
from f1tutor.marking.verdicts import Marker, Verdict
from f1tutor.problems.dice import Dice
from f1tutor.problems.givens import Givens
from f1tutor.problems.parts import NumberChoice, Part
from f1tutor.problems.rewording import prose, reworded, reworded_solution, reworded_statement
from f1tutor.problems.stories import known_story
from f1tutor.problems.working import unasked_steps, working_for
from f1tutor.problems.wrong_options import offered_for
from f1tutor.render.blocks import Block, Bullets, Heading, Paragraph, Task
from f1tutor.render.html import as_html, style
from f1tutor.render.markdown import as_markdown
from f1tutor.render.text import as_text
from f1tutor.scope import current_scope, in_own_scope
from f1tutor.subject.vocabulary import Vocabulary
from f1tutor.wording import listed


class Document:
    """Blocks that print as plain text and display richly in Jupyter."""

    blocks: Sequence[Block]

    def __str__(self) -> str:
        return as_text(self.blocks)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return f"<style>{style()}</style>{self.html(figures=True)}"

    def html(self, figures: bool = False) -> str:
        return as_html(self.blocks, figures)

    def markdown(self, figures: bool = False) -> str:
        return as_markdown(self.blocks, figures)


class Solution(Document):
    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = list(blocks)

    def __repr__(self) -> str:
        return str(self)


class Twist(NamedTuple):
    """A further question at the end of a statement, which is told only if its parts are asked."""

    asks: Sequence[Quantity]
    blocks: Sequence[Block]


class Problem(Document):
    id = "your-numbers"  # the catalogue names the problems that it can make again
    kind = ""
    choices = 0  # the options for each number, if it is multiple choice
    source: Problem | None = None  # the whole problem, if this is another form of it
    words: Vocabulary | None = None  # only a drawn problem has one: users' text is never reworded

    def __init__(
        self,
        title: str,
        givens: Givens,
        statement: Iterable[Block],
        asks: Iterable[Quantity],
        solution: Iterable[Block] | None = None,  # or else it is read off the formulas
        twists: Sequence[Twist] = (),
    ) -> None:
        self.scope = current_scope()
        self.title = title
        self.givens = givens
        self.level = givens.level
        self.parts = tuple(map(Part, asks))
        self.opening, self.twists = list(statement), twists
        self.told = self.told_for([part.name for part in self.parts])
        self.statement = [*self.told, *rounding_rule(self.parts)]
        self.worked = working_for(self.parts) if solution is None else list(solution)

    def __repr__(self) -> str:
        return f"<Problem {self.id}: {self.title}>"

    @property
    def blocks(self) -> list[Block]:  # type: ignore[override]
        questions = Bullets([f"{part.prompt} [{part.name}]" for part in self.parts])
        return [Heading(self.title), *self.statement, questions]

    @once
    def solution(self) -> Solution:
        if self.words is None:
            return Solution(self.worked)
        return Solution(reworded_solution(self.worked, self.words, self.question))

    @in_own_scope
    def hints_for(self, part: Part) -> list[Block]:
        """The part's own, and any steps that no box asks for. A choice's could give it away."""
        method, *rest = part.hints
        if not part.quantity.options and (steps := unasked_steps(part.quantity, self._by_name)):
            rest.insert(len(rest) - 1, reworded(Bullets(steps), part.words))
        assert isinstance(method, Paragraph)
        return [Paragraph(part.words.spelt_out(method.text, self.question)), *rest]

    def told_for(self, names: Sequence[str]) -> list[Block]:
        """The statement without the twists that none of these parts belongs to."""
        needed = [x for x in self.twists if any(quantity.name in names for quantity in x.asks)]
        return [*self.opening, *(block for twist in needed for block in twist.blocks)]

    @property
    def question(self) -> str:
        """The statement's prose and the labels, as their author wrote them."""
        return " ".join([*prose(self.told), *(part.quantity.label for part in self.parts)])

    def put_into(self, words: Vocabulary) -> None:
        """Reword a problem that has just been built."""
        self.words, self.title = words, words(self.title)
        self.statement = reworded_statement(self.statement, words)
        if words.names:
            self.parts = tuple(Part(part.quantity, words) for part in self.parts)

    @once
    def key(self) -> dict[str, str]:
        return {part.name: part.key for part in self.parts}

    @once
    def _by_name(self) -> dict[str, Part]:
        return {part.name: part for part in self.parts}

    @once
    def _marker(self) -> Marker:
        quantities = [part.quantity for part in self.whole.parts]
        offered = {x.name: x.offered for x in self.parts if isinstance(x, NumberChoice)}
        return ChoiceMarker(quantities, offered) if self.choices else Marker(quantities)

    @property
    def whole(self) -> Problem:
        return self.source or self

    def only(self, *names: str) -> Problem:
        """The same problem, asking just these parts. "f1" takes every f1@..."""
        if not names:
            raise InputError(f"Name the parts to ask, from {listed(list(self.key), most=10)}.")
        wanted = {part.name for name in names for part in self.parts_called(name)}
        return self.in_form([name for name in self.key if name in wanted], self.choices)

    def multiple_choice(self, options: int = 4) -> Problem:
        """The same problem, with that many options to pick each number from."""
        if type(options) is not int or not 2 <= options <= len(LETTERS):
            raise InputError(f"A choice has 2 to {len(LETTERS)} options, not {excerpt(options)}.")
        return self.in_form(list(self.key), options)

    def parts_called(self, name: str) -> list[Part]:
        term = str(name).strip().casefold()
        of_term = [part for part in self.parts if part.quantity.term.name.casefold() == term]
        return of_term or [self.part(name)]

    @in_own_scope
    def in_form(
        self, names: Sequence[str], choices: int, printed: Mapping[str, Offered] = {}
    ) -> Problem:
        """Just the parts with these very names, typed or with that many options each.

        Options that were once `printed` stand in place of those that would be chosen now.
        """
        whole = self.whole
        parts, told, solution = [*map(whole.part, names)], whole.told, whole.worked
        is_short = len(parts) < len(whole.parts)
        if is_short:
            told = [block for block in whole.told_for(names) if not isinstance(block, Task)]
            solution = working_for(parts)
        form = Problem(whole.title, whole.givens, told, [], solution)
        if whole.words is not None:
            form.put_into(whole.words)
        form.parts = tuple(
            NumberChoice(x, printed[x.name])
            if x.name in printed
            else whole.to_choose(x, choices, parts)
            for x in parts
        )
        form.statement += rounding_rule(form.parts)
        form.kind, form.source, form.choices = whole.kind, whole, choices
        form.id = whole.id + f"~{'+'.join(names)}" * is_short + f"~{choices}" * bool(choices)
        return form

    def to_choose(self, part: Part, choices: int, asked: Sequence[Part]) -> Part:
        if part.options or not choices:
            return part
        dice = Dice(" ".join([part.name, *map(str, self.givens.values())]))
        offered = offered_for(part, choices, asked, self._marker.surroundings, dice, self.givens)
        return NumberChoice(part, offered)

    def part(self, name: str) -> Part:
        """The part of that name, in any letter case. f1@0.4 finds f1@0.40."""
        if name in self._by_name:
            return self._by_name[name]
        term, _, row = str(name).partition("@")
        rows = {
            part.quantity.row.name: part
            for part in self.parts
            if part.quantity.term.name.casefold() == term.strip().casefold()
        }
        found = find_option(row[:200], list(rows)) if row or "" in rows else None
        if found is None:
            raise unknown("part", name, self._by_name)
        return rows[found]

    @in_own_scope
    def check(self, answers: Mapping[str, object], as_printed: bool = False) -> dict[str, Verdict]:
        """A verdict for each answer, under the name that it was given."""
        names = {name: self.part(name).name for name in answers}
        story = known_story(self.givens)
        nouns = (story.cases, story.case) if story else ()
        typed = {names[name]: self.part(name).meant(x, nouns) for name, x in answers.items()}
        verdicts = self._marker.mark(typed, as_printed)
        return {name: self.reworded(verdicts[names[name]]) for name in answers}

    def reworded(self, verdict: Verdict) -> Verdict:
        if self.words is None or verdict.status == "unreadable":  # which may quote the student
            return verdict
        words = self.words
        detail = words(verdict.detail)
        detail = detail and words.spelt_out(detail, self.question)
        facts = re.sub("(?<=“)[^”]*", lambda label: words.in_label(label[0]), words(verdict.facts))
        return verdict._replace(detail=detail, facts=facts)

    def to_json(self, solution: bool = False) -> dict[str, Any]:
        """The key is left out unless the solution is asked for."""
        question = {
            "id": self.id,
            "kind": self.kind,
            "level": self.level,
            "title": self.title,
            "statement": as_text(self.statement),
            "givens": self.givens.to_json()["numbers"],
            "parts": [part.to_json() for part in self.parts],
        }
        return question | ({"key": self.key, "solution": str(self.solution)} if solution else {})


def rounding_rule(parts: Iterable[Part]) -> list[Block]:
    places = "the cent" if current_currency() == DOLLAR else "two decimal places"
    rules = {
        "ratio": "Give ratios to four decimal places.",
        "count": "Counts are exact.",
        "money": f"Give amounts in {currency_name()}, to {places}.",
    }
    units = {part.unit for part in parts}
    text = " ".join(rule for unit, rule in rules.items() if unit in units)
    return [Paragraph(text)] if text else []
