"""The tutor's stored prose, and putting lists, counts and users' own text into a sentence."""

import re
import tomllib
from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
from typing import TypeVar

Record = TypeVar("Record")

# Control characters and overrides of direction, which steer a terminal or break XML.
UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
PROPER_NAME = re.compile(r".[^a-z]|Cohen|Jaccard|Matthews")  # such as F1, ROC area and G-mean


def entries(path: Path, record: Callable[..., Record]) -> dict[str, Record]:
    """The prose in a TOML file: a record for each table, made with its name."""
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    return {name: record(name, **fields) for name, fields in tables.items()}


def listed(items: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """A, B and C; or, past `most` items, A, B and 3 more."""
    names = list(items)
    if most is not None and len(names) > most:
        names[most:] = [f"{len(names) - most:,} more"]
    return f" {last} ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def capitalised(text: str) -> str:
    """With a capital to open a sentence. Unlike `str.capitalize`, it spares F1, β and mRNA."""
    is_plain = text[:1].isascii() and not text[1:2].isupper()
    return text[:1].upper() + text[1:] if is_plain else text


def uncapitalised(noun: str) -> str:
    """A label's noun, as it stands after the start of a sentence."""
    return noun if PROPER_NAME.match(noun) else noun[0].lower() + noun[1:]


def counted(count: int, noun: str) -> str:
    """1 paper, or 1,200 papers."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def with_minus(digits: str) -> str:
    """A number for reading, with a true minus sign. One for typing keeps its hyphen."""
    return digits.replace("-", "−")


def one_line(text: object) -> str:
    """A user's name for something, safe to put in any message or document."""
    return " ".join(UNSAFE.sub(" ", str(text)).split())


def quoted(text: object, limit: int = 40) -> str:
    """A user's heading or line, for a sentence of a solution."""
    line = one_line(text)
    return f"“{line if len(line) <= limit else line[:limit] + '...'}”"


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"
