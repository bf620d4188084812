"""A marked mock exam: the score by the rule that quizzes use, and what to revise."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from f1tutor.algebra.values import rounded, two_places
from f1tutor.catalogue import spinoff_of
from f1tutor.marking.credit import Credit
from f1tutor.marking.verdicts import Verdict
from f1tutor.problems.kind import Kind
from f1tutor.problems.parts import Part
from f1tutor.problems.problem import Problem
from f1tutor.problems.registry import KINDS
from f1tutor.study.storage.papers import MockPaper
from f1tutor.subject.mistakes import MISTAKES, Mistake

FULL_MARKS = "Nothing: every part was right."
ONLY_PLACES = "Only your rounding: every method was right."
CLOSED = {
    "blank": "Not answered.",
    "unreadable": "That could not be read as an answer.",
    "carried": "Right method, but it carries an earlier error, so it earns part of the credit.",
    "imprecise": "More decimal places were needed.",
    "wrong": "Not right.",
}


class MarkedScript(NamedTuple):
    """One problem, with an answer and a verdict for every part. It is worth one point."""

    problem: Problem
    typed: dict[str, str]
    verdicts: dict[str, Verdict]
    points: Fraction

    @property
    def is_understood(self) -> bool:
        """Whatever is carried then comes from an answer with too few places."""
        return {x.status for x in self.verdicts.values()} <= {"correct", "imprecise", "carried"}


class Marks:
    def __init__(self, problems: Sequence[Problem], paper: MockPaper) -> None:
        self.paper = paper
        self.scripts = list(map(script_of, problems, paper.answers, paper.verdicts()))
        self.points = sum((script.points for script in self.scripts), Fraction(0))
        self.percent = whole_percent(self.points / len(self.scripts))

    @property
    def score(self) -> str:
        return f"{two_places(self.points)} of {len(self.scripts)} points"

    @property
    def timing(self) -> str:
        paper = self.paper
        allowed = clock_face(paper.deadline - paper.started)
        if paper.handed_in is None or paper.handed_in >= paper.deadline:
            return f"Time ran out after {allowed}, and the paper was handed in as it stood."
        return f"Handed in after {clock_face(paper.handed_in - paper.started)} of {allowed}."

    @property
    def weak_kinds(self) -> list[Kind]:
        """The kinds that lost points for more than rounding, worst first, each as it was asked."""
        scripts = sorted(self.scripts, key=lambda script: script.points)
        return list(dict.fromkeys(as_asked(x.problem) for x in scripts if not x.is_understood))

    @property
    def otherwise(self) -> str:
        """What to revise, where no kind is weak."""
        return FULL_MARKS if self.points == len(self.scripts) else ONLY_PLACES

    @property
    def mistakes(self) -> list[Mistake]:
        """The named mistakes on the paper, commonest first."""
        made = Counter(v.mistake for script in self.scripts for v in script.verdicts.values())
        return [MISTAKES[mistake] for mistake, _ in made.most_common() if mistake]


def as_asked(problem: Problem) -> Kind:
    """A spinoff with a title of its own is on a subject that its kind's title does not name."""
    kind, spinoff = KINDS[problem.kind], spinoff_of(problem.whole.id)
    if title := next((x.title for x in kind.spinoffs if x.name == spinoff), ""):
        return kind._replace(title=title, summary=f"One of the questions under “{kind.title}”")
    return kind


def script_of(
    problem: Problem, answers: Mapping[str, str], verdicts: dict[str, Verdict]
) -> MarkedScript:
    typed = {part.name: answers.get(part.name, "") for part in problem.parts}
    return MarkedScript(problem, typed, verdicts, Credit().share(verdicts.values()))


def comment(part: Part, verdict: Verdict) -> str:
    """Practice invites another try. Here there is none, so the answer is given instead."""
    if verdict.status == "correct":
        return verdict.message
    opening = verdict.message if verdict.mistake else f"{CLOSED[verdict.status]} {verdict.facts}"
    return f"{opening.strip()} The answer is {part.quantity.shown}."


def whole_percent(share: Fraction) -> int:
    return int(rounded(100 * share, 0))


def clock_face(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"
