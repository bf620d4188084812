"""Finding the header of a table, however it is spelt and whatever stands above it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from f1tutor.tables.grid import NO_DATA

Wanted = Mapping[str, Sequence[str]]  # a column's name, and its spellings from best to worst
SEARCHED_ROWS = 100
_HAT = re.compile("^([pyPY])\u0302(?![^\\W\\d_])")  # ŷ is an estimate of y, and no accent


class Header(NamedTuple):
    """A row that may be the header."""

    place: int
    known_columns: int
    width: int

    @property
    def likeness(self) -> tuple[int, int]:
        return self.known_columns, self.width


@lru_cache(maxsize=2048)  # every wanted spelling is tried against every searched row
def folded(heading: str) -> str:
    """A heading without the case, accents, spaces and punctuation that people vary."""
    parted = _HAT.sub(r"\1hat", unicodedata.normalize("NFKD", heading))
    letters = re.sub(r"[^\w%]|_", "", parted.casefold())
    return letters if letters.isascii() else "".join(map(_unstruck, letters))


def _unstruck(letter: str) -> str:
    """The stroke of ł or ø is no separate accent to Unicode, and shows only in its name."""
    found = re.match(r"LATIN SMALL LETTER (?:DOTLESS )?(\w)\b", unicodedata.name(letter, ""))
    return found[1].lower() if found else letter


def _places(header: list[str]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    # "True positives (TP)" also answers to its first words, after any exact heading.
    for headings in (header, [heading.partition("(")[0] for heading in header]):
        for place, heading in enumerate(headings):
            if spelling := folded(heading[:200]):
                places.setdefault(spelling, []).append(place)
    return places


def matches(header: list[str], wanted: Wanted) -> dict[str, list[int]]:
    """For each wanted column that the header has, the places where it may be, best first."""
    places = _places(header)
    found = {
        name: [place for key in map(folded, spellings) if key in places for place in places[key]]
        for name, spellings in wanted.items()
    }
    return {name: list(dict.fromkeys(places)) for name, places in found.items() if places}


def find_header(rows: Sequence[list[str]], wanted: Wanted) -> Header:
    """The first row that looks most like the header."""
    found: list[Header] = []
    spellings = {folded(spelling) for spellings in wanted.values() for spelling in spellings}
    for place, row in enumerate(rows[:SEARCHED_ROWS]):
        is_data = spellings.isdisjoint(_places(row))  # as most rows are, and this is quick
        known = set() if is_data else {places[0] for places in matches(row, wanted).values()}
        # The corner cell of a matrix, or the heading of an index, may be blank.
        width = max((at for at, cell in enumerate(row, 1) if cell.strip()), default=0)
        if found and found[-1].width and all(NO_DATA.fullmatch(cell.strip()) for cell in row):
            # A rule shows how wide the header above it is, if its last headings are blank.
            found[-1] = found[-1]._replace(width=max(found[-1].width, width))
        found.append(Header(place, len(known), width))
    return max(found, key=lambda header: header.likeness, default=Header(0, 0, 0))
