"""Judging claims, with allowance for their β, for rounded inputs and for what was assumed."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import combinations

from f1tutor.algebra.values import UNDEFINED, Exact, cut_off, decimal, plain
from f1tutor.errors import InputError
from f1tutor.marking.agreement import agrees
from f1tutor.marking.choices import as_number
from f1tutor.marking.verdicts import Verdict, printed_places
from f1tutor.problems.parts import Part
from f1tutor.problems.problem import Problem
from f1tutor.solver.assumptions import Assumption
from f1tutor.solver.facts.rounding import Leeway, could_be
from f1tutor.solver.findings import CUT_OFF, WITHIN, Finding, Unchecked
from f1tutor.solver.solved import Solved
from f1tutor.solver.spellings import AREA_NAMES, PART_NAMES, beta_in
from f1tutor.subject.mistakes import SLIPS
from f1tutor.tables.headers import folded
from f1tutor.wording import listed, one_line

HIGHEST = "highest_"
FEWEST_LOW = 3  # rows
_AVERAGE = re.compile(r"[\W_]*(macro|micro|weighted)[\W_]*(?:avg|averaged?)?[\W_]*", re.IGNORECASE)
NEAR = Fraction(2, 100)  # as a share of the value

Judged = tuple[list[Finding], list[Unchecked]]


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
    doubts = [doubt for x in found if (doubt := _if_exact(problem, x))]
    doubts += _if_averaged(problem, found)
    doubted = {doubt.name for doubt in doubts}
    return [x for x in found if x.part.name not in doubted], [*unchecked.values(), *doubts]


def _if_averaged(problem: Problem, found: list[Finding]) -> list[Unchecked]:
    """Slips go either way, but means over folds or classes leave row after row a little low."""
    scores = [x for x in found if x.part.quantity.term.name == "f1"]
    low = [x for x in scores if not x.is_right and x.may_be_an_average]
    is_pattern = len(low) >= FEWEST_LOW and 2 * len(low) > len(scores)
    if not (is_pattern or (isinstance(problem, Solved) and problem.is_printed)):
        return []
    averaged = "If they are averages, over classes or folds, it can be this low."
    return [
        Unchecked(x.part.name, x.claimed, f"one class's figures would give {x.truth}. {averaged}")
        for x in low
    ]


def _if_exact(problem: Problem, finding: Finding) -> Unchecked | None:
    """Rounded rates near 1% allow a precision far from their own, and they may well be exact."""
    reading, right = finding.verdict.reading, finding.part.quantity
    own = problem.leeway.get(right.row.name) if isinstance(problem, Solved) else None
    if not (finding.is_within_rounding and own and own.may_be_exact and reading):
        return None
    if not (isinstance(reading.value, Exact) and isinstance(right.value, Exact)):
        return None
    if abs(Fraction(reading.value - right.value)) <= NEAR * abs(Fraction(right.value)):
        return None
    reason = (
        f"exact rates give {finding.truth}, so the claim is wrong unless they were rounded. "
        "To settle it, write the rates as fractions, such as 1/100, or to more places."
    )
    return Unchecked(finding.part.name, finding.claimed, reason)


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
    right = finding.part.quantity.number
    if verdict.reading.value != cut_off(right, places):
        return finding
    facts = f"The claim is the right value cut off. Rounded, that is {decimal(right, places)}."
    named = [x for x in verdict.mistakes if x != CUT_OFF and x not in SLIPS]
    working = verdict.wrong_working if named else None
    return finding._replace(
        verdict=verdict._replace(mistakes=(*named, CUT_OFF), facts=facts, wrong_working=working)
    )


def in_place_of(problem: Problem, typed: Collection[str], in_file: Collection[str]) -> list[str]:
    """The file's claims that the typed ones replace, however each spells its part."""

    def meant(name: str) -> tuple[str, object]:
        measure, _, row = map(str.strip, _part_name(problem, name).casefold().partition("@"))
        return beta_in(measure) or measure, row if as_number(row) is UNDEFINED else as_number(row)

    own = set(map(meant, typed))
    return [name for name in in_file if own and meant(name) in own]


def _part_name(problem: Problem, name: object) -> str:
    """sensitivity@A is recall@A, macro F1 is f1@macro, and F2 is f_beta where β is 2."""
    measure, at, row = str(name).partition("@")
    if not at and (average := _AVERAGE.search(measure)) and "accuracy" not in measure.casefold():
        measure, at, row = _AVERAGE.sub("", measure), "@", average[1].casefold()
    beta = beta_in(measure.strip().removeprefix(HIGHEST))
    if beta and isinstance(problem, Solved) and problem.givens.get("beta") == Fraction(beta):
        return HIGHEST * (HIGHEST in measure) + "f_beta" + at + row
    return (PART_NAMES | AREA_NAMES).get(folded(measure), measure) + at + row
