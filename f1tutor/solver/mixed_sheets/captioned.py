"""The figures round a mixed sheet's data, each with the caption to its left or above it."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import groupby
from typing import NamedTuple

from f1tutor.algebra.numerals import readings
from f1tutor.solver.mixed_sheets.captions import AVERAGES, Caption, caption_of, captions_of, telling
from f1tutor.solver.mixed_sheets.cells import Address, FilledCells
from f1tutor.solver.spellings import ROW_NAMES
from f1tutor.solver.working import figures_in, is_in_percent, last_step, size_of
from f1tutor.tables.headers import matches

_FORMULA = re.compile(r"[=/×*]")
ROW, COLUMN = 0, 1


class Stated(NamedTuple):
    place: Address
    written: str  # its caption
    caption: Caption
    value: str
    heading: str = ""  # on its other side, in a table of figures
    is_in_margin: bool = False  # that heading is the matrix's own


class Captioned:
    """The `cells` that are not data. A matrix's `classes` also head what stands in its margins."""

    def __init__(self, cells: FilledCells, classes: FilledCells) -> None:
        self.cells, self.classes = cells, classes
        values = {at: value for at, text in cells.items() if (value := _value_in(text))}
        # Next to a decimal, a fraction is its working.
        decimals = {at for at, value in values.items() if "/" not in value}
        worked = {at for at in values if at.left in decimals} | {at.left for at in decimals}
        self.values = {at: x for at, x in values.items() if at in decimals or at not in worked}
        self.rows = {place.row for place in cells}
        self.words = classes | {
            at: text
            for at, text in cells.items()
            if at not in self.values and (caption_of(text) or not _FORMULA.search(text))
        }
        self.read: set[Address] = set()
        self.figures = sorted([*self._written_out(), *self._captioned()], key=lambda x: x.place)

    def _written_out(self) -> Iterator[Stated]:
        subjects: dict[Address, str] = {}  # a comma may have cut a sentence into cells
        for place, text in self.cells.items():
            figures, subject = figures_in(text), subjects.get(place.left, "")
            captions = captions_of((name for name, _ in figures), subject)
            found = [
                Stated(place, name, caption, value)
                for (name, value), caption in zip(figures, captions, strict=True)
                if caption
            ]
            if found and len(found) == len(figures):
                self.read.add(place)
            if found:
                subjects[place] = (
                    subject if found[-1].caption.of in AVERAGES else found[-1].caption.of
                )
            elif not figures and place not in self.values and self._tells(place):
                subjects[place] = telling(text)
            yield from found

    def _captioned(self) -> Iterator[Stated]:
        left, above = self._nearest(ROW), self._nearest(COLUMN)
        # A caption with a number beside it says nothing of what is under it.
        beside = {*left.values()}
        above = {x: at for x, at in above.items() if at not in beside or not self._caption_at(at)}
        sides: dict[Address, tuple[Address, Caption, Address | None]] = {}
        for place in self.values:
            for own, other in ((left, above), (above, left)):
                if place in own and (caption := self._caption_at(own[place])):
                    value, before = self.values[place], self.values.get(place.left, "")
                    if own is above or not (0 < size_of(before) < 1 and size_of(value) > 2):
                        sides[place] = own[place], caption, other.get(place)
                        self.read |= {place, own[place]}
                    elif is_in_percent(before, value):  # it only says that again
                        self.read.add(place)
                    break
        shared = Counter(at for at, *_ in sides.values())
        for place, (at, caption, side) in sides.items():
            figure = Stated(place, self.words[at], caption, self.values[place])
            # A lone figure stands under a class, or under another caption, only by chance.
            if side and (shared[at] > 1 or not (side in self.classes or self._caption_at(side))):
                self.read.add(side)
                is_in_margin = side in self.classes
                figure = figure._replace(heading=self.words[side], is_in_margin=is_in_margin)
            yield figure

    def _nearest(self, line: int) -> dict[Address, Address]:
        """For each value, the last words before it in its row or its column."""
        found, last = {}, dict[int, Address]()
        for place in sorted({*self.words, *self.values}):
            if place in self.words:
                last[place[line]] = place
            elif place[line] in last:
                found[place] = last[place[line]]
        return found

    def _caption_at(self, place: Address) -> Caption | None:
        text = self.words[place]
        return None if place in self.classes or figures_in(text) else caption_of(text)

    def unread(self) -> Iterator[tuple[int, list[str]]]:
        """By row, without a figure's working or its letter, or a word such as Results."""
        answered = {figure.place.row for figure in self.figures}
        for row, places in groupby(self.cells, key=lambda place: place.row):
            left = [x for x in places if x not in self.read and telling(self.cells[x])]
            if texts := [self.cells[x] for x in left if row not in answered or self._tells(x)]:
                yield row, texts

    def _tells(self, place: Address) -> bool:
        """Whether it is more than the working of a figure in its row, or that row's number."""
        text = self.cells[place]
        is_number = place.column == 0 and bool(re.fullmatch(r"\(?\w\d?[.)]?", text))
        return not (is_number or (re.search("[/×*]", text) and "=" not in text))

    def headings(self) -> dict[int, str]:
        """Rows such as `Part b` or `Threshold, 0.3`, after which the subject may be another."""
        taken = {place.row for place in self.read}
        found = {
            row: " ".join(texts)
            for row, texts in self.unread()
            if row not in taken and (matches(texts[:1], ROW_NAMES) or not any(map(readings, texts)))
        }
        return {row: x for row, x in found.items() if not (named := caption_of(x)) or named.of}

    def heading_over(self, row: int, headings: Container[int]) -> int:
        """The nearest of these rows in its run of filled rows, or else the first of that run."""
        while row not in headings and row - 1 in self.rows:
            row -= 1
        return row


def _value_in(text: str) -> str:
    """The number in `0.90`, in `0.90 (0.88, 0.92)` or at the end of `40/60 = 0.67`."""
    if readings(text) or text.casefold() == "undefined":
        return text
    return "" if figures_in(text) else last_step(text)
