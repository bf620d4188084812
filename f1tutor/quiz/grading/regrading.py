"""Grading a quiz again: the files that were named last time, and the grades that change."""

import os
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path

from f1tutor.errors import InputError, Option
from f1tutor.quiz.files import FilePath
from f1tutor.quiz.grading.receipts import NO_GRADE, Receipt, build_of, receipts_beside
from f1tutor.quiz.grading.result_files import ResultFiles
from f1tutor.quiz.manifest import Manifest
from f1tutor.quiz.papers import Student
from f1tutor.quiz.returns.notices import roll
from f1tutor.quiz.returns.scripts import Notice, Script
from f1tutor.wording import listed


class Regrading:
    """`files` are those given or, with none, those of the quiz's last grading into that folder."""

    def __init__(self, manifest: Manifest, results: ResultFiles, given: Sequence[Path]) -> None:
        self.results, self.students = results, [entry.student for entry in manifest.entries]
        self.folder, build = results.out.parent.resolve(), build_of(manifest)
        self.tables = {
            table: receipt
            for table, receipt in receipts_beside(results.out)
            if receipt.build == build and not receipt.is_rehearsal
        }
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
        last = latest(self.tables.values())
        for table, other in self.tables.items():
            if table.is_file() and any(map(last.lacks, other.points)):
                raise InputError(
                    f"The last grading left out students who have grades in {table}. Name the "
                    "files to grade, which may be those of both."
                )
        return last

    def last_like(self, now: Receipt) -> Receipt:
        """The latest that graded any of the same students."""
        return latest(filter(now.overlaps, self.tables.values()))

    def forgotten(self, now: Receipt, scripts: Mapping[Student, Script]) -> str:
        """What is lost, if anything: a correction or a release counts only while it is named."""
        last = self.last_like(now)
        left_out = [*filter(is_there, map(self.as_typed, oftener(last.files, self.paths)))]
        if not left_out:
            return ""
        added = {self.as_typed(path).resolve() for path in oftener(self.paths, last.files)}
        meant = {x for x, script in scripts.items() if any(is_in(y, added) for y in script.files)}
        changes = listed(self.changes(last, now, but_for=meant), most=3)
        names = listed(map(str, left_out), most=3)
        return changes and f"The last grading also named {names}, and this one takes {changes}."

    def check_gradebook(self, now: Receipt, scripts: Mapping[Student, Script]) -> None:
        if loss := self.forgotten(now, scripts):
            advice = "So no gradebook was written. Add what is left out or, if that is meant, "
            raise InputError(f"{loss} {advice}", Option("replace", is_switch=True), ".")

    def changes(
        self, earlier: Receipt, now: Receipt, but_for: Container[Student] = ()
    ) -> list[str]:
        before = earlier.points if earlier.build == now.build else {}
        return [
            f"{x.label} from {before[x.id]} to {now.points.get(x.id, NO_GRADE)}"
            for x in self.students
            if x not in but_for and before.get(x.id) not in (None, now.points.get(x.id))
        ]

    def notices(self, now: Receipt, scripts: Mapping[Student, Script]) -> list[Notice]:
        last = self.last_like(now)
        changes = self.changes(last if last.time else self.results.receipt, now)
        notices = roll("Grades that differ from the earlier results", changes)
        if loss := self.forgotten(now, scripts):
            return [Notice(f"{loss} If that is not meant, add it and grade again."), *notices]
        others = {x: own for x, own in self.tables.items() if x.stem != self.results.out.stem}
        outdated = [x for x, own in others.items() if now.overlaps(own) and own.changed_in(now)]
        heading = "Now out of date, so write it again, with any gradebook option, before you use it"
        return notices + roll(heading, [str(table) for table in outdated if table.is_file()])


def latest(receipts: Iterable[Receipt]) -> Receipt:
    return max(receipts, key=lambda receipt: receipt.time, default=Receipt())


def oftener(paths: Sequence[str], others: Sequence[str]) -> list[str]:
    """Those named more times than among the others, as naming one twice makes it count."""
    return [*(Counter(paths) - Counter(others))]


def relative(path: FilePath, folder: Path) -> str:
    with suppress(ValueError):  # on another drive
        return os.path.relpath(path, folder)
    return str(path)


def is_in(file: str, paths: set[Path]) -> bool:
    path = Path(os.path.realpath(file))
    return not paths.isdisjoint((path, *path.parents))


def is_there(path: Path) -> bool:
    """A file that was chosen from a zip is there while the zip is."""
    return path.exists() or any(parent.is_file() for parent in path.parents)
