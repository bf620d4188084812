"""The figures behind the dashboard, for the notebook, the terminal and JSON alike."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from fractions import Fraction
from math import inf
from typing import Any, Literal, NamedTuple, TypeAlias, cast

from f1tutor.marking.credit import Credit
from f1tutor.marking.verdicts import Status, Verdict
from f1tutor.study.exam.marks import whole_percent
from f1tutor.study.exam.sitting import Exam
from f1tutor.study.history import History
from f1tutor.study.mastery import MASTERED, TOP, Standing
from f1tutor.study.outcomes import Outcome
from f1tutor.study.scheduler import due_reviews, next_step
from f1tutor.study.storage.progress import Progress
from f1tutor.study.syllabus import placing, titles
from f1tutor.study.traps import falls_and_cleans, unmended
from f1tutor.subject.mistakes import MISTAKES, Mistake
from f1tutor.wording import counted, short_date

MISTAKES_SHOWN = 5
DAYS_SHOWN = 21
WELCOME = (
    "Nothing here yet. Answer a problem or two, and this page will show what you have mastered, "
    "the mistakes to watch for and what is due for review."
)

# "old" is too long ago for the tutor to be following it.
MistakeState: TypeAlias = Literal["live", "mended", "old"]
REMARKS = {"mended": "Mended", "old": "Not made lately"}


class Tally(NamedTuple):
    """Parts tried, those right first time, and those left blank beside them."""

    tried: int
    right: int
    blank: int

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> "Tally":
        tried, right = sum(o.tried for o in outcomes), sum(o.right for o in outcomes)
        return cls(tried, right, sum(o.left_blank for o in outcomes))

    @property
    def parts(self) -> int:
        return self.tried + self.blank

    @property
    def percent(self) -> int | None:
        return whole_percent(Fraction(self.right, self.parts)) if self.tried else None

    @property
    def in_words(self) -> str:
        return f"{self.right:,} of {counted(self.parts, 'part')} right first time"

    def __str__(self) -> str:
        return f"{self.percent}%" if self.tried else "–"


class KindRow(NamedTuple):
    kind: str
    title: str
    steps: float  # out of MASTERED
    stage: str
    problems: int
    accuracy: Tally
    due: date | None
    review: str  # the same in words


class MistakeRow(NamedTuple):
    mistake: Mistake
    problems: int
    state: MistakeState

    @property
    def heading(self) -> str:
        return f"{self.mistake.title} ({times(self.problems)})"

    @property
    def remark(self) -> str:
        return REMARKS.get(self.state, "")


class Summary:
    def __init__(self, progress: Progress) -> None:
        self._progress, self._revision = progress, progress.revision
        exam = Exam.latest(progress)  # first, as a paper whose time is up adds to the log
        self.sitting, self._deadline = "", inf
        if exam and not exam.is_over:
            self._deadline = exam.paper.deadline
            end = datetime.fromtimestamp(self._deadline)
            self.sitting = f"A mock exam is under way, until {end:%H:%M} on {short_date(end)}."
        self.today = today = progress.today
        with progress.history() as history:
            outcomes, self.topics = history.outcomes(), history.topics
            self.kinds = [kind_row(standing, today) for standing in history.standings()]
            self.due = [s.kind for s in due_reviews(history.standings(), today)]
            self.next = next_step(history, today)
            self.exams = exam_scores(history)
        self.notice = progress.notice
        self.path = progress.log.path
        self.is_empty = not outcomes
        self.problems = sum(outcome.answers > 0 for outcome in outcomes)
        self.attempts = sum(outcome.answers for outcome in outcomes)
        self.accuracy = Tally.of(outcomes)
        self.mastered = sum(row.steps == MASTERED for row in self.kinds)
        self.days = daily_tallies(outcomes)
        self.unmended = [trap.mistake for trap in unmended(outcomes)]
        made = Counter(m for outcome in outcomes for m in outcome.mistakes if m in MISTAKES)
        self.mistakes: list[tuple[Mistake, int]] = [(MISTAKES[m], n) for m, n in made.most_common()]
        events = falls_and_cleans(outcomes)
        self._lately = {event.mistake for _, event in events if not isinstance(event, Outcome)}

    def is_current(self) -> bool:
        progress = self._progress
        is_unchanged = progress.revision == self._revision and progress.clock() < self._deadline
        return is_unchanged and not self.notice  # trouble can clear with no change to the file

    def state_of(self, mistake: Mistake) -> MistakeState:
        if mistake.id in self.unmended:
            return "live"
        return "mended" if mistake.id in self._lately else "old"

    @property
    def mistake_rows(self) -> list[MistakeRow]:
        """The commonest few. Those still to mend come first, so that past ones never hide them."""
        rows = [MistakeRow(mistake, n, self.state_of(mistake)) for mistake, n in self.mistakes]
        return sorted(rows, key=lambda row: row.state != "live")[:MISTAKES_SHOWN]

    @property
    def headlines(self) -> dict[str, str]:
        return {
            "Problems attempted": f"{self.problems:,}",
            "Right first time": str(self.accuracy),
            "Kinds mastered": f"{self.mastered} of {len(self.kinds)}",
            "Reviews due": str(len(self.due)),
        }

    @property
    def scope(self) -> str:
        """Which kinds the figures of mastery and review are about."""
        if not self.topics:
            return "You are studying the whole course."
        return f"Practice, reviews, mock exams and the kinds shown keep to {titles(self.topics)}."

    @property
    def recent_days(self) -> list[tuple[date, Tally]]:
        return list(self.days.items())[-DAYS_SHOWN:]

    def to_json(self) -> dict[str, Any]:
        kinds = [
            {
                "kind": row.kind,
                "topic": placing(row.kind).topic,
                "mastery": row.steps / MASTERED,
                "problems": row.problems,
                **row.accuracy._asdict(),
                "due": row.due and row.due.isoformat(),
            }
            for row in self.kinds
        ]
        return {
            "problems": self.problems,
            "attempts": self.attempts,
            **self.accuracy._asdict(),
            "mastered": self.mastered,
            "kinds": kinds,
            "topics": self.topics,
            "due": [kind.name for kind in self.due],
            "next": self.next._asdict(),
            "days": [{"day": day.isoformat(), **n._asdict()} for day, n in self.days.items()],
            "mistakes": [
                {
                    "id": mistake.id,
                    "title": mistake.title,
                    "remedy": mistake.remedy,
                    "problems": n,
                    "state": self.state_of(mistake),
                }
                for mistake, n in self.mistakes
            ],
            "exams": [{"day": day.isoformat(), "percent": score} for day, score in self.exams],
            "file": str(self.path),
            "notice": self.notice,
        }


def kind_row(standing: Standing, today: date) -> KindRow:
    steps, outcomes = standing.steps, standing.outcomes
    problems = sum(outcome.answers > 0 for outcome in outcomes)
    if standing.mastered:
        stage = "Mastered"
    elif standing.is_rounding_off:
        steps, stage = steps - 1 / 2, f"{counted(len(standing.unmet), 'new question')} to go"
    elif steps >= TOP:
        stage = "Nearly mastered"
    else:
        stage = f"On level {standing.level}" if problems or standing.graded else "Not started"
    review = ""
    if standing.due:
        days = (standing.due - today).days
        review = "Due now" if days <= 0 else "Tomorrow" if days == 1 else f"In {days} days"
    kind, tally = standing.kind, Tally.of(outcomes)
    return KindRow(kind.name, kind.title, steps, stage, problems, tally, standing.due, review)


def daily_tallies(outcomes: Sequence[Outcome]) -> dict[date, Tally]:
    days = defaultdict(list)
    for outcome in outcomes:
        if outcome.tried:
            days[outcome.day].append(outcome)
    return {day: Tally.of(worked) for day, worked in days.items()}


def exam_scores(history: History) -> list[tuple[date, int]]:
    """A paper's rows all carry the moment at which it was handed in."""
    papers: dict[float, dict[str, list[Verdict]]] = defaultdict(lambda: defaultdict(list))
    for rows in history.rows.values():
        for time, problem, part, _, verdict, _, _, _, source in rows:
            if source == "exam" and part:
                papers[time][problem].append(Verdict(cast(Status, verdict), ""))
    scores = []
    for time, paper in sorted(papers.items()):
        share = sum(map(Credit().share, paper.values()), Fraction(0)) / len(paper)
        scores.append((date.fromtimestamp(time), whole_percent(share)))
    return scores


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")
