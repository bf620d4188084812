"""Blocks as plain text. Figures are left out, and a plot is drawn in characters."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from f1tutor.render import plots
from f1tutor.render.blocks import (
    Block,
    Bullets,
    Equation,
    Figure,
    Heading,
    Paragraph,
    Plot,
    Prose,
    Table,
)
from f1tutor.render.notation import PLAIN

WITHIN_A_TERM = re.compile(r" (?![+−×] )")
MARGIN, GAP = "  ", "   "  # before a table, and between its columns

Column = list[list[str]]  # the lines of each cell, from the heading down


def as_text(blocks: Iterable[Block], width: int | None = None) -> str:
    """Plain text, wrapped only if a width is given."""
    return "\n\n".join(write(block, width) for block in blocks if not isinstance(block, Figure))


def write(
    block: Heading | Paragraph | Bullets | Table | Equation | Plot | Prose, width: int | None
) -> str:
    match block:
        case Heading(text):
            title = wrap(text, width)
            return f"{title}\n{'-' * max(map(len, title.splitlines()), default=0)}"
        case Paragraph(text, lead):
            return wrap(f"{lead} {text}".strip(), width)
        case Bullets(items):
            return "\n".join(wrap(f"- {item}", width, "  ") for item in items)
        case Table():
            return table(block, width)
        case Equation():
            return equation(block, width)
        case Prose():
            from f1tutor.render.prose.text import prose_text

            return prose_text(block, width)
        case Plot(caption):
            words = wrap(f"{caption} {plots.description(block)}", width)
            return f"{words}\n\n{plots.characters(block)}"


def wrap(text: str, width: int | None, indent: str = "") -> str:
    if width is None:
        return text
    return textwrap.fill(
        text,
        max(width, 1),
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def table(block: Table, width: int | None = None) -> str:
    """Columns that do not fit go on below, beside the rows' names again."""
    names, *columns = fitted(list(zip(block.header, *block.rows, strict=True)), width)
    pieces = [[names, *columns[:1]]]
    for column in columns[1:]:
        if width is not None and span([*pieces[-1], column]) > width:
            pieces.append([names])
        pieces[-1].append(column)
    return "\n\n".join(map(grid, pieces))


def fitted(columns: Sequence[Sequence[str]], width: int | None) -> list[Column]:
    """Wraps cells only as far as lets each column stand beside the first."""
    if width is None:
        return [[[cell] for cell in column] for column in columns]
    room, (first, *others) = width - len(MARGIN + GAP), columns
    cells = [cell for column in others for cell in column]
    widest = max(map(len, cells), default=0)
    longest_word = max(map(len, " ".join(cells).split()), default=0)
    names = folded(first, room - max(min(widest, room // 2), longest_word))
    return [names, *(folded(column, room - breadth(names)) for column in others)]


def folded(cells: Sequence[str], width: int) -> Column:
    return [[cell] if len(cell) <= width else wrap(cell, width).split("\n") for cell in cells]


def breadth(column: Column) -> int:
    return max(len(line) for cell in column for line in cell)


def span(columns: Sequence[Column]) -> int:
    return len(MARGIN) + sum(map(breadth, columns)) + len(GAP) * (len(columns) - 1)


def grid(columns: Sequence[Column]) -> str:
    widths = list(map(breadth, columns))
    header, *rows = zip(*columns, strict=True)
    return "\n".join(
        (MARGIN + GAP.join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])).rstrip()
        for row in (header, [["-" * width] for width in widths], *rows)
        for name, *cells in zip_longest(*row, fillvalue="")
    )


def equation(block: Equation, width: int | None) -> str:
    (_, symbol), *forms = PLAIN.working(block)
    pieces = [f"{relation} {form}" for relation, form in forms]
    line = f"  {symbol} {' '.join(pieces)}"
    if width is not None and len(line) > width:
        margin = " " * min(len(symbol) + 3, width // 2)
        lines = [f"  {symbol} {pieces[0]}", *(margin + piece for piece in pieces[1:])]
        line = "\n".join(broken_at_signs(each, width, f"{margin}  ") for each in lines)
    return f"{wrap(f'{block.label}:', width)}\n{line}" if block.label else line


def broken_at_signs(formula: str, width: int, indent: str) -> str:
    """Left to itself, a terminal would cut a long formula in the middle of a number."""
    tied = WITHIN_A_TERM.sub("\0", formula)
    lines = wrap(tied, width, indent).replace("\0", " ").split("\n")
    return "\n".join(wrap(line, width, indent) for line in lines)  # one term may be too long
