"""A count for each pair of classes: pandas' value_counts or groupby, or R's table as a frame.

A series leaves out a class that repeats.      A frame may number its rows.
actual  predicted                                actual predicted Freq
no      no           60                        1     no        no   60
        yes          10                        2    yes        no    5
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from f1tutor.errors import InputError
from f1tutor.solver.crossed import Crossed, role_of
from f1tutor.solver.printouts.printout import Printout
from f1tutor.solver.spellings import BESIDE_CASES, UNNAMED_COUNTS
from f1tutor.tables.aligned import GAP
from f1tutor.tables.headers import folded

_COUNTS = {folded(heading) for heading in (*BESIDE_CASES["weights"], *UNNAMED_COUNTS)}
_ROW = re.compile(r"(.*\S) +(\d+) *")
_FOOTER = re.compile(r"(Name: \w+, )?dtype: int\d+")


def read_tally(lines: list[str]) -> Iterator[Printout]:
    for top, line in enumerate(lines):
        for headings in (GAP.split(line.strip()), line.split()):
            if _is_header(headings) and (found := _under(lines, top, headings)):
                yield found
                break


def _is_header(headings: list[str]) -> bool:
    if len(headings) not in (2, 3) or not {*map(folded, headings[2:])} <= _COUNTS:
        return False
    return any(map(role_of, headings[:2]))


def _under(lines: list[str], top: int, headings: list[str]) -> Printout | None:
    rows = [x for x in takewhile(bool, map(_ROW.fullmatch, lines[top + 1 :])) if x]
    pairs = _pairs(lines[top], headings, [row[1] for row in rows])
    if len(rows) < 2 or len(set(pairs)) < len(rows):
        return None
    counts = {pair: row[2] for pair, row in zip(pairs, rows, strict=True)}
    down, across = (sorted(set(side)) for side in zip(*pairs, strict=True))
    if not {*down} & {*across}:
        return None
    cells = [[counts.get((first, second), 0) for second in across] for first in down]
    end = top + 1 + len(rows)
    after = lines[end].strip() if end < len(lines) else ""
    if after and not re.search("[:=>]", after):  # or else it is a footer, a figure or a prompt
        raise InputError(
            f"the tally breaks off at line {end + 1}. If pandas has left out its middle, "
            "print its .to_csv(); otherwise put an empty line under its last row."
        )
    end += bool(_FOOTER.fullmatch(after))
    top -= top > 0 and folded(lines[top - 1]) in _COUNTS
    side_name, top_name, *_ = [*headings, "", ""]
    return Printout(Crossed(down, across, cells, side_name, top_name), range(top, end))


def _pairs(header: str, headings: list[str], rows: list[str]) -> list[tuple[str, str]]:
    """A series starts each class under its heading, and a frame ends it there."""
    is_series = len(headings) == 2
    if is_series and all(len(GAP.split(row)) == 2 for row in rows):
        return _filled_down([GAP.split(row) for row in rows])
    end = header.index(headings[0]) + len(headings[0])
    cut = header.index(headings[1], end) - 1 if is_series else end
    if not all(row[cut : cut + 1] == " " for row in rows):
        return []
    firsts = [row[:cut].strip() for row in rows]
    numbered = [re.fullmatch(r"(\d+) +(.+)", first) for first in firsts]
    if header.startswith(" ") and len({x[1] for x in numbered if x}) == len(rows):
        firsts = [x[2] for x in numbered if x]
    return _filled_down([[x, row[cut:].strip()] for x, row in zip(firsts, rows, strict=True)])


def _filled_down(rows: list[list[str]]) -> list[tuple[str, str]]:
    pairs, first = [], ""
    for shown, second in rows:
        first = shown or first
        pairs.append((first, second))
    return pairs if all(map(all, pairs)) else []
