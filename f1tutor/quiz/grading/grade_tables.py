"""The tables that grading wrote, read back as they now stand, and whether they may be joined."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple

from f1tutor.algebra.numerals import lone_reading
from f1tutor.errors import InputError, excerpt
from f1tutor.quiz.grading.receipts import NO_GRADE, Receipt, as_recorded, gradings_beside
from f1tutor.quiz.grading.result_files import ResultFiles
from f1tutor.quiz.papers import Student
from f1tutor.quiz.returns.placing import loosely
from f1tutor.quiz.roster import MAX_MEGABYTES, MAX_STUDENTS, SHORTENED, is_summary
from f1tutor.saving import contents
from f1tutor.tables.headers import folded
from f1tutor.tables.sheets import read_sheet
from f1tutor.tables.writing import unguarded
from f1tutor.wording import listed, one_line

COLUMNS = {
    column: [column] for column in ("student", "name", "points", "out_of", "percent", "status")
}
ROUNDING = Fraction(1, 200)  # the most that two places can be out by


class QuizGrade(NamedTuple):
    points: Fraction | None
    out_of: Fraction
    why_none: str = ""
    stated: Fraction | None = None  # its percentage, which was worked out before any rounding

    @property
    def percent(self) -> Fraction:
        """As stated, unless the points have been edited since."""
        worked = 100 * (self.points or 0) / self.out_of
        rounding = ROUNDING * (1 + 200 / self.out_of)  # of all three cells
        return self.stated if self.stated and abs(self.stated - worked) <= rounding else worked


class GradedQuiz(NamedTuple):
    path: Path
    receipt: Receipt  # an empty one, if the table was moved or typed
    grades: dict[Student, QuizGrade]

    @property
    def is_numbered(self) -> bool:
        return list(self.grades) == [Student(str(n + 1)) for n in range(len(self.grades))]


def read_grades(path: Path) -> GradedQuiz:
    """The table is read as it stands, edits and all. Its receipt says why a grade is lacking."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name the table that grading wrote: grades.csv.")
    results = ResultFiles(path)
    receipt = results.receipt if results.receipt.suffix == path.suffix else Receipt()
    data = contents(results.table(), MAX_MEGABYTES)
    sheet = read_sheet(data, COLUMNS, name=str(path), max_rows=MAX_STUDENTS)
    if not all(column in sheet for column in ("student", "points", "out_of")):
        raise InputError(
            f"{path} lacks the columns student, points and out_of. Name a table that grading "
            "wrote. A gradebook serves only if it is unedited, with its feedback folder beside it."
        )
    reasons = dict(receipt.ungraded)
    reasons = {loosely(student_id): why for student_id, why in reasons.items()} | reasons
    grades: dict[Student, QuizGrade] = {}
    ids = set()
    for row, cells in sheet.records():
        student = Student(*(unguarded(cells.get(column, "")) for column in ("student", "name")))
        if is_summary(student.id) and not student.name:
            continue
        if not student.id or SHORTENED.fullmatch(student.id) or student.id.casefold() in ids:
            raise InputError(
                f"{path}, row {row} has an id that is empty, repeated, or shortened by a "
                "spreadsheet. Mend or delete that row."
            )
        ids.add(student.id.casefold())
        points, out_of = amount(cells["points"]), amount(cells["out_of"])
        if out_of == 0 and not cells["points"]:
            grades[student] = QuizGrade(None, Fraction(0), "void")
            continue
        # A word such as "excused" is a reason. Anything with a digit was meant as a mark.
        if not out_of or (points is None and any(map(str.isdigit, cells["points"]))):
            both = f"{excerpt(cells['points'])} out of {excerpt(cells['out_of'])}"
            raise InputError(f"{path}, row {row} gives {both}. Write each as a plain number.")
        stated = amount(cells.get("percent", ""))
        recorded = reasons.get(student.id) or reasons.get(loosely(student.id))
        why = one_line(cells["points"] or recorded or cells.get("status") or NO_GRADE)
        grades[student] = QuizGrade(points, out_of, why if points is None else "", stated)
    return GradedQuiz(path, receipt, grades)


def amount(cell: str) -> Fraction | None:
    plain = lone_reading(cell, grouping=False)
    return Fraction(plain) if plain and plain[-1].isdigit() and plain[0] != "-" else None


def check_may_join(quizzes: Sequence[GradedQuiz]) -> None:
    if not quizzes:
        raise InputError("Name the tables of grades to join.")
    seen: dict[str | Path, Path] = {}
    for path, receipt, _ in quizzes:
        build = receipt.build
        if earlier := seen.get(path.resolve()) or seen.get(build):
            raise InputError(
                f"{earlier} and {path} are grades for one quiz. Leave one out or, if they are for "
                "different students, grade all the returns into one table."
            )
        seen[path.resolve()] = seen[build or path.resolve()] = path
    for quiz in quizzes:
        check_is_current(quiz)
    numbered = [quiz.path for quiz in quizzes if quiz.is_numbered]
    if 0 < len(numbered) < len(quizzes):
        raise InputError(
            f"{numbered[0]} has numbered papers, and a number could be another student's id. "
            "Type each student's id and name into it."
        )


def check_is_current(quiz: GradedQuiz) -> None:
    """A grade that was typed into the table stands, whatever was graded later."""
    path, receipt, grades = quiz
    unedited = {
        student.id
        for student, (points, out_of, *_) in grades.items()
        if points is None or receipt.points.get(student.id) == as_recorded(points, out_of)
    }
    edited = {student.id for student in grades} - unedited
    for later, other in gradings_beside(path, receipt.build):
        changed = [student for student in receipt.changed_in(other) if student in unedited]
        lacking = sorted(other.present - receipt.present - edited) if receipt.build else []
        if lacking and not changed:
            raise InputError(
                f"{path} has nothing from {listed(lacking, most=3)}, but {later} has. Grade all "
                f"the quiz's returns into {path} or, if {later} is wrong, delete it."
            )
        if changed:
            instead = ", or name that table" * (other.present >= receipt.present)
            raise InputError(
                f"{path} is out of date. Its quiz was graded again into {later}, where "
                f"{listed(changed, most=3)} got another grade. Grade all of its returns into "
                f"{path} again{instead}."
            )


def as_one(known_as: dict[Path, Student]) -> Student:
    """The id with its zeros, and the latest name."""
    named = [(path, student) for path, student in known_as.items() if student.name]
    for (path, one), (later, other) in pairwise(named):
        if one.name != other.name and name_words(one).isdisjoint(name_words(other)):
            raise InputError(
                f"{path} has {one.label} and {later} has {other.label}. If they are one student, "
                "make the names agree. If not, change one id."
            )
    student_id = max((student.id for student in known_as.values()), key=len)
    return Student(student_id, named[-1][1].name if named else "")


def name_words(student: Student) -> set[str]:
    return set(map(folded, student.name.split()))


def twin_notices(quizzes: Sequence[GradedQuiz]) -> Iterator[str]:
    """Tables that were moved from their receipts can be told apart only by their grades."""
    for one, other in combinations(quizzes, 2):
        partial = [x for x, own in one.grades.items() if own.points and own.points < own.out_of]
        same = sum(one.grades[student] == other.grades.get(student) for student in partial)
        if not (one.receipt.build and other.receipt.build) and 2 * same > len(partial) > 2:
            yield (
                f"Most grades are the same in {one.path} and {other.path}. If they are two "
                "gradings of one quiz, leave one out, as both have been counted."
            )
