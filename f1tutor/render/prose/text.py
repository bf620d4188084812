"""Prose as plain text, with its maths as it was typed."""

from textwrap import indent

from f1tutor.render.blocks import Prose, Table
from f1tutor.render.prose.markdown import items
from f1tutor.render.text import table, wrap


def prose_text(piece: Prose, width: int | None = None) -> str:
    tag, text, children = piece
    room = width and width - margin(piece)
    inner = [prose_text(child, room) for child in children]
    match tag:
        case "text" | "code":
            return text
        case "maths" | "display":
            return f"${text}$"
        case "pre":
            return indent(text, "    ")
        case "a":
            return "".join(inner) + address(piece)
        case "br":
            return "\n"
        case "hr":
            return "* * *"
        case "p":
            return "\n".join(wrap(line, width) for line in "".join(inner).split("\n"))
        case "blockquote":
            return indent("\n\n".join(inner), "  ")
        case "li":
            return "\n".join(inner)
        case "ul" | "ol":
            return items(piece, inner)
        case "table":
            header, *rows = ([prose_text(cell) for cell in row.inner] for row in children)
            return table(Table(header, rows), width)
    return "".join(inner)


def margin(piece: Prose) -> int:
    """How far it indents what it holds."""
    if piece.tag == "ol":
        return len(f"{int(piece.text or 0) + len(piece.inner) - 1}. ")
    return 2 if piece.tag in ("ul", "blockquote") else 0


def address(link: Prose) -> str:
    """What follows a link's words where it cannot be clicked, unless they are its address."""
    words = "".join(map(prose_text, link.inner))
    return "" if link.text.removeprefix("mailto:") in ("", words) else f" ({link.text})"
