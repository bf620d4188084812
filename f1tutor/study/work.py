"""One part of the problem in hand: what was typed, and what the student was told of it."""

from dataclasses import dataclass, field

from f1tutor.algebra.once import once
from f1tutor.marking.diagnosis.feedback import advice
from f1tutor.marking.verdicts import Verdict
from f1tutor.problems.parts import Part
from f1tutor.problems.problem import Problem
from f1tutor.render.blocks import Block, Equation, Paragraph
from f1tutor.subject.mistakes import MISTAKES

TRY_AGAIN = "Try again, or ask for a hint."
STALE = "It follows from an earlier answer that you have since changed. Work it out again."


@dataclass
class Work:
    """What the student has done on one part of the problem in hand."""

    problem: Problem
    part: Part
    typed: str = ""
    verdict: Verdict | None = None
    hints: int = 0
    needs: list[str] = field(default_factory=list)  # earlier parts that hold back its last hint
    tried: dict[str, Verdict] = field(default_factory=dict)  # each text, as the log has it
    support: dict[str, int] = field(default_factory=dict)  # parts that a text's cause explained
    is_scored: bool = False

    @property
    def is_correct(self) -> bool:
        return self.verdict is not None and self.verdict.status == "correct"

    @once
    def all_hints(self) -> list[Block]:
        return self.problem.hints_for(self.part)

    @property
    def shown_hints(self) -> list[Block]:
        """Those taken so far. The one with numbers repeats the formula, and so replaces it."""
        shown = self.all_hints[: self.hints]
        for formula in [hint for hint in shown if isinstance(hint, Equation)][:-1]:
            shown.remove(formula)
        if self.needs:
            needs = "; ".join(self.needs)
            shown.append(Paragraph(f"The last hint uses earlier answers. First get: {needs}."))
        return shown

    def settle(self, text: str, verdict: Verdict, support: int) -> Verdict:
        """What to say of a text that may have been marked before, beside other answers.

        A cause gives way only to one that explains more parts, so mending the others leaves it.
        """
        earlier = self.tried.get(text)
        if verdict.status != "wrong":
            return verdict
        if earlier and earlier.status == "carried":
            return Verdict("wrong", STALE, reading=verdict.reading)
        if earlier and earlier.mistake and support <= self.support[text]:
            return earlier
        self.support[text] = support
        # The marker's own message holds the first hint. Here hints come on request.
        return verdict if verdict.mistake else verdict._replace(detail=TRY_AGAIN)

    def restore(self, cause: str) -> None:
        """Keeps to the cause that was logged, which answers since changed may have shown."""
        verdict, text = self.verdict, self.typed.strip()
        if cause in MISTAKES and verdict and verdict.status == "wrong" and verdict.mistake != cause:
            said = self.part.words(advice([cause], is_sure=False))
            self.verdict = self.tried[text] = Verdict("wrong", said, (cause,), verdict.reading)
