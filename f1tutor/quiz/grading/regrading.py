"""Grading a quiz again: the files that were named last time, and the grades that change."""

import os
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from f1tutor.errors import InputError, Option
from f1tutor.quiz.grading.receipts import NO_GRADE, Receipt, build_of, receipts_beside
from f1tutor.quiz.grading.result_files import ResultFiles
from f1tutor.quiz.manifest import Manifest
from f1tutor.quiz.papers import Student
from f1tutor.quiz.returns.notices import roll
from f1tutor.quiz.returns.scripts import Notice, Script
from f1tutor.wording import listed

SAME_FILES = "To use the same files again, name none."


class Regrading:
    """`files` are those given or, with none, those of the quiz's last grading into that folder."""

    def __init__(self, manifest: Manifest, results: ResultFiles, given: Sequence[Path]) -> None:
        self.results, self.students = results, [entry.student for entry in manifest.entries]
        build = build_of(manifest)
        self.tables = {x: own for x, own in receipts_beside(results.out) if own.build == build}
        self.last = max(self.tables.values(), key=lambda x: x.time, default=Receipt())
        self.is_repeated = not given and bool(self.last.files)
        self.files = [*given] or [*map(shortened, self.last.files)]
        self.paths = [os.path.realpath(file) for file in self.files]
        # With no file in common, the last one was a rehearsal, or of another part of the class.
        self.follows_last = not set(self.paths).isdisjoint(self.last.files)

    @property
    def summary(self) -> list[str]:
        names = listed(dict.fromkeys(map(str, self.files)), most=4)
        return [f"From the same files as last time: {names}"] * self.is_repeated

    def forgotten(self, now: Receipt, scripts: Mapping[Student, Script]) -> str:
        """What is lost, if anything: a correction or a release counts only while it is named."""
        left_out = [x for x in oftener(self.last.files, self.paths) if is_there(x)]
        if not (left_out and self.follows_last):
            return ""
        added = {*map(Path, oftener(self.paths, self.last.files))}
        meant = {x for x, script in scripts.items() if any(is_in(y, added) for y in script.files)}
        changes = listed(self.changes(self.last, now, but_for=meant), most=3)
        names = listed([str(shortened(path)) for path in left_out], most=3)
        return changes and f"The last grading also named {names}, and this one takes {changes}."

    def check_gradebook(self, now: Receipt, scripts: Mapping[Student, Script]) -> None:
        if loss := self.forgotten(now, scripts):
            advice = f"So no gradebook was written. {SAME_FILES} If that is meant, add "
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
        changes = self.changes(self.last if self.follows_last else self.results.receipt, now)
        notices = roll("Grades that differ from the earlier results", changes)
        if loss := self.forgotten(now, scripts):
            return [Notice(f"{loss} {SAME_FILES}"), *notices]
        others = (x for x in self.tables if x.stem != self.results.out.stem and x.is_file())
        outdated = [str(x) for x in others if self.follows_last and self.tables[x].changed_in(now)]
        return notices + roll("Now out of date, so grade into it again before you use it", outdated)


def oftener(paths: Sequence[str], others: Sequence[str]) -> list[str]:
    """Those named more times than among the others, as naming one twice makes it count."""
    return [*(Counter(paths) - Counter(others))]


def shortened(path: str) -> Path:
    with suppress(ValueError):
        return Path(path).relative_to(Path.cwd().resolve())
    return Path(path)


def is_in(file: str, paths: set[Path]) -> bool:
    path = Path(os.path.realpath(file))
    return not paths.isdisjoint((path, *path.parents))


def is_there(path: str) -> bool:
    """A file that was chosen from a zip is there while the zip is."""
    return Path(path).exists() or any(parent.is_file() for parent in Path(path).parents)
