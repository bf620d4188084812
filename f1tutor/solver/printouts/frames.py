"""A data frame that states its size and its columns' types, as R's tibbles and polars do.

# A tibble: 1 × 2        shape: (1, 2)
  truth score            │ truth ┆ score │
  <fct> <dbl>            │ str   ┆ f64   │
1 yes     0.9            │ yes   ┆ 0.9   │
"""

import re
from itertools import chain, takewhile

from f1tutor.errors import InputError, excerpt
from f1tutor.solver.spellings import CLAIMS, COUNTS
from f1tutor.tables.headers import matches
from f1tutor.wording import counted

_SIZE = re.compile(r"[#\s]*(?:A tibble: |shape: \()(\d[\d,_]{0,20})(?: [×x]|,) (\d[\d,_]{0,20})\)?")
_RULE = re.compile(r"[-\s\u2500-\u257f]*|[#\s]*Groups:.*")
_WALL = re.compile("[┆\t]")  # a notebook's table is copied with tabs
_WORD = re.compile(r"`[^`]*`|\S+")
_POLARS_TYPE = re.compile(r"[iuf]\d+|str|bool|cat|enum")
_TEXT_TYPES = ("<chr>", "<fct>", "<ord>")
# A number with fewer than three digits is printed so only if it is exact.
_ROUNDED = re.compile(r"-?(?=.*\.)[0.]*[1-9]\.?\d\.?\d[\d.]*(e[-+]?\d+)?")
SAVE_IT = "Save the frame as CSV, with write.csv in R or write_csv in polars."

Rows = dict[int, list[str]]  # by the place of each one's line


def frame_as_table(lines: list[str]) -> str | None:
    """The lines with any frame's cells between bars, each row still on its own line."""
    lines = [line.rstrip() for line in lines]
    sizes = [(at, size) for at, line in enumerate(lines) if (size := _SIZE.fullmatch(line))]
    if not sizes:
        return None
    top, size = sizes[0]
    below = {at: x for at, x in enumerate(lines) if at > top and not _RULE.fullmatch(x)}
    is_tibble = "tibble" in size[0]
    rows = _of_tibble(below) if is_tibble else _of_polars(below)
    if not rows:
        return None
    if len(sizes) > 1:
        raise InputError("it holds several data frames. Give one at a time.")
    _check_whole(list(rows.values()), *(int(re.sub("[,_]", "", x)) for x in size.groups()))
    _check_cells(list(rows.values()), is_tibble)
    table = [_between_bars(rows.get(at, [])) for at in range(top, max(rows) + 1)]
    after = (below.get(at, "") for at in range(max(rows) + 1, len(lines)))
    return "\n".join([*lines[:top], *table, *after])


def _of_polars(lines: dict[int, str]) -> Rows:
    walled = takewhile(lambda at: _WALL.search(lines[at]), lines)
    rows = {at: [cell.strip('│ "') for cell in _WALL.split(lines[at])] for at in walled}
    places = list(rows)
    if len(places) < 2 or not any(map(_POLARS_TYPE.fullmatch, rows.pop(places[1]))):
        return {}
    return {at: row for at, row in rows.items() if set(row) != {"…"}}


def _of_tibble(lines: dict[int, str]) -> Rows:
    if len(lines) < 2:
        return {}
    (top, header), (_, types), *body = ((at, _WORD.findall(x)) for at, x in lines.items())
    texts = [place for place, name in enumerate(types) if name in _TEXT_TYPES]
    if len(header) != len(types):
        raise InputError(f"its headings are cut short, or hold spaces. {SAVE_IT}")
    rows = {top: [heading.strip("`") for heading in header]}
    for at, (number, *cells) in body:
        if number != str(len(rows)):
            break
        if len(texts) == 1:  # any words too many are then in that column
            name = slice(texts[0], texts[0] + 1 + max(0, len(cells) - len(header)))
            cells[name] = [" ".join(cells[name])]
        rows[at] = cells
    return rows


def _check_whole(rows: list[list[str]], height: int, width: int) -> None:
    """A part of a frame would be solved as if it were all of it."""
    header, *body = rows
    columns = sum(heading != "…" for heading in header)
    for shown, stated, noun in ((len(body), height, "row"), (columns, width, "column")):
        if shown < stated:
            raise InputError(f"it shows {shown} of its {counted(stated, noun)}. {SAVE_IT}")
    if len(body) > height or {len(row) for row in rows} != {width}:
        raise InputError(f"its cells hold spaces, or run over a line. {SAVE_IT}")


def _check_cells(rows: list[list[str]], is_tibble: bool) -> None:
    """Cutting or rounding can make two classes, or two scores, into one."""
    has_measures = bool(matches(rows[0], COUNTS | {"recall": CLAIMS["recall"]}))
    for cell in chain(*rows):
        if cell.endswith(("…", "~")):
            raise InputError(f"{excerpt(cell)} was cut short to fit. {SAVE_IT}")
        if is_tibble and not has_measures and _ROUNDED.fullmatch(cell):
            raise InputError(f"a tibble rounds, so {excerpt(cell)} may not be exact. {SAVE_IT}")


def _between_bars(cells: list[str]) -> str:
    return "|".join('"' + cell.replace('"', '""') + '"' for cell in cells)
