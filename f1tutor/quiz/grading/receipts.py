"""What a grading records beside its results, for the next grading and for the term's table."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from f1tutor.algebra.values import two_places
from f1tutor.errors import InputError
from f1tutor.quiz.files import parsing, read_json
from f1tutor.quiz.manifest import Manifest
from f1tutor.quiz.papers import digest

VERSION = 1
RECEIPT = ".grades.json"  # in the feedback folder
HELD, ABSENT, NOT_FINAL = "held", "absent", "not final"  # why there is no grade. These are stored
NO_GRADE = "no grade"
IN_DOUBT = f"{ABSENT} or {HELD}"


class Receipt(NamedTuple):
    written: Sequence[str] = ()  # the fingerprints of the grades files that we wrote
    graded: int = 0
    suffix: str = ""  # grades.csv and grades.xlsx share a receipt
    build: str = ""  # of the quiz
    ungraded: Mapping[str, str] = {}  # why, by id
    points: Mapping[str, str] = {}  # each final grade, as "14 of 20"
    time: float = 0
    files: Sequence[str] = ()  # that were named, in order
    encoding: str = ""  # that was given for them
    answers: Mapping[str, str] = {}  # a fingerprint of those that counted, by id
    marked: Collection[str] = ()  # the ids for which a sheet's rows counted

    def save(self, feedback: Path) -> None:
        stored = {"version": VERSION, **self._asdict()}
        (feedback / RECEIPT).write_text(json.dumps(stored, default=sorted), encoding="utf-8")

    @property
    def is_rehearsal(self) -> bool:
        return {Path(file).name for file in self.files} == {"key.csv"}

    @property
    def present(self) -> set[str]:
        """The ids of those from whom something came in."""
        return {*self.points, *(x for x, why in self.ungraded.items() if why in (HELD, NOT_FINAL))}

    def changed_in(self, later: "Receipt") -> list[str]:
        """The ids of those to whom a later grading of the quiz gave another grade, or a first."""
        is_later = self.build and later.build == self.build and 0 < self.time < later.time
        return [x for x, now in later.points.items() if is_later and self.points.get(x) != now]


def build_of(manifest: Manifest) -> str:
    return digest([manifest.quiz.id, manifest.recipe.seed or str(manifest.path.resolve())])


def as_recorded(points: Fraction, worth: Fraction) -> str:
    return f"{two_places(points)} of {two_places(worth)}"


def receipt_in(feedback: Path) -> Receipt:
    with suppress(InputError), parsing(feedback, ""):
        stored = read_json(feedback / RECEIPT, 20)
        return Receipt(
            written=list(stored.get("written", ())),
            graded=int(stored.get("graded", 0)),
            suffix=str(stored.get("suffix", "")),
            build=str(stored.get("build", "")),
            ungraded=dict(stored.get("ungraded", {})),
            points=dict(stored.get("points", {})),
            time=float(stored.get("time", 0)),
            files=list(map(str, stored.get("files", ()))),
            encoding=str(stored.get("encoding", "")),
            answers=dict(stored.get("answers", {})),
            marked=set(stored.get("marked", ())),
        )
    return Receipt()


def gradings_beside(table: Path, build: str) -> Iterator[tuple[Path, Receipt]]:
    """Each real grading of that build into the same folder, by its table, if that is there."""
    for feedback in sorted(table.parent.glob("*-feedback")):
        receipt = receipt_in(feedback)
        other = table.parent / (feedback.name.removesuffix("-feedback") + receipt.suffix)
        if receipt.build == build and not receipt.is_rehearsal and other.is_file():
            yield other, receipt
