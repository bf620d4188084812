"""All that stands round the data: settings, claims, and the rest, which is named."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from f1tutor.algebra.numerals import readings
from f1tutor.errors import InputError
from f1tutor.solver.files.account import account_for_lines, may_be_claim, name_unread
from f1tutor.solver.judging import findings
from f1tutor.solver.mixed_sheets.captioned import Captioned, Stated
from f1tutor.solver.mixed_sheets.captions import caption_of, setting_in
from f1tutor.solver.mixed_sheets.cells import Address, FilledCells, spaced_cells
from f1tutor.solver.mixed_sheets.claims import claims_round, is_right
from f1tutor.solver.solved import Claimed, Solved
from f1tutor.solver.working import figures_in
from f1tutor.tables.sheets import NAMED
from f1tutor.wording import listed, quoted

MOST_AROUND = 20_000  # cells
COSTS = ("cost_fp", "cost_fn")
_FIGURE = re.compile(r"\d[.,]\d|\d ?%|= ?\d|\d ?/ ?\d")


def with_settings(
    cells: FilledCells, inputs: Mapping[str, Any], options: Collection[str]
) -> tuple[FilledCells, Mapping[str, Any]]:
    """The inputs with each of these options that the cells give once, and the other cells."""
    if len(cells) > MOST_AROUND:
        raise InputError(f"There are over {MOST_AROUND:,} cells round the data. Keep fewer.")
    found = defaultdict(list)
    for place, text in cells.items():
        beside = Address(place.row, place.column + 1)
        if len(figures := figures_in(text)) == 1:
            found[setting_in(figures[0][0])].append((figures[0][1], {place}))
        elif beside in cells and (readings(cells[beside]) or setting_in(text) == "positive"):
            found[setting_in(text)].append((cells[beside], {place, beside}))
    given = {x: found[x][0] for x in options if len(found[x]) == 1 and x not in inputs}
    if len(given.keys() & COSTS) == 1:
        given = {x: given[x] for x in given if not x.startswith("cost")}
    taken = {place for _, places in given.values() for place in places}
    rest = {place: text for place, text in cells.items() if place not in taken}
    return rest, {**inputs, **{option: value for option, (value, _) in given.items()}}


def rates_before(figures: Sequence[Stated], data: range) -> list[str]:
    """Those that describe a population, if they all come first, as a question would give them."""
    named = {figure.caption.measure for figure in figures if figure.place.row < data[0]}
    rates: list[str] = [x for x in ("prevalence", "recall", "specificity", "fpr") if x in named]
    return rates if rates[:2] == ["prevalence", "recall"] and rates[2:] else []


def with_claims(
    problem: Solved, captioned: Captioned, figures: Sequence[Stated], data: range
) -> Claimed:
    """A row with a figure in it may be a claim, which a title such as Homework 3 is not."""
    claims = claims_round(problem, captioned, figures, data)
    rates = {x: claims[x] for x in rates_before(figures, data) if x in claims}
    if unfit := [x for x in findings(problem, rates) if not x.is_right]:
        raise InputError(
            f"The counts make the {unfit[0].part.name} {unfit[0].truth}, and not "
            f"{unfit[0].claimed} as above them. If those rates are the question, a count is wrong: "
            "give the rates alone, with the number of cases. If they are answers, put them below."
        )
    numbers, words = list[str](), list[str]()
    for row, texts in captioned.unread():
        text = " ".join(texts)
        # Above the data, one number may be the student's own.
        has_numbers = sum(bool(readings(cell)) for cell in texts) > (row < data[0])
        has_measure = any(map(caption_of, text.split())) and may_be_claim(text)
        group = numbers if has_numbers or has_measure or _FIGURE.search(text) else words
        group.append(f"row {row} ({quoted(text)})")
    name_unread(problem, numbers, words)
    return problem, claims


def cells_beyond(lines: list[str], used: Collection[int]) -> FilledCells:
    return spaced_cells(["" if at in used else line for at, line in enumerate(lines)])


def with_claims_in_lines(
    problem: Solved, lines: list[str], used: Collection[int], settings: Collection[Address] = ()
) -> Claimed:
    """For data that were read from the lines at those places."""
    cells = cells_beyond(lines, used)
    captioned = Captioned({at: text for at, text in cells.items() if at not in settings}, {})
    data = range(min(used) + 1, max(used) + 2)
    claims = claims_round(problem, captioned, captioned.figures, data)
    read = {place.row - 1 for place in (*captioned.read, *settings)}
    account_for_lines(problem, lines, {*used, *(read - {row - 1 for row, _ in captioned.unread()})})
    return problem, claims


def joined(beside: dict[str, str], around: Claimed) -> Claimed:
    """A part may be claimed both in a table and under it."""
    problem, claims = around
    others = (x for x in claims if beside.get(x, claims[x]) != claims[x])
    if again := [f"{x} {claims[x]}" for x in others if not is_right(problem, x, claims[x])]:
        problem.leave_unchecked(f"Not checked, as the table claims another: {listed(again)}.")
    return problem, claims | beside


def without_misfits(claimed: Claimed, fits: Callable[[str, str], bool]) -> Claimed:
    problem, claims = claimed
    if misfits := [name for name, claim in claims.items() if not fits(name, claim)]:
        figures = listed([f"{name} {claims[name]}" for name in misfits], most=NAMED)
        problem.leave_unchecked(f"Not checked, as perhaps about other data: {figures}.")
    return problem, {name: claim for name, claim in claims.items() if name not in misfits}
