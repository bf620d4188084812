"""The keys as tables, and the prefilled sheets into which answers on paper are typed."""

import csv
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from decimal import Decimal
from itertools import combinations, zip_longest
from pathlib import Path
from typing import TypeAlias

from f1tutor.algebra.values import two_places
from f1tutor.errors import InputError, Option
from f1tutor.quiz.files import FilePath, make_folder_for
from f1tutor.quiz.formats import Writer
from f1tutor.quiz.letters import key_letters
from f1tutor.quiz.manifest import Manifest, stored_paper
from f1tutor.quiz.papers import Paper, Student, letter, numbered_parts
from f1tutor.saving import check_vacant
from f1tutor.scope import contained, enter
from f1tutor.tables.writing import FRAGILE, Cell, check_suffix, guarded_rows, write_table

VERSION = 2
HEADER = (
    *("student", "name", "problem", "part", "question"),
    *("answer", "points", "out_of", "checked", "paper", "sheet_format"),
)
TYPED_IN = ("version", "answer", "answers", "points")
TOO_ALIKE = 0.5  # of the letters in two versions' keys

Rows: TypeAlias = list[tuple[Cell, ...]]


class KeyWriter(Writer):
    """key.csv and, if the papers are all choices, letters.csv."""

    def start(self) -> None:
        stream = self.private("key.csv").open("w", encoding="utf-8", newline="")
        self.table = csv.writer(self.cleanup.enter_context(stream))
        self.table.writerow(["student", "problem", "part", "answer"])
        self.letters: dict[str, str] = {}

    def add(self, paper: Paper) -> None:
        for question in paper.questions:
            rows = [(paper.student.id, question.number, *x) for x in question.problem.key.items()]
            self.table.writerows(guarded_rows(rows, FRAGILE))
        if numbered_parts(paper):
            self.letters[paper.student.id] = key_letters(stored_paper(paper, {}))

    def finish(self) -> None:
        if len(self.letters) < len(self.students):
            return
        are_versions = list(self.letters) == [str(n + 1) for n in range(len(self.letters))]
        whose = "student" if any(x.name for x in self.students) or not are_versions else "version"
        rows = [(whose, "answers"), *self.letters.items()]
        write_table(self.private("letters.csv"), rows, FRAGILE)
        if self.quiz.is_shared:
            self.notices += likeness_notices(self.letters)


def likeness_notices(keys: dict[str, str]) -> list[str]:
    for one, other in combinations(keys, 2):
        same = sum(x == y for x, y in zip(keys[one], keys[other], strict=False))
        if same > TOO_ALIKE * len(keys[one]):
            return [
                f"Versions {one} and {other} have the same letter for {same} of their "
                f"{len(keys[one])} questions, so copying may pay and a wrong version may not show. "
                "Ask for more numbers, more choices or fewer versions."
            ]
    return []


class SheetWriter(Writer):
    """The answer sheet and, if the papers are all choices, the sheet of responses."""

    def start(self) -> None:
        self.rows: Rows = [HEADER]
        self.versions: list[Paper] = []
        self.is_lettered = True

    def add(self, paper: Paper) -> None:
        self.is_lettered &= bool(numbered_parts(paper))
        if self.quiz.is_shared:
            self.versions.append(paper)
        else:
            self.rows += sheet_rows(paper)

    def finish(self) -> None:
        students = self.roster or self.students
        rows = shared_rows(self.versions, students) if self.versions else self.rows
        sheets = {"answer-sheet": rows}
        if self.is_lettered:
            sheets["responses"] = response_rows(students, self.quiz.is_shared)
        for name, rows in sheets.items():
            for suffix in (".csv", ".xlsx"):
                write_table(self.private(name + suffix), rows, FRAGILE, TYPED_IN)


def sheet_rows(paper: Paper) -> Rows:
    return [(*paper.student, *line, paper.code, VERSION) for line in lines_of(paper)]


def lines_of(paper: Paper) -> Iterator[tuple[Cell, ...]]:
    """Each part's cells, from `problem` to `checked`."""
    for number, points, problem in paper.questions:
        for index, part in enumerate(problem.parts):
            worth = Decimal(two_places(points / len(problem.parts)))
            yield number, part.name, f"{letter(index)} {part.prompt}", "", "", worth, ""


def shared_rows(versions: Sequence[Paper], students: Collection[Student]) -> Rows:
    """Nobody's version is known yet, so a part has its letter, and what all versions say of it."""
    lines: Rows = []
    for questions in zip(*(paper.questions for paper in versions), strict=True):
        number, points, _ = questions[0]
        sizes = {len(question.problem.parts) for question in questions}
        for index, parts in enumerate(zip_longest(*(x.problem.parts for x in questions))):
            labels = {part.label if part else "" for part in parts}
            label = labels.pop() if len(labels) == 1 else ""
            worth = Decimal(two_places(points / max(sizes))) if len(sizes) == 1 else ""
            lines.append((number, letter(index).strip("()"), label, "", "", worth, ""))
    rows = [(*student, "", *line, "", VERSION) for student in students for line in lines]
    return [(*HEADER[:2], "version", *HEADER[2:]), *rows]


def response_rows(students: Collection[Student], is_shared: bool) -> Rows:
    typed = ("version", "answers", "checked") if is_shared else ("answers", "checked")
    return [("student", "name", *typed), *((*student, *[""] * len(typed)) for student in students)]


@contained
def answer_sheet(
    folder: FilePath,
    out: FilePath,
    *,
    letters: bool = False,
    force: bool = False,
    warn: Callable[[str], None] = warnings.warn,
) -> Path:
    """Write an empty answer sheet for a built quiz, as CSV or XLSX.

    With `letters` it has one row for each student, for papers that are all choices.
    `warn` is told of any kind that cannot be run, whose parts have only their names on the sheet.
    """
    out = Path(out)
    check_suffix(out)
    check_vacant(out, force)
    manifest = Manifest(Path(folder))
    enter(manifest.quiz.scope)
    students = [entry.student for entry in manifest.entries]
    if letters:
        if not all(map(key_letters, manifest.versions or manifest.entries)):
            remedy = ["Leave out ", Option("letters", is_switch=True), "."]
            raise InputError("These papers are not all multiple choice. ", *remedy)
        rows = response_rows(students, manifest.quiz.is_shared)
    elif manifest.versions:
        rows = shared_rows(list(map(manifest.paper, manifest.versions)), students)
    else:
        rows = [HEADER, *(row for x in manifest.entries for row in sheet_rows(manifest.paper(x)))]
    make_folder_for(out)
    write_table(out, rows, FRAGILE, typed_in=TYPED_IN)
    for fault in manifest.unloaded:
        warn(f"{fault} Until then, its problems can be marked only by the stored key.")
    return out
