"""Every sheet, column, row and line of a file is used, is a claim, or is named as neither."""

import re
from collections.abc import Collection

from f1tutor.solver.files.ratios import (
    AVERAGED,
    Averaging,
    as_typed,
    is_in_doubt,
    is_unsigned_percent,
)
from f1tutor.solver.printouts.figures import FiguresSheet
from f1tutor.solver.ranking import counts_up
from f1tutor.solver.solved import NEEDS, Solved
from f1tutor.solver.spellings import CLAIMS, HELD_OUT, ROW_NAMES, beta_in
from f1tutor.tables.aligned import is_note
from f1tutor.tables.grid import NO_DATA
from f1tutor.tables.sheets import NAMED, Sheet
from f1tutor.wording import listed, quoted

_CLAIMED = re.compile(r"\b(f[\d.]+|precision|recall|accuracy)\b.*\d", re.IGNORECASE)
_WINNER = re.compile(r"\b(best|better|(high|low|cheap)(er|est))\b", re.IGNORECASE)
_OF_COUNTS = re.compile(r"\b(positives|negatives)\b.{0,200}\.\s*$")
_NUMBERED = re.compile(
    r"\b(homework|assignment|question|exercise|problem|part|task|week|chapter|actual|predicted)"
    r" #?\d+(\.\d+)?[a-z]?\b",
    re.IGNORECASE,
)
_HELD_OUT = re.compile(f"({'|'.join(HELD_OUT)})_")
SAMPLE = 200  # rows that are enough to show what sort of thing a column holds


def is_row_count(sheet: Sheet, place: int) -> bool:
    """Whether a column only numbers the rows."""
    return counts_up(sheet.grid.columns[place][:SAMPLE])


def account_for(problem: Solved, sheet: Sheet, used: Collection[int]) -> None:
    unheaded = [x for x in sheet.spare_places(used) if not sheet.header[x]]
    for sentence in sheet.passed_over([*used, *unheaded]):
        problem.note(sentence)
    if unheaded:
        problem.note(f"Not used: {_unheaded(sheet, unheaded)}.")


def _unheaded(sheet: Sheet, places: list[int]) -> str:
    numbers = listed([str(place + 1) for place in places], most=NAMED)
    return f"{sheet.noun}{'s' * (len(places) > 1)} {numbers}, with no heading"


def leave_the_rest(problem: Solved, sheet: Sheet, used: Collection[int]) -> None:
    unknown = [x for x in sheet.spare_places(used) if _may_hold_claims(sheet, x)]
    if headed := [x for x in unknown if sheet.header[x]]:
        problem.leave_unchecked(f"Not checked: the {sheet.called(headed)}.")
    if unheaded := [x for x in unknown if not sheet.header[x]]:
        problem.leave_unchecked(f"Not checked: {_unheaded(sheet, unheaded)}.")
    account_for(problem, sheet, [*used, *unknown])
    problem.unchecked += [
        x for x in sheet.grid.footnotes if (_CLAIMED.search(x) if is_note(x) else may_be_claim(x))
    ]


def with_footnotes(sheet: Sheet) -> Sheet:
    """Sentences that end a table, each alone in its row, are none of its rows."""
    notes: list[str] = []
    for index in range(len(sheet) - 1, 0, -1) if len(sheet.header) > 1 else ():
        text, *others = [cells[index] for cells in sheet.grid.columns if cells[index]] or [""]
        if others or len(text.split()) < 2:
            break
        notes.append(text)
    if not notes:
        return sheet
    grid = sheet.only_rows(range(len(sheet) - len(notes))).grid
    footnotes = [*reversed(notes), *grid.footnotes]
    return Sheet(sheet.name, grid._replace(footnotes=footnotes), sheet.wanted)


def may_be_claim(text: str) -> bool:
    """Whether it names a winner, speaks of the counts, or has a number that is no title's."""
    has_number = re.search(r"\b\d", _NUMBERED.sub("", text))
    return bool(has_number or _WINNER.search(text) or _OF_COUNTS.search(text))


def _may_hold_claims(sheet: Sheet, place: int) -> bool:
    is_name = any(place in sheet.places.get(column, ()) for column in ROW_NAMES)
    if not any(sheet.cells(place)):  # a sentence among rows of measures
        return may_be_claim(sheet.header[place])
    has_numbers = any(re.match(r"\W*\d", cell) for cell in sheet.cells(place))
    has_numbers |= bool(_WINNER.search(sheet.header[place]))
    return has_numbers and not is_name and not (place == 0 and is_row_count(sheet, place))


def account_for_lines(problem: Solved, lines: list[str], used: Collection[int]) -> None:
    numbers, words = list[str](), list[str]()
    for place, line in enumerate(lines):
        if place not in used and not NO_DATA.fullmatch(line.strip(" \t{}")):
            group = numbers if may_be_claim(line) else words
            group.append(f"line {place + 1} ({quoted(line)})")
    name_unread(problem, numbers, words)


def name_unread(problem: Solved, numbers: list[str], words: list[str]) -> None:
    """Lines or rows that may hold claims, and those that cannot."""
    if numbers:
        problem.leave_unchecked(f"Not checked: {listed(numbers, most=NAMED)}.")
    if words:
        problem.note(f"Not used: {listed(words, most=NAMED)}.")


def claims_in(
    sheet: Sheet,
    problem: Solved,
    rows: list[str],
    used: Collection[int],
    averaging: Averaging | None = None,
) -> dict[str, str]:
    """The claims in the other columns. Any other number might be one, so is named too."""
    claims: dict[str, str] = {}
    seen, parts = {*used}, problem.key
    for part in filter(sheet.is_filled, CLAIMS):
        if is_in_doubt(sheet, part):
            continue
        if is_unsigned_percent(sheet, part):
            problem.note(f"The {sheet.called([sheet.place(part)])} is read in percent.")
        if (place := sheet.place(part)) in seen:
            continue
        seen.add(place)
        names = [f"{part}@{row}" if row else part for row in rows]
        cells = dict(zip(names, as_typed(sheet, part), strict=True))
        column = f"The {sheet.called([place])}"
        if part in ("f1", "f_beta") and problem.withheld.get(part):
            claims |= cells  # the audit says why they cannot be checked
        elif averaging and not averaging.over_classes and part in ("f1", "f_beta"):
            reason = "an average F1 need not be the harmonic mean of the averages"
            problem.leave_unchecked(f"{column} cannot be checked: {reason}.")
        elif AVERAGED.search(sheet.header[place]):
            problem.leave_unchecked(f"{column} cannot be checked: it is an average.")
        elif not any(name in parts for name in names):
            needs = NEEDS.get(part, "it needs all four counts.")
            problem.leave_unchecked(f"{column} is not checked: {needs}")
        else:
            claims |= {name: cell for name, cell in cells.items() if name in parts}
            left = [x.partition("@")[2] for x in cells if cells[x] and x not in parts]
            _leave_rows(problem, sheet, place, left)
    scored = {row for row in rows if f"f1@{row}".removesuffix("@") in parts}
    if scored and not averaging:
        for place, beta in _beta_columns(sheet, seen).items():
            seen.add(place)
            alone = Sheet(sheet.name, sheet.grid, {**sheet.wanted, "f_beta": [sheet.header[place]]})
            cells = dict(zip(rows, as_typed(alone, "f_beta"), strict=True))
            claims |= {f"f{beta}@{x}".removesuffix("@"): cells[x] for x in cells if x in scored}
            _leave_rows(problem, sheet, place, [x for x in cells if cells[x] and x not in scored])
    is_listed = isinstance(sheet, FiguresSheet) and "accuracy" in sheet
    problem.is_printed = is_listed or any(_HELD_OUT.match(heading) for heading in sheet.header)
    if averaging:
        problem.note(f"Take care: {averaging.sign}.")
    leave_the_rest(problem, sheet, seen)
    return claims


def _leave_rows(problem: Solved, sheet: Sheet, place: int, rows: list[str]) -> None:
    if rows:
        names = listed(map(quoted, rows), most=NAMED)
        problem.leave_unchecked(f"The {sheet.called([place])} is not checked for {names}.")


def _beta_columns(sheet: Sheet, used: Collection[int]) -> dict[int, str]:
    """Each column such as F2, with its β. Of two with one β, neither is taken as the claim."""
    betas = [beta_in(re.sub(r" ?\(?%\)?$", "", heading)) for heading in sheet.header]
    places = (x for x in sheet.spare_places(used) if betas[x] and _may_hold_claims(sheet, x))
    return {x: betas[x] for x in places if betas.count(betas[x]) < 2}
