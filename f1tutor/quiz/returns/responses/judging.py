"""Which row counts for each student. Where a row could be misread, the student is held."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from f1tutor.errors import InputError, excerpt
from f1tutor.quiz.letters import BLANK, LetteredPart, key_letters, lettered_parts
from f1tutor.quiz.manifest import Manifest, StoredPaper
from f1tutor.quiz.papers import Student
from f1tutor.quiz.returns.finding import ReturnedFile
from f1tutor.quiz.returns.notices import Mention
from f1tutor.quiz.returns.placing import AMBIGUOUS_ID, Placer
from f1tutor.quiz.returns.responses import fitting
from f1tutor.quiz.returns.responses.reading import Response, has_marks, responses_in
from f1tutor.quiz.returns.settling import ADD_ITS_NAME, Held
from f1tutor.quiz.returns.submissions import GivenAnswer, Submission, UnreadAnswers
from f1tutor.quiz.returns.uploaders import ClassList, Uploader
from f1tutor.quiz.roster import is_summary
from f1tutor.tables.sheets import Sheet
from f1tutor.wording import counted, listed

CONFIRM = "put yes in a column 'checked' on that row"
CALLED_KEY = re.compile(r"\b(answer ?)?key\b|\bmaster\b", re.IGNORECASE)
NOBODY = re.compile(r"0+|9+")  # the ids that a key is bubbled under
NEIGHBOURS = 2  # on either side in the roster, whose rows a typist may slip into


class FiledRow(NamedTuple):
    file: ReturnedFile
    row: Response
    paper: StoredPaper | None  # or None, if its version is missing or unknown


class Responses:
    """The rows of all the tables that have one row a student."""

    def __init__(self, manifest: Manifest, placer: Placer, class_list: ClassList) -> None:
        self.manifest, self.placer, self.class_list = manifest, placer, class_list
        self.rows: defaultdict[Student, list[FiledRow]] = defaultdict(list)
        self.files: dict[ReturnedFile, bool] = {}  # whether each holds only corrections
        self.held: dict[Student, str] = {}
        self.strays: list[tuple[ReturnedFile, Mention]] = []  # rows that are nobody's
        self.remarks: list[Mention] = []
        self.unconfirmed: dict[Student, str] = {}  # whose letters may be for another key, and why
        self.turns = {entry.student: turn for turn, entry in enumerate(manifest.entries)}
        self.redrawn = {paper.student for paper in manifest.replaced}

    @cached_property
    def lettered(self) -> dict[str, list[LetteredPart]]:
        """Each paper's parts, by its code."""
        return {x.code: lettered_parts(x) for x in self.manifest.versions or self.manifest.entries}

    def take(self, file: ReturnedFile, tabs: list[Sheet]) -> None:
        papers = self.lettered.values()
        if not all(papers):
            raise InputError(
                f"{file.name} has one row a student, but these papers are not all multiple choice. "
                "Type their answers into an answer sheet."
            )
        most = max(len(part.options) for parts in papers for part in parts)
        rows: list[Response] = []
        try:
            for tab in filter(has_marks, tabs):
                rows += responses_in(tab, self.whose, self.which, most)
        except InputError as error:
            raise UnreadAnswers(error) from None
        unused = [tab.grid.tab for tab in tabs if not has_marks(tab)] + [*tabs[0].grid.other_tabs]
        if unused:
            sentence = f"{file.name}: Not used: the sheets {listed(map(excerpt, unused), most=5)}."
            self.remarks.append(Mention(file.name, sentence))
        rows = list(filter(is_filled, rows))
        if not rows:
            raise InputError(f"{file.name} has no answers in it. Fill it in, and save it.")
        if self.manifest.versions and not any(row.student for row in rows):
            raise InputError(f"{file.name} names no students. Head a column of ids 'student'.")
        self.files[file] = all(row.is_checked for row in rows)
        for row in rows:
            self.file_row(file, row)

    def whose(self, cell: str) -> str:
        named = self.placer.with_id(cell)
        return named[0].student.id if len(named) == 1 else ""

    def which(self, cell: str) -> str:
        version = self.placer.version(cell)
        return version.code if version else ""

    def file_row(self, file: ReturnedFile, row: Response) -> None:
        version = self.placer.version(row.version)
        named = self.placer.with_id(row.student)
        if version and not (row.student or self.manifest.versions):
            named = [version]  # numbered papers, which are all that is known of their students
        if is_key(row, version, named):
            self.pass_over_key(row, version)
        elif len(named) == 1:
            paper = version if self.manifest.versions else named[0]
            self.rows[named[0].student].append(FiledRow(file, row, paper))
        elif not is_summary(row.student):
            who = f"{row.where} ({excerpt(f'{row.student} {row.name}'.strip())})"
            self.strays.append((file, Mention(who, f"{who} {self.why_stray(row, named)}")))

    def why_stray(self, row: Response, named: list[StoredPaper]) -> str:
        if named:
            return AMBIGUOUS_ID
        if not any(entry.identity for entry in self.manifest.entries):
            return "is no paper's number. For a class to share versions, build with a roster too."
        fault = "an id that is not on the roster" if row.student else "no id"
        return (
            f"has {fault}, so is held. Look for its student among the missing and mend the id, or "
            "add a late joiner with `quiz add`."
        )

    def pass_over_key(self, row: Response, version: StoredPaper | None) -> None:
        """Our own key is the one that counts, but a scanned one can show that this is not ours."""
        differing = differences(row, version) if version else []
        if version and 2 * len(differing) > len(key_letters(version)):
            raise UnreadAnswers(
                f"{row.where} is a key unlike that of version {version.student.id}, so the table "
                "may be for another quiz. Compare it with letters.csv. If only that row is wrong, "
                "delete it."
            )
        sentence = f"{row.where} is a key, so is not used."
        if differing:
            sentence += f" It differs from letters.csv in question {listed(map(str, differing))}."
        self.remarks.append(Mention(row.where, sentence))

    def submissions(self) -> Iterator[tuple[ReturnedFile, Submission]]:
        """Each student's row as a sheet's answers, if it counts. The others are left in `held`."""
        doubts = self.doubts_on_files()
        for student, rows in self.rows.items():
            try:
                file, row, paper = only_row(rows, self.files)
                if paper is None:
                    raise Held(self.lacking_version(row))
                parts = self.lettered[paper.code]
                check_marks(row, parts)
                if not row.is_checked:
                    if doubt := doubts.get(file):
                        raise Held(f'"{file.name}" {doubt}, {ADD_ITS_NAME}.')
                    self.check_whose(student, row)
                    self.check_fit(student, row, paper)
            except Held as reason:
                self.held[student] = str(reason)
                continue
            answers = [
                GivenAnswer(str(part.problem), part.name, part.options.get(mark, ""))
                for part, mark in zip(parts, row.marks, strict=False)
            ]
            code = paper.code if self.manifest.versions else ""
            yield file, Submission(student.id, code, answers, is_sheet=True, is_checked=True)

    def doubts_on_files(self) -> dict[ReturnedFile, str]:
        by_file = defaultdict(list)
        for file, row, paper in (filed for rows in self.rows.values() for filed in rows):
            if paper and not file.is_chosen:
                by_file[file].append((row.marks, self.lettered[paper.code]))
        return {file: doubt_on(rows) for file, rows in by_file.items()}

    def lacking_version(self, row: Response) -> str:
        fault = f"the unknown version {excerpt(row.version)}" if row.version else "no version"
        return (
            f"{row.where} has {fault}. Copy it from the script into the column 'version', as a "
            f"number up to {len(self.manifest.versions)} or a letter. If they were absent, "
            "delete the row."
        )

    def check_whose(self, student: Student, row: Response) -> None:
        named = self.class_list.named_by(Uploader("", row.name, "")) if row.name else set()
        version = self.placer.version(row.version)
        if named and student not in named and row.name != student.name:
            doubt = f"the name of {min(named).label}"
        elif version and not (self.manifest.versions or version.student == student):
            doubt = f"version {version.student.id}, which is not the paper of that number"
        elif student in self.redrawn:
            doubt = "letters that may be for the paper that you replaced"
        else:
            return
        raise Held(f"{row.where} has this id with {doubt}. If it is right as it is, {CONFIRM}.")

    def check_fit(self, student: Student, row: Response, paper: StoredPaper) -> None:
        turn = self.turns[student]
        near = self.manifest.entries[max(0, turn - NEIGHBOURS) : turn + NEIGHBOURS + 1]
        others = {
            self.manifest.called(other): self.lettered[other.code]
            for other in self.manifest.versions or near
            if other.code != paper.code
        }
        own = self.lettered[paper.code]
        if not (rival := fitting.best_rival(row.marks, own, others)):
            return
        finding = (
            f"{row.where} has {fitting.right_by(row.marks, own)} of {len(own)} right for "
            f"{self.manifest.called(paper)}, and {rival.right} for {rival.label}."
        )
        if rival.is_far_likelier:
            raise Held(f"{finding} Look at the script. Mend the row or, if it is right, {CONFIRM}.")
        self.unconfirmed[student] = finding


def doubt_on(rows: fitting.MarkedRows) -> str:
    """What is amiss with a table as a whole, if anything, though each row may look sound."""
    if fitting.is_for_other_keys(rows):
        return (
            "fits the keys no better than chance, so may be for another quiz or build. If it is "
            "for this one"
        )
    if numbers := fitting.left_by_all(rows):
        return (
            f"has nobody's answer to question {listed(map(str, numbers), 'or', most=5)}, which may "
            "not have been scanned. If the scripts are blank there too"
        )
    return ""


def is_filled(row: Response) -> bool:
    """A prefilled sheet has a row for an absent student, and so may an export."""
    is_listed_only = row.has_columns and not row.is_checked and set(row.marks) <= {BLANK}
    return bool(row.version) or (bool(row.marks) and not is_listed_only)


def is_key(row: Response, version: StoredPaper | None, named: list[StoredPaper]) -> bool:
    """Full marks alone do not show it, as a student who gets them can still slip in their id."""
    if CALLED_KEY.search(f"{row.student} {row.name}"):
        return not any(CALLED_KEY.search(x.student.label) or not x.student.name for x in named)
    is_nobody = NOBODY.fullmatch(row.student) and not (named or row.name)
    return bool(is_nobody and version and not differences(row, version))


def differences(row: Response, version: StoredPaper) -> list[int]:
    key = key_letters(version)
    return [n for n, letter in enumerate(key, 1) if row.marks[n - 1 : n] != [letter]]


def only_row(rows: list[FiledRow], corrects: Mapping[ReturnedFile, bool]) -> FiledRow:
    """A second row may be a correction, or another student's with a slip in its id."""

    def said(filed: FiledRow) -> tuple[str, str]:
        return filed.paper.code if filed.paper else "", "".join(filed.row.marks).rstrip(BLANK)

    first, *others = [filed for filed in rows if filed.row.is_checked] or rows
    if differing := [filed.row.where for filed in others if said(filed) != said(first)]:
        raise Held(
            f"{first.row.where} and {differing[0]} both have this id, and differ. One may be "
            "another student's. Mend or delete one, or put yes in a column 'checked' on just the "
            "right one."
        )
    for later in rows[rows.index(first) + 1 :]:
        # What is named after a table of corrections may correct that in turn.
        if corrects[first.file] and later.file != first.file and said(later) != said(first):
            raise Held(
                f"{first.row.where} is checked, but {later.row.where}, which you named after it, "
                "differs. Delete the wrong one."
            )
    return first


def check_marks(row: Response, parts: list[LetteredPart]) -> None:
    marks, count = row.marks, len(parts)
    if not marks:
        raise Held(
            f"{row.where} has no answers. Type them, with a dash for each blank, and an "
            "apostrophe before a dash that comes first. If the student was absent, empty its "
            "version too."
        )
    if "".join(marks).startswith("#"):
        raise Held(
            f"{row.where} has a spreadsheet's error, as answers that start with a dash were taken "
            "for a formula. Type them again with an apostrophe in front."
        )
    if row.has_columns and len(marks) >= count:
        if extra := [n for n, mark in enumerate(marks, 1) if n > count and mark != BLANK]:
            raise Held(
                f"{row.where} has a mark for question {extra[0]}, but the paper ends at {count}. "
                "The marks may have slipped: compare them with the script, and delete that one."
            )
    elif len(marks) != count:
        raise Held(
            f"{row.where} has {counted(len(marks), 'answer')}, but the paper has {count}. Type it "
            "again from the script: one letter for each question, or a dash for a blank."
        )
    for number, (mark, part) in enumerate(zip(marks, parts, strict=False), 1):
        if mark != BLANK and mark not in part.options:
            is_several = len(mark) > 1 or mark in "*?"
            fault = "a double or unclear mark" if is_several else "no option"
            raise Held(
                f"{row.where} has {excerpt(mark)} for question {number}, which is {fault}. Look at "
                f"the script, and put one letter from A to {max(part.options)}, or a dash for no "
                "credit."
            )
