from fractions import Fraction
from random import Random

import pytest

from f1tutor import KINDS, InputError, generate
from f1tutor.study.exam.marks import Marks, comment
from f1tutor.study.exam.paper import MockPaper, Plan
from f1tutor.study.exam.sitting import Exam
from f1tutor.study.storage.progress import Progress
from f1tutor.study.summary import Summary
from tests.study.students import saved, share_with_key, standing


def restarted(progress):
    return Exam.latest(Progress(progress.log.path, progress.clock))


def first_part(exam):
    return exam.problems[0].parts[0]


def test_no_kind_comes_twice_until_each_has_come_once():
    paper = Plan(problems=len(KINDS) + 1, level=3).draw(0, Random(1))
    assert {problem.rsplit("-", 2)[0] for problem in paper.problems[:-1]} == set(KINDS)
    assert {problem.split("-")[-2] for problem in paper.problems} == {"3"}
    assert paper.deadline == 300 * len(paper.problems)


@pytest.mark.parametrize(
    "settings",
    [
        *({"problems": problems} for problems in (0, 51, 2.5, "3")),
        *({"minutes": minutes} for minutes in (0, -1, 1e9, float("nan"), "10")),
        {"level": 4},
        {"kinds": "nothing-like-it"},
    ],
)
def test_nonsense_settings(settings):
    with pytest.raises(InputError):
        Plan(**settings)


def test_answers_flags_place_and_clock_survive_a_restart(progress):
    exam = Exam.start(progress, Plan(3, minutes=10))
    exam.answer(0, {first_part(exam).name: "0.12"})
    exam.toggle_flag(2)
    exam.go_to(1)
    progress.clock.now += 240
    resumed = restarted(progress)
    assert resumed.paper == exam.paper == Exam.start(progress, Plan(5)).paper
    paper = resumed.paper
    assert (paper.answers[0], paper.flagged, paper.current) == (
        {first_part(exam).name: "0.12"},
        [2],
        1,
    )
    assert resumed.seconds_left == pytest.approx(360, abs=1)


def test_nothing_is_marked_before_the_hand_in(progress):
    exam = Exam.start(progress, Plan(2))
    exam.answer(0, exam.problems[0].key)
    with pytest.raises(InputError):
        exam.marks()
    assert saved(progress) == []
    assert "under way" in Summary(progress).sitting


def test_an_answer_after_the_deadline_does_not_count(progress):
    exam = Exam.start(progress, Plan(2, minutes=1))
    exam.answer(0, exam.problems[0].key)
    progress.clock.now += 60
    exam.answer(1, exam.problems[1].key)
    assert exam.paper.handed_in == exam.paper.deadline
    assert (exam.marks().score, exam.marks().percent) == ("1 of 2 points", 50)
    assert exam.marks().timing.startswith("Time ran out after 1:00")


def test_an_abandoned_paper_feeds_progress_and_its_blanks_cost_no_mastery(progress):
    exam = Exam.start(progress, Plan(2, minutes=1))
    done, unreached = exam.problems
    exam.answer(0, done.key)
    progress.clock.now += 3600
    summary = Summary(progress)
    assert (summary.problems, summary.exams) == (1, [(progress.today, 50)])
    assert standing(progress, done.kind).steps == 2
    assert standing(progress, unreached.kind).graded == []
    assert not restarted(progress).paper.seen


def test_two_views_share_a_paper_and_it_is_handed_in_once(progress):
    one = Exam.start(progress, Plan(2))
    other = restarted(progress)
    one.answer(0, one.problems[0].key)
    other.answer(1, one.problems[1].key)
    one.hand_in()
    following = Exam.start(progress, Plan(3))
    other.answer(0, {first_part(one).name: "too late"})
    other.hand_in()
    assert one.marks().percent == other.marks().percent == 100
    assert len(saved(progress)) == sum(len(problem.parts) + 1 for problem in one.problems)
    assert restarted(progress).paper == following.paper


def test_follow_through_earns_half_and_the_mistake_is_named(progress):
    problem = generate("threshold-comparison", 2, level=1)
    row = next(part.name for part in problem.parts if part.name.startswith("f1@"))[2:]
    precision, recall = Fraction(problem.key[f"recall{row}"]), Fraction(problem.key[f"recall{row}"])
    slipped = {f"precision{row}": str(precision), f"f1{row}": str(recall)}  # F1 of (R, R) is R
    now = progress.clock()
    exam = Exam(progress, MockPaper([problem.id], now, now + 60, [{}]))
    exam.answer(0, problem.key | slipped)
    exam.hand_in()
    marks, parts = exam.marks(), len(problem.parts)
    assert marks.scripts[0].verdicts[f"f1{row}"].status == "carried"
    assert marks.points == (parts - Fraction(3, 2)) / parts
    assert [mistake.id for mistake in marks.mistakes] == ["other-measure"]  # other rows are right
    assert [kind.name for kind in marks.weak_kinds] == [problem.kind]
    assert Summary(progress).exams == [(progress.today, marks.percent)]


def test_a_paper_can_be_sat_with_a_damaged_file(progress, home):
    home.mkdir()
    progress.log.path.write_text("ruined")
    exam = Exam.start(progress, Plan(2))
    exam.answer(1, exam.problems[1].key)
    exam.hand_in()
    assert exam.marks().percent == 50
    assert "damaged" in progress.notice
    assert progress.log.path.read_text() == "ruined"


def test_a_kind_left_blank_in_an_exam_is_still_not_started(progress):
    Exam.start(progress, Plan(3)).hand_in()
    assert {row.stage for row in Summary(progress).kinds} == {"Not started"}


def test_what_to_revise_names_the_question_that_was_asked(progress):
    now = progress.clock()
    exam = Exam(progress, MockPaper(["chance-agreement-2-50"], now, now + 60, [{}]))
    exam.hand_in()
    [weak] = exam.marks().weak_kinds
    assert (weak.name, weak.title) == ("chance-agreement", "A confidence interval for a rate")


def test_the_marks_give_the_time_taken_and_the_worst_kind_first(progress):
    exam = Exam.start(progress, Plan(3, minutes=10))
    nearly, perfect, blank = exam.problems
    exam.answer(0, dict(list(nearly.key.items())[:-1]))
    exam.answer(1, perfect.key)
    progress.clock.now += 125
    exam.hand_in()
    assert exam.marks().timing == "Handed in after 2:05 of 10:00."
    assert [kind.name for kind in exam.marks().weak_kinds] == [blank.kind, nearly.kind]


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("filler", ["n/a", "0"])
def test_filling_every_box_earns_only_where_that_is_the_key(progress, level, filler):
    exam = Exam.start(progress, Plan(len(KINDS), level=level))
    for place, problem in enumerate(exam.problems):
        exam.answer(place, dict.fromkeys(problem.key, filler))
    exam.hand_in()
    for script in Marks(exam.problems, exam.paper).scripts:
        assert script.points == share_with_key(script.problem, filler), script.problem.id


def test_the_marks_say_what_is_impossible():
    problem = generate("confusion-matrix", 1)
    verdict = problem.check({"f1": "7.1313"})["f1"]
    assert comment(problem.part("f1"), verdict).startswith("Not right. F1 cannot exceed 1. The ")


def test_short_ratios_are_pointed_out_and_are_no_reason_to_revise_a_kind(progress):
    exam = Exam.start(progress, Plan(1, kinds="confusion-matrix"))
    key = exam.problems[0].key
    name = next(x for x in key if key[x].startswith("0.") and not key[x].endswith("0"))
    exam.answer(0, key)
    assert exam.loose_ends == "Every part has an answer."
    for typed in ("82.7", f"{float(key[name]):.3f}"):
        exam.answer(0, {name: typed})
        assert f"Check “{typed}” in problem 1" in exam.loose_ends
    exam.answer(0, {name: f"{float(exam.problems[0].part(name).quantity.value):.2f}"})
    exam.hand_in()
    marks = exam.marks()
    assert marks.points < 1 and not marks.weak_kinds and "rounding" in marks.otherwise
