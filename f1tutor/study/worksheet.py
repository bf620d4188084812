"""The problem in hand: its marks and hints, the score so far, and the rows that they log."""

from collections import Counter
from collections.abc import Mapping
from itertools import takewhile

from f1tutor.algebra.quantities import sources
from f1tutor.marking.verdicts import Verdict
from f1tutor.problems.problem import Problem
from f1tutor.study.outcomes import ANSWERS
from f1tutor.study.questions import is_guessable
from f1tutor.study.storage.log import Attempt, storable
from f1tutor.study.storage.progress import Progress
from f1tutor.study.work import Work
from f1tutor.wording import counted


class Worksheet:
    """Whatever a method changes is in the saved progress by the time that it returns."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.parts_tried = self.right_first_time = self.solved = 0

    def start(self, problem: Problem, reason: str = "") -> None:
        self.problem, self.reason, self.opened = problem, reason, self.progress.clock()
        self.work = {part.name: Work(problem, part) for part in problem.parts}
        self.revealed = self.counted = self.has_erred = self.is_opening = False
        self.just_diagnosed: str | None = None
        self.set_for = ""  # a mistake that this retries, until the log has been told

    def record(self, rows: list[Attempt]) -> None:
        """Merely setting a problem logs nothing, as it may never be looked at."""
        retried = [self.row("retry", mistake=self.set_for)] if self.set_for else []
        self.set_for = ""
        self.progress.record([*retried, *rows])

    @property
    def unlogged(self) -> dict[str, str]:
        """Answers that were no attempt, such as one to too few places. Others may rest on them."""
        marked = ((name, x.typed, x.verdict) for name, x in self.work.items())
        return {name: text for name, text, said in marked if text and said and not said.is_attempt}

    def replay(self, logged: list[Attempt], unlogged: Mapping[str, str]) -> None:
        """Puts this work back on the card, where it is neither logged nor scored a second time."""
        answers = {row.part: row.typed for row in logged if row.verdict in ANSWERS}
        for name, work in self.work.items():
            work.hints = max((row.hints for row in logged if row.part == name), default=0)
            work.is_scored |= name in answers
        self.revealed = any(row.verdict == "solution" for row in logged)
        self.has_erred = any(row.verdict == "wrong" for row in logged)
        if answers or unlogged:
            self.mark({**unlogged, **answers})
        causes = {(row.part, row.typed): row.mistake for row in logged if row.mistake}
        for name, text in answers.items():
            self.work[name].restore(causes.get((name, text), ""))
        self.counted = self.is_complete

    def on_screen(self, answers: Mapping[str, str]) -> dict[str, str]:
        """Every part's text: these answers, and the earlier ones for the rest."""
        return {name: work.typed for name, work in self.work.items()} | dict(answers)

    def check(self, answers: Mapping[str, str]) -> list[Work]:
        """Marks these with the earlier answers, and returns the parts that have a new cause."""
        attempts, newly_diagnosed = self.mark(answers)
        if attempts:
            self.record(attempts)
        if self.is_complete and not self.revealed and not self.counted:
            self.solved += 1
            self.counted = True
        return newly_diagnosed

    def mark(self, answers: Mapping[str, str]) -> tuple[list[Attempt], list[Work]]:
        """Gives each part its verdict. Returns the rows to log, and the parts with a new cause."""
        typed = self.on_screen(answers)
        verdicts = self.problem.check(typed)
        support = Counter(verdict.mistake for verdict in verdicts.values() if verdict.mistake)
        now, attempts, newly_diagnosed = self.progress.clock(), [], []
        for name, marked in verdicts.items():
            work, text = self.work[name], typed[name].strip()
            verdict = work.settle(text, marked, support[marked.mistake or ""])
            attempts += self.news(now, work, text, verdict)
            shown = (work.typed.strip(), work.verdict and work.verdict.mistake)
            if verdict.mistake and (text, verdict.mistake) != shown:
                newly_diagnosed.append((work, verdict.mistake))
            work.typed, work.verdict = typed[name], verdict
        if newly_diagnosed:
            _, self.just_diagnosed = newly_diagnosed[0]
        for work in self.work.values():
            work.needs = self.open_sources(work) if work.needs and not work.is_correct else []
        return attempts, [work for work, _ in newly_diagnosed]

    def news(self, now: float, work: Work, text: str, verdict: Verdict) -> list[Attempt]:
        """What the log lacks. The same text is one attempt, unless it has turned out right."""
        earlier = work.tried.get(text)
        if not verdict.is_attempt:
            return []
        if earlier is None or verdict.status == "correct" != earlier.status:
            self.count(work, verdict)
            work.tried[text] = verdict
            return [self.answer_row(now, work, text, verdict)]
        if verdict.mistake in (None, earlier.mistake):
            return []
        work.tried[text] = verdict
        # The answer is in the log already, and other answers have now shown its cause.
        return [self.answer_row(now, work, text, verdict)._replace(verdict="diagnosis")]

    def count(self, work: Work, verdict: Verdict) -> None:
        is_excused = verdict.status == "carried" and not self.has_erred
        if not (work.is_scored or self.revealed or is_excused):
            work.is_scored = True
            self.parts_tried += 1
            self.right_first_time += verdict.status == "correct"
            self.has_erred |= verdict.status == "wrong"

    def hint(self, name: str | None = None, answers: Mapping[str, str] = {}) -> Work | None:
        """One more hint for that part or else the first that is wrong or blank, in `answers`."""
        open_parts = [work for work in self.work.values() if not work.is_correct]
        if not open_parts:
            return None
        verdicts = self.problem.check(self.on_screen(answers))
        named = [work for work in open_parts if work.part.name == name]
        wanting = [work for work in open_parts if verdicts[work.part.name].status != "correct"]
        work = (named or wanting or open_parts)[0]
        is_last = 1 < len(work.all_hints) == work.hints + 1
        work.needs = self.open_sources(work) if is_last else []
        if work.hints < len(work.all_hints) and not work.needs:
            work.hints += 1
            self.record([self.row("hint", work.part.name)])
        return work

    def open_sources(self, work: Work) -> list[str]:
        """The unsolved parts whose answers would show in this one's hint with numbers put in."""
        names = {quantity.name for quantity in sources(work.part.quantity.formula)}
        earlier = takewhile(lambda other: other is not work, self.work.values())
        return [w.part.label for w in earlier if w.part.name in names and not w.is_correct]

    def reveal(self) -> None:
        if not self.revealed:
            self.record([self.row("solution")])
        self.revealed = True

    @property
    def is_complete(self) -> bool:
        return all(work.is_correct for work in self.work.values())

    @property
    def score(self) -> str:
        problems = f"{counted(self.solved, 'problem')} solved"
        return f"Score: {self.right_first_time} of {self.parts_tried} right first time, {problems}"

    def row(self, verdict: str, part: str = "", mistake: str = "") -> Attempt:
        """What the log is to hold of something done just now."""
        now, hints = self.progress.clock(), self.work[part].hints if part else 0
        return Attempt(
            now, self.problem.id, part, "", verdict, mistake, hints, len(self.work), "practice"
        )

    def answer_row(self, now: float, work: Work, text: str, verdict: Verdict) -> Attempt:
        row = self.row(verdict.status, work.part.name, verdict.mistake or "")
        is_choice = self.problem.source and is_guessable(work.part)
        return row._replace(
            time=now, typed=storable(text), source="choice" if is_choice else "practice"
        )
