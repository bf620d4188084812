"""Class lists, as Canvas, Moodle or a spreadsheet saves them."""

import re
from pathlib import Path
from typing import TypeAlias

from f1tutor.errors import InputError, excerpt
from f1tutor.quiz.papers import Student, one_line
from f1tutor.quiz.spreadsheets import unguarded
from f1tutor.solver.sheets import read_sheet

MAX_STUDENTS = 10_000
LONGEST_CELL = 200
SHORTENED = re.compile(r"\d([.,]\d+)?E\+\d+")

# Each student, with the cells by which a gradebook knows them. Manifests store the keys below.
Roster: TypeAlias = dict[Student, dict[str, str]]

COLUMNS = {
    "id_number": [
        *("student id", "id number", "student number", "student no", "student id number", "sid"),
        *("matriculation number", "registration number", "candidate number", "roll number"),
        *("roll no", "matrikelnummer", "numéro d'identification", "número de id"),
    ],
    "sis_user_id": ["SIS User ID", "SIS ID"],
    "id": ["id", "user id", "identifier"],
    "student": ["student"],
    "username": ["username", "SIS Login ID", "login id", "login", "netid"],
    "email": ["email address", "email", "mail", "e-mail-adresse", "adresse de courriel"],
    "name": ["name", "full name", "student name", "nombre completo"],
    "first_name": [
        "first name",
        "given name",
        "given names",
        "forename",
        "first",
        "vorname",
        "prénom",
    ],
    "last_name": [
        "last name",
        "surname",
        "family name",
        "last",
        "nachname",
        "nom",
        "nom de famille",
    ],
    "sis_login_id": ["SIS Login ID"],
    "integration_id": ["Integration ID"],
    "root_account": ["Root Account"],
    "section": ["section"],
}
IDS = ("id_number", "sis_user_id", "id", "student", "username", "email")


def numbered(versions: int) -> Roster:
    if type(versions) is not int or not 1 <= versions <= MAX_STUDENTS:
        raise InputError(
            f"There cannot be {excerpt(versions)} versions. Ask for 1 to {MAX_STUDENTS:,}."
        )
    return {Student(str(number)): {} for number in range(1, versions + 1)}


def read_roster(path: Path) -> Roster:
    sheet = read_sheet(path, COLUMNS, max_rows=MAX_STUDENTS + 2, lone_column="id")
    has_name = any(column in sheet for column in ("name", "first_name", "last_name"))
    has_id = any(column in sheet for column in IDS if has_name or column != "student")
    if not (has_name or "student" in sheet or has_id):
        sheet.require("id")
    roster: Roster = {}
    rows: dict[str, int] = {}
    for row, record in sheet.records():
        cells = {column: one_line(unguarded(cell)) for column, cell in record.items()}
        # Canvas heads its names "Student", and others head their ids so.
        if not has_name:
            cells["name"] = cells.pop("student", "")
        if is_canvas_extra(cells):
            continue
        name = full_name(cells)
        # Chosen row by row, so that one newcomer with no id number changes nobody else's id.
        student_id = next((cells[c] for c in IDS if cells.get(c)), "") if has_id else name
        if not student_id:
            raise InputError(f"{path}, row {row} has no id. Give it one, or delete the row.")
        if SHORTENED.fullmatch(student_id):
            raise InputError(
                f"{path}, row {row} has the id {student_id}, which a spreadsheet has shortened. "
                "Export the roster again, or format that column as text."
            )
        if max(map(len, cells.values())) > LONGEST_CELL:
            raise InputError(f"{path}, row {row} has a cell of over {LONGEST_CELL} characters.")
        if (first := rows.setdefault(student_id.casefold(), row)) != row:
            raise InputError(
                f"{path} has the duplicate id {excerpt(student_id)}, in rows {first} and {row}. "
                "Give each student an id of their own."
            )
        roster[Student(student_id, name)] = cells
    if not 1 <= len(roster) <= MAX_STUDENTS:
        raise InputError(f"{path} lists {len(roster):,} students. List 1 to {MAX_STUDENTS:,}.")
    return roster


def full_name(cells: dict[str, str]) -> str:
    first, last, name = (cells.get(column, "") for column in ("first_name", "last_name", "name"))
    # Beside only one half of a name, "Name" may be the other half.
    if name and not (first and last):
        return " ".join(
            piece for piece in (first, name, last) if piece == name or piece not in name
        )
    return name or f"{first} {last}".strip()


def is_from_canvas(cells: dict[str, str]) -> bool:
    return "sis_login_id" in cells or "sis_user_id" in cells


def is_canvas_extra(cells: dict[str, str]) -> bool:
    """A Canvas export also has rows for posting policy and points, and a test student."""
    name = full_name(cells).casefold()
    is_test = name in ("student, test", "test student") and not cells.get("sis_user_id")
    filled = [cell.casefold() for cell in cells.values() if cell]
    return filled in ([], ["points possible"]) or (is_test and is_from_canvas(cells))
