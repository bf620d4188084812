"""Reading a returned file, which is known by its content. Nothing in it is ever run."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from f1tutor.errors import InputError, Option, WrongFile
from f1tutor.quiz import answer_sheets
from f1tutor.quiz.files import check_version, parsing
from f1tutor.quiz.formats import html, notebook
from f1tutor.quiz.roster import MAX_STUDENTS
from f1tutor.tables.headers import folded
from f1tutor.tables.sheets import WORKBOOK, Sheet, has_unknown_encoding, read_tabs

MAX_ROWS = 1_000_000
CODE = re.compile("q[0-9a-f]{11}")
COLUMNS = {
    "student": ["student", "student id", "id"],
    "problem": ["problem", "problem number"],
    "part": ["part", "part name"],
    "answer": ["answer", "answers", "response"],
    "points": ["points", "pts", "marks", "mark", "score"],
    "checked": ["checked"],
    "version": ["version"],
    "paper": ["paper"],
    "sheet_format": ["sheet format"],
}
TELLING = ("part", "answer")


class UnreadAnswers(InputError):
    """A sheet may well hold answers, but cannot be read."""


class DamagedReturn(InputError):
    """A file starts as a notebook or saved answers do, but cannot be read."""


class GivenAnswer(NamedTuple):
    problem: str
    part: str
    text: str
    points: str = ""  # only a sheet has a place for them


class Submission(NamedTuple):
    """One student's answers in one file or tab. A sheet typed from scratch has no code."""

    student: str
    code: str
    answers: list[GivenAnswer]
    saved: datetime | None = None
    browser: str = ""  # a random mark, which all the saves of one paper from one browser share
    is_sheet: bool = False
    is_checked: bool = False  # the marker has compared these rows with the script
    is_guessed: bool = False  # in its encoding
    versions: tuple[str, ...] = ()  # as typed on any of a sheet's rows

    @property
    def is_blank(self) -> bool:
        return not (self.is_checked or any(x.text or x.points for x in self.answers))


def opening(data: bytes) -> str:
    """The first character of a file, in whichever form of Unicode."""
    return data[:200].decode(json.detect_encoding(data), "replace").lstrip()[:1]


def is_own_file(data: bytes) -> bool:
    """Whether it is, or once was, a notebook or saved answers."""
    return opening(data) in ("{", "[", "")


def without_words_around(data: bytes) -> bytes:
    """Saved answers may have been pasted into a text file, under a greeting."""
    is_known = is_own_file(data) or opening(data) == "<"
    if is_known or not re.search(rf'"paper": ?"{CODE.pattern}'.encode(), data):
        return data
    return data[data.find(b"{") : data.rfind(b"}") + 1]


def read_own_file(name: str, data: bytes) -> Submission:
    with parsing(name, "Ask for it again.", DamagedReturn):
        stored = json.loads(data)
        return from_notebook(name, stored) if "cells" in stored else from_saved(name, stored)


def from_saved(name: str, stored: dict[str, Any]) -> Submission:
    check_version(name, stored["version"], html.VERSION)
    answers = [
        GivenAnswer(*("" if row[field] is None else str(row[field]) for field in html.FIELDS))
        for row in stored["answers"]
    ]
    saved = datetime.fromisoformat(stored["saved"]) if "saved" in stored else None
    # A time with no zone cannot be compared with another.
    known = saved if saved and saved.tzinfo else None
    browser = str(stored.get("browser") or "")
    return Submission(str(stored["student"]), str(stored["paper"]), answers, known, browser)


def from_notebook(name: str, stored: dict[str, Any]) -> Submission:
    text = "\n".join("".join(cell["source"]) for cell in stored["cells"])
    found = (*notebook.typed_answers(text), *notebook.written_answers(stored["cells"]))
    answers = [GivenAnswer(*answer) for answer in found]
    if about := stored.get("metadata", {}).get("f1tutor"):
        check_version(name, about["version"], notebook.VERSION)
        return Submission(str(about["student"]), str(about["paper"]), answers)
    # Some editors drop metadata, but the paper's code is also printed at the top.
    if not (answers and (printed := re.search(f"Paper ({CODE.pattern})", text))):
        raise InputError(f"{name} is not a quiz notebook. Ask for the one that was handed out.")
    return Submission("", printed[1], answers)


def check_may_be_sheet(name: str, data: bytes, is_upload: bool) -> None:
    if opening(data) == "<":
        raise InputError(
            f"{name} is a web page, which holds no answers. Ask for the file that the quiz's Save "
            "answers button makes."
        )
    if data.startswith(WORKBOOK) and b"PK\x05\x06" not in data[-70_000:]:  # how every zip ends
        raise InputError(f"{name} is damaged or cut off. Download or save it again.")
    if is_upload:
        raise WrongFile(
            f"{name} is not a notebook or saved answers, which alone count in an upload."
        )
    if data.startswith((b"%PDF", b"\xff\xd8", b"\x89PNG")):
        raise WrongFile(f"{name} is not a notebook, saved answers or an answer sheet.")


def read_answer_sheet(
    name: str, data: bytes, encoding: str | None
) -> tuple[list[Submission], list[str]]:
    """Each student's rows on each tab, and sentences that name whatever else the file holds."""
    # One option serves all the sheets, so it must not garble those that are in Unicode.
    is_unknown = has_unknown_encoding(data)
    encoding = encoding if is_unknown else None
    tabs: list[Sheet] = []
    try:
        tabs = read_tabs(data, COLUMNS, TELLING, name=name, max_rows=MAX_ROWS, encoding=encoding)
        unused = [sentence for tab in tabs for sentence in checked_columns(tab)]
    except InputError as error:
        has_answers = any(column in tab for tab in tabs for column in TELLING)
        if not has_answers and any({"student", "problem", "points"} <= {*x.places} for x in tabs):
            advice = " If it holds adjustments, give it in ", Option("adjust"), "."
            raise UnreadAnswers(error, *advice) from None
        if has_answers or (not tabs and b"xl/workbook" in data):
            raise UnreadAnswers(error) from None
        raise
    is_guessed = is_unknown and encoding is None
    found = [x._replace(is_guessed=is_guessed) for tab in tabs for x in students_rows(tab)]
    if all(submission.is_blank for submission in found):
        raise InputError(f"{name} has nothing in its answer column. Fill it in, and save it.")
    return found, list(dict.fromkeys(unused))


def checked_columns(sheet: Sheet) -> list[str]:
    """Refuse a tab that cannot be read as answers. Returns sentences on what it also holds."""
    sheet.require("student", "problem", "part", "points" if "points" in sheet else "answer")
    if "sheet_format" in sheet and "paper" in sheet:
        rows = zip(sheet.cells("sheet_format"), sheet.cells("paper"), strict=True)
        for version in {version for version, code in rows if version and CODE.fullmatch(code)}:
            check_version(sheet.name, version, answer_sheets.VERSION)
    used = [sheet.place(column) for column in sheet.places]
    if rivals := [x for x in sheet.spare_places(used) if x in sheet.places.get("answer", ())]:
        both = sheet.called([sheet.place("answer"), *rivals])
        raise InputError(f"{sheet.name} has answers in the {both}. Put them all in one.")
    used += [x for x, heading in enumerate(sheet.header) if heading in answer_sheets.HEADER]
    return sheet.passed_over(used)


def students_rows(sheet: Sheet) -> Iterator[Submission]:
    """A student, a paper code or a problem that is written once holds for the rows below it."""
    papers: dict[tuple[str, str], list[GivenAnswer]] = {}
    checked = set()
    versions: dict[tuple[str, str], dict[str, None]] = {}
    student = code = problem = ""
    for _, cells in sheet.records():
        if sheet.is_heading(cells):
            continue
        written, printed = cells["student"], cells.get("paper", "")
        if written not in ("", student) or printed not in ("", code):
            student, code, problem = written, printed, ""
        problem = cells["problem"] or problem
        text, points = cells.get("answer", "").removeprefix("'"), cells.get("points", "")
        papers.setdefault((student, code), []).append(
            GivenAnswer(problem, cells["part"], text, points)
        )
        versions.setdefault((student, code), {})[cells.get("version", "")] = None
        if folded(cells.get("checked", "")) == "yes":
            checked.add((student, code))
        if len(papers) > 2 * MAX_STUDENTS:  # a student's rows may come with and without a code
            raise InputError(f"{sheet.name} lists over {MAX_STUDENTS:,} students. No quiz does.")
    for whose, answers in papers.items():
        found = Submission(*whose, answers, is_sheet=True, is_checked=whose in checked)
        yield found._replace(versions=tuple(filter(None, versions[whose])))
