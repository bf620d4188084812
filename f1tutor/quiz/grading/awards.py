"""Marking a paper, and its points once a marker's own and the adjustments are in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from f1tutor.algebra.values import plain, two_places
from f1tutor.errors import InputError
from f1tutor.marking.credit import Credit
from f1tutor.marking.verdicts import Verdict
from f1tutor.problems.parts import Part
from f1tutor.problems.problem import Problem
from f1tutor.quiz.formats.naming import PartNames
from f1tutor.quiz.grading.adjustments import Adjustment, ByProblem
from f1tutor.quiz.papers import Paper, Question, Student
from f1tutor.quiz.returns.scripts import Script
from f1tutor.tables.sheets import is_date
from f1tutor.wording import listed

A_DATE = Verdict("unreadable", "That is a date. A spreadsheet may have made it from a fraction.")


class Change(NamedTuple):
    """What an adjustment did to one student's points."""

    adjustment: Adjustment
    before: Fraction
    after: Fraction
    is_limited: bool  # it asked for less than 0, or for more than full marks


@dataclass(eq=False)
class Award:
    """The points for a part, a problem or a paper."""

    points: Fraction
    worth: Fraction
    changes: list[Change] = field(default_factory=list)
    unmarked: Fraction = Fraction(0)  # of its worth: written work that awaits a person's mark

    @property
    def share(self) -> Fraction:
        """Of what has been marked, so that no unmarked answer ever counts as 0."""
        marked = self.worth - self.unmarked
        return min(self.points / marked, Fraction(1)) if marked else Fraction(0)

    @property
    def is_void(self) -> bool:
        """Whether it was made void, or all its parts were."""
        return not self.worth or any(x.adjustment.action == "void" for x in self.changes)

    def adjusted(self, adjustments: Iterable[Adjustment], full: Fraction) -> "Award":
        """`full` is what it would be worth if nothing in it were void."""
        for adjustment in adjustments:
            self.adjust(adjustment)
        if self.worth != full and not self.is_void:
            for change in self.changes:
                check_scale(change.adjustment, self.worth, full)
        return self

    def adjust(self, adjustment: Adjustment) -> None:
        asked = adjustment.applied_to(self.points, self.worth)
        given = min(max(asked, Fraction(0)), self.worth)
        is_limited = two_places(asked) != two_places(given)
        self.changes.append(Change(adjustment, self.points, given, is_limited))
        self.points = given
        if adjustment.is_a_mark:
            self.unmarked = Fraction(0)


def check_scale(adjustment: Adjustment, worth: Fraction, full: Fraction) -> None:
    """A mark of 4 may be out of the 6 that were on offer, or of the 4 that a void has left."""
    mark = adjustment.amount
    if adjustment.action != "set" or adjustment.is_percent or not mark:
        return
    ways = (
        f"set {plain(100 * mark / out_of, 4)}% for {plain(mark)} of {plain(out_of, 2)}"
        for out_of in (full, worth)
        if mark <= out_of
    )
    raise InputError(
        f"The adjustment “{adjustment.written}” is for {adjustment.target}, part of which is void, "
        f"so it is unclear what that is out of. Give its row again as {listed(ways, 'or')}. "
        "Nothing was changed."
    )


class AwardedPart(NamedTuple):
    part: Part
    typed: str
    verdict: Verdict | None  # None where a marker gave points in place of an answer
    award: Award


class AwardedQuestion(NamedTuple):
    question: Question
    parts: tuple[AwardedPart, ...]
    award: Award


class AwardedPaper(NamedTuple):
    student: Student
    questions: list[AwardedQuestion]
    award: Award  # void problems and parts count towards neither its points nor its worth
    written: Mapping[int, str]  # for each written question, the answer that came in a file
    names: PartNames

    @property
    def wasted(self) -> list[Adjustment]:
        """Points that were given on something void."""
        awards = [question.award for question in self.questions if question.award.is_void]
        for _, parts, whole in self.questions:
            awards += [part.award for part in parts if part.award.is_void or whole.is_void]
        made = (change.adjustment for award in awards for change in award.changes)
        return [adjustment for adjustment in made if adjustment.action in ("add", "set")]

    @property
    def changes(self) -> list[Change]:
        awards = [part.award for question in self.questions for part in question.parts]
        awards += [question.award for question in self.questions]
        return [change for award in (*awards, self.award) for change in award.changes]


def award_question(
    question: Question,
    entries: tuple[str | Fraction, ...],
    credit: Credit,
    adjustments: tuple[tuple[str, Adjustment], ...],
) -> AwardedQuestion:
    """Each part's entry is an answer, or a marker's points. Each adjustment has its part's name."""
    problem, parts = question.problem, []
    typed = {name: x for name, x in zip(problem.key, entries, strict=True) if isinstance(x, str)}
    verdicts = verdicts_on(problem, typed)
    for part, entry in zip(problem.parts, entries, strict=True):
        worth, verdict = question.points / len(problem.parts), verdicts.get(part.name)
        award = Award(worth * credit.earned(verdict) if verdict else Fraction(entry), worth)
        own = (x for name, x in adjustments if name == part.name)
        parts.append(
            AwardedPart(part, typed.get(part.name, ""), verdict, award.adjusted(own, worth))
        )
    if question.is_written:
        award = Award(Fraction(0), question.points, unmarked=question.points)
    else:
        award = total(part.award for part in parts)
    whole = (x for name, x in adjustments if not name)
    return AwardedQuestion(question, tuple(parts), award.adjusted(whole, question.points))


def award_paper(
    paper: Paper,
    names: PartNames,
    script: Script,
    credit: Credit,
    adjustments: ByProblem,
    award: Callable[..., AwardedQuestion],
) -> AwardedPaper:
    """Parts are adjusted first, then problems, then the paper. Nothing is rounded.

    `award` is `award_question`, which may remember its results.
    """
    questions = []
    for question in paper.questions:
        number = question.number
        given = script.typed.get(number, {}) | script.points.get(number, {})
        entries = tuple(given.get(name, "") for name in question.problem.key)
        questions.append(award(question, entries, credit, tuple(adjustments.get(number, ()))))
    whole = total(question.award for question in questions)
    if whole.is_void:
        raise InputError(
            f"Every problem would be void for {paper.student.id}, which leaves nothing to grade. "
            "Nothing was changed."
        )
    written = {x.number: script.written(x.number) for x in paper.questions if x.is_written}
    full = sum((question.points for question in paper.questions), Fraction(0))
    whole = whole.adjusted((x for _, x in adjustments.get(None, ())), full)
    return AwardedPaper(paper.student, questions, whole, written, names)


def verdicts_on(problem: Problem, texts: Mapping[str, str]) -> dict[str, Verdict]:
    # 2027-03-04 would otherwise be worked out as a subtraction.
    dates = {name: A_DATE for name, text in texts.items() if is_date(text)}
    return problem.check({name: texts[name] for name in texts if name not in dates}) | dates


def total(every: Iterable[Award]) -> Award:
    """Of those that are not void."""
    zero, awards = Fraction(0), [award for award in every if not award.is_void]
    points, worth = sum((x.points for x in awards), zero), sum((x.worth for x in awards), zero)
    return Award(points, worth, unmarked=sum((x.unmarked for x in awards if x.unmarked), zero))
