"""What a kind of problem is: two plain functions, and the dice that the first one throws."""

from collections.abc import Callable
from typing import NamedTuple
from zlib import crc32

from f1tutor.errors import InputError, excerpt
from f1tutor.problems.dice import Dice
from f1tutor.problems.givens import Givens
from f1tutor.problems.problem import Problem
from f1tutor.problems.stories import Story, known_story, own_story
from f1tutor.subject.vocabulary import FIELDS, USUAL, Vocabulary, suited

LEVELS = (1, 2, 3)


class Spinoff(NamedTuple):
    """A question with a statement of its own, which takes a share of one level of a kind."""

    name: str  # stored with the givens, so it must never change
    level: int
    percent: int  # of that level's problems
    draw: Callable[[Dice, int], Givens]
    build: Callable[[Givens, str], Problem]  # it is also given the title
    can_be_retold: bool = True  # false if it states what an instructor's story might contradict
    title: str = ""  # its own, where the kind's does not fit


class Kind(NamedTuple):
    """A family of problems. Ids keep their numbers, so what `draw` returns must never change."""

    name: str
    title: str
    summary: str
    draw: Callable[[Dice, int], Givens]
    build: Callable[[Givens], Problem]
    teaches: Callable[[Problem], bool] | None = None  # whether its point shows in these numbers
    spinoffs: tuple[Spinoff, ...] = ()  # set by `with_spinoffs`

    def own_percent(self, level: int) -> int:
        """The share of a level that its spinoffs leave to the kind's own question."""
        return 100 - sum(spinoff.percent for spinoff in self.spinoffs if spinoff.level == level)

    def thrown_spinoff(self, dice: Dice, level: int) -> Spinoff | None:
        """The first throw of a draw, so it tells what an id asks without drawing its numbers."""
        here = [spinoff for spinoff in self.spinoffs if spinoff.level == level]
        throw = dice.shared("spinoff").between(1, 100) if here else 0
        for spinoff in here:
            throw -= spinoff.percent
            if throw <= 0:
                return spinoff
        return None

    def problem(
        self, givens: Givens, problem_id: str = "", words: Vocabulary | None = None
    ) -> Problem:
        """The problem in these `words`, or else in those that its id gives."""
        problem = self.build(givens)
        problem.kind, problem.id = self.name, problem_id
        problem.put_into(vocabulary_of(problem) if words is None else words)
        return problem


def vocabulary_of(problem: Problem) -> Vocabulary:
    """One that suits the story. A quiz's variants differ in story, so theirs suits any."""
    if theirs := own_story(problem.givens):
        return vocabulary_beside(theirs, problem)
    story = known_story(problem.givens)
    chooser, field = problem.id, story.field if story else "general"
    if chooser.removeprefix(problem.kind).count("-") > 2:  # kind-level-pattern-seed
        chooser, field = chooser.rpartition("-")[0], "general"
    wanted = FIELDS[field][crc32(chooser.encode()) % len(FIELDS[field])]
    own = [text for text in story or () if isinstance(text, str)]
    typed = [text for part in problem.parts for text in (part.quantity.row.name, *part.options)]
    return suited(wanted, problem.question, " ".join([*own, *typed]))


def vocabulary_beside(story: Story, problem: Problem) -> Vocabulary:
    """Only the synonyms that the question already uses, and none that would touch their words."""
    theirs = " ".join([*(text for text in story if isinstance(text, str)), *story.classes])
    typed = " ".join(option for part in problem.parts for option in part.options)
    words = suited((), problem.question, f"{theirs} {typed}")
    return words if words(theirs) == theirs else USUAL


def check_level(level: int) -> int:
    if level not in LEVELS:
        nearest = f" The nearest is {min(max(level, 1), 3)}." if isinstance(level, int) else ""
        raise InputError(f"There is no level {excerpt(level)}: use 1, 2 or 3.{nearest}")
    return int(level)
