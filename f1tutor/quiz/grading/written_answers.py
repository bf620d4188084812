"""What a person needs to mark written questions: the class's answers, and a sheet to fill in."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from f1tutor.algebra.values import two_places
from f1tutor.errors import Option
from f1tutor.quiz.files import make_folder_for
from f1tutor.quiz.grading.adjustments import Adjustments, answer_code
from f1tutor.quiz.grading.awards import Award, AwardedPaper
from f1tutor.quiz.manifest import Manifest
from f1tutor.quiz.pages import page
from f1tutor.quiz.papers import Question, Student
from f1tutor.quiz.returns.scripts import Returns, Script
from f1tutor.quiz.returns.submissions import CODE
from f1tutor.quiz.summary import OptionNotice
from f1tutor.saving import contents
from f1tutor.tables.writing import FRAGILE, Cell, write_table
from f1tutor.wording import counted

HEADER = ("student", "name", "problem", "points", "out_of", "comment", "answer_code")


class WrittenAnswer(NamedTuple):
    student: Student
    text: str  # empty if it is on paper, or was left blank
    award: Award | None  # None for a student of whom nothing is known yet
    is_waiting: bool = True  # for a mark


def add_paper_scripts(manifest: Manifest, returns: Returns, adjustments: Adjustments) -> None:
    """Where every question is written, nothing is typed from a script: its marks stand for it."""
    marked = {x.target.student for x in adjustments if x.is_a_mark and x.action != "void"}
    seats = {}
    for entry in manifest.entries:
        if entry.student.id in marked and entry.student not in returns.held:
            returns.scripts.setdefault(entry.student, Script({}, {}, None))
            if not entry.problems:  # the shared versions are then all alike
                seats[entry.student] = entry._replace(problems=manifest.versions[0].problems)
    manifest.seat(seats)


class WrittenAnswers:
    def __init__(self, manifest: Manifest, held: Collection[Student]) -> None:
        self.quiz = manifest.quiz
        self.questions = [
            Question(number, slot.points, slot.written_problem())
            for number, slot in enumerate(self.quiz.slots, 1)
            if slot.is_written
        ]
        self.students = [x.student for x in manifest.entries if x.student not in held]
        self.returned: defaultdict[int, dict[Student, WrittenAnswer]] = defaultdict(dict)

    def add(self, paper: AwardedPaper) -> None:
        for question, _, award in paper.questions:
            if (text := paper.written.get(question.number)) is not None:
                is_waiting = bool(award.unmarked and paper.award.unmarked)
                answer = WrittenAnswer(paper.student, text, award, is_waiting)
                self.returned[question.number][paper.student] = answer

    def to(self, question: Question) -> list[WrittenAnswer]:
        """With nothing to type from a script, only its marks can show that there was one."""
        returned = self.returned[question.number]
        students = self.students if self.quiz.is_all_written else returned
        return [returned.get(x, WrittenAnswer(x, "", None)) for x in students]

    def unmarked(self) -> Iterator[tuple[Cell, ...]]:
        for question in self.questions:
            number, worth = question.number, Decimal(two_places(question.points))
            for student, text, _, is_waiting in self.to(question):
                if is_waiting:
                    yield *student, number, "", worth, "", answer_code(student.id, number, text)

    def sheet_among(self, paths: Iterator[Path]) -> Path | None:
        """A sheet with a row for each unmarked answer. None is replaced, as it may hold marks."""
        if not (rows := list(self.unmarked())):
            return None
        while (path := next(paths)).exists():
            listed = set(CODE.findall(contents(path, 50).decode(errors="ignore")))
            if all(code in listed for *_, code in rows):
                return path
        make_folder_for(path)
        write_table(path, [HEADER, *rows], FRAGILE)
        return path

    def page(self, sheet: Path | None) -> str:
        unmarked = len(list(self.unmarked()))
        return page("written.html", written=self, sheet=sheet, unmarked=unmarked)

    def reminder(self, sheet: Path) -> str:
        return OptionNotice(
            f"To mark: {counted(len(list(self.unmarked())), 'written answer')}. Fill in the points "
            f"in {sheet}, then grade again as before, naming it with ",
            Option("adjust"),
            ".",
        )
