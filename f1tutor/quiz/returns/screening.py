"""Reading a class's files, and setting aside those that cannot count, each with its reason."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from f1tutor.errors import InputError, WrongFile, excerpt
from f1tutor.quiz.manifest import Manifest, StoredPaper
from f1tutor.quiz.papers import Student
from f1tutor.quiz.returns.finding import Opened, Pile, ReturnedFile
from f1tutor.quiz.returns.mismatch import is_same
from f1tutor.quiz.returns.notices import Mention
from f1tutor.quiz.returns.placing import Placed, Placer, places
from f1tutor.quiz.returns.responses.judging import Responses
from f1tutor.quiz.returns.responses.reading import response_tabs
from f1tutor.quiz.returns.scripts import Upload
from f1tutor.quiz.returns.seating import SharedReturn, uploaded_by, version_sat, versions_named
from f1tutor.quiz.returns.settling import ADD_ITS_NAME, Held
from f1tutor.quiz.returns.submissions import (
    CODE,
    DamagedReturn,
    Submission,
    UnreadAnswers,
    check_may_be_sheet,
    is_own_file,
    opening,
    read_answer_sheet,
    read_own_file,
    without_words_around,
)
from f1tutor.quiz.returns.uploaders import ClassList, Uploader

MOST_OF_A_CLASS = 0.9  # a copy of the key may be older than a few late joiners


class Refusal(NamedTuple):
    """A file, or one student's rows of it, that does not count."""

    file: ReturnedFile
    mention: Mention
    owner: Student | None = None
    is_damaged: bool = False  # it may have been a notebook or saved answers
    has_remedy: bool = True


class Screening:
    """What came in: the answers that may count, the files that do not, and who uploaded them."""

    def __init__(self, manifest: Manifest, pile: Pile, encoding: str | None) -> None:
        self.manifest, self.encoding = manifest, encoding
        self.placer, self.class_list = Placer(manifest), ClassList(manifest.entries)
        self.placed: list[Placed] = []
        self.refusals: list[Refusal] = []
        self.uploads: dict[Uploader, Upload] = {}
        self.uploaders: dict[Uploader, Student] = {}
        self.uncorrected: dict[Student, str] = {}  # why a marker's rows for them were refused
        self.remarks: list[Mention] = []  # on files that do count
        self.responses = Responses(manifest, self.placer, self.class_list)
        self.shared_returns: defaultdict[Student, list[SharedReturn]] = defaultdict(list)
        for opened in pile.opened(self.class_list):
            self.read(opened)
        self.place_responses()
        self.seat_class()
        self.doubt_swept_sheets()
        self.drop_copies_of_key()
        self.check_uploaders()

    def sender(self, file: ReturnedFile) -> Student | None:
        return self.uploaders.get(file.uploader) if file.uploader else None

    def refuse(self, file: ReturnedFile, sentence: str, owner: Student | None = None) -> None:
        self.refusals.append(Refusal(file, Mention(file.name, sentence), owner))

    def read(self, opened: Opened) -> None:
        file, data, fault = opened
        if file.uploader and file.upload:
            self.uploads[file.uploader] = file.upload
        try:
            submissions = [] if fault else self.submissions(file, data)
        except InputError as error:
            if file.is_named and isinstance(error, UnreadAnswers):
                why = " Nothing was graded, as it could change any grade. Mend it, or leave it out."
                raise InputError(error, why) from None
            submissions, fault = [], error
        if fault:
            self.refuse_unread(file, data, fault)
        for submission in submissions:
            self.place(file, submission)

    def place(self, file: ReturnedFile, submission: Submission) -> None:
        """An answer to a shared version waits, as another file may say which version it is."""
        try:
            if self.manifest.versions:
                student = self.placer.paper(submission._replace(code="")).student
                versions = versions_named(submission, self.placer)
                self.shared_returns[student].append(SharedReturn(file, submission, versions))
            else:
                paper = self.placer.paper(submission)
                self.placed.append(self.placer.placed(file, submission, paper))
        except InputError as error:
            self.refuse_rows(file, submission, error)

    def place_responses(self) -> None:
        for file, submission in self.responses.submissions():
            self.place(file, submission)
        self.uncorrected |= self.responses.held
        self.refusals += [Refusal(file, mention) for file, mention in self.responses.strays]
        self.remarks += self.responses.remarks

    def seat_class(self) -> None:
        seats = {}
        for entry in self.manifest.entries:
            student, shared_returns = entry.student, self.shared_returns.get(entry.student, [])
            if all(x.submission.is_sheet and x.submission.is_blank for x in shared_returns):
                continue
            try:
                version = version_sat(shared_returns)
            except Held as reason:
                self.uncorrected.setdefault(student, str(reason))
                continue
            seats[student] = seat = entry._replace(code=version.code, problems=version.problems)
            for file, submission, versions in shared_returns:
                try:
                    if any(other is not version for other in versions):
                        self.refuse(file, f"{file.name} has another version for {student.label}.")
                    else:
                        self.placed.append(self.placer.placed(file, submission, seat))
                except InputError as error:
                    self.refuse_rows(file, submission, error)
        self.manifest.seat(seats)

    def submissions(self, file: ReturnedFile, data: bytes) -> list[Submission]:
        if is_own_file(data := without_words_around(data)):
            own = read_own_file(file.name, data)
            return [uploaded_by(file, own, self.class_list) if self.manifest.versions else own]
        check_may_be_sheet(file.name, data, is_upload=bool(file.uploader))
        try:
            found, unused = read_answer_sheet(file.name, data, self.encoding)
        except InputError:
            if not (tabs := response_tabs(file.name, data, self.encoding)):
                raise
            if not file.is_named:
                raise InputError(
                    f'"{file.name}" has one row a student, but you did not name it. If it is a '
                    f"marker's or a scanner's, {ADD_ITS_NAME}."
                ) from None
            self.responses.take(file, tabs)
            return []
        if file.is_named:
            found = self.with_codes(Path(file.name).resolve(), found)
        elif all(submission.code or submission.is_blank for submission in found):
            # Anyone may have put it there, so it can do no more than a student's own file.
            found = [submission._replace(is_checked=False) for submission in found]
        else:
            raise InputError(
                f'"{file.name}" is a sheet that you did not name, without paper codes. If it is a '
                f"marker's, and not a student's or a copy of the key, {ADD_ITS_NAME}."
            )
        if unused:
            self.remarks.append(Mention(file.name, f"{file.name}: {' '.join(unused)}"))
        return found

    def with_codes(self, path: Path, submissions: list[Submission]) -> list[Submission]:
        """Give key.csv the paper codes that it has no room for, from the manifest beside it."""
        beside = path.with_name(self.manifest.path.name)
        if not (path.match("instructor/key.csv") and beside.is_file()):
            return submissions
        if self.manifest.versions:
            raise InputError(f"{path} is the key to the versions, and names no students.")
        is_ours = beside.samefile(self.manifest.path)
        papers = (self.manifest if is_ours else Manifest(path.parents[1])).entries
        codes = {paper.student.id: paper.code for paper in papers}
        return [found._replace(code=codes.get(found.student, "")) for found in submissions]

    def refuse_unread(self, file: ReturnedFile, data: bytes, fault: InputError) -> None:
        """With no uploader to go by, the paper code in a student's file shows whose it is."""
        is_page = opening(data) == "<" and file.folder.name != "students"  # where we put them
        is_damaged = isinstance(fault, DamagedReturn)
        is_own = not file.uploader and (is_damaged or is_page)
        code = CODE.search(data.decode(errors="ignore")) if is_own else None
        paper = code and self.placer.by_code.get(code[0])
        owner = paper.student if paper and not self.manifest.versions else None
        mention, has_remedy = Mention(file.name, str(fault)), not isinstance(fault, WrongFile)
        self.refusals.append(Refusal(file, mention, owner, is_damaged, has_remedy))

    def refuse_rows(self, file: ReturnedFile, submission: Submission, fault: InputError) -> None:
        if submission.is_sheet and submission.is_blank:
            return
        named = self.placer.with_id(submission.student)
        owner = named[0].student if len(named) == 1 else None
        who = f"student {excerpt(submission.student)}"
        mention = Mention(file.name, f"{file.name} {fault}")
        if submission.student and not owner:
            mention = Mention(who, f"{file.name} ({who}) {fault}")
        self.refusals.append(
            Refusal(file, mention, owner, has_remedy=not isinstance(fault, WrongFile))
        )
        if owner and file.is_named and submission.is_sheet:  # these rows may have been corrections
            self.uncorrected[owner] = mention.sentence

    def doubt_swept_sheets(self) -> None:
        """One student's script, named with a whole folder of students' files, may be their own."""
        own = (x.file for x in self.placed if not x.submission.is_sheet)
        of_students = {file.folder for file in own if not file.uploader}
        scripts = Counter(placed.file for placed in self.placed)
        for file, submission, paper, entered, _ in self.placed:
            is_script = submission.is_sheet and 2 * len(entered) > len(places(paper))
            if is_script and file.is_swept and file.folder in of_students and scripts[file] == 1:
                self.uncorrected[paper.student] = (
                    f'"{file.name}" was named with all else in its folder, so may be a student\'s. '
                    f"If so, name the folder instead. If it is a marker's, {ADD_ITS_NAME}."
                )

    def drop_copies_of_key(self) -> None:
        """Among other returns, a copy of the key was named by accident, as by `returned/*`."""
        by_file = defaultdict(list)
        for placed in self.placed:
            by_file[placed.file].append(placed)
        has_own = not all(placed.submission.is_sheet for placed in self.placed)
        for file, rows in by_file.items():
            # The key itself, which has been given codes, may stand in for a class with a sheet.
            is_copy = not any(placed.submission.code for placed in rows)
            is_passed = is_copy or (has_own and Path(file.name).name == "key.csv")
            is_class = is_passed and len(rows) >= MOST_OF_A_CLASS * len(self.manifest.entries)
            if len(by_file) > 1 and is_class and not file.is_chosen and all(map(is_key, rows)):
                self.placed = [placed for placed in self.placed if placed.file != file]
                remedy = f"If it is a marker's sheet, {ADD_ITS_NAME}."
                self.refuse(file, f'"{file.name}" is a copy of the key. {remedy}')

    def check_uploaders(self) -> None:
        """Set aside each paper that someone other than its owner uploaded."""
        papers: dict[Uploader, set[Student]] = {uploader: set() for uploader in self.uploads}
        for placed in self.placed:
            if placed.file.uploader:
                papers[placed.file.uploader].add(placed.paper.student)
        self.uploaders = self.class_list.identify(papers)
        placed_before, self.placed = self.placed, []
        for placed in placed_before:
            file, owner = placed.file, placed.paper.student
            if not file.uploader or file.is_chosen or self.uploaders.get(file.uploader) == owner:
                self.placed.append(placed)
                continue
            known = self.uploaders.get(file.uploader)
            who = known.label if known else f"{file.uploader.label}, who cannot be matched to them"
            remedy = f"If the owner needs it to count, {ADD_ITS_NAME}."
            if known and known not in papers[file.uploader]:
                remedy = f"Ask {known.label} for their own. {remedy}"
            whose = f"is the paper of {owner.label}, uploaded by {who}"
            self.refuse(file, f'"{file.name}" {whose}. {remedy}', owner)


def is_key(placed: Placed) -> bool:
    """Whether these rows are one paper's key, even if a spreadsheet has saved them again."""
    paper: StoredPaper = placed.paper
    keys = {(n, part): paper.problems[n - 1]["key"][part] for n, part in places(paper)}
    return all(is_same(str(placed.entered.get(place)), key) for place, key in keys.items())
