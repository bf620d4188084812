import re
import subprocess
import sys

import pytest

from f1tutor.catalogue.examples import EXAMPLES
from f1tutor.problems.registry import KINDS
from f1tutor.screens.card import PracticeCard
from f1tutor.study.exam.paper import Plan
from f1tutor.study.exam.sitting import Exam
from f1tutor.study.storage.progress import saved_progress
from tests.screens.hosting import Host


def test_the_controllers_load_no_widget_library():
    code = (
        "import sys; from f1tutor.screens import card, checker, dashboard, exam\n"
        "assert not {'ipywidgets', 'anywidget', 'traitlets'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_each_answer_gets_its_own_note():
    host = Host(PracticeCard("example-f1-from-counts"))  # TP 24, FP 6, FN 10
    host.press("check", {"precision": "24/30", "recall": "0.1", "f1": ""})
    statuses = {name: note["status"] for name, note in host.state["notes"].items()}
    assert statuses == {"precision": "correct", "recall": "wrong", "f1": ""}
    assert host.state["status"] == "1 of 3 parts right."


def test_the_menus_name_examples_by_title_and_show_the_choice():
    host = Host(PracticeCard())
    host.press("input", {"kind": "example-exact-half", "level": ""})
    assert "selected>Example: Rounding an exact half<" in host.html("menus")
    host.press("input", {"kind": "f-beta", "level": "3"})
    assert 'value="f-beta" selected' in host.html("menus")
    assert 'value="3" selected' in host.html("menus")
    assert "<code>f-beta-3-" in host.html("question")


def test_a_solution_comes_before_its_figure_and_is_scrolled_to_once():
    host = Host(PracticeCard("cost-comparison-3-1"))
    host.press("solution")
    shown = [("<svg" in state["html"]["solution"], state["scroll"]) for state in host.states]
    assert shown == [(False, ".f1-solution"), (True, None)]


def test_an_event_for_an_earlier_problem_is_dropped():
    host = Host(PracticeCard())
    sheet = host.state["sheet"]
    host.press("next")
    problem = host.screen.practice.problem
    host.send(action="next", sheet=sheet)
    assert (host.states, host.screen.practice.problem) == ([], problem)


def test_errors_appear_in_a_card_that_still_works():
    host = Host(PracticeCard("<b>treshold-comparison"))
    practice = host.screen.practice
    assert "threshold-comparison" in host.html("alert") and "<b>" not in host.html("alert")
    host.press("check", practice.problem.key)
    assert (practice.is_complete, host.html("alert")) == (True, "")
    practice.next = lambda: 1 / 0
    host.press("next")
    assert "ZeroDivisionError" in host.html("alert")


def test_retry_with_no_mistakes_says_so_and_keeps_the_problem():
    host = Host(PracticeCard())
    question = host.html("question")
    host.press("retry")
    assert host.html("question") == question
    assert host.state["status"] == "You have no mistakes left to retry."


@pytest.mark.parametrize(
    ("precision", "field", "hinted"),
    [
        ("0.1", None, "precision"),
        ("", None, "precision"),
        ("0.8", None, "recall"),
        ("", "f1", "f1"),
    ],
)
def test_a_hint_is_for_the_box_in_use_or_the_first_wrong_or_blank(precision, field, hinted):
    host = Host(PracticeCard("example-f1-from-counts"))  # precision is 24/30
    host.send(
        action="hint", sheet=host.state["sheet"], values={"precision": precision}, field=field
    )
    assert [name for name, note in host.state["notes"].items() if note["html"]] == [hinted]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        (" ", "id first"),
        ("f-beta", "kind-level-seed"),
        ("f-beta-9-1", "1, 2 or 3"),
        ("<b>", "&lt;b"),
    ],
)
def test_a_bad_id_is_explained_and_keeps_the_problem(typed, advice):
    host = Host(PracticeCard("harmonic-mean-2-1"))
    sheet = host.state["sheet"]
    host.send(action="open", sheet=sheet, values={"problem": typed})
    assert advice in host.html("refusal") and host.state["sheet"] == sheet
    host.send(action="open", sheet=sheet, values={"problem": " F-Beta-2-1 "})
    assert "<code>f-beta-2-1<" in host.html("question") and not host.html("refusal")


@pytest.mark.parametrize("chosen", [None, "curve-areas"])
def test_after_retry_the_menus_name_the_problem_on_show(chosen):
    earlier = Host(PracticeCard("harmonic-mean-2-1"))
    part = next(part for part in earlier.screen.practice.problem.parts if part.mistakes)
    earlier.press("check", {part.name: next(iter(part.mistakes.values()))})
    host = Host(PracticeCard(chosen, 1))
    host.press("retry")
    kind, level = re.search(r"<code>(.+)-(\d)-", host.html("question")).groups()
    assert kind != "curve-areas"
    assert re.findall(r'value="([^"]+)" selected', host.html("menus")) == [kind, level]


@pytest.mark.parametrize(
    ("exercise", "kind"),
    [
        ("class-swap-2-1", "class-swap"),
        ("example-on-the-limit", "feasibility-selection"),
        ("example-nothing-to-find", "zero-denominator"),
    ],
)
def test_next_problem_keeps_to_the_topic_of_an_exercise(exercise, kind):
    host = Host(PracticeCard(exercise))
    for _ in range(2):
        host.press("next")
        assert f"<code>{kind}-" in host.html("question")


def test_every_example_has_a_kind_to_go_on_to():
    assert {example.kind for example in EXAMPLES.values()} <= set(KINDS)


def test_a_new_card_says_that_an_exam_is_running():
    assert not Host(PracticeCard()).state["html"].get("alert")
    Exam.start(saved_progress(), Plan(1))
    assert "its clock is running" in Host(PracticeCard()).html("alert")
