"""A quiz that a few students sat in the place of one that they missed."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from pathlib import Path

from f1tutor.errors import InputError, Option
from f1tutor.quiz.grading.grade_tables import GradedQuiz, as_one
from f1tutor.quiz.grading.receipts import ABSENT
from f1tutor.quiz.papers import Student
from f1tutor.quiz.returns.placing import loosely


def with_make_up(
    quizzes: Sequence[GradedQuiz], missed: Path, make_up: GradedQuiz
) -> list[GradedQuiz]:
    """The make-up's percentage counts, at the weight of the quiz that was missed."""
    quiz = next((x for x in quizzes if x.path.resolve() == missed.resolve()), None)
    if quiz is None:
        raise InputError(f"{missed} has a make-up, but is not among the tables to join. Add it.")
    grades = dict(quiz.grades)
    for student, grade in make_up.grades.items():
        if grade.why_none == ABSENT:
            continue
        if not (known := known_as(student, quiz)):
            raise InputError(f"{student.label} is in {make_up.path}, but not in {missed}.")
        as_one({missed: known, make_up.path: student})  # which refuses unrelated names
        if not grades[known].out_of:
            continue  # it was void
        if grades[known].points is not None:
            raise InputError(
                f"{student.label} is in {make_up.path}, but already has a grade for {missed}. "
                "Delete their points for the one, or their row in the other."
            )
        grades[known] = grade._replace(out_of=grades[known].out_of)
        if grade.points is not None:
            points = grade.percent * grades[known].out_of / 100
            grades[known] = grades[known]._replace(points=points, stated=grade.percent)
    return [x._replace(grades=grades) if x is quiz else x for x in quizzes]


def likely_make_ups(quizzes: Sequence[GradedQuiz]) -> Iterator[list[str | Option]]:
    """A message for each table that grades only students who were absent from a larger quiz."""
    for missed, taken in permutations(quizzes, 2):
        if 0 < len(graded(taken)) <= len(graded(missed)):
            known = (known_as(student, missed) for student in graded(taken))
            if all(x and missed.grades[x].why_none == ABSENT for x in known):
                doubt = f"{taken.path} grades only those absent from {missed.path}."
                yield [f"{doubt} If it is their make-up, give both in ", Option("make_up"), "."]


def graded(quiz: GradedQuiz) -> list[Student]:
    return [student for student, grade in quiz.grades.items() if grade.points is not None]


def known_as(student: Student, quiz: GradedQuiz) -> Student | None:
    if student in quiz.grades:
        return student
    alike = [x for x in quiz.grades if loosely(x.id) == loosely(student.id)]
    return alike[0] if len(alike) == 1 else None
