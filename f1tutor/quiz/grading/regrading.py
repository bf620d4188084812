"""Grading a quiz again: the files that were named last time, and the grades that change."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path

from f1tutor.errors import InputError, Option
from f1tutor.quiz.files import FilePath
from f1tutor.quiz.grading.receipts import NO_GRADE, Receipt, build_of, gradings_beside
from f1tutor.quiz.grading.result_files import ResultFiles
from f1tutor.quiz.manifest import Manifest
from f1tutor.quiz.papers import Student
from f1tutor.quiz.returns.notices import roll
from f1tutor.quiz.returns.scripts import Notice, Script
from f1tutor.wording import listed

OUTDATED = "Now out of date, so write it again, with any gradebook option, before you use it"


class Regrading:
    """`files` are those given or, with none, those of the quiz's last grading into that folder."""

    def __init__(self, manifest: Manifest, results: ResultFiles, given: Sequence[Path]) -> None:
        self.out, self.students = results.out, [entry.student for entry in manifest.entries]
        self.folder = self.out.parent.resolve()
        beside = gradings_beside(self.out, build_of(manifest))
        self.tables = dict(sorted(beside, key=lambda pair: pair[1].time))
        self.repeated = Receipt() if given else self.last_of_all()
        self.files = [*given] or [*map(self.as_typed, self.repeated.files)]
        for file in () if given else filterfalse(is_there, self.files):
            raise InputError(f"The last grading named {file}, which is not there. Name the files.")
        self.paths = self.as_stored(self.files)

    def as_stored(self, files: Iterable[FilePath]) -> list[str]:
        """From the results' folder, so that a whole course can be moved or copied."""
        return [relative(os.path.realpath(file), self.folder) for file in files]

    def as_typed(self, stored: str) -> Path:
        return Path(relative(self.folder / stored, Path.cwd()))

    @property
    def summary(self) -> list[str]:
        names = listed(dict.fromkeys(map(str, self.files)), most=4)
        return [f"From the same files as last time: {names}"] * bool(self.repeated.files)

    def last_of_all(self) -> Receipt:
        """It will not do if it left out students whom another table has, as of another section."""
        *_, last = Receipt(), *self.tables.values()
        for table, other in self.tables.items():
            if other.present - last.present:
                raise InputError(
                    f"The last grading left out students who are in {table}. Name the files to "
                    "grade, which may be those of both."
                )
        return last

    def like(self, now: Receipt) -> dict[Path, Receipt]:
        """The gradings of any of the same students, oldest first."""
        present = set() if now.is_rehearsal else now.present
        return {table: x for table, x in self.tables.items() if x.present & present}

    def last_of_each(self, now: Receipt) -> dict[Student, Receipt]:
        latest = {x: receipt for receipt in self.like(now).values() for x in receipt.present}
        return {student: latest[student.id] for student in self.students if student.id in latest}

    def forgotten(self, now: Receipt, scripts: Mapping[Student, Script]) -> str:
        """What is lost, if anything: a correction or a release counts only while it is named."""
        changed: dict[tuple[str, ...], list[tuple[Student, bool]]] = {}
        for student, last in self.last_of_each(now).items():
            if last.answers.get(student.id) not in (None, now.answers.get(student.id)):
                was_marked = student.id in last.marked
                changed.setdefault(tuple(last.files), []).append((student, was_marked))
        for files, students in changed.items():
            left_out = [*filter(is_there, map(self.as_typed, oftener(files, self.paths)))]
            added = {self.as_typed(path).resolve() for path in oftener(self.paths, files)}
            losers = [
                student.label
                for student, was_marked in students
                if not (student in scripts and is_replaced(scripts[student], added, was_marked))
            ]
            if left_out and losers:
                return (
                    f"An earlier grading also named {listed(map(str, left_out), most=3)}, and "
                    f"answers that counted then do not now, for {listed(losers, most=3)}."
                )
        return ""

    def check_gradebook(self, now: Receipt, scripts: Mapping[Student, Script]) -> None:
        if loss := self.forgotten(now, scripts):
            advice = "So no gradebook was written. Add what is left out. If it is meant, add "
            raise InputError(f"{loss} {advice}", Option("replace", is_switch=True), ".")

    def notices(self, now: Receipt, scripts: Mapping[Student, Script]) -> list[Notice]:
        changes = [
            f"{x.label} from {last.points[x.id]} to {now.points.get(x.id, NO_GRADE)}"
            for x, last in self.last_of_each(now).items()
            if last.points.get(x.id) not in (None, now.points.get(x.id))
        ]
        notices = roll("Grades that differ from the earlier results", changes)
        if loss := self.forgotten(now, scripts):
            return [Notice(f"{loss} If that is not meant, add it and grade again."), *notices]
        outdated = [x for x, receipt in self.like(now).items() if receipt.changed_in(now)]
        return notices + roll(OUTDATED, [str(x) for x in outdated if x.stem != self.out.stem])


def is_replaced(script: Script, added: set[Path], was_marked: bool) -> bool:
    """Whether it comes from a newly named file. Only a sheet takes the place of a marker's rows."""
    files = (Path(os.path.realpath(x)) for x in (script.sheets if was_marked else script.files))
    return any(not added.isdisjoint((file, *file.parents)) for file in files)


def oftener(paths: Sequence[str], others: Sequence[str]) -> list[str]:
    """Those named more times than among the others, as naming one twice makes it count."""
    return [*(Counter(paths) - Counter(others))]


def relative(path: FilePath, folder: Path) -> str:
    with suppress(ValueError):  # on another drive
        return os.path.relpath(path, folder)
    return str(path)


def is_there(path: Path) -> bool:
    """A file that was chosen from a zip is there while the zip is."""
    return path.exists() or any(parent.is_file() for parent in path.parents)
