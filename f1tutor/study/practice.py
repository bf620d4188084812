"""One run of practice. The notebook card and the terminal are two thin views of it."""

from collections import Counter, deque
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from f1tutor.catalogue import fresh_problem, is_kind, load, topic
from f1tutor.errors import InputError
from f1tutor.problems.kind import check_level
from f1tutor.problems.parts import NumberChoice
from f1tutor.problems.problem import Problem
from f1tutor.problems.registry import KINDS, find_kind
from f1tutor.study.history import History
from f1tutor.study.outcomes import whole_id
from f1tutor.study.questions import (
    opening_question,
    placing_question,
    question_with_trap,
    quick_question,
    unfamiliar_problem,
)
from f1tutor.study.rounds import PLACING, Recap, Round, RoundSoFar
from f1tutor.study.scheduler import Step, next_step, retry
from f1tutor.study.storage.log import Attempt
from f1tutor.study.storage.progress import Progress, saved_progress
from f1tutor.study.traps import last_fallen_into, problem_with_trap, touched_on, unmended
from f1tutor.study.worksheet import Worksheet
from f1tutor.subject.mistakes import MISTAKES

SEEN = "You have worked on this problem before. Parts that you have seen earn no mastery now."
OTHER_FORM = "You have met these numbers in another form, so they earn no mastery now."
OPENING = "Just one box to begin with. If you know the basics, a placement round skips ahead."
JUST_THE_NEW = "A short one: this kind also asks something that you have not met."
NEWCOMER = 10  # problems, during which the placement round is on offer
NO_TRAP = "No numbers could be found that set the trap “{}”. Here is a fresh problem without it."


class NothingToRetry(InputError):
    pass


class Bookmark(NamedTuple):
    """A place in a run of practice: the problem on show, and what is to follow it."""

    problem: str
    kind: str | None
    level: int | None
    quick: bool
    reason: str
    opened: float  # when the problem was set
    round: RoundSoFar | None
    unlogged: Mapping[str, str] = {}  # what the card shows and the log does not hold
    set_for: str = ""


def is_skipped(history: History, problem_id: str) -> bool:
    """One who reads the solution is stuck, and should not be hurried on to what rests on it."""
    outcome = history.outcome_of(problem_id)
    return outcome is None or (outcome.result == "open" and not outcome.tried)


class Practice(Worksheet):
    """A worksheet, and the choice of each problem that is put on it."""

    def __init__(
        self,
        kind_or_id: str | None = None,
        level: int | None = None,
        progress: Progress | None = None,
        quick: bool = False,
    ) -> None:
        super().__init__(progress or saved_progress())
        self.quick = quick
        self.random = Random()
        self.retried: Counter[str] = Counter()
        self.kind: str | None = None
        self.level: int | None = None
        self.seasoned_at: Problem | None = None  # the problem at which they were no newcomer
        self.choose(kind_or_id, level)

    def choose(self, kind_or_id: str | None, level: int | None = None) -> None:
        """With no kind, the tutor chooses. An id opens that problem, and more like it follow."""
        level = None if level is None else check_level(level)
        # The tutor's latest choices: each kind, and the id of the problem that was set for it.
        self.offered: deque[tuple[str, str]] = deque(maxlen=len(KINDS) - 1)
        self.round: Round | None = None
        if kind_or_id and not is_kind(kind_or_id):
            problem = load(kind_or_id)
            drawn = problem.kind in KINDS
            self.kind, self.level = topic(problem), problem.level if drawn else level
            with self.progress.history() as history:
                seen = history.outcome_of(problem.id) if drawn else None
            self.start(
                problem, (SEEN if seen.problem == problem.id else OTHER_FORM) if seen else ""
            )
            for name, work in self.work.items():  # a second go is never "right first time"
                work.is_scored = seen is not None and name in seen.firsts
        else:
            self.kind, self.level = find_kind(kind_or_id).name if kind_or_id else None, level
            self.next()

    def open(self, problem_id: str) -> None:
        """As `choose`, for an id that was typed. One that is refused changes nothing."""
        if not problem_id:
            raise InputError(f"Type a problem's id first. This one's is {self.problem.id}.")
        self.choose(load(problem_id).id)

    @property
    def bookmark(self) -> Bookmark:
        choices = self.kind, self.level, self.quick
        so_far = self.round.so_far if self.round else None
        unlogged = self.unlogged, self.set_for
        return Bookmark(self.problem.id, *choices, self.reason, self.opened, so_far, *unlogged)

    def resume(self, bookmark: Bookmark) -> None:
        """Goes back to that problem, with its marks, its hints and its place in a round."""
        self.choose(bookmark.problem)
        self.take_up(bookmark)

    def take_up(self, bookmark: Bookmark) -> None:
        """As `resume`, when the bookmark's problem has just been opened."""
        _, self.kind, self.level, self.quick, self.reason, self.opened, so_far, *_ = bookmark
        with self.progress.history() as history:
            self.round = Round.resumed(history, so_far) if so_far else None
            rows = [Attempt(*row) for row in history.rows.get(whole_id(self.problem.id), [])]
        logged = [x for x in rows if x.problem == self.problem.id and x.time >= self.opened]
        self.replay(logged, bookmark.unlogged)
        self.set_for = "" if logged else bookmark.set_for
        self.offered.append((topic(self.problem), self.problem.id))

    def place(self) -> None:
        """Begins a placement round. After it, the tutor chooses."""
        self.kind = self.level = None
        with self.progress.history() as history:
            self.round = Round(history, is_placement=True)
        self.next()

    @property
    def is_newcomer(self) -> bool:
        """Once it is not so, the log is left unread until the next problem, to spare each check."""
        if self.seasoned_at is not self.problem:
            with self.progress.history() as history:
                self.seasoned_at = self.problem if len(history.rows) >= NEWCOMER else None
        return self.seasoned_at is None

    @property
    def recap(self) -> Recap | None:
        """How the round went, when that is on show in place of a problem."""
        return self.round.recap if self.round else None

    def next(self) -> None:
        """The next problem or, after a round's last question, its recap."""
        with self.progress.history() as history:
            if self.recap or not self.round:
                self.round = Round(history) if self.quick else None
            if self.round and self.round.is_done(history):
                self.round.close(history)
            elif self.round and self.round.is_placement:
                self.ask_to_place(self.round, history)
            else:
                self.follow_course(history)
        if self.round and not self.recap:
            self.round.asked.append(self.problem)

    def ask_to_place(self, placement: Round, history: History) -> None:
        while placement.to_place:
            if question := placing_question(placement.to_place.pop(0), self.random):
                self.start(question, PLACING)
                return
        placement.close(history)

    def follow_course(self, history: History) -> None:
        is_first = not (history.rows or self.offered or self.kind or self.level)
        if self.kind:
            step = Step(self.kind, history.standing(self.kind).level, "")
        else:
            offered = [kind for kind, _ in self.offered]
            skipped = {kind for kind, set_id in self.offered if is_skipped(history, set_id)}
            step = next_step(history, self.progress.today, offered, skipped, self.level)
        if is_first:
            problem = fresh_problem(step.kind, step.level, self.random)
            self.start(opening_question(problem), OPENING)
            self.is_opening = True
        else:
            self.take(step._replace(level=self.level or step.level))
        self.offered.append((step.kind, self.problem.id))

    def retry(self, mistake: str | None = None) -> None:
        """Fresh numbers for that trap. By default the one just fallen into, then each in turn."""
        with self.progress.history() as history:
            outcomes = history.outcomes()
        if mistake := mistake or self.just_diagnosed:
            trap = last_fallen_into(outcomes, mistake)
        else:
            trap = min(
                unmended(outcomes),
                key=lambda trap: (self.retried[trap.mistake], -trap.time),
                default=None,
            )
        if trap is None:
            raise NothingToRetry("You have no mistakes left to retry.")
        self.retried[trap.mistake] += 1
        if self.recap:
            self.round = None
        self.take(retry(trap))

    def take(self, step: Step) -> None:
        kind, level, reason, mistake = step
        problem = problem_with_trap(kind, level, mistake, self.random) if mistake else None
        if mistake and not problem:
            reason = NO_TRAP.format(MISTAKES[mistake].title)
        if not problem:
            with self.progress.history() as history:
                standing = history.standing(kind)
            problem = unfamiliar_problem(standing, level, self.random, bool(self.level))
            reason = reason or (JUST_THE_NEW if problem.source else "")
        if self.quick:
            problem, mistake = self.shortened(problem, mistake)
        self.start(problem, reason)
        if mistake and (self.quick or (problem.kind, problem.level) != (kind, level)):
            self.set_for = mistake

    def shortened(self, problem: Problem, mistake: str) -> tuple[Problem, str]:
        """A quick question, and any mistake that a right answer to it would mend."""
        if mistake:
            return question_with_trap(problem, mistake, self.random), mistake
        with self.progress.history() as history:
            question = quick_question(problem, history.standing(problem.kind), self.random)
            traps = unmended(history.outcomes())
        typed = [part for part in question.parts if not isinstance(part, NumberChoice)]
        return question, touched_on(traps, problem, typed)

    @property
    def position(self) -> str:
        """Where the problem stands in its round. One that was asked for is an extra."""
        asked = [problem.id for problem in self.round.asked] if self.round else []
        return self.round.position if self.round and self.problem.id in asked else ""
