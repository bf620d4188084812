"""Which part each figure round the data claims, and whether it is about that data at all."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from f1tutor.errors import InputError
from f1tutor.solver.amounts import places
from f1tutor.solver.crossed import bare
from f1tutor.solver.files.ratios import SHARES
from f1tutor.solver.judging import findings
from f1tutor.solver.mixed_sheets.captioned import Captioned, Stated
from f1tutor.solver.mixed_sheets.captions import AVERAGES, telling
from f1tutor.solver.reports.rows import MEASURES
from f1tutor.solver.solved import Solved
from f1tutor.solver.spellings import COUNTS, beta_in
from f1tutor.solver.working import size_of
from f1tutor.tables.sheets import NAMED
from f1tutor.wording import listed, quoted

MOST_FIGURES = 2_000
ANY_AVERAGE = ("average", "averaged", "avg", "mean")
OF_ALL_CLASSES = ("accuracy", "error_rate", "balanced_accuracy", "kappa", "mcc")


class Group(NamedTuple):
    """Figures that are about one thing, which may be something other than the data."""

    headings: int  # between them and the data
    is_above: bool
    words: str  # such as "train", which name no class
    is_in_margin: bool


SURE = Group(0, False, "", False)


class Claim(NamedTuple):
    part: str
    value: str
    figure: Stated


def claims_round(
    problem: Solved, captioned: Captioned, figures: Sequence[Stated], data: range
) -> dict[str, str]:
    """The claims about the data, which are in those rows."""
    if len(figures) > MOST_FIGURES:
        raise InputError(f"There are over {MOST_FIGURES:,} figures round the data. Keep fewer.")
    claims: dict[str, str] = {}
    doubted, left = list[Claim](), list[Claim]()
    for group, members in sorted(_grouped(problem, captioned, figures, data).items()):
        times = Counter(part for part, _ in {member[:2] for member in members})
        usable = [x for x in members if times[x.part] == 1 and _has_part(problem, x.part)]
        left += [x for x in members if x not in usable]
        is_new = claims.keys().isdisjoint(times) or not group.headings
        if group == SURE or (is_new and _fit(problem, usable)):
            for claim in _without_averages(problem, usable):
                if claims.setdefault(claim.part, claim.value) != claim.value:
                    left.append(claim)
        else:
            doubted += usable
    if doubted:
        problem.leave_unchecked(
            f"Not checked, as perhaps about other data: {_listed(doubted)}. If they are about "
            "these, remove the heading or the words that set them apart."
        )
    if left:
        problem.leave_unchecked(f"Not checked: {_listed(left)}.")
    return claims


def _fit(problem: Solved, claims: Sequence[Claim]) -> bool:
    """Other data can share a figure with these, but not most of them and every count."""
    missing = [claim for claim in claims if not is_right(problem, *claim[:2])]
    return 2 * len(missing) < len(claims) and not any(x.part in COUNTS for x in missing)


def _grouped(
    problem: Solved, captioned: Captioned, figures: Sequence[Stated], data: range
) -> dict[Group, list[Claim]]:
    rows = _rows_by_subject(problem)
    headed = {row: _subject(text) for row, text in captioned.headings().items()}
    # The first answers under some data are about them, unless their heading has more to say.
    first = next((x.place.row for x in figures if x.place.row > data[-1]), 0)
    plain = {row for row in headed if data[-1] < row < first and _is_brief(headed[row])}
    doubts = [row for row, subject in headed.items() if subject not in rows and row not in plain]
    groups = defaultdict(list)
    for figure in figures:
        row, measure = figure.place.row, figure.caption.measure
        nearest = min(max(row, data[0]), data[-1])
        between = abs(bisect(doubts, row) - bisect(doubts, nearest))
        own, beside = _subject(figure.caption.of), _subject(bare(figure.heading))
        if measure == "average_precision" and measure not in problem.key:
            measure, own = "precision", ANY_AVERAGE[0]
        words = own if own in rows else f"{own} {beside}".strip()
        if not words and measure not in OF_ALL_CLASSES:
            words = headed.get(captioned.heading_over(row, headed), "")
            words = words if words in rows else ""
        whose = "macro" if words in ANY_AVERAGE else rows.get(words)
        is_margin = figure.is_in_margin and own not in rows
        is_above = bool(between) and row < data[0]
        group = Group(between, is_above, "" if words in rows else words, is_margin)
        part = f"{measure}@{whose}" if whose else measure
        groups[group].append(Claim(part, _as_typed(figure), figure))
    return groups


def _is_brief(heading: str) -> bool:
    return len(heading.split()) <= 2 and "." not in heading


def _rows_by_subject(problem: Solved) -> Mapping[str, str]:
    """The problem's classes, ranks and averages, but for any that words cannot tell apart."""
    rows = {name.partition("@")[2] for name in problem.key}
    times = Counter(map(_subject, rows))
    return {_subject(row): row for row in rows if _subject(row) and times[_subject(row)] == 1}


def _subject(text: str) -> str:
    """`Class A` is about a, and `macro avg` about macro. A class may be only a sign."""
    words = [text] if text in ("+", "-") else telling(text).split()
    return " ".join(word for word in words if word not in ANY_AVERAGE or len(words) == 1)


def _as_typed(figure: Stated) -> str:
    is_bare_share = figure.value[-1].isdigit() and figure.caption.measure in SHARES
    size = size_of(figure.value)
    is_percent = 2 < size <= 100 or (figure.caption.is_percent and size > 0)
    return figure.value + "%" * (is_bare_share and is_percent)


def _has_part(problem: Solved, part: str) -> bool:
    measure, at, row = part.partition("@")
    return ("f1" if beta_in(measure) else measure) + at + row in problem.key


def is_right(problem: Solved, part: str, value: str) -> bool:
    return part in problem.key and findings(problem, {part: value})[0].is_right


def _without_averages(problem: Solved, claims: list[Claim]) -> list[Claim]:
    """A bare F1 is the positive class's, but a program prints an average under that name too."""
    bare_ones = [x for x in claims if x.part in MEASURES]
    for average in AVERAGES[:2]:  # a micro average is only the accuracy
        fitting = [x for x in bare_ones if is_right(problem, f"{x.part}@{average}", x.value)]
        for claim in (x for x in fitting if x in claims and not is_right(problem, *x[:2])):
            # One short figure may fit by chance.
            if 2 * len(fitting) > len(bare_ones) or (places(claim.value) or 0) > 2:
                name, meant = quoted(claim.figure.written), f"{claim.part}@{average}"
                problem.leave_unchecked(f"Not checked: {name}, which is right if it means {meant}.")
                claims = [x for x in claims if x != claim]
    return claims


def _listed(claims: Iterable[Claim]) -> str:
    figures = sorted((claim.figure for claim in claims), key=lambda figure: figure.place)
    return listed((quoted(f"{x.written} {x.value}") for x in figures), most=NAMED)
