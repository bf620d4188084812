"""A term's table: several graded quizzes side by side, with totals that say what they cover."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from f1tutor.errors import InputError, Option
from f1tutor.quiz.files import FilePath, make_folder_for, paths_in
from f1tutor.quiz.grading.grade_tables import (
    GradedQuiz,
    QuizGrade,
    as_one,
    check_may_join,
    name_words,
    read_grades,
    twin_notices,
)
from f1tutor.quiz.grading.gradebooks import number, records
from f1tutor.quiz.grading.make_ups import likely_make_ups, with_make_up
from f1tutor.quiz.grading.receipts import ABSENT, IN_DOUBT
from f1tutor.quiz.papers import Student
from f1tutor.quiz.returns.placing import loosely
from f1tutor.quiz.summary import JobSummary, OptionNotice
from f1tutor.saving import check_vacant
from f1tutor.tables.writing import FRAGILE, Cell, check_suffix, write_table
from f1tutor.wording import counted, listed

TOTALS = ("points", "out_of", "percent", "quizzes_counted", "not_counted")
NOT_LISTED = "not on roster"


@dataclass(repr=False)
class TermTable(JobSummary):
    rows: list[dict[str, str | float | None]]
    out: Path


def term(
    grades: FilePath | Iterable[FilePath],
    out: FilePath = "term.csv",
    *,
    absent_as_zero: bool = False,
    make_up: Iterable[tuple[FilePath, FilePath]] = (),
    force: bool = False,
) -> TermTable:
    """Join the tables that `grade` wrote into one, with a column for each quiz.

    A student's total covers only their final grades, and with `absent_as_zero` their absences.
    Each pair in `make_up` is one of the tables, and the table of a quiz that some sat in its place.
    """
    out = Path(out)
    standing_in = [(Path(missed), Path(taken)) for missed, taken in make_up]
    taken = [path for _, path in standing_in]
    paths = [x for x in paths_in(grades) if x.resolve() not in map(Path.resolve, taken)]
    check_suffix(out)
    if any(out.resolve() == path.resolve() for path in (*paths, *taken)):
        raise InputError(f"{out} is one of the quizzes. Give ", Option("out"), " another name.")
    check_vacant(out, force)
    quizzes, extra = ([*map(read_grades, some)] for some in (paths, taken))
    check_may_join([*quizzes, *extra])
    for (missed, _), sat in zip(standing_in, extra, strict=True):
        quizzes = with_make_up(quizzes, missed, sat)
    suspected = [*likely_make_ups(quizzes)]
    if suspected and absent_as_zero:
        raise InputError(*suspected[0], " If it is not, type 0 as their points for the other.")
    labels, students = column_labels(paths), matched(quizzes)
    rows: list[list[Cell]] = [["student", "name", *(f"{x} %" for x in labels), *TOTALS]]
    left_out: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for student, known_as in students.items():
        own = {
            label: quiz.grades[known_as[quiz.path]] if quiz.path in known_as else None
            for label, quiz in zip(labels, quizzes, strict=True)
        }
        counting = {label: counting_as(grade, absent_as_zero) for label, grade in own.items()}
        rows.append([*student, *cells_for(counting)])
        for label, grade in counting.items():
            if grade.points is None:
                left_out[label][grade.why_none] += 1
    make_folder_for(out)
    write_table(out, rows, FRAGILE)

    notices = [
        f"Not counted for {label}: {listed(f'{n:,} {why}' for why, n in whys.items())}."
        for label, whys in left_out.items()
    ]
    if any(ABSENT in whys for whys in left_out.values()):
        zero = Option("absent_as_zero", is_switch=True)
        notices.append(OptionNotice("To count an absence as 0, add ", zero, "."))
    if any(IN_DOUBT in whys for whys in left_out.values()):
        notices.append(
            f"“{IN_DOUBT}” means that something came in that is nobody's, and may be theirs. "
            "See the class report. For one who was absent, type 0 as their points."
        )
    notices += [*(OptionNotice(*pieces) for pieces in suspected), *twin_notices(quizzes)]
    summary = [
        f"Joined {counted(len(paths), 'table')} of grades for {counted(len(students), 'student')}.",
        f"The term's table: {out}",
    ]
    return TermTable(summary, [*notices, *identity_notices(students)], records(rows), out)


def column_labels(paths: Sequence[Path]) -> list[str]:
    """The files' names, with as much of the path as tells them apart."""
    stems = [path.stem for path in paths]
    within = [f"{path.resolve().parent.name}/{path.stem}" for path in paths]
    return next(x for x in (stems, within, list(map(str, paths))) if len(set(x)) == len(paths))


def matched(quizzes: Sequence[GradedQuiz]) -> dict[Student, dict[Path, Student]]:
    """Each student, and how each quiz knows them. Leading zeros count only where they must."""
    tallies = (Counter(loosely(student.id) for student in quiz.grades) for quiz in quizzes)
    ambiguous = {key for tally in tallies for key, count in tally.items() if count > 1}
    found: defaultdict[str, dict[Path, Student]] = defaultdict(dict)
    for path, _, grades in quizzes:
        for student in grades:
            key = loosely(student.id)
            found[student.id.casefold() if key in ambiguous else key][path] = student
    return {as_one(known_as): known_as for known_as in found.values()}


def identity_notices(students: dict[Student, dict[Path, Student]]) -> Iterator[str]:
    renamed, by_name = [], defaultdict(list)
    for student, known_as in students.items():
        names = {frozenset(name_words(x)): x.name for x in known_as.values() if x.name}
        if len(names) > 1:
            renamed.append(f"{student.id} ({listed(names.values())})")
        by_name[frozenset(name_words(student))].append(student)
    split = [
        listed(student.label for student in alike)
        for name, alike in by_name.items()
        if name and alike[1:] and students[alike[0]].keys().isdisjoint(students[alike[1]])
    ]
    if renamed:
        yield f"Taken as one student, under different names: {listed(renamed, most=10)}."
    if split:
        yield (
            f"Kept apart, but may be one student whose id changed: {'; '.join(split[:10])}. "
            "To join them, give them one id in the quizzes' tables."
        )


def counting_as(grade: QuizGrade | None, absent_as_zero: bool) -> QuizGrade:
    if grade is None:
        return QuizGrade(None, Fraction(0), NOT_LISTED)
    is_zero = absent_as_zero and grade.why_none == ABSENT
    return grade._replace(points=Fraction(0), why_none=f"{ABSENT} (0)") if is_zero else grade


def cells_for(grades: dict[str, QuizGrade]) -> list[Cell]:
    """One student's percentage in each quiz, or why there is none, and then their totals."""
    shown = [grade.why_none or number(grade.percent) for grade in grades.values()]
    final = [grade for grade in grades.values() if grade.points is not None]
    points, out_of = sum(x.points or 0 for x in final), sum(x.out_of for x in final)
    totals: list[Cell] = ["", "", ""]
    if final:
        percent = sum(x.percent * x.out_of for x in final) / Fraction(out_of)
        totals = [number(points), number(out_of), number(percent)]
    lacking = (f"{label}: {x.why_none}" for label, x in grades.items() if x.points is None)
    return [*shown, *totals, f"{len(final)} of {len(grades)}", "; ".join(lacking)]
