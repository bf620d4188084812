"""Sitting a mock exam. Every change goes straight to the disk, so any kernel can carry on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from math import inf, nextafter
from random import Random

from f1tutor.algebra.values import Exact
from f1tutor.currency import in_currency
from f1tutor.errors import InputError
from f1tutor.marking.multiple_choice import picked
from f1tutor.marking.numbers import Unreadable
from f1tutor.marking.verdicts import read
from f1tutor.problems.parts import NumberChoice
from f1tutor.problems.problem import Problem
from f1tutor.study.exam.marks import Marks
from f1tutor.study.exam.paper import Plan
from f1tutor.study.storage.log import storable
from f1tutor.study.storage.papers import MockPaper, problem_of
from f1tutor.study.storage.progress import Progress
from f1tutor.wording import listed, quoted

RULES = (
    "A timed paper of mixed problems, with no hints and no marks until you hand it in. Move "
    "between the problems, and flag any to come back to. Each answer is saved as you enter it, "
    "unless a notice says otherwise. The clock keeps running if you leave, and the paper is handed "
    "in when time runs out."
)
FORM = "a ratio needs four places unless it is exact, and a percentage needs its sign."
LAG = 1.0  # seconds by which two views' readings of the clock may differ


def numbered(places: Sequence[int]) -> str:
    numbers = listed(str(place + 1) for place in places)
    return f"problem {numbers}" if len(places) == 1 else f"problems {numbers}"


class Exam:
    """One view of a paper. Several may be open at once: each change starts from the saved one.

    A change can say `when` the student made it, since a busy kernel hears of it late.
    """

    def __init__(self, progress: Progress, paper: MockPaper) -> None:
        self.progress = progress
        self.paper = paper
        with in_currency(paper.currency):
            self.problems: list[Problem] = [problem_of(problem) for problem in paper.problems]
        self.place = paper.current  # this view's own

    @classmethod
    def latest(cls, progress: Progress) -> "Exam | None":
        """The paper being sat or else the last one. Any whose time has run out is handed in."""
        papers = []
        for paper in progress.papers():
            with suppress(InputError):  # a kind that only another installation has
                if paper.has_run_out(progress.clock()):
                    exam = cls(progress, paper)
                    exam.watch_clock()
                    paper = exam.paper
                papers.append(paper)
        for paper in sorted(papers, key=lambda x: (x.handed_in is None, x.started), reverse=True):
            with suppress(InputError):
                return cls(progress, paper)
        return None

    @classmethod
    def start(cls, progress: Progress, plan: Plan) -> "Exam":
        """A new paper, unless one is being sat: that is never thrown away."""
        exam = cls.latest(progress)
        if exam is None or exam.is_over:
            exam = cls(progress, plan.draw(progress.clock(), Random(), progress.topics))
            progress.add_paper(exam.paper)
        return exam

    @property
    def is_over(self) -> bool:
        return self.paper.handed_in is not None

    @property
    def seconds_left(self) -> float:
        return 0 if self.is_over else max(self.paper.deadline - self.progress.clock(), 0)

    def typed(self, place: int) -> dict[str, str]:
        answers = self.paper.answers[place]
        return {part.name: answers.get(part.name, "") for part in self.problems[place].parts}

    def answered(self, place: int) -> int:
        """How many of that problem's parts have something typed."""
        return sum(bool(text.strip()) for text in self.paper.answers[place].values())

    def unreadable(self, place: int) -> dict[str, str]:
        """Why each answer that is no number or option cannot be read. No key is consulted."""
        causes = {}
        for name, text in self.paper.answers[place].items():
            part = self.problems[place].part(name)
            if isinstance(part, NumberChoice):
                if picked(part.quantity, text, part.options) is None:
                    causes[name] = "That is not one of the options."
                continue
            try:
                read(part.quantity, text)
            except Unreadable as cause:
                causes[name] = str(cause)
        return causes

    def misfits(self, place: int) -> Iterator[str]:
        """Ratios that look short of places, or of a % sign. No key is consulted."""
        for name, text in self.paper.answers[place].items():
            part = self.problems[place].part(name)
            with suppress(Unreadable):
                reading = read(part.quantity, text) if part.unit == "ratio" else None
                if reading and isinstance(reading.value, Exact):
                    low, high = part.quantity.term.bounds or (-inf, inf)
                    if reading.places in (2, 3) or not low <= reading.value <= high:
                        yield text

    @property
    def loose_ends(self) -> str:
        """What to know before handing in."""
        blanks = [len(x.parts) - self.answered(place) for place, x in enumerate(self.problems)]
        ends = [f"Parts left blank: {sum(blanks)}." if any(blanks) else "Every part has an answer."]
        if any(blanks) and not all(blanks):
            ends.append(f"See {numbered([place for place, x in enumerate(blanks) if x])}.")
        if unread := [place for place in range(len(self.problems)) if self.unreadable(place)]:
            typed = (self.paper.answers[at][name] for at in unread for name in self.unreadable(at))
            ends.append(f"An answer cannot be read in {numbered(unread)}.")
            ends.append(f"Look for {listed(map(quoted, typed), most=3)}.")
        misfits = {at: [*self.misfits(at)] for at in range(len(self.problems))}
        if places := [at for at in misfits if misfits[at]]:
            typed = (text for at in places for text in misfits[at])
            ends.append(f"Check {listed(map(quoted, typed), most=3)} in {numbered(places)}: {FORM}")
        if self.paper.flagged:
            ends.append(f"You flagged {numbered(self.paper.flagged)}.")
        return " ".join(ends)

    def answer(self, place: int, answers: Mapping[str, object], when: float | None = None) -> None:
        typed = {self.problems[place].part(name).name: storable(x) for name, x in answers.items()}
        now = self.progress.clock()
        moment = now if when is None else when

        def write(paper: MockPaper) -> None:
            for part, text in typed.items():
                last = paper.when_typed(place, part)
                is_overtaken = moment + LAG < last <= now  # by an answer in another view
                if not is_overtaken:
                    paper.write(place, part, text, max(moment, nextafter(last, inf)))

        self._edit(write, moment)

    def go_to(self, place: int, when: float | None = None) -> None:
        self.place = min(max(place, 0), len(self.problems) - 1)
        self._edit(lambda paper: paper.turn_to(self.place), when)

    def toggle_flag(self, place: int, when: float | None = None) -> None:
        self._edit(lambda paper: paper.toggle_flag(place), when)

    def hand_in(self, when: float | None = None) -> None:
        moment = self.progress.clock() if when is None else when
        self._edit(lambda paper: paper.hand_in(moment), moment)

    def watch_clock(self, when: float | None = None) -> None:
        """Takes in what other views have done, and hands the paper in if its time has run out."""
        for paper in self.progress.papers(self.paper.started):
            self.paper = paper.merged(self.paper)
        if self.paper.has_run_out(self.progress.clock() if when is None else when):
            self.hand_in(when)

    def marks(self) -> Marks:
        if not self.is_over:
            raise InputError("The marks come once the paper is handed in.")
        if not self.paper.seen:
            self._change(MockPaper.note_marks_seen)
        return Marks(self.problems, self.paper)

    def _edit(self, edit: Callable[[MockPaper], None], when: float | None) -> None:
        """Nothing done after the deadline or the hand-in changes the paper."""
        moment = self.progress.clock() if when is None else when

        def in_time(paper: MockPaper) -> None:
            if moment < paper.end:
                edit(paper)
            elif paper.has_run_out(moment):
                paper.hand_in(paper.deadline)

        self._change(in_time)

    def _change(self, change: Callable[[MockPaper], None]) -> None:
        self.paper = self.progress.change_paper(self.paper, change)
