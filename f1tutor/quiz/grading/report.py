"""The class report: how the scores fell, which parts were hard, and which mistakes were made."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from statistics import mean, median
from typing import NamedTuple

from f1tutor.algebra.values import plain
from f1tutor.marking.verdicts import Verdict
from f1tutor.quiz.grading.adjustments import Adjustment
from f1tutor.quiz.grading.awards import AwardedPaper, AwardedPart, Change
from f1tutor.quiz.grading.questions import FEWEST_STUDENTS, QuestionTallies
from f1tutor.quiz.manifest import Manifest
from f1tutor.quiz.pages import page
from f1tutor.quiz.papers import Student
from f1tutor.quiz.returns.scripts import Notice, Returns
from f1tutor.subject.mistakes import MISTAKES, Mistake
from f1tutor.tables.writing import FRAGILE, Cell, as_csv
from f1tutor.wording import quoted

IMPRECISE = Mistake(
    "too-few-places", "Too few places", "rounded too far", "Give ratios to four decimal places."
)


class UnreadableAnswer(NamedTuple):
    student: Student
    problem: int
    answer: AwardedPart


class ClassReport:
    """Tallies the marked papers, and keeps none of them, so that it stays small."""

    def __init__(self, manifest: Manifest, returns: Returns) -> None:
        self.quiz = manifest.quiz
        enrolled = [entry.student for entry in manifest.entries]
        self.labels = {student.id: student.label for student in enrolled}
        self.held = returns.held
        self.missing = [x for x in enrolled if x not in returns.scripts and x not in self.held]
        uploads = {student: script.upload for student, script in returns.scripts.items()}
        self.late = {student: x.name for student, x in uploads.items() if x and x.is_late}
        self.changes: defaultdict[Adjustment, dict[Student, Change]] = defaultdict(dict)
        self.scores: list[Fraction] = []  # each student's share of the points that are marked
        self.unfinished = 0  # students whose written answers are not all marked
        self.questions = QuestionTallies()
        numbers = {version.code: version.student.id for version in manifest.versions}
        self.versions = {x.student: numbers[x.code] for x in manifest.entries if x.code in numbers}
        self.by_version: dict[str, list[Fraction]] = {version: [] for version in numbers.values()}
        self.mistakes: Counter[Mistake] = Counter()  # students, not answers
        self.made_in: defaultdict[Mistake, set[int]] = defaultdict(set)
        self.unreadable: list[UnreadableAnswer] = []  # that nobody has dealt with
        self.wasted: dict[str, None] = {}  # adjustments on what is void, in order

    def add(self, paper: AwardedPaper) -> None:
        self.unfinished += bool(paper.award.unmarked)
        version = self.versions.get(paper.student, "")
        self.questions.add(paper, version)
        if paper.award.unmarked < paper.award.worth:
            self.scores.append(paper.award.share)
            if version:
                self.by_version[version].append(paper.award.share)
        made: dict[Mistake, int] = {}
        for question, parts, award in paper.questions:
            number = question.number
            for answer in parts:
                *_, verdict, earned = answer
                if verdict and (mistake := cause(verdict)):
                    made[mistake] = 1
                    self.made_in[mistake].add(number)
                is_settled = earned.changes or award.is_void
                if verdict and verdict.status == "unreadable" and not is_settled:
                    self.unreadable.append(UnreadableAnswer(paper.student, number, answer))
        self.mistakes.update(made)
        self.wasted |= dict.fromkeys(str(adjustment.target) for adjustment in paper.wasted)
        for change in paper.changes:
            self.changes[change.adjustment][paper.student] = change

    def limited(self) -> list[str]:
        """Where an adjustment asked for less than 0, or for more than full marks."""
        return [
            f"{adjustment.target.place} of {student.label}"
            for adjustment, changes in self.changes.items()
            for student, change in changes.items()
            if change.is_limited
        ]

    def credit_for_unreadable(self) -> str:
        """A table of adjustments for the instructor to copy, with full marks for each answer."""
        rows: list[list[Cell]] = [["student", "problem", "part", "points", "comment"]]
        for student, number, answer in self.unreadable:
            comment = f"Credit for {quoted(answer.typed)}"
            rows.append([student.id, number, answer.part.name, "set 100%", comment])
        return as_csv(rows, FRAGILE).decode("utf-8-sig")

    def page(self, adjustments: Iterable[Adjustment], notices: Sequence[Notice]) -> str:
        tenths = Counter(min(int(10 * score), 9) for score in self.scores)
        commonest = [(x, n, self.made_in[x]) for x, n in self.mistakes.most_common()]
        return page(
            "report.html",
            report=self,
            tenths=tenths,
            commonest=commonest,
            adjustments=list(adjustments),
            notices=[notice for notice in notices if not notice.has_section],
            mean=mean,
            median=median,
            percent=whole_percent,
            signed=signed,
            FEWEST_STUDENTS=FEWEST_STUDENTS,
        )


def cause(verdict: Verdict) -> Mistake | None:
    return IMPRECISE if verdict.status == "imprecise" else MISTAKES.get(verdict.mistake or "")


def signed(correlation: float) -> str:
    return f"{correlation:z.2f}".replace("-", "−")


def whole_percent(share: Fraction | int, of: int = 1) -> str:
    return f"{plain(100 * Fraction(share, of), 0)}%"
