"""What is found of one claim: right, wrong and why, or beyond what the inputs can settle."""

from typing import Any, NamedTuple

from f1tutor.algebra.expressions import Expr
from f1tutor.algebra.quantities import Term, sources
from f1tutor.algebra.values import PLACES, UNDEFINED, Exact, decimal
from f1tutor.marking.agreement import agrees
from f1tutor.marking.diagnosis.misconceptions import mistaken_values
from f1tutor.marking.verdicts import Verdict, printed_places
from f1tutor.problems.parts import Part
from f1tutor.render.blocks import Block, Equation, Paragraph, steps
from f1tutor.solver.ranking import FEW
from f1tutor.subject import terms
from f1tutor.subject.mistakes import MISTAKES, SLIPS
from f1tutor.wording import counted, listed, uncapitalised

CUT_OFF = "truncated"
WITHIN = "within the rounding of the inputs"
IF_AVERAGED = (
    "But if precision and recall are averages, over classes or folds, then F1 can be this low, "
    "and they cannot settle it."
)


class Finding(NamedTuple):
    part: Part
    claimed: str
    verdict: Verdict
    is_within_rounding: bool = False  # right, though not for the inputs just as they are printed

    @property
    def is_right(self) -> bool:
        return self.verdict.status == "correct"

    @property
    def places(self) -> int | None:
        """The decimal places that a ratio was judged to."""
        reading, right = self.verdict.reading, self.part.quantity
        if right.unit != "ratio" or not reading or UNDEFINED in (reading.value, right.value):
            return None
        return printed_places(reading)

    @property
    def truth(self) -> str:
        """The right value, to at least as many places as the claim."""
        right = self.part.quantity
        if self.places:
            return decimal(right.number, max(self.places, PLACES))
        return listed(right.chosen, "or", most=FEW) if right.unit == "choice" else right.shown

    @property
    def outcome(self) -> str:
        return ("right" if self.is_right else "wrong") + self.qualifier

    @property
    def qualifier(self) -> str:
        """What follows "right", such as " to 2 places". After "wrong" it would read as close."""
        if not self.is_right:
            return ""
        places = f" to {counted(self.places, 'place')}" if self.places else ""
        if self.is_within_rounding:
            return f"{places}, {WITHIN}"
        reading, right = self.verdict.reading, self.part.quantity
        if reading and agrees(reading.value, right.value, right.unit, self.places or PLACES):
            return places
        return f"{places}, from rounded steps"

    def cause(self, with_ids: bool = True) -> str:
        if self.is_right or self.verdict.status == "carried":
            return self.verdict.message
        causes: list[str] = []
        for mistake in (MISTAKES[name] for name in self.verdict.mistakes):
            named = f"“{mistake.title}”" + f" ({mistake.id})" * with_ids
            # The remedy for these is for a student's answer, and the facts say more.
            if mistake.id in (*SLIPS, CUT_OFF):
                causes.append(f"That points to a slip: {named}.")
            else:
                matches = "It also matches" if causes else "It matches"
                causes.append(f"{matches} the mistake {named}. {mistake.remedy}")
        cause = " ".join(causes) or self._perhaps()
        return f"{self.verdict.facts} {cause} {IF_AVERAGED * self.may_be_an_average}".strip()

    def _perhaps(self) -> str:
        """Round numbers match by chance too often for a mistake to be named by them."""
        reading, right = self.verdict.reading, self.part.quantity
        values = mistaken_values(right) if reading and right.unit == "ratio" else {}
        for mistake, value in values.items():
            if reading and value == reading.value and value not in (0, 1, UNDEFINED):
                return f"“{MISTAKES[mistake].title}” gives that number, though it could be chance."
        return "No cause stands out, so check the arithmetic."

    @property
    def may_be_an_average(self) -> bool:
        """A mean of F1s lies between P + R − 1 and the F1 of the means, P and R."""
        reading, right = self.verdict.reading, self.part.quantity
        is_explained = any(mistake not in SLIPS for mistake in self.verdict.mistakes)
        if right.term is not terms.F1_OF_RATIOS or is_explained or not reading:
            return False
        ratios = {source.name: source for source in sources(right.formula)}.values()
        if not (isinstance(reading.value, Exact) and all(x.is_given for x in ratios)):
            return False
        return sum(x.number for x in ratios) - 1 <= reading.value < right.number

    @property
    def wrong_working(self) -> Expr | None:
        """The wrong formula, if it gives the claim from the true numbers that it would show."""
        wrong, reading = self.verdict.wrong_working, self.verdict.reading
        if wrong is None or not wrong.operands or reading is None:
            return None
        gives_claim = agrees(reading.value, wrong.value, self.part.unit, self.places or PLACES)
        return wrong if gives_claim else None

    def explained(self, with_ids: bool = True) -> list[Block]:
        right = self.part.quantity
        subject = self.part.label
        if right.term in terms.CELLS:
            subject = f"The number of {uncapitalised(subject)}"
        lead = f"{subject} is {self.truth}, not {self.claimed}."
        blocks: list[Block] = [Paragraph(self.cause(with_ids), lead)]
        if right.unit != "choice" and right.formula.operands:
            if (wrong := self.wrong_working) is not None:
                blocks.append(Equation(right.by(wrong), "The wrong working"))
            blocks += [Equation(right, "The right working"), *steps(right)[1:]]
        return blocks

    def to_json(self) -> dict[str, Any]:
        return {
            "claimed": self.claimed,
            "key": self.part.key,
            "status": self.verdict.status if self.verdict.status != "imprecise" else "wrong",
            "places": self.places,
            "mistake": self.verdict.mistake,
            "mistakes": list(self.verdict.mistakes),
            "message": self.cause(),
        }


def label_of(name: str) -> str:
    """What a part would be called, where the problem has no such part."""
    measure, _, row = name.partition("@")
    known = (x.noun for x in vars(terms).values() if isinstance(x, Term) and x.name == measure)
    noun = next(known, measure.replace("_", " ").capitalize())
    return f"{noun} for {row}" if row else noun


class Unchecked(NamedTuple):
    """The verdict on a claim that the inputs cannot settle. It is neither right nor wrong."""

    name: str
    claimed: str
    reason: str  # completes "It cannot be checked: ..."
    status: str = "unchecked"
    mistake: None = None

    @property
    def label(self) -> str:
        return label_of(self.name)

    @property
    def message(self) -> str:
        return f"It cannot be checked: {self.reason}"

    def to_json(self) -> dict[str, Any]:
        verdict = {"claimed": self.claimed, "key": None, "status": self.status, "places": None}
        return verdict | {"mistake": None, "mistakes": [], "message": self.message}
