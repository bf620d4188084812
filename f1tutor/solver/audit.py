"""Whether claimed answers are right at the precision they were printed in, and if not, why."""

from collections.abc import Mapping, Sequence
from typing import Any

from f1tutor.errors import InputError, excerpt
from f1tutor.marking.verdicts import Verdict
from f1tutor.problems.problem import Document, Problem
from f1tutor.render.blocks import Block, Heading, Paragraph, Table
from f1tutor.solver.findings import WITHIN, Finding, Unchecked
from f1tutor.solver.judging import judged
from f1tutor.solver.ranking import FEW
from f1tutor.solver.solved import Solved
from f1tutor.wording import counted, listed

LISTED = 40
EXPLAINED = 10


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
