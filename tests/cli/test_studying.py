"""Progress and the mock exam, through the real command."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import pytest
from click.testing import CliRunner

from f1tutor import load
from f1tutor.cli.exam import exam
from f1tutor.cli.practice import practice
from f1tutor.cli.progress import progress
from f1tutor.study.exam.paper import Plan
from f1tutor.study.exam.sitting import Exam
from f1tutor.study.storage.progress import saved_progress
from tests.study.students import trapped


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


def attempted(run):
    return json.loads(run("progress", "--json").stdout)["problems"]


@contextmanager
def running(*words, **options):
    command = [sys.executable, "-m", "f1tutor", *words]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, bufsize=0, **pipes, **options) as process:
        yield process


def read_until(process, text):
    assert any(text.encode() in line for line in process.stdout), text


def test_a_mistake_reaches_the_dashboard_and_can_be_retried(run):
    assert "Nothing here yet" in run("progress").stdout
    stayed = run("practice", typed="retry\n").stdout
    assert "no mistakes left" in stayed and stayed.count("Problem id") == 1
    [(problem, answer)] = trapped()
    run("practice", problem.id, typed=lines(*(answer.get(p.name, "") for p in problem.parts)))
    report = run("progress", PYTHONIOENCODING="ascii").stdout
    assert "Problems attempted: 1." in report and "Averaging precision and recall (once)" in report
    assert "Retrying a mistake" in run("practice", "--retry").stdout


def test_a_kill_just_after_the_mark_loses_nothing(run):
    [(problem, _)] = trapped()
    with running("practice", problem.id) as process:
        process.stdin.write(lines(problem.parts[0].key).encode())
        read_until(process, "Correct")
        process.kill()
    assert attempted(run) == 1


def test_export_reset_and_import(run):
    [(problem, _)] = trapped()
    run("practice", problem.id, typed=lines(*problem.key.values()))
    run("progress", "export", "mine.json")
    assert "Nothing was changed" in run("progress", "reset", typed="\n").stdout
    assert "backup-" in run("progress", "reset", typed="y\n").stdout
    assert f"New entries: {len(problem.parts)}." in run("progress", "import", "mine.json").stdout
    missing = run("progress", "import", "missing.json")
    assert (missing.returncode, missing.stderr.count("\n")) == (2, 1)
    assert attempted(run) == 1


def test_practice_goes_on_with_a_damaged_file(run, home):
    home.mkdir()
    (home / "progress.sqlite3").write_text("ruined")
    [(problem, _)] = trapped()
    result = run("practice", problem.id, typed=lines(*problem.key.values()))
    assert (result.returncode, result.stderr.count("is damaged")) == (0, 1)
    assert "1 problem solved" in result.stdout


def test_a_paper_is_left_resumed_and_handed_in(run):
    first, second = Exam.start(saved_progress(), Plan(2)).problems
    begun = run("exam", typed=lines("flag", "hint", *first.key.values(), "777", "quit")).stdout
    assert "resumes the paper" in begun
    assert not any(secret in begun for secret in (first.id, second.id, "Correct", "Not right"))
    marked = run("exam", typed=lines("clear", "go 9", "hand in", "", "yes")).stdout
    assert "[777]" in marked and "You flagged problem 1." in marked
    assert "Score: 1 of 2 points (50%)" in marked and f"f1tutor practice {second.kind}" in marked
    assert "(50%)" in run("exam", "--last").stdout
    assert attempted(run) == 1


def test_time_runs_out_at_a_waiting_prompt():
    with running("exam", "--minutes", "0.02") as process:
        read_until(process, "Time is up")
        assert Exam.latest(saved_progress()).is_over
        assert b"Time ran out" in process.communicate(b"0.5\n")[0]
    assert Exam.latest(saved_progress()).paper.answers[0] == {}


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize(("command", "parting"), [("exam", "still running"), ("practice", "Score")])
def test_ctrl_c_says_where_things_stand(command, parting):
    # A shell starts background jobs with this signal ignored.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with running(command, preexec_fn=heed) as process:
        read_until(process, "Type an answer")
        process.send_signal(signal.SIGINT)
        read_until(process, parting)
        assert process.wait(60) == 130


def test_an_exam_says_at_once_when_it_cannot_read_an_answer(run):
    shown = run("exam", "--kinds", "cost-comparison", typed=lines("0.5", "o.5", "hand in")).stdout
    assert shown.count("To mend it, type: go 1") == 1
    assert "cannot be read in problem 1." in shown and "Look for “" in " ".join(shown.split())


def test_a_later_answer_shows_the_cause_and_retry_follows_the_solution(run):
    typed = lines("", "11", "19", "solution")  # FP is 19 and FN is 11
    shown = " ".join(run("practice", "confusion-matrix-1-4", typed=typed).stdout.split())
    assert "which you gave as 11: Not right." in shown
    assert "Retrying a mistake" in run("practice", "--retry").stdout


def test_skipping_every_part_does_not_open_the_solution(run):
    blanks = [""] * len(load("screening-test-2-77").parts)
    assert "Method" not in run("practice", "screening-test-2-77", typed=lines(*blanks, "")).stdout
    asked = run("practice", "screening-test-2-77", typed=lines(*blanks, "solution"))
    assert "Method" in asked.stdout


def in_process(command, words, *typed):
    result = CliRunner().invoke(command, words, lines(*typed), catch_exceptions=False)
    return " ".join(result.output.split())


def test_a_quick_round_leads_to_placement_and_ends_with_a_recap():
    shown = in_process(practice, "--quick --topics costs", "placement", *["next"] * 3, "", "quit")
    assert "Question 1 of 10. Just one box" in shown and "Question 3 of up to 10" in shown
    assert "Placement round: 0 of 3 questions right" in shown
    assert shown.count("Question 1 of 10") == 2
    assert "keep to “The core” and “Costs and limits”" in in_process(progress, "")
    assert "whole course" in in_process(progress, "--topics all")


def test_options_are_picked_by_letter_or_value():
    form = load("confusion-matrix-2-1~recall+f1~4")
    recall, f1 = form.parts
    shown = in_process(practice, form.id, "E", "abcd"[recall.options.index(recall.key)], f1.key)
    assert "not one of the options" in shown and "2 of 2 right first time" in shown
    shown = in_process(exam, "--choices 4 --kinds confusion-matrix", "b", "E", "hand in")
    assert shown.count("not one of the options") == 1 and "/ D: " in shown
