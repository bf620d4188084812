"""A matrix with no names: a NumPy array, a list of lists, or only the counts."""

import re
from collections.abc import Iterator
from itertools import takewhile

from f1tutor.errors import InputError
from f1tutor.solver.crossed import numbered, role_of
from f1tutor.solver.printouts.printout import Printout

_ROW = r"\[[-+\d\s.,e]*\]"
_COUNT = re.compile(r"\d+|\d\.\d+e\+\d+")
_HEADED = re.compile(r"([^\d\n]{1,40})\n([^\d\n]{1,40})(\d[\d\s]+)")
_LEAD_IN = re.compile(r"\s*|>.*|.*[=:]\s*")
_ARRAY = re.compile(rf"\[\s*{_ROW}(?:[\s,]*(?:{_ROW}|\.\.\.))+[\s,]*\]")


def read_bracketed(lines: list[str]) -> Iterator[Printout]:
    text = "\n".join(lines)
    for found in _ARRAY.finditer(text):
        if re.search(r'[,;\t"]', text[: found.start()].rpartition("\n")[2]):
            continue  # it is one cell of a table
        if "..." in found[0]:
            raise InputError("NumPy has left out the middle of the matrix. Print its .tolist().")
        rows = [row[1:-1].replace(",", " ").split() for row in re.findall(_ROW, found[0])]
        first, last = (text.count("\n", 0, at) for at in found.span())
        if any(len(row) != len(rows) for row in rows):
            raise InputError(f"the array in line {first + 1} is not square, as a matrix must be.")
        yield Printout(numbered(rows), range(first, last + 1))


def read_square(lines: list[str]) -> Iterator[Printout]:
    """Nothing but counts, as NumPy's savetxt writes them, or with the places that R adds.

    A command or a title such as MATLAB's `C =` may stand above them.
    """
    start = len(list(takewhile(_LEAD_IN.fullmatch, lines)))
    cells = (re.sub(r"\[\d*,\d*\]", "", line).strip() for line in lines[start:])
    rows = [re.split(r"\s*[,;]\s*|\s+", row) for row in cells if row]
    is_square = len(rows) > 1 and all(len(row) == len(rows) for row in rows)
    if is_square and all(_COUNT.fullmatch(cell) for row in rows for cell in row):
        yield Printout(numbered(rows), range(start, len(lines)))


def read_headed_square(lines: list[str]) -> Iterator[Printout]:
    """Counts with a name for their top and their side, but none for their classes."""
    found = _HEADED.fullmatch("\n".join(lines).strip())
    if found and {role_of(found[1]), role_of(found[2])} == {"actual", "predicted"}:
        rows = [line.split() for line in found[3].strip().splitlines()]
        if all(len(row) == len(rows) for row in rows):
            yield Printout(numbered(rows, found[2].strip(), found[1].strip()), range(len(lines)))
