"""Whether claimed answers are right at the precision they were printed in, and if not, why."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from math import trunc
from typing import Any, NamedTuple

from f1tutor.algebra.expressions import Expr
from f1tutor.algebra.quantities import Term
from f1tutor.algebra.values import PLACES, UNDEFINED, decimal, plain
from f1tutor.errors import InputError, excerpt
from f1tutor.marking.agreement import agrees
from f1tutor.marking.verdicts import Verdict, printed_places
from f1tutor.problems.parts import Part
from f1tutor.problems.problem import Document, Problem
from f1tutor.render.blocks import Block, Equation, Heading, Paragraph, Table, steps
from f1tutor.solver.assumptions import Assumption
from f1tutor.solver.facts.rounding import Leeway, could_be
from f1tutor.solver.ranking import FEW
from f1tutor.solver.solved import Solved
from f1tutor.solver.spellings import AREA_NAMES, PART_NAMES, beta_in
from f1tutor.subject import terms
from f1tutor.subject.mistakes import MISTAKES, SLIPS
from f1tutor.tables.headers import folded
from f1tutor.wording import counted, listed, one_line

LISTED = 40
EXPLAINED = 10
CUT_OFF = "truncated"
HIGHEST = "highest_"
WITHIN = "within the rounding of the inputs"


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
        cause = " ".join(causes) or "No cause stands out, so check the arithmetic."
        return f"{self.verdict.facts} {cause}".strip()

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
        lead = f"{self.part.label} is {self.truth}, not {self.claimed}."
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


Judged = tuple[list[Finding], list[Unchecked]]


class Audit(Document):
    """`ok` says whether every claim is shown to hold; `verdicts` has each one's, by part name."""

    def __init__(
        self, found: list[Finding], unchecked: Sequence[Unchecked] = (), is_whole: bool = True
    ) -> None:
        self.findings = [x for x in found if x.verdict.status != "blank"]
        self.unchecked = unchecked
        self.verdicts: dict[str, Verdict | Unchecked] = {x.name: x for x in unchecked}
        self.verdicts |= {finding.part.name: finding.verdict for finding in self.findings}
        self.wrong = [finding.part.name for finding in self.findings if not finding.is_right]
        self.ok = not self.wrong and not unchecked
        blank = [x.part.name for x in found if x.verdict.status == "blank"]
        self.tally = (
            tally(self.findings, len(unchecked))
            if is_whole or unchecked
            else _part_tally(self.findings)
        )
        self.blocks = _written(self.tally, self.findings, unchecked, blank)

    def __repr__(self) -> str:
        return f"<Audit: {self.tally}>"

    def to_json(self) -> dict[str, Any]:
        judged = {finding.part.name: finding.to_json() for finding in self.findings}
        return judged | {claim.name: claim.to_json() for claim in self.unchecked}


def _written(
    lead: str, found: list[Finding], unchecked: Sequence[Unchecked], blank: list[str]
) -> list[Block]:
    """The tally, a table of the claims, and then why the first few wrong ones are wrong."""
    how = "A claim is judged at the precision it was printed in."
    blocks: list[Block] = [Heading("Claims"), Paragraph(how, lead)]
    wrong = [finding for finding in found if not finding.is_right]
    shown = found if len(found) <= LISTED else wrong[:LISTED]
    rows = [[x.part.name, x.claimed, x.truth, x.outcome] for x in shown]
    rows += [[x.name, x.claimed, "?", "cannot be checked"] for x in unchecked[:LISTED]]
    if rows:
        blocks.append(Table(["Part", "Claimed", "Worked out", "Verdict"], rows))
    if len(wrong) > LISTED:
        blocks.append(Paragraph(f"Only the first {LISTED} wrong claims are listed."))
    if len(found) > LISTED and (loose := sum(x.is_within_rounding for x in found)):
        blocks.append(Paragraph(f"Right only {WITHIN}: {counted(loose, 'claim')}."))
    for reason in dict.fromkeys(x.reason for x in unchecked):
        names = listed([x.name for x in unchecked if x.reason == reason], most=FEW)
        blocks.append(Paragraph(f"{names} cannot be checked: {reason}"))
    if blank:
        blocks.append(Paragraph(f"Nothing is claimed for {listed(blank, most=FEW)}."))
    return [*blocks, *(block for x in wrong[:EXPLAINED] for block in x.explained())]


def audit(problem: Problem, claims: Mapping[str, object]) -> Audit:
    """Check answers from a book or a key: `audit(solve(tp=25, fp=10, fn=5), {"f1": "0.77"})`.

    Give a claim as text to keep its trailing zeros: the float 0.70 has only one place.
    """
    if not isinstance(problem, Problem) or not hasattr(claims, "items"):
        raise InputError("Give a problem and its claims: audit(solve(...), {'f1': '0.77'}).")
    found, unchecked = judged(problem, claims)
    for part, claimed, verdict, _ in found:
        if verdict.status == "unreadable":
            cause = f"The claim {excerpt(claimed)} for {part.name} is unreadable."
            raise InputError(f"{cause} {verdict.message}")
    is_whole = not (isinstance(problem, Solved) and problem.unchecked)
    return Audit(found, [x for x in unchecked if x.claimed], is_whole)


def judged(problem: Problem, claims: Mapping[str, object]) -> Judged:
    """If more claims hold without an assumption, those that turn on it cannot be checked."""
    found, unchecked = _by_beta(problem, claims)
    if not isinstance(problem, Solved) or all(x.is_right or not x.verdict.reading for x in found):
        return found, unchecked
    right = {x.part.name for x in found if x.is_right}
    readings = {(): right} | _right_otherwise(problem, claims, found)
    doubted = max(readings, key=lambda dropped: len(readings[dropped]))  # of equals, the first
    if not doubted:
        return found, unchecked
    otherwise = listed([x.otherwise for x in doubted])
    advice = "; and ".join(x.advice(problem.called(x.option)) for x in doubted)
    turning = right ^ readings[doubted]
    for x in (x for x in found if x.part.name in turning):
        outcome = "wrong" if x.is_right else "right"
        reason = f"what is claimed is {outcome} if {otherwise}. To settle it, set {advice}."
        unchecked.append(Unchecked(x.part.name, x.claimed, reason))
    # The rest are judged afresh, so that none is said to carry an error from those.
    rest = {x.part.name: x.claimed for x in found if x.part.name not in turning}
    return _by_beta(problem, rest)[0], unchecked


def _right_otherwise(
    problem: Solved, claims: Mapping[str, object], found: list[Finding]
) -> dict[tuple[Assumption, ...], set[str]]:
    """Which of the judged claims are right with one assumption the other way, or with two."""
    readings: dict[tuple[Assumption, ...], set[str]] = {}
    for dropped in (x for size in (1, 2) for x in combinations(problem.assumed, size)):
        changes = {x.option: x.other for x in dropped}
        if problem.again and len(changes) == len(dropped):
            with suppress(InputError):  # the inputs rule that reading out
                other = {x.part.name: x for x in _by_beta(problem.again(**changes), claims)[0]}
                readings[dropped] = {
                    x.part.name for x in found if other.get(x.part.name, x).is_right
                }
    return readings


def _by_beta(problem: Problem, claims: Mapping[str, object]) -> Judged:
    """Each claim under the β that its name gives, or else under the problem's own."""
    found, unchecked = _sorted(problem, {x: claims[x] for x in claims if not _beta(problem, x)})
    # An Fβ may follow through from these.
    earlier = {x.part.name: x.claimed for x in found if "f_beta" not in x.part.name}
    for beta in dict.fromkeys(filter(None, (_beta(problem, name) for name in claims))):
        assert isinstance(problem, Solved) and problem.again
        own = {x: claims[x] for x in claims if _beta(problem, x) == beta}
        try:
            more, unsettled = _sorted(problem.again(beta=beta), earlier | own)
        except InputError as error:  # to claim the f_beta@A that it offers, β would be needed
            pieces = (
                x.replace("f_beta", f"f{beta}") if isinstance(x, str) else x for x in error.args
            )
            raise InputError(*pieces) from None
        found += [_with_beta(x, beta) for x in more if "f_beta" in x.part.name]
        unchecked += [x._replace(name=x.name.replace("_beta", beta, 1)) for x in unsettled]
    return found, unchecked


def _beta(problem: Problem, name: object) -> str:
    """The β in a claim's name, if the problem was not solved with it."""
    beta = beta_in(str(name).partition("@")[0].strip().removeprefix(HIGHEST))
    if not (beta and isinstance(problem, Solved) and problem.again):
        return ""
    return "" if problem.givens.get("beta") == Fraction(beta) else plain(Fraction(beta))


def _with_beta(finding: Finding, beta: str) -> Finding:
    """Named F2 and not Fβ, as another β may be claimed beside it."""
    part = Part(finding.part.quantity)
    part.name = part.name.replace("_beta", beta, 1)
    part.label = part.label.replace("β", beta, 1)
    return finding._replace(part=part)


def _sorted(problem: Problem, claims: Mapping[str, object]) -> Judged:
    unchecked = {}
    for name, claim in claims.items():
        usual = _part_name(problem, name)
        if isinstance(problem, Solved) and (reason := problem.unsettled(usual)):
            unchecked[name] = Unchecked(one_line(usual), one_line(claim), reason)
    found = findings(problem, {x: claim for x, claim in claims.items() if x not in unchecked})
    return found, list(unchecked.values())


def findings(problem: Problem, claims: Mapping[str, object]) -> list[Finding]:
    claimed = {_part_name(problem, name): claim for name, claim in claims.items()}
    checked: Mapping[str, object] = claimed
    if isinstance(problem, Solved):
        problem, checked = problem.covering(claimed)
    parts = {name: problem.part(name) for name in claimed}
    if len({part.name for part in parts.values()}) < len(claims):
        raise InputError("A part is claimed twice. Give one claim for each.")
    verdicts = problem.check(checked, as_printed=True)
    found = [Finding(parts[name], one_line(claimed[name]), verdicts[name]) for name in claimed]
    leeway = problem.leeway if isinstance(problem, Solved) else {}
    return [_if_cut_off(_allowing_for(leeway, finding)) for finding in found]


def _allowing_for(leeway: Mapping[str, Leeway], finding: Finding) -> Finding:
    """A claim is right if rounded inputs allow it, unless its extra places show a named mistake."""
    reading, right = finding.verdict.reading, finding.part.quantity
    if finding.is_right or reading is None or not leeway:
        return finding
    places = printed_places(reading)
    own = leeway.get(right.row.name)
    is_finer = own is not None and (reading.places or 0) > own.places
    if not could_be(reading.value, places, right, leeway):
        return finding
    for mistake, wrong in right.mistakes.items():
        if is_finer and agrees(reading.value, wrong.value, right.unit, places):
            named = finding.verdict._replace(mistakes=(mistake,), wrong_working=wrong)
            return finding if finding.verdict.mistakes else finding._replace(verdict=named)
    verdict = Verdict("correct", f"It is {WITHIN}.", reading=reading)
    return finding._replace(verdict=verdict, is_within_rounding=True)


def _if_cut_off(finding: Finding) -> Finding:
    """Marking knows of a cut after four places. A claim may be cut after any number of them."""
    verdict, places = finding.verdict, finding.places or 0
    if verdict.status not in ("wrong", "imprecise") or not verdict.reading or places < 2:
        return finding
    right, scale = finding.part.quantity.number, 10**places
    if verdict.reading.value != Fraction(trunc(right * scale), scale):
        return finding
    facts = f"The claim is the right value cut off. Rounded, that is {decimal(right, places)}."
    named = [x for x in verdict.mistakes if x != CUT_OFF and x not in SLIPS]
    working = verdict.wrong_working if named else None
    return finding._replace(
        verdict=verdict._replace(mistakes=(*named, CUT_OFF), facts=facts, wrong_working=working)
    )


def _part_name(problem: Problem, name: object) -> str:
    """sensitivity@A is recall@A, and F2 is f_beta where β is 2."""
    measure, at, row = str(name).partition("@")
    beta = beta_in(measure.strip().removeprefix(HIGHEST))
    if beta and isinstance(problem, Solved) and problem.givens.get("beta") == Fraction(beta):
        return HIGHEST * (HIGHEST in measure) + "f_beta" + at + row
    return (PART_NAMES | AREA_NAMES).get(folded(measure), measure) + at + row


def _part_tally(found: list[Finding]) -> str:
    right = sum(finding.is_right for finding in found)
    wrong = len(found) - right
    return f"Some numbers were not checked. Of the rest: {right:,} right, {wrong:,} wrong."


def tally(found: list[Finding], unchecked: int = 0) -> str:
    claims, wrong = len(found), sum(not finding.is_right for finding in found)
    if unchecked:
        sorts = {"wrong": wrong, "right": claims - wrong}
        told = [
            f"{counted(n, 'claim')} {'is' if n == 1 else 'are'} {x}" for x, n in sorts.items() if n
        ]
        return listed([*told, f"{counted(unchecked, 'claim')} cannot be checked"]) + "."
    if claims <= 1:
        return f"The claim is {'wrong' if wrong else 'right'}." if claims else "Nothing is claimed."
    if 0 < wrong < claims:
        return f"{wrong:,} of the {claims:,} claims {'is' if wrong == 1 else 'are'} wrong."
    every = "Both" if claims == 2 else f"All {claims:,}"
    return f"{every} claims are {'wrong' if wrong else 'right'}."
