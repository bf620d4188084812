"""How commands print documents, verdicts and JSON."""

import json
import re
import shutil
import sys
from collections.abc import Iterable
from typing import Any

import click

from f1tutor.marking.verdicts import Status
from f1tutor.render.blocks import Block, Heading
from f1tutor.render.text import as_text, wrap

COLOURS = {"correct": "green", "wrong": "red"}
ANSWER_ROOM = 12  # columns that a prompt leaves for typing
AFTER_A_LETTER = re.compile(r"(?<=\b[A-Z]:) ")  # an option's letter stays with its value


def width() -> int:
    return max(40, min(shutil.get_terminal_size((100, 24)).columns, 100))


def say(text: str = "", err: bool = False, **style: Any) -> None:
    """Print a message, which is wrapped for a terminal and left whole for a script."""
    if (sys.stderr if err else sys.stdout).isatty():
        text = "\n".join(map(fitted, text.split("\n")))
    echo(text, err, **style)


def fitted(line: str) -> str:
    """Wrapped under its own indent. A command stays whole, or it could not be pasted."""
    words = line.lstrip()
    if words.startswith("f1tutor ") and words != line:
        return line
    return wrap(line, width(), line.removesuffix(words))


def echo(text: str, err: bool = False, **style: Any) -> None:
    """Left to find the stream, Click would send UTF-8 to an ASCII terminal."""
    click.echo(click.style(text, **style) if style else text, sys.stderr if err else sys.stdout)


def prompted(prompt: str) -> str:
    """A line of input. Only the prompt's last line goes to `input`, which may draw it again."""
    if sys.stdout.isatty():
        lines = wrap(AFTER_A_LETTER.sub("\0", prompt), width() - ANSWER_ROOM, "  ")
        *above, prompt = f"{lines} ".replace("\0", " ").split("\n")
        for line in above:
            echo(line)
    return input(prompt)


def closed(words: str, mark: str) -> str:
    """With that mark after them, unless they end in their own, as a question does."""
    return words if words.endswith(("?", "!", mark)) else words + mark


def print_blocks(blocks: Iterable[Block]) -> None:
    for block in blocks:
        if text := as_text([block], width()):
            echo(f"{text}\n", bold=isinstance(block, Heading))


def print_verdict(status: Status, message: str, opening: str = "  ") -> None:
    text = wrap(f"{opening}{message}", width() if sys.stdout.isatty() else None, "  ")
    say(text, fg=COLOURS.get(status, "yellow"))


def print_json(data: object) -> None:
    echo(json.dumps(data, indent=2))


def flag(keyword: str) -> str:
    """What the command line calls an option: cost_fp is --cost-fp."""
    return f"--{keyword.replace('_', '-')}"
