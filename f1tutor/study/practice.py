"""One run of practice. The notebook card and the terminal are two thin views of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import choice

from f1tutor.catalogue import check_level, find_kind, generate, is_kind, load
from f1tutor.kinds import KINDS
from f1tutor.marking.verdicts import Verdict
from f1tutor.problem import Part, Problem
from f1tutor.render.blocks import Block


@dataclass
class Work:
    """What the student has done on one part of the problem in hand."""

    part: Part
    typed: str = ""
    verdict: Verdict | None = None
    hints: int = 0
    tried: set[str] = field(default_factory=set)

    @property
    def is_correct(self) -> bool:
        return self.verdict is not None and self.verdict.status == "correct"

    @property
    def shown_hints(self) -> list[Block]:
        """The method and the latest hint, which repeats the formula of the one before."""
        shown = self.part.hints[: self.hints]
        return shown[:1] + shown[1:][-1:]


class Practice:
    def __init__(self, kind_or_id: str | None = None, level: int | None = None) -> None:
        self.parts_tried = self.right_first_time = self.solved = 0
        self.choose(kind_or_id, level)

    def choose(self, kind_or_id: str | None, level: int | None = None) -> None:
        """With no kind, kinds are mixed. An id opens that problem, and more like it follow."""
        level = None if level is None else check_level(level)
        if kind_or_id and not is_kind(kind_or_id):
            problem = load(kind_or_id)
            drawn = problem.kind in KINDS
            self.kind, self.level = (problem.kind, problem.level) if drawn else (None, level)
            self.start(problem)
        else:
            self.kind, self.level = find_kind(kind_or_id).name if kind_or_id else None, level
            self.next()

    def next(self) -> None:
        self.start(generate(self.kind or choice(list(KINDS)), level=self.level or 2))

    def start(self, problem: Problem) -> None:
        self.problem = problem
        self.work = {part.name: Work(part) for part in problem.parts}
        self.revealed = self.counted = False

    def check(self, answers: Mapping[str, str]) -> None:
        """Marks these with the earlier answers. The same text for a part counts only once."""
        typed = {name: work.typed for name, work in self.work.items()} | dict(answers)
        for name, verdict in self.problem.check(typed).items():
            work = self.work[name]
            text = typed[name].strip()
            if verdict.status == "wrong" and not verdict.mistakes:
                # The marker's own message holds the first hint. Here hints come on request.
                verdict = verdict._replace(message="Not right. Try again, or ask for a hint.")
            if verdict.is_attempt and text not in work.tried:
                self.count(work, verdict)
                work.tried.add(text)
            work.typed, work.verdict = typed[name], verdict
        if self.is_complete and not self.revealed and not self.counted:
            self.solved += 1
            self.counted = True

    def count(self, work: Work, verdict: Verdict) -> None:
        if not work.tried and not self.revealed:
            self.parts_tried += 1
            self.right_first_time += verdict.status == "correct"

    def hint(self, name: str | None = None) -> Work | None:
        """One more hint for that part or, if it is already right, for the first that is not."""
        open_parts = [work for work in self.work.values() if not work.is_correct]
        if not open_parts:
            return None
        work = next((work for work in open_parts if work.part.name == name), open_parts[0])
        work.hints = min(work.hints + 1, len(work.part.hints))
        return work

    def reveal(self) -> None:
        self.revealed = True

    @property
    def is_complete(self) -> bool:
        return all(work.is_correct for work in self.work.values())

    @property
    def score(self) -> str:
        problems = f"{self.solved} problem{'' if self.solved == 1 else 's'} solved"
        return f"Score: {self.right_first_time} of {self.parts_tried} right first time, {problems}"
