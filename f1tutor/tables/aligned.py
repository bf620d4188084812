"""Tables laid out with spaces, as a paper prints them, where a name may hold spaces too."""

import re
from itertools import takewhile

from f1tutor.tables.grid import NO_DATA

GAP = re.compile(r"\s{2,}|\t")
_NOTE = re.compile(r"\s*($|[*†‡§¶]+ |[*†‡§¶][^*]*$|(Notes?|Source|Table \w+)[:.])")
_VALUE = re.compile(r"[-+−*]*[.,]?\d\S*|[-–—?]+|na|nan|n/a", re.IGNORECASE)


def values_at_end(words: list[str]) -> int:
    """How many of the last words are numbers, or stand where a number would."""
    return len(list(takewhile(_VALUE.fullmatch, reversed(words))))


def named_values(words: list[str], count: int) -> list[str]:
    """A row as its name, followed by so many values."""
    return [" ".join(words[:-count]), *words[-count:]]


def is_note(line: str) -> bool:
    """A footnote or a caption, or else an empty line."""
    return bool(_NOTE.match(line))


def end_of_table(lines: list[str]) -> int:
    """The place of the first footnote or caption under a table, or else of the end."""
    notes = list(takewhile(is_note, reversed(lines)))
    return len(lines) - len(notes)


def aligned_rows(lines: list[str]) -> list[list[str]] | None:
    """The cells of a header and the lines under it, if spaces alone mark them out."""
    lines = [re.sub(r" ?± ?", "±", line.strip()) for line in lines]
    lines = ["" if NO_DATA.fullmatch(line) else line for line in lines]
    header, *body = (GAP.split(line) if line else [] for line in lines)
    widths = {len(row) for row in body if row}
    if len(header) > 1 and widths == {len(header)}:
        return [header, *body]
    if len(header) > 1 and widths == {len(header) + 1} and all(x[0].isdigit() for x in body if x):
        return [["", *header], *body]  # pandas leaves its index unheaded
    words = [line.split() for line in lines[1:]]
    if all(len(row) in (0, len(lines[0].split())) for row in words):
        return None  # a word is a cell, as with any other separator
    # A row that is short of a value would lend it the last word of its name, so all must agree.
    count = min((values_at_end(row[1:]) for row in words if row), default=0)
    for headings in (header, lines[0].split()):
        if count and len(headings) > 1 and len(headings) - count in (0, 1):
            rows = [named_values(row, count) if row else [] for row in words]
            if not any(row and values_at_end(row[0].split()) > 1 for row in rows):
                return [["", *headings][-count - 1 :], *rows]
    return None
