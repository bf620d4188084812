"""Putting a submission in its place: whose paper it answers, and which part each answer is to."""

import re
from fractions import Fraction
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple, TypeAlias

from f1tutor.algebra.numerals import readings
from f1tutor.algebra.values import Exact, two_places
from f1tutor.errors import InputError, WrongFile, excerpt
from f1tutor.marking.choices import as_number
from f1tutor.problems.problem import Problem
from f1tutor.quiz.letters import key_letters
from f1tutor.quiz.manifest import Manifest, StoredPaper
from f1tutor.quiz.papers import letter
from f1tutor.quiz.returns.finding import ReturnedFile
from f1tutor.quiz.returns.submissions import GivenAnswer, Submission
from f1tutor.quiz.returns.uploaders import Uploader
from f1tutor.quiz.written import WRITTEN
from f1tutor.tables.headers import folded
from f1tutor.tables.sheets import is_date
from f1tutor.tables.writing import unguarded
from f1tutor.wording import listed

Place: TypeAlias = tuple[int, str]  # a problem's number and a part's name
Entered: TypeAlias = dict[Place, str | Fraction]  # an answer, or a marker's points
MOST_REPEATS = 20
PROBLEM_WORD = re.compile(r"^(problem|question|p|q)[ _]?", re.IGNORECASE)
VERSION_CELL = re.compile(r"(?:[a-z]{4,}\W+|v\W*(?=\d))?(?:0*(\d{1,5})(?:\.0)?|([a-z]))")
ANOTHER_QUIZ = "is from another quiz, or another build of this one."
AMBIGUOUS_ID = "has an id that fits several students. Put back its leading zeros."
GIVE_ENCODING = "Save it as XLSX, or give --encoding (in Python, encoding), such as cp1252."


class Placed(NamedTuple):
    """One student's answers from one file or tab, by part. A blank answer is the empty string."""

    file: ReturnedFile
    submission: Submission
    paper: StoredPaper
    entered: Entered
    faults: list[str]  # the ends of sentences that start with the file's name

    @property
    def author(self) -> Uploader | str:
        """The same for two files only if they are known to be one person's."""
        return self.file.uploader or self.submission.browser or self.file.name

    @property
    def filled(self) -> Entered:
        return {place: entry for place, entry in self.entered.items() if entry != ""}


class Placer:
    def __init__(self, manifest: Manifest) -> None:
        self.slots = manifest.quiz.slots
        papers = manifest.versions or manifest.entries
        self.by_code = {paper.code: paper for paper in (*manifest.replaced, *papers)}
        self.by_number = {paper.student.id: paper for paper in papers if not paper.identity}
        self.by_id: dict[str, list[StoredPaper]] = {}
        for paper in manifest.entries:
            self.by_id.setdefault(loosely(paper.student.id), []).append(paper)
        # Needed only for parts that are not called as we wrote them.
        self.rebuilt = lru_cache(maxsize=64)(
            lambda code, number: manifest.question(self.by_code[code], number).problem
        )

    def with_id(self, student_id: str) -> list[StoredPaper]:
        alike = self.by_id.get(loosely(student_id), []) if student_id else []
        typed = unguarded(student_id).casefold()
        return [paper for paper in alike if paper.student.id.casefold() == typed] or alike

    def version(self, text: str) -> StoredPaper | None:
        """The numbered paper that 2, B, Version 2, Form B or its code names."""
        typed = unguarded(text).casefold()
        if found := VERSION_CELL.fullmatch(typed):
            return self.by_number.get(found[1] or str(ord(found[2]) - ord("a") + 1))
        coded = self.by_code.get(typed)
        return coded if coded and not coded.identity else None

    def paper(self, submission: Submission) -> StoredPaper:
        """The paper that it answers. An error's message is the end of a sentence on its file."""
        named = self.with_id(submission.student)
        if not submission.code:
            if len(named) == 1:
                return named[0]
        elif not (coded := self.by_code.get(submission.code.casefold())):
            raise WrongFile(ANOTHER_QUIZ)
        elif not submission.student or loosely(submission.student) == loosely(coded.student.id):
            return coded
        elif named:
            raise WrongFile("has the paper code of a different student.")
        elif not coded.student.id.isascii():
            return coded  # a wrong encoding may have changed the id, but not the code
        if not submission.student:
            raise InputError("has answers with no student. Fill in that column.")
        if named:
            raise InputError(AMBIGUOUS_ID)
        fault = "is from an unknown student, who is not on this quiz's roster."
        raise InputError(f"{fault} {GIVE_ENCODING}") if submission.is_guessed else WrongFile(fault)

    def placed(self, file: ReturnedFile, submission: Submission, paper: StoredPaper) -> Placed:
        if len(submission.answers) > MOST_REPEATS * max(len(places(paper)), len(self.slots)):
            raise WrongFile("has many times more answers than the paper has parts.")
        entered: Entered = {}
        faults, stray, twice = [], [], []
        for answer in submission.answers:
            try:
                found = self.entries(answer, paper, submission.is_sheet)
            except InputError as error:
                faults.append(str(error))
                continue
            if not found and (answer.text.strip() or answer.points):
                stray.append(excerpt(f"problem {answer.problem} {answer.part}"))
            for place, entry in found.items():
                if "" not in (entry, before := entered.get(place, "")) and entry != before:
                    twice.append(place)
                entered[place] = before if entry == "" else entry
        if submission.is_guessed and not all("".join(x).isascii() for x in submission.answers):
            faults.append(f"has text that rests on a guess at its encoding. {GIVE_ENCODING}")
        dates = [at for at, entry in entered.items() if submission.is_sheet and is_date(str(entry))]
        if dates:
            faults.append(
                f"has a date for {called(dates)}, which a spreadsheet may have made from a "
                "fraction. Type it with an apostrophe in front, as '3/4."
            )
        if stray:
            faults.append(f"answers parts that are not on this paper: {listed(stray, most=2)}.")
        if twice:
            faults.append(f"has different answers to {called(twice)}.")
        return Placed(file, submission, paper, entered, faults)

    def entries(self, answer: GivenAnswer, paper: StoredPaper, is_sheet: bool) -> Entered:
        """What one line says. Points with no part are for the whole problem."""
        number = problem_number(answer.problem)
        if not 1 <= number <= len(paper.problems):
            return {}
        if self.slots[number - 1].is_written:
            if is_sheet and (answer.text or answer.points):
                raise InputError(f"has a row for problem {number}, which an adjustment must mark.")
            return {(number, WRITTEN): answer.text.strip()} if answer.part == WRITTEN else {}
        parts = list(paper.problems[number - 1]["key"])
        if answer.part in parts:
            meant = [answer.part]
        elif answer.part:
            meant = parts_called(answer.part, self.rebuilt(paper.code, number))
        else:
            meant = parts if answer.points else []
        if not (answer.points and meant):
            return {
                (number, x): self.by_letter(answer.text.strip(), paper, number, x) for x in meant
            }
        where = f"problem {number} {answer.part}".strip()
        if answer.text:
            raise InputError(f"has both an answer and points for {where}. Keep one.")
        each = self.slots[number - 1].points / len(parts)
        share = share_of(answer.points, each * len(meant), where)
        return {(number, part): share * each for part in meant}

    def by_letter(self, text: str, paper: StoredPaper, number: int, part: str) -> str:
        """The option that a printed letter stands for, and otherwise the text as it is."""
        options, typed = (
            paper.problems[number - 1]["options"].get(part, ()),
            text.strip("().").upper(),
        )
        lettered = dict(zip(ascii_uppercase, options, strict=False))
        if typed not in lettered or typed in map(str.upper, options):
            return text
        return lettered[typed] if self.slots[number - 1].choices or key_letters(paper) else text


def parts_called(text: str, problem: Problem) -> list[str]:
    """The part with that name, printed letter or label, if there is just one."""
    try:
        return [problem.part(text).name]
    except InputError:
        typed = folded(text[:300])
    found = []
    for index, part in enumerate(problem.parts):
        mark, wordings = letter(index), (part.label, part.prompt)
        if typed in map(folded, (mark, *wordings, *(mark + words for words in wordings))):
            found.append(part.name)
    return found if len(found) == 1 else []


def share_of(text: str, worth: Fraction, where: str) -> Fraction:
    """The share of `worth` that a marker gives, as points or as a percentage."""
    # Only a plain number will do, as 5/10 may be half a point or half the marks.
    number = as_number(text) if readings(text.rstrip("% ")) else None
    if isinstance(number, Exact):
        share = Fraction(number) if "%" in text else number / worth
        if "%" not in text and number == Fraction(two_places(worth)):
            return Fraction(1)  # the sheet shows 10/9 as 1.11
        if 0 <= share <= 1:
            return share
    limit = two_places(worth)
    raise InputError(f"gives {excerpt(text)} points for {where}. Give 0 to {limit}, or 0% to 100%.")


@lru_cache(maxsize=256)
def problem_number(text: str) -> int:
    """2, 2.0 or Q2. Anything else is 0, which no problem has."""
    number = as_number(PROBLEM_WORD.sub("", text))
    return int(number) if isinstance(number, Exact) and number.denominator == 1 else 0


def loosely(student_id: str) -> str:
    """What is left of an id when a spreadsheet or a typist has been at it."""
    return unguarded(student_id).casefold().lstrip("0")


def places(paper: StoredPaper) -> list[Place]:
    return [(n, part) for n, problem in enumerate(paper.problems, 1) for part in problem["key"]]


def called(some: list[Place]) -> str:
    return listed((f"problem {number} {part}" for number, part in dict.fromkeys(some)), most=2)
