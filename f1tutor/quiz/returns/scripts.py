"""What grading is given: each student's script, or the reason why they are held."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from f1tutor.quiz.papers import Student
from f1tutor.quiz.written import WRITTEN

Typed: TypeAlias = dict[int, dict[str, str]]  # by problem number, then by part


class Upload(NamedTuple):
    """A student's file in an LMS's download."""

    lms: Literal["moodle", "canvas"]
    # Moodle's prefix, `Full Name_123_assignsubmission_file`, or the whole name that Canvas gave.
    name: str
    is_late: bool  # only Canvas says


class Script(NamedTuple):
    """All that counts for one student. A part is in `typed` or in `points`, never in both."""

    typed: Typed
    points: dict[int, dict[str, Fraction]]  # a marker's, from 0 up to what the part is worth
    upload: Upload | None
    files: Collection[str] = ()  # that its answers come from
    sheets: Collection[str] = ()  # those among them that are a marker's

    @property
    def entries(self) -> list[str]:
        """Each answer or mark with its place, in a fixed order."""
        problems: list[tuple[int, Mapping[str, object]]] = [
            *self.typed.items(),
            *self.points.items(),
        ]
        return sorted(f"{n} {part} {x}" for n, parts in problems for part, x in parts.items())

    def written(self, number: int) -> str:
        """The answer to that written question, if one came in a file."""
        return self.typed.get(number, {}).get(WRITTEN, "")


class Notice(NamedTuple):
    """Something to look into: a short line for the screen, and every case of it for the report."""

    line: str
    cases: tuple[str, ...] = ()
    has_section: bool = False  # the report says all this under a heading of its own


class Returns(NamedTuple):
    scripts: dict[Student, Script]
    held: dict[Student, str]  # why each has no grade, and what to do. None of them has a script
    notices: list[Notice]  # the most important first
    has_strays: bool = False  # a row or an upload that is nobody's, so may be a missing student's
