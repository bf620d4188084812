"""The neutral record of a quiz. Every format is written from this and nothing else."""

import gc
import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from hashlib import sha256
from typing import NamedTuple

from f1tutor.algebra.values import plain
from f1tutor.currency import DOLLAR
from f1tutor.marking.credit import Credit
from f1tutor.problems.parts import Part
from f1tutor.problems.problem import Problem
from f1tutor.problems.registry import KINDS
from f1tutor.quiz.content.own import OwnContent
from f1tutor.quiz.own_kinds import OwnKinds
from f1tutor.quiz.written import WrittenProblem
from f1tutor.render.blocks import Block
from f1tutor.render.prose import read_markdown
from f1tutor.scope import Scope
from f1tutor.wording import listed

PLAIN_ID = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z\d]+(-[a-z\d]+)*", re.I | re.A)
# The same for every paper, so that it is no clue to whether some value is undefined.
HOW_TO_TYPE = (
    "A ratio can be a decimal such as 0.1234, a fraction such as 12/97, or the word undefined."
)


class Student(NamedTuple):
    """Whom a paper is for. With no roster, the id is a version number and there is no name."""

    id: str
    name: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.name not in ("", self.id) else self.id

    @property
    def stem(self) -> str:
        """A file name that is safe on every system, and that no other student's id can give."""
        start = self.id
        if len(start) > 40 or not PLAIN_ID.fullmatch(start):
            start = f"{slug(start) or 'id'}--{digest([start])[:8]}"
        name = slug(self.name) if self.name != self.id else ""
        return f"{start}_{name}" if name else start


class Slot(NamedTuple):
    """One place on the paper. Every student gets different numbers for it, unless it is written."""

    kind: str
    level: int = 2
    points: Fraction = Fraction(1)
    parts: tuple[str, ...] = ()  # those that are asked, or else all
    choices: int = 0  # the options for each number, if it is multiple choice
    text: str = ""  # only a written question has these three. The texts are Markdown
    answer: str = ""  # a model answer or marking notes, never to be handed out
    lines: int = 0  # of room on paper
    content: OwnContent = OwnContent()

    @property
    def kinds(self) -> tuple[str, ...]:
        """Those that a student's problem is drawn from."""
        is_drawn = not (self.is_written or self.content.fixed_id)
        return (self.kind, *self.content.other_kinds) if is_drawn else ()

    @property
    def is_written(self) -> bool:
        return bool(self.text)

    def written_problem(self) -> WrittenProblem:
        return WrittenProblem(self.text, self.answer, self.lines)

    def form_of(self, problem: Problem) -> Problem:
        asked = problem.only(*self.parts) if self.parts else problem
        return asked.multiple_choice(self.choices) if self.choices else asked


class Quiz(NamedTuple):
    """All that the papers share. It holds no seed, but its slots may hold answers and ids."""

    title: str
    instructions: str  # Markdown
    slots: tuple[Slot, ...]
    credit: Credit = Credit()
    figures: bool = False  # in the worked solutions
    paper: str = "a4"  # or "letter", for PDF
    layout: str = "roomy"  # or "compact", for PDF
    is_shared: bool = False  # whether a class shares a few versions, which have a box for the name
    currency: str = DOLLAR
    own_kinds: OwnKinds | None = None

    @property
    def scope(self) -> Scope:
        """All work on its papers is done in this. Reading it loads the quiz's own kinds."""
        return Scope(self.currency, self.own_kinds.entries if self.own_kinds else None)

    @property
    def id(self) -> str:
        """Names the quiz whatever its seed, so it gives none away."""
        return digest([self.title, *(f"{slot.kind} {slot.level}" for slot in self.slots)])

    @property
    def kinds(self) -> list[str]:
        """All that it takes to build its problems."""
        worked = (slot for slot in self.slots if not slot.is_written)
        return list(dict.fromkeys(name for slot in worked for name in slot.kinds or [slot.kind]))

    def heading_for(self, question: "Question") -> str:
        """A heading that is true of every student's problem in that place."""
        kinds = self.slots[question.number - 1].kinds
        if len(kinds) < 2:
            return question.heading
        return f"Problem {question.number}. {listed((KINDS[x].title for x in kinds), 'or')}"

    @property
    def points(self) -> Fraction:
        return sum((slot.points for slot in self.slots), Fraction(0))

    @property
    def is_all_written(self) -> bool:
        return all(slot.is_written for slot in self.slots)

    @property
    def preface(self) -> Sequence[Block]:
        return read_markdown(self.instructions)


class Question(NamedTuple):
    """A problem in its place on a paper. Its `id` gives the key away: never hand that out."""

    number: int  # from 1
    points: Fraction
    problem: Problem

    @property
    def heading(self) -> str:
        return f"Problem {self.number}. {self.problem.title}"

    @property
    def is_written(self) -> bool:
        """Whether it is answered in words. If so, its problem has no parts."""
        return isinstance(self.problem, WrittenProblem)


class Paper(NamedTuple):
    student: Student
    questions: Sequence[Question]
    code: str  # printed on it, so that returned answers find their paper


def paper_code(student: Student, questions: Iterable[Question]) -> str:
    """Tells builds apart by their givens, which the paper states, so it gives nothing away."""
    problems = [question.problem for question in questions]
    stated = [[p.kind, p.level, list(p.givens.items()), p.givens.words] for p in problems]
    stated += [[list(p.key), p.choices] for p in problems if p.source]  # its form
    return digest([student.id, json.dumps(stated, default=str, sort_keys=True)])


def points_text(points: Fraction) -> str:
    return f"{plain(points, 2)} point{'' if points == 1 else 's'}"


def letter(index: int) -> str:
    """What a part is printed with: (a) to (z), then (aa), (bb) and so on."""
    return f"({chr(ord('a') + index % 26) * (index // 26 + 1)})"


def numbered_parts(paper: Paper) -> dict[int, tuple[Question, Part]]:
    """The parts from 1 to N straight through a paper that is all choices, and otherwise none.

    These are the printed numbers, and the order of a row of letters.
    """
    parts = [(question, part) for question in paper.questions for part in question.problem.parts]
    return dict(enumerate(parts, 1)) if all(part.options for _, part in parts) else {}


def is_typed(questions: Iterable[Question]) -> bool:
    """Whether any number is to be typed, and not picked."""
    return any(not part.options for question in questions for part in question.problem.parts)


def key_text(part: Part, space: str = " ") -> str:
    """The key for a person who marks by eye, with any other value that passes."""
    others = [] if part.options else part.accepted[1:]
    if len(others) > 4:  # a long formula can be rounded in many ways
        others = [f"rounded working from {others[0]} to {others[-1]}"]
    return f"{part.key} (also{space}{', '.join(others)})" if others else part.key


def digest(texts: Iterable[str]) -> str:
    """A short code for these texts. Its q stops a spreadsheet from taking it for a number."""
    return "q" + sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:11]


def slug(text: str) -> str:
    """The text as part of a file name: the letters, marks and digits that this system allows."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text)
    words = os.fsdecode(kept.encode(sys.getfilesystemencoding(), "ignore")).split()
    return "-".join(words)[:24].rstrip("-")


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """A paper is thousands of short-lived nodes, which would set off many searches for garbage."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
