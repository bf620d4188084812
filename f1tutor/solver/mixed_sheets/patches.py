"""Where a mixed sheet has its data: a confusion matrix, a table of counts, or a list of cases."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count, groupby, takewhile
from typing import NamedTuple

from f1tutor.algebra.numerals import readings
from f1tutor.solver.crossed import class_key, is_total, role_of, untagged
from f1tutor.solver.files.opposites import opposites
from f1tutor.solver.mixed_sheets.captions import caption_of, setting_in, telling
from f1tutor.solver.mixed_sheets.cells import Address, FilledCells, is_whole, run_from, transposed
from f1tutor.solver.spellings import CASES, COUNTS
from f1tutor.tables.grid import Grid
from f1tutor.tables.headers import SEARCHED_ROWS, Wanted, folded, matches

FEWEST_CASES = 3
SEARCHED_COLUMNS = 30
MOST_CLASSES = 400  # more than a mixed sheet has cells for


class Patch(NamedTuple):
    """A table among the cells."""

    header: int
    body: Sequence[int]
    columns: range
    top: int = 0  # the row that says Actual or Predicted over a matrix, if one does
    is_turned: bool = False  # it runs across the sheet, and these are its places when transposed

    @property
    def rows(self) -> range:
        return range(self.top or self.header, self.body[-1] + 1)

    def holds(self, place: Address) -> bool:
        place = place.across if self.is_turned else place
        return place.row in self.rows and place.column in self.columns

    def grid(self, cells: FilledCells, whole: Grid) -> Grid:
        upright = transposed(cells) if self.is_turned else cells

        def row(number: int) -> list[str]:
            return [upright.get(Address(number, column), "") for column in self.columns]

        return whole._replace(
            header=row(self.header),
            columns=[*zip(*map(row, self.body), strict=True)],
            row_numbers=self.body,
            above=[row(self.top)] if self.top else [],
        )


class MixedSheet(NamedTuple):
    name: str
    cells: FilledCells
    whole: Grid  # for its separator, or its tab

    def outside(self, *patches: Patch) -> FilledCells:
        return {at: x for at, x in self.cells.items() if not any(p.holds(at) for p in patches)}


def matrices_in(cells: FilledCells) -> Iterator[tuple[Patch, FilledCells]]:
    """Each patch of numbers that is headed as a matrix is, and the cells that name its classes."""
    rows = sorted({place.row for place in cells})
    for start in takewhile(lambda place: place.row <= SEARCHED_ROWS, cells):
        if _may_head_a_matrix(cells, start):
            at = rows.index(start.row)
            below, above = rows[at + 1 : at + MOST_CLASSES], rows[max(at - 2, 0) : at]
            if found := _matrix_at(cells, start, below, above):
                yield found


def _may_head_a_matrix(cells: FilledCells, start: Address) -> bool:
    """Not a number that has another before it or above it."""
    row, column = start
    if not 0 < column < SEARCHED_COLUMNS or Address(row, column + 1) not in cells:
        return False
    corner, over = (cells.get(x, "") for x in (start.left, Address(row - 1, column)))
    return not (readings(corner) or (readings(over) and readings(cells[start])))


def _matrix_at(
    cells: FilledCells, start: Address, below: Sequence[int], above: Sequence[int]
) -> tuple[Patch, FilledCells] | None:
    side = start.column - 1

    def numbers(row: int, width: int) -> list[str]:
        return [untagged(cells.get(Address(row, start.column + x), "")) for x in range(width)]

    named = [row for row in below[:1] if not any(numbers(row, 2))]  # as pandas names the side
    filled = list(takewhile(lambda row: Address(row, side) in cells, below[len(named) :]))
    if len(filled) < 2 or not all(map(readings, numbers(filled[0], 2))):
        return None
    if readings(cells.get(Address(filled[0], side - 1), "")):  # these rows began further left
        return None
    names, down = run_from(cells, start), [cells[Address(row, side)] for row in filled]
    shared = {class_key(x) for x in names if not is_total(x)} & {*map(class_key, down)}
    columns = zip(*(numbers(row, len(names)) for row in filled[:2]), strict=True)
    width = _extent(names, columns, shared)
    height = _extent(down, (numbers(row, width) for row in filled), shared)
    body = [*named, *filled[:height]]
    left = [cells.get(Address(row, side - 1), "") for row in body]
    after = [down[height], *numbers(filled[height], width)] if height < len(down) else [""]
    is_list = all(map(readings, after))
    is_alone = width == len(names) and not any(left)
    if is_list or not _are_classes(names[:width], down[:height], is_alone):
        return None
    has_name = any(map(role_of, left))
    span = range(side - has_name, start.column + width)
    tops = (row for row in above for x in span if role_of(cells.get(Address(row, x), "")))
    patch = Patch(start.row, body, span, max(tops, default=0))
    headings = [Address(start.row, x) for x in span if x > side] + [Address(x, side) for x in body]
    return patch, {place: cells[place] for place in headings if place in cells}


def _are_classes(top: Sequence[str], side: Sequence[str], is_alone: bool) -> bool:
    """Counts that stand alone under other words are taken too, so as to be refused by name."""
    across, down = ([class_key(x) for x in names if not is_total(x)] for names in (top, side))
    if len(across) > 1 and {*across} <= {*down}:
        return True
    is_worded = len(across) == len(down) == 2 and not any(map(readings, [*across, *down]))
    return bool((is_worded and is_alone) or (opposites(top) and opposites(side)))


def _extent(names: Sequence[str], lines: Iterable[Sequence[str]], shared: Collection[str]) -> int:
    """How many rows or columns are the matrix's, before a margin or the next thing begins."""
    seen = set()
    for size, (name, line) in enumerate(zip(names, lines, strict=True)):
        is_class = class_key(name) in shared and any(map(readings, line))
        holds_counts = all(map(is_whole, line)) and not caption_of(name)
        if class_key(name) in seen or not (is_class or holds_counts or is_total(name)):
            return size
        if is_total(name):
            return size + 1
        seen.add(class_key(name))
    return len(names)


def _headers(cells: FilledCells) -> Iterator[tuple[Address, list[str]]]:
    for place in takewhile(lambda place: place.row <= SEARCHED_ROWS, cells):
        if place.left not in cells and not readings(cells[place]):
            yield place, run_from(cells, place)


def counts_in(cells: FilledCells) -> Patch | None:
    """Named rows of TP, FP and FN, down to the last that has more than one of them."""
    for place, names in _headers(cells):
        found = matches(names, COUNTS)
        if found.keys() >= {"tp", "fp", "fn"} and not caption_of(names[0]):
            own = {place.column + places[0] for places in found.values()}
            filled = Counter(x.row for x in cells if x.row > place.row and x.column in own)
            last = max((row for row in filled if filled[row] > 1), default=0)
            columns = range(place.column, place.column + len(names))
            body = sorted(
                {x.row for x in cells if place.row < x.row <= last and x.column in columns}
            )
            return Patch(place.row, body, columns) if len(body) > 1 else None
    return None


def thresholds_in(cells: FilledCells) -> Patch | None:
    """A column of thresholds, with the measures that are claimed at each."""
    for place in (place for place in cells if place.left not in cells):
        names = run_from(cells, place)
        cuts = [
            at for at, name in enumerate(names, place.column) if setting_in(name) == "threshold"
        ]
        if len(cuts) == 1 and any(map(caption_of, names)) and not any(map(readings, names)):
            down = (cells.get(Address(row, cuts[0]), "") for row in count(place.row + 1))
            below = takewhile(readings, down)
            body = range(place.row + 1, place.row + 1 + len([*below]))
            columns = range(place.column, place.column + len(names))
            return Patch(place.row, body, columns) if body else None
    return None


def cases_in(cells: FilledCells, wanted: Wanted, matrices: Iterable[Patch]) -> Patch | None:
    """Labels beside scores, predictions or ranks, down to any summary or matrix."""
    wanted = {column: wanted[column] for column in (*CASES, "rank")}
    for place, names in _headers(cells):
        found = matches(names, wanted)
        if "labels" in found and len(found) > 1 and not _names_measures(names, found):
            # An index may have no heading.
            start = place.column - (Address(place.row + 1, place.column - 1) in cells)
            columns = range(start, place.column + len(names))
            ends = [x.rows[0] for x in matrices if {*x.columns} & {*columns}]
            own = [place.column + places[0] for places in found.values()]
            body = _rows_of_cases(cells, place.row, columns, own, min(ends, default=None))
            labelled = sum(Address(row, own[0]) in cells for row in body)
            return Patch(place.row, body, columns) if labelled >= FEWEST_CASES else None
    return None


def _names_measures(names: Sequence[str], found: dict[str, list[int]]) -> bool:
    """Beside a recall, a column headed P is a precision and not a probability."""
    outputs = [names[x] for name in found.keys() - {"labels"} for x in found[name]]
    return all(map(caption_of, outputs))


def _rows_of_cases(
    cells: FilledCells, header: int, columns: range, own: Sequence[int], before: int | None
) -> list[int]:
    """`own` has the column of labels, and then those of what is said of each case."""
    inside = [x for x in cells if x.row > header and x.column in columns]
    classes = Counter(cells[place] for place in inside if place.column == own[0])
    rows: list[int] = []
    summary = 0  # the rows at the end that sum up
    is_under_captions = False
    for row, places in groupby(inside, key=lambda place: place.row):
        texts = [cells[place] for place in places]
        label, *said = (cells.get(Address(row, column), "") for column in own)
        # A case may be called CA or TN, as a measure is.
        sums_up = _sums_up(texts[0]) and not (label and classes[label] > 1 and all(said))
        is_set_apart = sums_up and bool(rows) and row > rows[-1] + 1
        if is_set_apart or (before is not None and row >= before):
            break
        rows.append(row)
        is_short = len(texts) < len(columns) and not (label and all(said))
        summary = summary + 1 if is_under_captions or sums_up or (summary and is_short) else 0
        is_under_captions = sums_up and len(texts) > 1 and all(map(_sums_up, texts))
    return rows[: len(rows) - summary]


def _sums_up(text: str) -> bool:
    if readings(text) or len(folded(text)) < 2:
        return False
    caption = caption_of(text)
    is_named = bool(caption and (not caption.of or "@" in text)) or bool(setting_in(text))
    return is_named or is_total(text) or not telling(text)
