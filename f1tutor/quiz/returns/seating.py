"""Where a class shares versions: whose each submission is, and which version each student sat."""

from collections.abc import Sequence
from typing import NamedTuple

from f1tutor.errors import InputError, WrongFile, excerpt
from f1tutor.quiz.manifest import StoredPaper
from f1tutor.quiz.returns.finding import ReturnedFile
from f1tutor.quiz.returns.placing import ANOTHER_QUIZ, Placer
from f1tutor.quiz.returns.settling import ADD_ITS_NAME, Held
from f1tutor.quiz.returns.submissions import Submission
from f1tutor.quiz.returns.uploaders import ClassList
from f1tutor.wording import listed


class SharedReturn(NamedTuple):
    """A submission, with the versions that it says it answers. A marker's points may name none."""

    file: ReturnedFile
    submission: Submission
    versions: list[StoredPaper]


def uploaded_by(file: ReturnedFile, submission: Submission, class_list: ClassList) -> Submission:
    """A saved file knows only its version, so its student is whoever uploaded it."""
    named = class_list.named_by(file.uploader) if file.uploader else set()
    if len(named) == 1:
        return submission._replace(student=named.pop().id)
    why = f"its uploader, {file.uploader.label}, is not one student" if file.uploader else ""
    raise InputError(
        f"{file.name} is a shared version, and {why or 'names no student'} of the roster. Name a "
        "download from Moodle or Canvas, or type its answers into a sheet."
    )


def versions_named(submission: Submission, placer: Placer) -> list[StoredPaper]:
    """An error's message is the end of a sentence on its file."""
    versions = []
    for text in filter(None, (submission.code, *submission.versions)):
        if not (version := placer.version(text)):
            if text == submission.code:
                raise WrongFile(ANOTHER_QUIZ)
            raise InputError(f"has the unknown version {excerpt(text)}. Copy it from the script.")
        versions.append(version)
    return versions


def version_sat(shared_returns: Sequence[SharedReturn]) -> StoredPaper:
    decisive = [x for x in shared_returns if x.file.is_chosen and x.versions] or shared_returns
    versions = {version.student.id: version for x in decisive for version in x.versions}
    names = listed(dict.fromkeys(f'"{x.file.name}"' for x in decisive), most=4)
    if not versions:
        raise Held(f"There is no version in {names}. Type it on any of this student's rows.")
    if len(versions) > 1:
        raise Held(
            f"There are versions {listed(sorted(versions))} for this student in {names}. Keep the "
            f"one on their script or, to make one file count, {ADD_ITS_NAME}."
        )
    return versions.popitem()[1]
