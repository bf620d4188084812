"""Blocks as HTML. Maths is MathML, which browsers typeset with no script and no network."""

import html
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from math import ceil
from pathlib import Path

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
from f1tutor.render.notation import Notation

PHONE_COLUMNS = 10  # of short cells, beside the rows' names


class MathML(Notation):
    stacked = True
    signs = {"+": "<mo>+</mo>", "-": "<mo>−</mo>", "*": "<mo>×</mo>"}  # noqa: RUF012

    def number(self, digits: str) -> str:
        return f"<mn>{super().number(digits)}</mn>"

    def word(self, text: str, row: str = "") -> str:
        return f"<msub>{maths_text(text)}{maths_text(row)}</msub>" if row else maths_text(text)

    def brackets(self, inner: str) -> str:
        return f"<mrow><mo>(</mo>{inner}<mo>)</mo></mrow>"

    def fraction(self, top: str, bottom: str) -> str:
        return f"<mfrac><mrow>{top}</mrow><mrow>{bottom}</mrow></mfrac>"

    def power(self, base: str, exponent: str) -> str:
        return f"<msup><mrow>{base}</mrow>{exponent}</msup>"

    def root(self, inner: str) -> str:
        return f"<msqrt>{inner}</msqrt>"


MATHML = MathML()


@lru_cache(maxsize=512)
def maths_text(text: str) -> str:
    # Browsers count <mtext> as space, and then leave none round the sign in P + R.
    upright = ' mathvariant="normal"' * (len(text) == 1)
    return f"<mi{upright}>{html.escape(text)}</mi>"


@lru_cache(maxsize=1024)
def escape(text: str) -> str:
    r"""Text for an element's body. A tag round each $ and \ keeps MathJax from seeing maths."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text, quote=False))


@cache
def style() -> str:
    return Path(__file__).with_name("blocks.css").read_text(encoding="utf-8")


def as_html(blocks: Iterable[Block], figures: bool = False, level: int = 3) -> str:
    """A fragment that `style()` dresses. `level` is that of the headings."""
    wanted = (block for block in blocks if figures or not isinstance(block, Figure))
    return f'<div class="f1-text">{"".join(write(block, level) for block in wanted)}</div>'


def write(block: Block, level: int) -> str:
    match block:
        case Heading(text):
            return f"<h{level}>{escape(text)}</h{level}>"
        case Paragraph(text, lead):
            opening = f"<strong>{escape(lead)}</strong> " if lead else ""
            return f"<p>{opening}{escape(text)}</p>"
        case Bullets(items):
            return f"<ul>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ul>"
        case Table():
            return table(block)
        case Equation():
            return equation(block)
        case Prose():
            from f1tutor.render.prose.html import prose_html

            return prose_html(block, level)
        case Plot(caption):
            label = html.escape(f"{caption} It is given in words below.")
            return plot(block, f'<div role="img" aria-label="{label}">{plots.svg(block)}</div>')
        case Figure(caption):
            from f1tutor.render.drawing import themed_svg

            picture = (
                f'<div role="img" aria-label="{html.escape(caption)}">{themed_svg(block)}</div>'
            )
            return f"<figure>{picture}<figcaption>{escape(caption)}</figcaption></figure>"


def plot(block: Plot, picture: str) -> str:
    """The words are on the page itself, so they are still there if a site strips the picture."""
    words = f"<summary>The plot in words</summary><p>{escape(plots.description(block))}</p>"
    figure = f"<figure>{picture}<figcaption>{escape(block.caption)}</figcaption></figure>"
    return f"{figure}<details>{words}</details>"


def table(block: Table) -> str:
    # A wide table scrolls, and what scrolls must be within reach of the keyboard.
    return f'<div class="f1-table" tabindex="0">{"".join(map(grid, lengths(block)))}</div>'


def lengths(block: Table) -> list[Table]:
    """A long, low table in even lengths that each name the rows, so that it can wrap like text."""
    columns = len(block.header) - 1
    if columns <= max(PHONE_COLUMNS, 2 * len(block.rows)):
        return [block]
    each = ceil(columns / ceil(columns / PHONE_COLUMNS))
    cuts = (
        [[row[0], *row[start : start + each]] for row in (block.header, *block.rows)]
        for start in range(1, columns + 1, each)
    )
    return [Table(header, rows) for header, *rows in cuts]


def grid(block: Table) -> str:
    header = "".join(
        f'<th scope="col">{escape(cell)}</th>' if cell else "<td></td>" for cell in block.header
    )
    rows = "".join(
        f'<tr><th scope="row">{escape(name)}</th>'
        + "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        + "</tr>"
        for name, *cells in block.rows
    )
    return f"<table><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>"


def equation(block: Equation) -> str:
    """A worked step, which a narrow window wraps between its forms and then between terms."""
    forms = " ".join(wrappable(relation, form) for relation, form in MATHML.working(block))
    label = f'<div class="f1-step-label">{escape(block.label)}</div>' if block.label else ""
    return f'<div class="f1-step">{label}<div class="f1-maths" tabindex="-1">{forms}</div></div>'


@lru_cache(maxsize=512)  # the forms in symbols recur
def wrappable(relation: str, form: str) -> str:
    """Browsers break no line inside a <math>, so each term of a sum gets its own."""
    terms, depth = [f"<mo>{relation}</mo>" if relation else ""], 0
    for piece in re.split("(<mo>[+−]</mo>)", form):
        if depth == 0 and piece in (MATHML.signs["+"], MATHML.signs["-"]):
            terms.append(piece.replace("<mo>", '<mo form="infix">'))
        else:
            depth += piece.count("<") - 2 * piece.count("</")
            terms[-1] += piece
    maths = "".join(f'<math displaystyle="true">{term}</math>' for term in terms)
    return f"<span>{maths}</span>"
