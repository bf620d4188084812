"""Grading a quiz again: the files that were named last time, and the grades that change."""

import os
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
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
            if receipt.build == build and not is_rehearsal(receipt)
        }
        # Another part of the class may have been graded since, from other files.
        own = self.as_stored(given) or self.tables.get(results.out, Receipt()).files
        related = [x for x in self.tables.values() if not set(own).isdisjoint(x.files)]
        self.follows_last = bool(related) or not given
        self.last = max(related or self.tables.values(), key=lambda x: x.time, default=Receipt())
        self.is_repeated = not given and bool(self.last.files)
        self.files = [*given] or [*map(self.as_typed, self.last.files)]
        self.paths = self.as_stored(self.files)

    def as_stored(self, files: Iterable[FilePath]) -> list[str]:
        """From the results' folder, so that a whole course can be moved or copied."""
        return [relative(os.path.realpath(file), self.folder) for file in files]

    def as_typed(self, stored: str) -> Path:
        return Path(relative(self.folder / stored, Path.cwd()))

    @property
    def summary(self) -> list[str]:
        names = listed(dict.fromkeys(map(str, self.files)), most=4)
        return [f"From the same files as last time: {names}"] * self.is_repeated

    def forgotten(self, now: Receipt, scripts: Mapping[Student, Script]) -> str:
        """What is lost, if anything: a correction or a release counts only while it is named."""
        left_out = [*filter(is_there, map(self.as_typed, oftener(self.last.files, self.paths)))]
        if not (left_out and self.follows_last):
            return ""
        added = {self.as_typed(path).resolve() for path in oftener(self.paths, self.last.files)}
        meant = {x for x, script in scripts.items() if any(is_in(y, added) for y in script.files)}
        changes = listed(self.changes(self.last, now, but_for=meant), most=3)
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
        earlier = self.last if self.follows_last else self.results.receipt
        changes = self.changes(earlier, now)
        if not (self.follows_last or changes):  # as from a fresh download, under a new name
            ungraded = {student for student in self.students if student.id not in now.points}
            changes = self.changes(self.last, now, but_for=ungraded)
        notices = roll("Grades that differ from the earlier results", changes)
        if loss := self.forgotten(now, scripts):
            return [Notice(f"{loss} If that is not meant, add it and grade again."), *notices]
        others = (x for x in self.tables if x.stem != self.results.out.stem and x.is_file())
        outdated = [str(x) for x in others if self.follows_last and self.tables[x].changed_in(now)]
        return notices + roll("Now out of date, so grade into it again before you use it", outdated)


def is_rehearsal(receipt: Receipt) -> bool:
    return {Path(file).name for file in receipt.files} == {"key.csv"}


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
