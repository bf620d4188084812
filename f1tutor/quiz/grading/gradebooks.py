"""The table of grades: our own columns, or those that Canvas or Moodle imports."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from f1tutor.algebra.values import two_places
from f1tutor.errors import InputError, Option
from f1tutor.quiz.grading.adjustments import Adjustments
from f1tutor.quiz.grading.awards import Award
from f1tutor.quiz.grading.receipts import NO_GRADE, NOT_FINAL
from f1tutor.quiz.manifest import Manifest, StoredPaper
from f1tutor.quiz.papers import Quiz, Student, points_text
from f1tutor.quiz.quiz_file import TITLE
from f1tutor.quiz.roster import is_from_canvas
from f1tutor.tables.writing import Cell
from f1tutor.wording import counted, listed

# For each graded student: the paper's award, and then each problem's.
Points: TypeAlias = Mapping[Student, list[Award]]

CANVAS = {
    "Student": "name",
    "ID": "id",
    "SIS User ID": "sis_user_id",
    "SIS Login ID": "sis_login_id",
    "Integration ID": "integration_id",
    "Root Account": "root_account",
    "Section": "section",
}
CANVAS_OPTIONAL = ("Integration ID", "Root Account")
CANVAS_TOTALS = re.compile("(?:Current|Final|Override) (?:Score|Points|Grade)")
MOODLE_NAMES = {"First name": "first_name", "Last name": "last_name"}
MOODLE_IDS = {"ID number": "id_number", "Username": "username", "Email address": "email"}
GAPS = "The {} column is left out, as Moodle would misfile the students who have none."
MAXIMUM = (
    "Before you import the grades, set the maximum of Moodle's grade item to {}. "
    "It starts at 100, and Moodle does not scale them."
)
SCALED = "Some points are void, so the gradebook has each student's percentage of the full {}."
LEFT_OUT = "Left out of the gradebook, as their grades are not final: {}."
FOREIGN = "The roster did not come from Canvas, which will match on SIS id, login or name."
UNTITLED = (
    "This quiz has no title of its own, and Canvas finds a column by its heading. If another quiz "
    "had none either, change the last heading before you import, or its grades will be replaced."
)
NO_OWNER = "Left out of the gradebook, as a version's number is no student's id: {}."


class Gradebook(NamedTuple):
    rows: list[list[Cell]]  # the header first
    notices: Sequence[str] = ()


def number(points: Fraction | int) -> Decimal:
    return Decimal(two_places(Fraction(points)))


def records(rows: list[list[Cell]]) -> list[dict[str, str | float | None]]:
    """A table for Python: each student's id and name, then numbers or words, or None if empty."""

    def values(row: list[Cell]) -> list[str | float | None]:
        rest = (float(x) if isinstance(x, Decimal) else str(x) or None for x in row[2:])
        return [*map(str, row[:2]), *rest]

    header, *body = rows
    return [dict(zip(map(str, header), values(row), strict=True)) for row in body]


def own(manifest: Manifest, points: Points, adjustments: Adjustments) -> Gradebook:
    """Our own table, in which an ungraded student or a void problem gets empty cells, not 0."""
    count = len(manifest.quiz.slots)
    problems = (f"problem_{place}" for place in range(1, count + 1))
    rows: list[list[Cell]] = [["student", "name", "points", "out_of", "percent", *problems]]
    for entry in manifest.entries:
        if (student := entry.student) in points:
            paper, *awards = points[student]
            percent = "" if paper.unmarked else number(100 * paper.share)
            rows.append([*student, final(paper), number(paper.worth), percent, *map(final, awards)])
        else:
            rows.append([*student, "", number(adjustments.worth_to(entry)), "", *[""] * count])
    if any(slot.is_written for slot in manifest.quiz.slots):
        states = (status(points.get(student, [])) for student, *_ in manifest.entries)
        rows = [[*row, state] for row, state in zip(rows, ["status", *states], strict=True)]
    return Gradebook(rows)


def final(award: Award) -> Cell:
    return "" if award.is_void or award.unmarked else number(award.points)


def status(awards: list[Award]) -> str:
    if not (awards and awards[0].unmarked):
        return "final" if awards else NO_GRADE
    waiting = (f"problem {place}" for place, award in enumerate(awards) if place and award.unmarked)
    return f"{NOT_FINAL}: {listed(waiting)} to mark"


def gradebook_for(lms: str, manifest: Manifest, points: Points) -> Gradebook:
    """Only a final grade gets a row, as an imported empty cell would wipe an existing grade."""
    entries = [entry for entry in manifest.entries if entry.student in points]
    # A paper built with no roster has a number, which could be some other student's id.
    known = [entry for entry in entries if entry.identity]
    if entries and not known:
        raise InputError(
            "These papers are numbered versions, so no gradebook can tell whose they are. "
            "Grade without ",
            Option("gradebook"),
            ", and next time build with ",
            Option("roster"),
            ".",
        )
    waiting = sum(bool(points[entry.student][0].unmarked) for entry in known)
    known = [entry for entry in known if not points[entry.student][0].unmarked]
    # The LMS's column may be there already, out of the points that the quiz first had.
    quiz, papers = manifest.quiz, [points[entry.student][0] for entry in known]
    rows, notices = GRADEBOOKS[lms](quiz, known, [number(x.share * quiz.points) for x in papers])
    if any(paper.worth != quiz.points for paper in papers):
        notices = [*notices, SCALED.format(points_text(quiz.points))]
    if waiting:
        notices = [*notices, LEFT_OUT.format(counted(waiting, "student"))]
    if versions := [entry.student.id for entry in entries if not entry.identity]:
        notices = [*notices, NO_OWNER.format(listed(versions, most=10))]
    return Gradebook(rows, notices)


def canvas(quiz: Quiz, entries: list[StoredPaper], totals: list[Decimal]) -> Gradebook:
    """The table that Canvas imports. It finds columns by position, with Section last of them."""
    known = columns_of(entries)
    columns = {h: key for h, key in CANVAS.items() if h not in CANVAS_OPTIONAL or key in known}
    # It skips a heading that looks like a total, and reads a closing (123) as an assignment id.
    title = CANVAS_TOTALS.sub(lambda total: total[0].capitalize(), quiz.title)
    rows: list[list[Cell]] = [
        [*columns, re.sub(r"\((\d+)\)$", r"[\1]", title)],
        ["Points Possible", *[""] * (len(columns) - 1), number(quiz.points)],
    ]
    for (student, identity, *_), total in zip(entries, totals, strict=True):
        cells = identity | {"name": student.name or student.id}
        if not is_from_canvas(identity):
            # ID is Canvas's own number. Any other id there could name a different student.
            login = identity.get("username") or identity.get("email", "")
            cells |= {"id": "", "sis_user_id": student.id, "sis_login_id": login}
        rows.append([*(cells.get(key, "") for key in columns.values()), total])
    is_foreign = not all(is_from_canvas(entry.identity) for entry in entries)
    return Gradebook(rows, [FOREIGN] * is_foreign + [UNTITLED] * (quiz.title == TITLE))


def moodle(quiz: Quiz, entries: list[StoredPaper], totals: list[Decimal]) -> Gradebook:
    """The table that Moodle imports: names, each id that every student has, and the points."""
    full_names = {"Full name": [entry.student.name for entry in entries]}
    columns = roster_columns(entries, MOODLE_NAMES) or full_names
    notices = [MAXIMUM.format(points_text(quiz.points))]
    for heading, cells in roster_columns(entries, MOODLE_IDS).items():
        # Given an empty id, Moodle files the grade under the student in the row above.
        if all(cells):
            columns[heading] = cells
        elif any(cells):
            notices.append(GAPS.format(heading))
    ids = [entry.student.id for entry in entries]
    if ids not in columns.values():
        columns["Student" if "id_number" in columns_of(entries) else "ID number"] = ids
    rows: list[list[Cell]] = [[*columns, quiz.title]]
    rows += map(list, zip(*columns.values(), totals, strict=True))
    return Gradebook(rows, notices)


def roster_columns(entries: list[StoredPaper], keys: dict[str, str]) -> dict[str, list[str]]:
    """Those of these columns that the roster had, by heading."""
    known = {heading: key for heading, key in keys.items() if key in columns_of(entries)}
    return {heading: [e.identity.get(key, "") for e in entries] for heading, key in known.items()}


def columns_of(entries: list[StoredPaper]) -> set[str]:
    """A late joiner's roster may have had other columns than the first."""
    return {key for entry in entries for key in entry.identity}


GRADEBOOKS = {"canvas": canvas, "moodle": moodle}
