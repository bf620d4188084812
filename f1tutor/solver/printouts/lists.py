"""Lists as a program's source has them, such as `y_true = [0, 1, 1]`, made into columns."""

import re

from f1tutor.algebra.numerals import readings
from f1tutor.errors import InputError, Option, excerpt
from f1tutor.solver.printouts.figures import LinesRead
from f1tutor.tables.grid import Grid, check_size
from f1tutor.tables.headers import Wanted, matches
from f1tutor.tables.sheets import Sheet

# A Python list, perhaps inside np.array() or the like, or an R vector, and nothing after it.
_LIST = re.compile(
    r"^(?:>>>)?[ \t]*(?P<name>[^\W\d][\w.]*(?: \w+){0,3}) *(?:=|<-|:) *"
    r"(?:(?:[\w.]+\()?\[(?P<python>[^][]*)\]\)?|c\((?P<r>[^()]*)\))[ \t;]*(?:#.*)?$",
    re.MULTILINE,
)
_TYPED = re.compile(r"^([^\W\d][\w ]{0,30}[:=]) *((?:[\w.+-]+,? +){3,}[\w.+-]+) *$", re.MULTILINE)
_RANKING = re.compile(r"rank(ing|ed (list|results))", re.IGNORECASE)
_ITEM = re.compile(r"""('[^']*'|"[^"]*"|[^\s,'"]+)""")
_SINGLE = re.compile(r"""['"].*|[-+]?[\w.]*\w\.?([-+]\d+)?%?""")  # not 1:5, 2*3 or ...


class ListsSheet(Sheet):
    """Its columns are the lists, and its rows their items."""

    noun = "list"
    row_noun = "item"

    def _lacking(self, column: str, *advice: str | Option) -> InputError:
        return InputError(f"{self.name} has no list of {column}. ", *advice)


def read_lists(lines: list[str], wanted: Wanted) -> LinesRead | None:
    """The labels, and each other list with an item for every case, if they are the most of it."""
    text = _TYPED.sub(_bracketed, "\n".join(lines))
    found = list(_LIST.finditer(text))
    names = [match["name"] for match in found]
    if len(found) == 1 and _RANKING.fullmatch(names[0]):
        return _ranking(text, found[0])
    known = matches(names, wanted)
    if len(found) < 2 or "labels" not in known:
        return None
    check_size(0, len(found))
    lists = [_items(match) for match in found]
    labels = known["labels"][0]
    cases = len(lists[labels])
    if sum(map(len, lists)) < sum(bool(re.search(r"\b\d", line)) for line in lines):
        return None
    for at in (at for places in known.values() for at in places if len(lists[at]) != cases):
        raise InputError(
            f"{excerpt(names[labels])} has {cases:,} items, but {excerpt(names[at])} has "
            f"{len(lists[at]):,}. Keep only lists with an item for every case."
        )
    kept = [at for at, items in enumerate(lists) if len(items) == cases]
    places = [place for at in kept for place in _lines_of(text, found[at])]
    header, columns = [names[at] for at in kept], [lists[at] for at in kept]
    return LinesRead(Grid(header, columns, range(1, cases + 1)), places)


def _ranking(text: str, found: re.Match[str]) -> LinesRead:
    marks = _items(found)
    ranks = range(1, len(marks) + 1)
    grid = Grid(["rank", "relevant"], [[*map(str, ranks)], marks], ranks)
    return LinesRead(grid, _lines_of(text, found))


def _lines_of(text: str, found: re.Match[str]) -> range:
    first = text.count("\n", 0, found.start())
    return range(first, first + found[0].count("\n") + 1)


def _bracketed(typed: re.Match[str]) -> str:
    """`Actual: Y N Y Y` is a list, as its items repeat or are numbers. A sentence is not."""
    items = typed[2].replace(",", " ").split()
    is_list = 2 * len({*items}) <= len(items) or all(map(readings, items))
    return f"{typed[1]} [{typed[2]}]" if is_list else typed[0]


def _items(found: re.Match[str]) -> list[str]:
    """They are all between commas, or all between spaces, as NumPy prints them."""
    name, inside = found["name"], found["python"] or found["r"] or ""
    pieces = _ITEM.split(inside.strip().removesuffix(","))
    items, gaps = pieces[1::2], [gap.strip() for gap in pieces[::2]]
    is_even = not gaps[0] and not gaps[-1] and set(gaps[1:-1]) in ({","}, {""}, set())
    if not items or not is_even or not all(map(_SINGLE.fullmatch, items)):
        raise InputError(f"write out every item of {excerpt(name)}, with commas between them.")
    return [item[1:-1].strip() if item[0] in "'\"" else item for item in items]
