from datetime import UTC, datetime, time, timedelta

import fsrs
import pytest

from f1tutor import KINDS, InputError
from f1tutor.catalogue.examples import EXAMPLES
from f1tutor.study.mastery import MASTERED
from f1tutor.study.practice import Practice
from f1tutor.study.scheduler import next_step
from f1tutor.study.storage.progress import Progress
from f1tutor.study.summary import Summary
from f1tutor.study.syllabus import course
from tests.benchmarks.simulation import Model, typical
from tests.study.students import (
    DAY,
    FIRST,
    SECOND,
    THIRD,
    row,
    saved,
    sets_trap,
    standing,
    trapped,
    wrong_answers,
)


def solve(kind_or_id, level=None):
    run = Practice(kind_or_id, level)
    run.check(run.problem.key)
    return run


def fall_into(mistake, count):
    for problem, answer in trapped(mistake, count):
        Practice(problem.id).check(answer)
    return problem


def test_an_attempt_is_on_the_disk_when_check_returns(progress):
    [(problem, answer)] = trapped()
    [(part, typed)] = answer.items()
    run = Practice(problem.id)
    run.hint(part)
    for text in ("", "what?", typed, typed):
        run.check({part: text})
    hint, attempt = saved(Progress(progress.log.path))
    assert hint.verdict == "hint"
    assert attempt[1:7] == (problem.id, part, typed, "wrong", "arithmetic-mean", 1)
    assert attempt.time == pytest.approx(progress.clock.now, abs=1)


def test_the_level_rises_with_mastery_and_falls_with_a_miss(progress):
    assert [solve(FIRST).problem.level for _ in range(4)] == [1, 2, 3, 3]
    assert standing(progress, FIRST).mastered
    for steps in (3, 2, 1, 0, 0):
        run = Practice(FIRST)
        run.check(wrong_answers(run.problem))
        run.check(run.problem.key)
        assert standing(progress, FIRST).steps == steps


def test_easy_problems_alone_never_master_a_kind(progress):
    for _ in range(5):
        solve(FIRST, level=1)
    assert standing(progress, FIRST).steps == 1


@pytest.mark.parametrize("look", [Practice.reveal, Practice.hint])
@pytest.mark.parametrize("elsewhere", [False, True])
def test_an_answer_after_a_look_earns_no_mastery(progress, look, elsewhere):
    run = Practice(FIRST)
    look(run)
    if elsewhere:
        run = Practice(run.problem.id, progress=Progress(progress.log.path, progress.clock))
    run.check(run.problem.key)
    assert run.is_complete
    assert (standing(progress, FIRST).steps, Summary(progress).problems) == (0, 1)


def test_reading_the_solution_after_solving_costs_nothing(progress):
    solve(FIRST).reveal()
    assert standing(progress, FIRST).steps == 1


def test_one_id_counts_once_however_it_is_spelt(progress):
    for spelling in (f"{FIRST}-3-7", f"{FIRST}-3-007", f" {FIRST.upper()}-3-7"):
        run = solve(spelling)
    assert "no mastery" in run.reason
    assert (standing(progress, FIRST).steps, Summary(progress).problems) == (MASTERED - 1, 1)


def test_worked_examples_are_attempted_problems(progress):
    for name in list(EXAMPLES)[:3]:
        solve(f"example-{name}")
    summary = Summary(progress)
    assert (summary.problems, summary.accuracy.percent) == (3, 100)
    assert {kind.steps for kind in summary.kinds} == {0}


def test_new_material_comes_in_course_order_and_at_exam_style_after_three_right(progress):
    run, met = Practice(), []
    for _ in range(len(KINDS) + 2):
        met.append((run.problem.kind, run.problem.level))
        run.check(run.problem.key)
        run.next()
    assert met == [
        *((kind, 1 + (n > 2)) for n, kind in enumerate(course())),
        (FIRST, 2),
        (SECOND, 2),
    ]


def test_a_missed_kind_comes_back_after_two_others(progress):
    run, met = Practice(), []
    for _ in range(4):
        met.append(run.problem.kind)
        run.check(wrong_answers(run.problem) if len(met) == 1 else run.problem.key)
        run.next()
    assert met == [FIRST, SECOND, THIRD, FIRST]


def test_skipping_walks_through_the_course(progress):
    run, met = Practice(), []
    for _ in range(2 * len(KINDS)):
        met.append(run.problem.kind)
        run.next()
    assert met == 2 * course()


def test_one_who_only_reads_solutions_is_not_hurried_past_the_prerequisites(progress):
    run, met = Practice(), set()
    for _ in range(9):
        met.add(run.problem.kind)
        run.reveal()
        run.next()
    assert met == {FIRST, SECOND, THIRD}


@pytest.mark.parametrize(("level", "lead"), [(1, "Another go at level 1"), (2, "Now at level 1")])
def test_another_go_is_said_only_of_the_level_that_was_tried(progress, level, lead):
    run = Practice(FIRST, level)
    run.check(wrong_answers(run.problem))
    assert Practice().reason.startswith(lead)


def test_reviews_come_first_then_recurring_mistakes_then_new_material(progress):
    last = list(KINDS)[-1]
    solve(last)
    progress.clock.now += 3 * DAY
    problem = fall_into("arithmetic-mean", 2)
    run = Practice()
    assert (run.problem.kind, run.reason) == (
        last,
        "Review due: you last practised this on 4 Mar.",
    )
    run.check(run.problem.key)
    run.next()
    assert run.problem.kind == problem.kind and "Averaging precision and recall" in run.reason
    assert sets_trap(run.problem, "arithmetic-mean")
    run.check(run.problem.key)
    assert Practice().reason.startswith("New material")


def test_due_dates_are_those_of_the_library(progress):
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card = fsrs.Card(card_id=1)
    days = [(0, "Good"), (2, "Good"), (9, "Hard"), (20, "Again"), (1, "Good")]
    for number, (gap, rating) in enumerate(days):
        verdict, hints = "wrong" if rating == "Again" else "correct", int(rating == "Hard")
        progress.clock.now += gap * DAY
        later = row(100 + number, time=progress.clock.now + 60)  # no second review that day
        progress.record([row(number, time=progress.clock(), verdict=verdict, hints=hints), later])
        card, _ = scheduler.review_card(
            card, fsrs.Rating[rating], datetime.combine(progress.today, time(), UTC)
        )
        due = standing(progress, FIRST).due
        assert due == card.due.date() > progress.today
    assert standing(progress, FIRST).is_due(due)
    assert not standing(progress, FIRST).is_due(due - timedelta(1))


def test_the_dashboard_counts_the_days_and_puts_the_longest_overdue_first(progress):
    for kind in (SECOND, FIRST, THIRD):
        solve(kind)  # a first clean problem is due again in two days
        progress.clock.now += DAY * (kind != THIRD)
    reviews = [row.review for row in Summary(progress).kinds[:4]]
    assert reviews == ["Tomorrow", "Due now", "In 2 days", ""]
    progress.clock.now += 5 * DAY
    assert [kind.name for kind in Summary(progress).due] == [SECOND, FIRST, THIRD]


def test_retry_gives_fresh_numbers_for_the_same_trap(progress):
    with pytest.raises(InputError, match="no mistakes"):
        Practice().retry()
    problem = fall_into("truncated", 1)
    run = Practice()
    for _ in range(8):  # only about half of all ratios can be cut short
        run.retry()
        assert run.problem.kind == problem.kind and run.problem.id != problem.id
        assert sets_trap(run.problem, "truncated")
    run.check(run.problem.key)
    assert Summary(progress).unmended == []
    run.retry("truncated")
    assert sets_trap(run.problem, "truncated")


def test_a_mistake_in_a_worked_example_can_be_retried(progress):
    progress.record([row(problem="example-any", verdict="wrong", mistake="costs-swapped")])
    run = Practice()
    run.retry()
    assert sets_trap(run.problem, "costs-swapped")


def test_kinds_and_mistakes_of_a_later_release_are_passed_over(progress):
    progress.record(
        row(n, problem=f"later-2-{n}", verdict="wrong", mistake="new") for n in range(3)
    )
    summary = Summary(progress)
    assert (summary.problems, summary.mistakes, summary.next.kind) == (3, [], FIRST)


def test_rows_in_any_order_give_the_same_figures(progress, tmp_path):
    verdicts = ["correct", "wrong", "solution"]
    rows = [
        row(n, problem=f"{FIRST}-{n % 3 + 1}-{n % 7}", verdict=verdicts[n % 4 % 3])
        for n in range(40)
    ]
    progress.record(rows)
    other = Progress(tmp_path / "other.sqlite3", progress.clock)
    for some in (rows[30:], rows[10:30][::-1], rows[:10]):
        other.record(some)
        figures = Summary(other).to_json()
    assert figures | {"file": ""} == Summary(progress).to_json() | {"file": ""}


def test_simulated_learners_need_fewer_boxes_than_at_random():
    uniform, whole, quick = (
        typical(Model(), way, 3, ["averages", "reporting"]) for way in ("random", "whole", "quick")
    )
    assert whole.able.boxes < uniform.able.boxes
    assert max(whole.shown.boxes, quick.shown.boxes) < 0.7 * uniform.shown.boxes
    assert quick.weakest > 0.7


def test_a_new_kind_waits_for_the_prerequisites_of_its_prerequisites(progress):
    solve("score-cutoff-2-1")
    with progress.history() as history:
        step = next_step(history, progress.today, ["confusion-matrix", "score-cutoff"])
    assert step.kind == "harmonic-mean"
