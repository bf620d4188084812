"""Figures that a program prints by name, as in `TP: 25`, made into a table."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from f1tutor.errors import InputError, Option, excerpt
from f1tutor.solver.mixed_sheets.captions import caption_of, captions_of, telling
from f1tutor.solver.printouts.headings import headings_of, own_words
from f1tutor.solver.spellings import CLAIMS, COUNTS, ROW_NAMES, SIZE, SUBTOTALS, wanted_in_file
from f1tutor.solver.working import NAME, figures_in, numbering_of, unnumbered
from f1tutor.tables.aligned import GAP
from f1tutor.tables.grid import Grid
from f1tutor.tables.headers import folded, matches
from f1tutor.tables.sheets import Sheet

_SPELLINGS = wanted_in_file({})
KNOWN = {name: _SPELLINGS[name] for name in COUNTS | CLAIMS | SIZE | SUBTOTALS}
MEASURES = {name: KNOWN[name] for name in COUNTS | CLAIMS}
CELLS = {"tp", "fp", "fn"}
LONGEST_LINE = 300
_LED = re.compile(r"\s*([^\W\d][^:=|{]{0,60}?)\s*(?::|[-=]>|\||\s-|\s|(?=\s\{))\s+([^\W\d].*|\{.*)")
_TAG = re.compile(r"^\[([\w ]+)\]")  # as in a log
# The gap in "recall 0.5".
_UNSIGNED = re.compile(r"(?<=[A-Za-z]{2}|[Ff]1) (?=0?\.\d|\d+(?:[,%\s]|$|\.\d))")


class LinesRead(NamedTuple):
    grid: Grid
    lines: Collection[int]  # the places of those that were read


class FiguresSheet(Sheet):
    """Its columns are the figures, so a fault speaks of no row or heading."""

    noun = "figure"
    row_noun = "line"

    def _lacking(self, column: str, *advice: str | Option) -> InputError:
        return InputError(f"{self.name} gives no {self.wanted[column][0]}. Add a line for it.")

    def passed_over(self, used: Collection[int]) -> list[str]:
        """What stands above the figures is only the words that led to them."""
        spare = self.spare_places(used)
        return [f"Not used: the {self.called(spare)}."] if spare else []

    def fault(self, column: str | int, index: int, complaint: str) -> InputError:
        where = self.row_called(index) if len(self) > 1 else self.name
        return InputError(f"{where}, {excerpt(self.header[self.place(column)])}: {complaint}")


class Line(NamedTuple):
    lead: str  # whose figures these are, as in "KNN: precision = 0.8, recall = 0.6"
    figures: list[tuple[str, str]]


class FigureSet(NamedTuple):
    places: list[int]  # of its lines
    lead: str
    figures: list[tuple[str, str]]

    @property
    def names(self) -> list[str]:
        return [name.casefold() for name, _ in self.figures]


def read_figures(lines: list[str]) -> LinesRead | None:
    """A title such as "TP = 3, FP = 1" may stand over a table, so these must be the most of it."""
    found = {place: line for place, line in enumerate(map(_line, lines)) if line.figures}
    others = {place: line for place, line in enumerate(lines) if place not in found}
    unread = {
        place: start[1].strip()
        for place, line in others.items()
        if (start := NAME.match(unnumbered(line))) and matches([start[1]], KNOWN)
    }
    names = [name for line in found.values() for name, _ in line.figures]
    known = matches([*names, *unread.values()], KNOWN)
    numbered = [x for x, line in others.items() if x not in unread and re.search(r"\b\d", line)]
    if len(known) < 2 or len(found) + len(unread) <= len(numbered):
        return None
    for place, name in unread.items():
        raise InputError(f"line {place + 1} must give {excerpt(name)} as one number, and no more.")
    sets = _sets(found)
    if sets and ("tp" not in known or "tp" in matches(sets[0].names, COUNTS)):  # counts come first
        _refuse_repeats([name for name, _ in sets[0].figures])
        return _as_rows(lines, sets)
    return _as_one_row(found)


def _as_one_row(lines: Mapping[int, Line]) -> LinesRead:
    """Words that lead to the first measures are their caption.

    Later ones change the subject, unless their line supplies counts that are missing.
    """
    kept: dict[int, Line] = {}
    first, seen, before = min(lines), set[str](), dict[str, str]()
    for place, line in lines.items():
        own = matches([name for name, _ in line.figures], MEASURES).keys()
        if seen >= CELLS:
            is_kept = not (line.lead or _says_again(line, before))
        else:
            is_kept = not (line.lead and seen) or bool(own & CELLS and seen.isdisjoint(own))
        if is_kept:
            first, kept[place] = first if seen else place, line
            seen |= own
            before |= {name.casefold(): value for name, value in line.figures}
    figures = [figure for line in kept.values() for figure in line.figures]
    _refuse_repeats(names := [name for name, _ in figures])
    above = [*[[""]] * first, [lines[first].lead]]
    grid = Grid(names, [[value] for _, value in figures], [min(kept) + 1], above=above)
    return LinesRead(grid, kept.keys())


def _says_again(line: Line, before: Mapping[str, str]) -> bool:
    """As a closing sentence does. Another value for a count is no such thing, and is refused."""
    again = [(name, value) for name, value in line.figures if name.casefold() in before]
    is_changed = any(matches([x], COUNTS) and before[x.casefold()] != value for x, value in again)
    return bool(again) and not is_changed


def _line(text: str) -> Line:
    led = len(text) < LONGEST_LINE and _LED.fullmatch(GAP.sub("  ", _TAG.sub(r"\1:", text)))
    if led and not matches([led[1]], KNOWN):
        figures = figures_in(_UNSIGNED.sub(" = ", led[2]))
        if len(matches([name for name, _ in figures], KNOWN)) > 1:
            return Line(led[1] if telling(led[1]) else "", figures)
    figures = figures_in(text)
    captions = [*captions_of(name for name, _ in figures)]
    counts = [caption for caption in captions if caption and caption.measure in COUNTS]
    if len(counts) > 1:
        bare = (x.measure.upper() if x and x in counts else "" for x in captions)
        return Line(
            counts[0].of, [(x or name, n) for x, (name, n) in zip(bare, figures, strict=True)]
        )
    names = [
        f"{caption.of} {name}" if caption and caption != caption_of(name) else name
        for caption, (name, _) in zip(captions, figures, strict=True)
    ]
    return Line("", [(name, value) for name, (_, value) in zip(names, figures, strict=True)])


def _sets(lines: Mapping[int, Line]) -> list[FigureSet]:
    """Runs of lines with the same figures, if there are several. Others may come round them."""
    openings = Counter(line.figures[0][0].casefold() for line in lines.values())
    first = next((name for name, times in openings.items() if times > 1), None)
    sets: list[FigureSet] = []
    for place, (lead, figures) in lines.items():
        if figures[0][0].casefold() == first:
            sets.append(FigureSet([], lead, []))
        if len(sets) == 1 or (sets and len(sets[-1].figures) < len(sets[0].figures)):
            sets[-1].places.append(place)
            sets[-1].figures.extend(figures)
    is_whole = sets and len(matches(sets[0].names, KNOWN)) > 1
    return sets if is_whole and all(x.names == sets[0].names for x in sets) else []


def _as_rows(lines: list[str], sets: list[FigureSet]) -> LinesRead:
    """Each set goes by its threshold, or else by the words before it or above it."""
    header, starts = [name for name, _ in sets[0].figures], [x.places[0] for x in sets]
    used = {place for x in sets for place in x.places}
    columns = [[x.figures[at][1] for x in sets] for at in range(len(header))]
    if not matches(header, ROW_NAMES):
        leads = [x.lead or numbering_of(lines[x.places[0]]) for x in sets]
        if all(leads) and len({*leads}) == len(sets):
            names = own_words([lead.split() for lead in leads])
        else:
            headings = headings_of(lines, starts, used)
            names, used = [*headings], {*used, *headings.values()}
        header, columns = ["name", *header], [names, *columns]
    return LinesRead(Grid(header, columns, [start + 1 for start in starts]), used)


def _refuse_repeats(names: list[str]) -> None:
    for places in matches(names, KNOWN).values():
        stems = [folded(names[place].partition("(")[0]) for place in places]
        if len(set(stems)) < len(stems):
            raise InputError(
                f"it gives {excerpt(names[places[0]].partition('(')[0].strip())} more than once. "
                "Give one set of figures at a time, or the same figures in each set."
            )
