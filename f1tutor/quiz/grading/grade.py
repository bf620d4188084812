"""Grading a built quiz: take in the answers, mark each paper, and write the results."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from f1tutor.errors import InputError, unknown
from f1tutor.quiz.files import FilePath, make_folder_for, paths_in, scratch_beside, write_text
from f1tutor.quiz.formats.naming import PartNames
from f1tutor.quiz.grading.adjustment_sheets import take_adjustments
from f1tutor.quiz.grading.adjustments import Adjustments
from f1tutor.quiz.grading.awards import Award, AwardedPaper, award_paper, award_question
from f1tutor.quiz.grading.feedback_zip import write_feedback_zip
from f1tutor.quiz.grading.gradebooks import GRADEBOOKS, gradebook_for, own, records
from f1tutor.quiz.grading.receipts import (
    ABSENT,
    HELD,
    IN_DOUBT,
    NOT_FINAL,
    Receipt,
    as_recorded,
    build_of,
)
from f1tutor.quiz.grading.regrading import Regrading
from f1tutor.quiz.grading.report import ClassReport
from f1tutor.quiz.grading.result_files import OWN_TABLE, ResultFiles
from f1tutor.quiz.grading.written_answers import WrittenAnswers, add_paper_scripts
from f1tutor.quiz.manifest import Manifest
from f1tutor.quiz.pages import feedback_piece, page
from f1tutor.quiz.papers import Paper, Student, digest, seldom_collecting
from f1tutor.quiz.returns.finding import Pile
from f1tutor.quiz.returns.intake import take_in
from f1tutor.quiz.returns.notices import IN_REPORT, roll
from f1tutor.quiz.returns.scripts import Notice, Returns, Script
from f1tutor.quiz.summary import JobSummary, OnProgress
from f1tutor.saving import write_whole
from f1tutor.scope import contained, enter
from f1tutor.tables.writing import write_table
from f1tutor.wording import counted

MOST_REASONS = 3  # in an error
MOST_REMEMBERED = 4_000

Result = TypeVar("Result")


@dataclass(repr=False)
class Graded(JobSummary):
    rows: list[dict[str, str | float | None]]  # our own columns, whichever gradebook was written
    out: Path
    report: Path
    feedback: Path
    feedback_zip: Path | None  # for the LMS that the answers were downloaded from
    written: Path | None  # the page of answers to written questions
    marks: Path | None  # the sheet to fill in, while any of them is unmarked


@contained
def grade(
    folder: FilePath,
    answers: FilePath | Iterable[FilePath] = (),
    out: FilePath = "grades.csv",
    *,
    adjust: FilePath | Iterable[FilePath] | None = None,
    encoding: str | None = None,
    gradebook: str | None = None,
    replace: bool = False,
    progress: OnProgress | None = None,
) -> Graded:
    """Mark the answers (files, or folders of them) to the quiz that was built in `folder`.

    Writes the grades to `out`, and beside it a class report and feedback for each student.
    With no `answers`, those of its last grading beside `out` are used again.
    The adjustments in `adjust` are kept with the quiz, and count in every later grading.
    Earlier results move to a folder of their own; edited ones only with `replace`.
    """
    if gradebook is not None and gradebook.casefold() not in GRADEBOOKS:
        raise unknown("gradebook", gradebook, GRADEBOOKS)
    results, manifest = ResultFiles(Path(out)), Manifest(Path(folder))
    enter(manifest.quiz.scope)
    sheets = list(dict.fromkeys(paths_in(adjust or [])))
    regrading = Regrading(manifest, results, paths_in(answers))
    encoding = encoding or regrading.repeated.encoding or None
    pile = Pile(regrading.files, [*results.ours(), *sheets])
    results.check(Path(folder), [*pile.paths, *sheets], replace)
    adjustments = Adjustments(manifest)
    returns = take_in(manifest, pile, encoding)  # first, as it shows who sat which version
    taken = take_adjustments(adjustments, sheets, encoding, returns.scripts) if sheets else []
    if manifest.quiz.is_all_written:
        add_paper_scripts(manifest, returns, adjustments)
    if not returns.scripts and (pile.paths or not manifest.quiz.is_all_written):
        raise nobody_graded(manifest, returns, results)

    with scratch_beside(results.out) as scratch, seldom_collecting():
        report, feedback = ClassReport(manifest, returns), scratch / results.feedback.name
        points: dict[Student, list[Award]] = {}
        written = WrittenAnswers(manifest, returns.held)
        feedback.mkdir()
        shown = remembering(feedback_piece, manifest)
        for paper in awarded_papers(manifest, returns.scripts, adjustments):
            points[paper.student] = [paper.award, *(award for *_, award in paper.questions)]
            report.add(paper)
            written.add(paper)
            version = report.versions.get(paper.student)
            text = page(
                "feedback.html", quiz=manifest.quiz, paper=paper, version=version, shown=shown
            )
            write_text(feedback / f"{paper.student.stem}.html", text)
            if progress:
                progress(len(points), len(returns.scripts))
        table = own(manifest, points, adjustments)
        book = gradebook_for(gradebook.casefold(), manifest, points) if gradebook else table
        receipt = receipt_for(adjustments, returns, points)
        receipt = receipt._replace(files=regrading.paths, encoding=encoding or "")
        if gradebook and not replace:
            regrading.check_gradebook(receipt, returns.scripts)
        notices = [
            *returns.notices,
            *regrading.notices(receipt, returns.scripts),
            *make_up_notices(manifest, returns),
            *taken,
            *adjustments.notices(points),
            *roll("Adjustments that stopped at 0 or at full marks", report.limited()),
            *roll("Points that do not count where they fall on a void", list(report.wasted)),
            *key_notices(manifest),
            *map(Notice, book.notices),
            *write_feedback_zip(scratch / results.feedback_zip.name, feedback, returns.scripts),
        ]
        write_table(scratch / results.out.name, book.rows)
        if gradebook:
            write_table(feedback / OWN_TABLE, table.rows)
        write_text(scratch / results.report.name, report.page(adjustments, notices))
        marks = written.sheet_among(results.marks_sheets())
        if written.questions:
            write_text(scratch / results.answers.name, written.page(marks))
        if sheets:
            adjustments.save()  # first, so that no grade rests on one that is not kept
        kept = results.move_in(scratch, receipt)

    zipped = results.feedback_zip if results.feedback_zip.exists() else None
    adjusted = len(list(adjustments))
    gathered = results.answers if written.questions else None
    unfinished = f" Not final: {counted(report.unfinished, 'grade')}." * bool(report.unfinished)
    summary = [
        f"Graded {len(points):,} of {counted(len(manifest.entries), 'student')}.{unfinished}",
        *regrading.summary,
        f"Grades: {results.out}",
        f"Class report: {results.report}",
        *([f"Written answers: {gathered}"] if gathered else []),
        f"Feedback for each student: {results.feedback}",
        *([f"The same, to upload to the LMS: {zipped}"] if zipped else []),
        *([f"{counted(adjusted, 'adjustment')}, kept in {adjustments.path}"] if adjusted else []),
        *([f"Earlier results, kept: {kept}"] if kept else []),
    ]
    lines = [written.reminder(marks)] if marks else []
    lines += [*(notice.line for notice in notices), *reminders(report, results, len(points))]
    paths = results.out, results.report, results.feedback, zipped, gathered, marks
    return Graded(summary, lines, records(table.rows), *paths)


def receipt_for(
    adjustments: Adjustments, returns: Returns, points: dict[Student, list[Award]]
) -> Receipt:
    manifest = adjustments.manifest
    final = {
        student.id: as_recorded(paper.points, paper.worth)
        for student, (paper, *_) in points.items()
        if not paper.unmarked
    }
    return Receipt(
        graded=len(points),
        build=build_of(manifest),
        ungraded=why_ungraded(adjustments, returns, points),
        points=final,
        time=time.time(),
        answers={x.id: digest(script.entries) for x, script in returns.scripts.items()},
        marked={x.id for x, script in returns.scripts.items() if script.sheets},
    )


def make_up_notices(manifest: Manifest, returns: Returns) -> list[Notice]:
    missing = len(manifest.entries) - len(returns.scripts) - len(returns.held)
    leak = "Feedback shows the key to its version, so set any make-up before you hand it back."
    return [Notice(leak)] if missing and manifest.versions else []


def why_ungraded(
    adjustments: Adjustments, returns: Returns, points: dict[Student, list[Award]]
) -> dict[str, str]:
    """By id, for the term's table."""
    missing = IN_DOUBT if returns.has_strays else ABSENT
    students = (entry.student for entry in adjustments.manifest.entries)
    reasons = {student.id: missing for student in students if student not in points}
    marked = {x.target.student for x in adjustments if x.is_a_mark}  # so not simply absent
    reasons |= {student: f"{ABSENT} but given a mark" for student in reasons if student in marked}
    reasons |= {student.id: HELD for student in returns.held}
    return reasons | {x.id: NOT_FINAL for x, (paper, *_) in points.items() if paper.unmarked}


def nobody_graded(manifest: Manifest, returns: Returns, results: ResultFiles) -> InputError:
    """Earlier results stay as they are, so reasons too many for one message get a page apart."""
    shown = returns.notices[:MOST_REASONS]
    why = " ".join(notice.line.removesuffix(f" {IN_REPORT}") for notice in shown)
    if returns.notices[MOST_REASONS:] or any(notice.cases for notice in shown):
        report = ClassReport(manifest, returns).page([], returns.notices)
        make_folder_for(results.ungraded)
        write_whole(results.ungraded, report.encode(errors="replace"))
        why += f" Every reason is in {results.ungraded}."
    advice = (
        "Name the returned files, or the folder that holds them. No grading beside these "
        "results has a record of any."
    )
    return InputError(f"There are no answers to grade. {why or advice}")


def awarded_papers(
    manifest: Manifest, scripts: dict[Student, Script], adjustments: Adjustments
) -> Iterator[AwardedPaper]:
    award = remembering(award_question, manifest)
    shared: dict[str, tuple[Paper, PartNames]] = {}  # each version is built only once
    for entry in manifest.entries:
        if script := scripts.get(entry.student):
            if entry.code not in shared:
                paper = manifest.paper(entry)
                shared[entry.code] = paper, PartNames(paper)
            paper, names = shared[entry.code] if manifest.versions else shared.pop(entry.code)
            paper = paper._replace(student=entry.student)
            counting = adjustments.on(entry, paper, script)
            yield award_paper(paper, names, script, manifest.quiz.credit, counting, award)


def remembering(work: Callable[..., Result], manifest: Manifest) -> Callable[..., Result]:
    """Those who share a version repeat each other's work. A paper of one's own is let go."""
    return lru_cache(MOST_REMEMBERED if manifest.versions else 0)(work)


def key_notices(manifest: Manifest) -> list[Notice]:
    whose = "the version of " * bool(manifest.versions)
    where = [f"{whose}{x.label} problem {number}" for x, number in sorted(manifest.changed)]
    why = "which differs from what this release works out"
    why = "as the kind could not be run" if manifest.unloaded else why
    heading = f"Marked by the stored key, {why}, so with no diagnosis or worked solution"
    lost = "Problems that needed it earn no credit for follow-through."
    return [*(Notice(f"{fault} {lost}") for fault in manifest.unloaded), *roll(heading, where)]


def reminders(report: ClassReport, results: ResultFiles, graded: int) -> Iterator[str]:
    """Notices for the screen alone."""
    if report.unreadable:
        unreadable = counted(len(report.unreadable), "unreadable answer")
        yield f"The class report lists {unreadable} to review."
    if results.receipt.graded > graded:
        yield (
            f"The earlier results had {results.receipt.graded:,} students, and these have fewer. "
            "To add a late submission, name it together with all the others."
        )
