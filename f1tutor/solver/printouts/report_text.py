"""scikit-learn's classification_report, as text or as a dict, made into the table of its CSV."""

import ast
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from f1tutor.errors import InputError
from f1tutor.tables.aligned import values_at_end
from f1tutor.tables.grid import Grid

HEADINGS = ["precision", "recall", "f1-score", "support"]
_HEADER = re.compile(r"(?<!\S)precision\s+recall\s+f1-score\s+support(?!\S)")
_LAST_ROWS = re.compile(r"weighted avg|samples avg|avg / total")
_FIGURES = re.compile(r"((\d+[.,]\d+%?|nan) ){3}\d+([.,]0+)?", re.IGNORECASE)
_ACCURACY = re.compile(r"accuracy (\d\S*) (\d\S*)(?: (.*))?")


class ReportRows(NamedTuple):
    grid: Grid
    lines: Collection[int]  # the places of those that were read
    beside: str | None = None  # other words on the line of its header


def read_report(lines: list[str]) -> Iterator[ReportRows]:
    """Whatever follows the support is one more column, to be named as not used."""
    for top, line in enumerate(lines):
        if not (found := _HEADER.search(line)):
            continue
        further = " ".join(line[found.end() :].split())
        if "\t" in line and len({x.count("\t") for x in lines[top:] if x.strip()}) == 1:
            continue  # a spreadsheet's table, which may have blank cells and further columns
        if rows := dict(_rows(lines, top + 1)):
            columns = list(zip(*rows.values(), strict=True))
            grid = Grid(["", *HEADINGS, further], columns, [place + 1 for place in rows])
            beside = f"{line[: found.start()]} {'' if any(columns[-1]) else further}"
            yield ReportRows(grid, {top, *rows}, beside)


def _rows(lines: list[str], start: int) -> Iterator[tuple[int, list[str]]]:
    has_ended = False
    for place, words in enumerate(map(str.split, lines[start:]), start):
        if not words:
            continue
        row = _row(words)
        if not row and values_at_end(words) > 1 and not has_ended:
            raise InputError(f"line {place + 1} lacks one of the report's four figures.")
        if not row or (has_ended and not _LAST_ROWS.fullmatch(row[0])):
            return
        has_ended = bool(_LAST_ROWS.fullmatch(row[0]))
        yield place, row


def _row(words: list[str]) -> list[str]:
    """A name, four figures and the rest. A class's name may end in a number, or be left out."""
    starts = [
        at for at in range(len(words) - 3) if _FIGURES.fullmatch(" ".join(words[at : at + 4]))
    ]
    if not starts and values_at_end(words) != 4 and (found := _ACCURACY.fullmatch(" ".join(words))):
        return ["accuracy", "", "", found[1], found[2], found[3] or ""]
    is_unnamed = len(words) == values_at_end(words) == 4 and "." in words[0]
    if not (starts or is_unnamed or values_at_end(words[1:]) >= 4):
        return []
    # The class 1.0 would pass for a precision, so a row with a name is preferred.
    at = next(filter(None, starts), 0) if starts else len(words) - 4
    return [" ".join(words[:at]), *words[at : at + 4], " ".join(words[at + 4 :])]


def read_report_dict(lines: list[str]) -> Iterator[ReportRows]:
    """What output_dict=True gives, as Python prints it or as JSON."""
    text = "\n".join(lines)
    report = literal(re.sub(r"(?<=: )(nan|NaN)\b", "'nan'", text))
    if not isinstance(report, dict):
        return
    rows = {x: row for x, row in report.items() if isinstance(row, dict) and "f1-score" in row}
    if not rows:
        return
    if "accuracy" in report:
        rows["accuracy"] = {"f1-score": report["accuracy"]}
    headings = list(dict.fromkeys(heading for row in rows.values() for heading in row))
    columns = [[str(row.get(heading, "")) for row in rows.values()] for heading in headings]
    others = [name for name in report if name not in rows]
    columns += [[str(report[name])] * len(rows) for name in others]
    header = ["", *map(str, headings), *map(str, others)]
    grid = Grid(header, [list(map(str, rows)), *columns], range(1, len(rows) + 1))
    yield ReportRows(grid, range(len(lines)))


def literal(text: str) -> object:
    """The dict or the quoted text that Python printed, or None if this is neither."""
    try:
        return ast.literal_eval(text.strip()) if text.lstrip().startswith(("{", "'")) else None
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return None
