"""Reading a table of adjustments, in which every row must mean exactly one thing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from f1tutor.errors import InputError, Option, excerpt
from f1tutor.problems.problem import Problem
from f1tutor.quiz.grading.adjustment_rows import (
    as_remarked,
    check,
    check_remark,
    comment_in,
    meaning,
)
from f1tutor.quiz.grading.adjustments import Adjustment, Adjustments, Target
from f1tutor.quiz.letters import lettered_parts
from f1tutor.quiz.manifest import StoredPaper
from f1tutor.quiz.papers import Student, letter
from f1tutor.quiz.returns.notices import roll
from f1tutor.quiz.returns.placing import Placer, parts_called, problem_number
from f1tutor.quiz.returns.scripts import Notice, Script
from f1tutor.saving import contents
from f1tutor.tables.headers import folded
from f1tutor.tables.sheets import Sheet, has_unknown_encoding, read_tabs
from f1tutor.tables.writing import unguarded
from f1tutor.wording import counted, listed, one_line, quoted

MAX_MEGABYTES = 50
MAX_ROWS = 100_000
COLUMNS = {
    "student": ["student", "student id", "id"],
    "problem": ["problem", "problem number"],
    "question": ["question", "question number"],
    "part": ["part", "part name"],
    "points": ["points", "adjustment", "marks"],
    "comment": ["comment", "comments", "reason", "note"],
    "answer_code": ["answer code"],
    "version": ["version"],
}
OF_A_VERSION = re.compile(r"(?<![a-z])(version|variant|form)(?![a-z])", re.IGNORECASE)
EVERY = ("all", "*")
WHOLE_PAPER = ("", "paper")
FOR_THE_EYE = ("name", "out_of")  # columns of the sheet for marking written answers
QUESTION_WORD = re.compile(r"q(uestion)?[ _]?\d", re.IGNORECASE)


def take_adjustments(
    adjustments: Adjustments,
    paths: Sequence[Path],
    encoding: str | None,
    scripts: Mapping[Student, Script],
) -> list[Notice]:
    """Add these files' rows to what the quiz keeps, which the caller then saves."""
    reader = AdjustmentReader(adjustments, scripts)
    for path in paths:
        reader.read(path, encoding)
    return reader.notices()


class AdjustmentReader:
    def __init__(self, adjustments: Adjustments, scripts: Mapping[Student, Script]) -> None:
        self.adjustments = adjustments
        self.scripts = {student.id: (student, script) for student, script in scripts.items()}
        self.manifest = adjustments.manifest
        self.earlier = {adjustment.target for adjustment in adjustments}
        self.changes: list[str] = []  # to those earlier ones
        # Where each target was named, by student.
        self.rows: defaultdict[str | None, dict[Target, str]] = defaultdict(dict)
        self.remarks: list[str] = []
        self.guessed: list[str] = []  # comments whose accents may be wrong
        self.placer = Placer(self.manifest)
        self.has_questions = any(
            map(lettered_parts, self.manifest.versions or self.manifest.entries)
        )

    def read(self, path: Path, encoding: str | None) -> None:
        data = contents(path, MAX_MEGABYTES)
        # The encoding may have been given for another file, and must not garble Unicode.
        is_unknown = has_unknown_encoding(data)
        encoding = encoding if is_unknown else None
        for tab in read_tabs(
            data, COLUMNS, ["points"], name=str(path), max_rows=MAX_ROWS, encoding=encoding
        ):
            wanted = COLUMNS | {"version": list(filter(OF_A_VERSION.search, tab.header))}
            self.read_tab(Sheet(tab.name, tab.grid, wanted), is_guessed=is_unknown and not encoding)

    def read_tab(self, tab: Sheet, is_guessed: bool) -> None:
        tab.require("student", "question" if "question" in tab else "problem", "points")
        used = [tab.place(column) for column in tab.places]
        for column, places in tab.places.items():
            if rivals := [place for place in tab.spare_places(used) if place in places]:
                both = tab.called([tab.place(column), *rivals])
                raise InputError(f"{tab.name} has the {both}, which mean the same. Keep one.")
        for number, record in tab.records():
            where, cells = f"{tab.name}, row {number}", dict.fromkeys(COLUMNS, "") | record
            try:
                if is_guessed:
                    self.check_guess(cells)
                self.take(cells, where)
            except InputError as error:
                raise InputError(f"{where}: ", error, " Nothing was changed.") from None
        used += [place for place, heading in enumerate(tab.header) if heading in FOR_THE_EYE]
        if passed_over := tab.passed_over(used):
            self.remarks.append(f"{tab.name}: {' '.join(passed_over)}")

    def check_guess(self, cells: dict[str, str]) -> None:
        """Only a comment may rest on a guess at the file's encoding."""
        for column, cell in cells.items():
            if column == "comment" and not cell.isascii():
                self.guessed.append(quoted(cell, 80))
            elif not cell.isascii():
                raise InputError(
                    f"{excerpt(cell)} rests on a guess at the encoding. Save as XLSX, or give ",
                    Option("encoding"),
                    ", such as cp1252.",
                )

    def take(self, cells: dict[str, str], where: str) -> None:
        student, papers = self.whose(cells["student"])
        version = self.version(cells["version"], student, papers)
        papers = [version] if version else papers
        target = self.target(student, papers, cells)
        target = target._replace(version=version.student.id) if version else target
        is_written = bool(
            target.problem and self.manifest.quiz.slots[target.problem - 1].is_written
        )
        if is_written and target.part:
            raise InputError(
                f"problem {target.problem} is written, so has no parts. Leave that out."
            )
        if is_written and not (cells["points"] or cells["comment"]):
            return  # it is still to be marked
        code = cells["answer_code"] * is_written
        if student in self.scripts and self.adjustments.is_for_other_words(
            target, code, *self.scripts[student]
        ):
            return  # or an old sheet would replace the mark for a later answer
        worth = self.worth(target, papers)
        earlier = self.make_room(target, papers)
        self.rows[student][target] = where
        points = cells["points"].removeprefix("'").casefold()
        if points != "withdraw":
            comment = comment_in(cells["comment"])
            adjustment = Adjustment(target, *meaning(points, worth), comment, code)
            check(adjustment, earlier)
            if is_written:
                check_remark(adjustment, earlier, points)
                adjustment = as_remarked(adjustment, earlier)
            self.adjustments.keep(adjustment, papers, earlier)
            points = adjustment.written
        elif not earlier:
            self.remarks.append(f"{where}: nothing is kept for {target}, so none is withdrawn.")
        if earlier and points != earlier.written:
            was, now = earlier.written or "a comment", points or "a comment"
            self.changes.append(f"{target} (was {was}, now {now})")

    def version(
        self, cell: str, student: str | None, papers: list[StoredPaper]
    ) -> StoredPaper | None:
        """The one that a row is kept to. A student who has handed in must have sat it."""
        if cell.casefold() in ("", *EVERY) or (student and not self.manifest.versions):
            return None
        if not self.manifest.versions:
            raise InputError("each student has a paper of their own. Give an id, and no version.")
        if not (version := self.placer.version(cell)):
            raise InputError(f"there is no version {excerpt(cell)}. For all, leave that blank.")
        if student and version.code not in (paper.code for paper in papers):
            raise InputError(
                f"{student} did not sit {self.manifest.called(version)}. Mend the id, or "
                "leave the version blank."
            )
        return version

    def target(
        self, student: str | None, papers: list[StoredPaper], cells: dict[str, str]
    ) -> Target:
        """Where the page numbers its questions, "question 2" is that one, and never problem 2."""
        problem, part, question = cells["problem"], one_line(cells["part"]), cells["question"]
        if not question and QUESTION_WORD.match(problem):
            problem, question = "", problem
        if not any(map(lettered_parts, papers)):
            if problem and question:
                raise InputError("these papers number only their problems. Give no question.")
            return Target(student, self.problem_number(problem or question), part)
        if not question and problem_number(part):
            part, question = "", part
        if question.casefold() in WHOLE_PAPER:
            return Target(student, self.problem_number(problem), part)
        target = printed_as(question, student, papers)
        if part or (problem and self.problem_number(problem) != target.problem):
            raise InputError(
                f"{target.place} is part {target.part} of problem {target.problem}. Name just the "
                "question, or else just a problem and a part's letter."
            )
        return target

    def make_room(self, target: Target, papers: list[StoredPaper]) -> Adjustment | None:
        """Take out the adjustment that is kept for this target, however its part was spelt."""
        for other, where in self.rows[target.student].items():
            if self.is_same(target, other, papers):
                raise InputError(f"{where} is also for {target}. Make them one row.")
        for other in self.adjustments.kept[target.student]:
            if self.is_same(target, other, papers):
                return self.adjustments.withdraw(other)
        return None

    def is_same(self, target: Target, other: Target, papers: list[StoredPaper]) -> bool:
        if target.student is None and target.version != other.version:
            return False
        other = other._replace(version=target.version)  # a student sits only one
        if target == other or not (target.part and other.part and target.problem == other.problem):
            return target == other
        named = [
            (parts_called(target.part, problem), parts_called(other.part, problem))
            for problem in self.problems(target, papers)
        ]
        if not any(ours and ours == theirs for ours, theirs in named):
            return False
        if any(ours != theirs for ours, theirs in named):
            raise InputError(
                f"{target.place} is {other.place} on only some papers, and there is a row for "
                f"that. To change or withdraw it, name its part as {excerpt(other.part)}."
            )
        return True

    def problems(self, target: Target, papers: list[StoredPaper]) -> Iterator[Problem]:
        return (self.placer.rebuilt(paper.code, target.problem) for paper in papers)

    def whose(self, cell: str) -> tuple[str | None, list[StoredPaper]]:
        """The student's id, or None for the class, and the papers that this takes in."""
        typed = unguarded(cell).casefold()
        if not typed:
            raise InputError("it names no student. Give an id, or all for the whole class.")
        found = self.placer.with_id(cell)
        if typed in EVERY:
            if found:
                raise InputError(f"{excerpt(cell)} is both a student's id and the whole class.")
            return None, self.manifest.versions or self.manifest.entries
        if not found:
            raise InputError(
                f"no student has the id {excerpt(cell)}. Use the id that the grades file shows."
            )
        if len(found) > 1:
            raise InputError(f"{excerpt(cell)} fits several students. Put back its leading zeros.")
        return found[0].student.id, found if found[0].problems else self.manifest.versions

    def problem_number(self, cell: str) -> int | None:
        if cell.casefold() in WHOLE_PAPER:
            return None
        count = len(self.manifest.quiz.slots)
        if not 1 <= (number := problem_number(cell)) <= count:
            raise InputError(
                f"there is no problem {excerpt(cell)}, as the quiz has "
                f"{counted(count, 'problem')}. For the whole paper, leave that cell blank."
                + " For a numbered question, write Q before its number."
                * self.has_questions
            )
        return number

    def worth(self, target: Target, papers: list[StoredPaper]) -> Fraction:
        """The most that the target can earn on these papers."""
        quiz, number, typed = self.manifest.quiz, target.problem, excerpt(target.part)
        if number is None:
            if target.part:
                raise InputError(f"it names the part {typed} but no problem. Add that.")
            return quiz.points
        worth = quiz.slots[number - 1].points
        if not target.part:
            return worth
        problems = list(self.problems(target, papers))
        if target not in self.earlier:  # a kept one may be for a part that has since been redrawn
            check_part(target, list(zip(papers, problems, strict=True)), quiz.is_shared)
        asking = [problem for problem in problems if parts_called(target.part, problem)]
        return worth / min(len(problem.parts) for problem in asking or problems)

    def notices(self) -> list[Notice]:
        """What these files did to the adjustments that were kept before."""
        targets = (x.target for x in self.adjustments if not x.answer_code)  # marks need no mention
        unnamed = [str(x) for x in targets if x not in self.rows[x.student]]
        still_kept = "Earlier adjustments that are still kept, until a row says to withdraw them"
        guessed = "Comments in a guessed encoding (if one is misspelt, give the encoding)"
        return [
            *map(Notice, self.remarks),
            *roll(guessed, self.guessed),
            *roll("Adjustments that have changed", self.changes),
            *roll(still_kept, unnamed),
        ]


def printed_as(cell: str, student: str | None, papers: list[StoredPaper]) -> Target:
    """The part that has this number on every one of these papers."""
    number, targets = problem_number(cell), set()
    for paper in papers:
        problems = [part.problem for part in lettered_parts(paper)]
        if not 1 <= number <= len(problems):
            raise InputError(
                f"there is no question {excerpt(cell)} on a paper of "
                f"{counted(len(problems), 'numbered question')}."
            )
        problem = problems[number - 1]
        targets.add(Target(student, problem, letter(number - 1 - problems.index(problem)), number))
    if len(targets) > 1:
        raise InputError(
            f"question {number} is not the same part on every paper. Name a problem and a part, "
            "or give each student a row."
        )
    return targets.pop()


def check_part(
    target: Target, problems: list[tuple[StoredPaper, Problem]], is_shared: bool
) -> None:
    """Every paper must have it. For the class it is one question, and one kind's papers will do."""
    found = [(paper, x, parts_called(target.part, x)) for paper, x in problems]
    is_for_class = target.student is None
    kinds = {problem.kind for _, problem, names in found if names and is_for_class}
    asked: dict[object, str] = {}
    for paper, problem, names in found:
        if names:
            part = problem.part(names[0])
            # Versions are read side by side, so there even another wording is another question.
            term = part.quantity.term
            wording = term.noun.casefold().replace(term.option_noun.casefold(), "")  # the story's
            about = (problem.kind, term.name, wording * is_shared)
            is_by_letter = folded(target.part) == folded(letter(problem.parts.index(part)))
            told = f"{quoted(part.label, 80)} ({part.name})"
            asked.setdefault(about if is_by_letter else term.name, told)
        elif problem.kind in kinds or not kinds:
            raise InputError(
                f"problem {target.problem} of {paper.student.label} has no part "
                f"{excerpt(target.part)}. Give its letter, or one of {listed(problem.key, 'or')}."
            )
    if is_for_class and len(asked) > 1:
        by_version = " For just one version, give it in a column headed version." * is_shared
        raise InputError(
            f"{target.place} is {listed(asked.values(), 'or')}, as papers differ. Give problem "
            f"{target.problem} and, as the part, the name in brackets.{by_version}"
        )
