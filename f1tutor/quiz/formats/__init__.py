"""One writer for each format. A writer knows the neutral record, and no kind of problem."""

from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any

from f1tutor.quiz.papers import Paper, Quiz, Student

# Each format is the module of that name, which loads only when the format is asked for.
FORMATS = {
    "pdf": "PdfWriter",
    "html": "HtmlWriter",
    "notebook": "NotebookWriter",
    "markdown": "MarkdownWriter",
    "moodle": "MoodleWriter",
    "canvas": "CanvasWriter",
}


class Writer:
    """Is given the papers one at a time, in roster order, and keeps none of their problems.

    It writes into a scratch folder, which is put in place only if the whole build succeeds.
    """

    def __init__(self, quiz: Quiz, students: Sequence[Student], folder: Path) -> None:
        self.quiz = quiz
        self.students = students
        self.folder = folder
        self.cleanup = ExitStack()  # closed after `finish`, or when the build fails
        self.notices: list[str] = []  # one-line messages for the instructor
        self.made: dict[tuple[str, ...], Path] = {}

    def start(self) -> None:
        """Before the first paper: the place to open files, and to refuse what cannot be written."""

    def add(self, paper: Paper) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """After the last paper."""

    def handout(self, student: Student, suffix: str) -> Path:
        """Where a student's own file goes. It must hold no answer and no problem id."""
        return self.path("students", student.stem + suffix)

    def solution(self, student: Student, suffix: str) -> Path:
        return self.path("instructor", "solutions", student.stem + suffix)

    def private(self, name: str) -> Path:
        """Where a file for the instructor goes, such as moodle.xml."""
        return self.path("instructor", name)

    def path(self, *parts: str) -> Path:
        if parts[:-1] not in self.made:
            self.made[parts[:-1]] = self.folder.joinpath(*parts[:-1])
            self.made[parts[:-1]].mkdir(parents=True, exist_ok=True)
        return self.made[parts[:-1]] / parts[-1]


class ParallelWriter(Writer):
    """A writer whose work on one paper needs no other. If all are such, cores share the build."""

    def prepare(self, paper: Paper) -> Any:
        """May run in another process: it can write the student's own files, but keep no state."""
        raise NotImplementedError

    def keep(self, prepared: Any) -> None:
        """Is given what `prepare` returned, in roster order."""

    def add(self, paper: Paper) -> None:
        self.keep(self.prepare(paper))


def writer_class(name: str) -> type[Writer]:
    found: type[Writer] = getattr(import_module(f"{__name__}.{name}"), FORMATS[name])
    return found
