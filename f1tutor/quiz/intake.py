"""Deciding whose each submission is, and which answers count where there are several."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from f1tutor.algebra.values import Exact
from f1tutor.errors import InputError, excerpt
from f1tutor.marking.choices import as_number
from f1tutor.quiz.manifest import Entry, Manifest
from f1tutor.quiz.papers import Student
from f1tutor.quiz.spreadsheets import unguarded
from f1tutor.quiz.submissions import Answer, Submission, read_submissions

Typed: TypeAlias = dict[int, dict[str, str]]  # by problem number, then by part
PROBLEM_WORD = re.compile(r"^(problem|question|p|q)[ _]?", re.IGNORECASE)


class Intake:
    """For each problem, the last file that answers any of it is the one that counts."""

    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest
        self.by_code = {entry.code: entry for entry in manifest.entries}
        self.by_id: dict[str, list[Entry]] = {}
        for entry in manifest.entries:
            self.by_id.setdefault(loosely(entry.student.id), []).append(entry)
        self.received: dict[Student, list[tuple[Path, Typed]]] = {}
        self.notices: list[str] = []
        # Needed only for part names that are not spelt as we wrote them.
        self.rebuilt = lru_cache(maxsize=64)(
            lambda code, number: manifest.question(self.by_code[code], number).problem
        )

    def take(self, path: Path) -> None:
        try:
            submissions = self.with_codes(path.resolve(), read_submissions(path))
        except InputError as error:
            self.notices.append(f"Not graded: {error}")
            return
        owned, refused = [], {}
        for submission in submissions:
            try:
                owned.append((submission, self.owner(submission)))
            except InputError as error:
                refused[submission.student] = str(error)
        placed = [self.placed(submission.answers, entry) for submission, entry in owned]
        # With no paper code to go by, parts that nobody was asked are the sign of another quiz.
        strays = sum(len(stray) for _, stray, _ in placed)
        is_coded = any(submission.code for submission in submissions)
        if not is_coded and strays > max(2, sum(len(s.answers) for s, _ in owned) // 10):
            self.notices.append(
                f"Not graded: {path} seems to be from another quiz. {strays:,} of its answers are "
                "to parts that are not on those students' papers."
            )
            return
        for reason in dict.fromkeys(refused.values()):
            who = [excerpt(student) for student in refused if refused[student] == reason]
            named = f" (student {some(who)})" if who != ["''"] else ""
            self.notices.append(f"Not graded: {path}{named} {reason}")
        for (submission, entry), (typed, stray, twice) in zip(owned, placed, strict=True):
            self.received.setdefault(entry.student, []).append((path, typed))
            for parts, what in (
                (stray, "answers parts that are not on the paper, which are ignored"),
                (twice, "has duplicate answers, of which the last counts"),
                (absent(entry, typed) if submission.is_whole else [], "has lost the lines for"),
            ):
                if parts:
                    self.notices.append(f"{entry.student.label} in {path} {what}: {some(parts)}.")

    def with_codes(self, path: Path, submissions: list[Submission]) -> list[Submission]:
        """key.csv has no room for paper codes, but the manifest beside it says whose key it is."""
        beside = path.with_name(self.manifest.path.name)
        if not (path.match("instructor/key.csv") and beside.is_file()):
            return submissions
        manifest = (
            self.manifest if beside.samefile(self.manifest.path) else Manifest(path.parents[1])
        )
        codes = {entry.student.id: entry.code for entry in manifest.entries}
        return [found._replace(code=codes.get(found.student, "")) for found in submissions]

    def owner(self, submission: Submission) -> Entry:
        alike = self.by_id.get(loosely(submission.student), [])
        coded = self.by_code.get(submission.code.casefold())
        if submission.code and not coded:
            raise InputError("is from another quiz, or another build of this one.")
        if coded and (coded in alike or not submission.student):
            return coded
        if not submission.student:
            raise InputError("has answers with no student. Fill in that column on every row.")
        if coded and alike:
            raise InputError("has the paper code of a different student.")
        typed = unguarded(submission.student).casefold()
        exact = [entry for entry in alike if entry.student.id.casefold() == typed]
        if len(exact or alike) > 1:
            raise InputError("has an id that fits several students. Put back its leading zeros.")
        if not alike:
            raise InputError("is from an unknown student, who is not on this quiz's roster.")
        return (exact or alike)[0]

    def placed(self, answers: Iterable[Answer], entry: Entry) -> tuple[Typed, list[str], list[str]]:
        """The answers by part, then those that fit no part, and those that come twice."""
        typed: Typed = {}
        stray, twice = [], []
        for answer in answers:
            if (place := self.place(answer, entry)) is None:
                stray.append(excerpt(f"problem {answer.problem} {answer.part}"))
                continue
            number, part = place
            parts = typed.setdefault(number, {})
            if parts.get(part) and answer.text.strip():
                twice.append(f"problem {number} {part}")
            parts[part] = answer.text.strip() or parts.get(part, "")
        return typed, stray, twice

    def place(self, answer: Answer, entry: Entry) -> tuple[int, str] | None:
        number = problem_number(answer.problem)
        if not 1 <= number <= len(entry.problems):
            return None
        if answer.part in entry.problems[number - 1]["key"]:
            return number, answer.part
        problem = self.rebuilt(entry.code, number)
        try:
            return number, problem.part(answer.part).name
        except InputError:
            return None

    def answers(self) -> dict[Student, Typed]:
        """What counts for each student who handed something in. Reports the rest."""
        counted: dict[Student, Typed] = {}
        for entry in self.manifest.entries:
            if files := self.received.get(entry.student):
                counted[entry.student] = self.merged(entry.student, files)
        missing = [e.student.label for e in self.manifest.entries if e.student not in counted]
        if missing and counted:
            self.notices.append(f"Missing, so left without a grade: {'; '.join(missing)}.")
        return counted

    def merged(self, student: Student, files: list[tuple[Path, Typed]]) -> Typed:
        answered = [
            (path, {number: parts for number, parts in typed.items() if any(parts.values())})
            for path, typed in files
        ]
        source = {number: path for path, typed in answered for number in typed}
        if not source:
            self.notices.append(f"{student.label} answered nothing in {files[-1][0]}, so gets 0.")
        elif len(files) > 1:
            uses = []
            for path in dict.fromkeys(path for path, _ in files):
                numbers = [str(number) for number in sorted(source) if source[number] == path]
                use = f"counts for problem {', '.join(numbers)}" if numbers else "is set aside"
                uses.append(f"{path} {use}")
            self.notices.append(f"Duplicate submissions from {student.label}: {'; '.join(uses)}.")
        return {number: parts for _, typed in answered for number, parts in typed.items()}


@lru_cache(maxsize=256)
def problem_number(text: str) -> int:
    """2, 2.0 or Q2. Anything else is 0, which no problem has."""
    number = as_number(PROBLEM_WORD.sub("", text))
    return int(number) if isinstance(number, Exact) and number.denominator == 1 else 0


def loosely(student_id: str) -> str:
    """What is left of an id when a spreadsheet or a typist has been at it."""
    return unguarded(student_id).casefold().lstrip("0")


def absent(entry: Entry, typed: Typed) -> list[str]:
    return [
        f"problem {number} {part}"
        for number, problem in enumerate(entry.problems, 1)
        for part in problem["key"]
        if part not in typed.get(number, {})
    ]


def some(items: Sequence[str], most: int = 10) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
