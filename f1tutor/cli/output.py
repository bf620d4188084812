"""How commands print documents, verdicts and JSON."""

import json
import shutil
from collections.abc import Iterable

import click

from f1tutor.marking.verdicts import Verdict
from f1tutor.render.blocks import Block, Heading
from f1tutor.render.text import as_text

COLOURS = {"correct": "green", "wrong": "red"}


def width() -> int:
    return max(40, min(shutil.get_terminal_size((100, 24)).columns, 100))


def print_blocks(blocks: Iterable[Block]) -> None:
    for block in blocks:
        if text := as_text([block], width()):
            click.secho(f"{text}\n", bold=isinstance(block, Heading))


def print_verdict(verdict: Verdict, opening: str = "  ") -> None:
    text = f"{opening}{verdict.message}"
    click.secho(text, fg=COLOURS.get(verdict.status, "yellow"))


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))
