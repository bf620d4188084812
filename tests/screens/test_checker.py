import inspect
import io
import re
from base64 import b64encode

import pytest
import xlsxwriter

from f1tutor import solve
from f1tutor.screens.checker import Checker
from f1tutor.solver.solve import EXAM_NAMES
from tests.screens.hosting import Host


@pytest.fixture(autouse=True)
def without_figures(monkeypatch):
    monkeypatch.setattr("f1tutor.render.drawing.themed_svg", lambda figure: "")


def words(html):
    return " ".join(re.sub("<[^>]*>", " ", html).split())


def solved(table, **options):
    """With no table, the options hold the facts."""
    data = table if isinstance(table, bytes) else table.encode()
    host, text = Host(Checker()), b64encode(data).decode()
    host.send(action="piece", value="bG9zdA==")  # from an upload that never finished
    host.send(action="upload")
    for piece in (text[:8], text[8:]):
        host.send(action="piece", value=piece)
    host.send(action="solve", value="The table" if table else "", values=options)
    return host


@pytest.mark.parametrize(
    ("typed", "status", "message"),
    [
        ("0.77", "correct", "Correct to 2 places."),
        ("0.8", "correct", "Correct to 1 place."),
        ("0.7738", "wrong", "Wrong."),
    ],
)
def test_a_claim_is_judged_at_its_own_precision(typed, status, message):
    host = solved("Model,TP,FP,FN\nA,25,10,5\nB,18,2,12")
    host.press("check", {"f1@A": typed})
    note = host.state["notes"]["f1@A"]
    assert (note["status"], note["message"]) == (status, message)


def test_an_error_names_the_box_to_fill_and_leaves_the_users_words_alone():
    host = solved("TP,FP,FN\n25,10,5", cost_fp="20")
    assert "“Cost of a false negative”" in host.html("alert")
    assert host.state["wanted"] == ["cost_fn"]
    assert (host.state["solves"], host.html("fields")) == (1, "")
    assert "Column of TP" in solved("TP,True positives,FP,FN\n25,24,10,5").html("alert")
    assert "cost_fn" in solved("TP,FP,FN\n25,10,5", beta="cost_fn").html("alert")


def test_names_and_the_opening_table_stay_text():
    host = solved("Model,TP,FP,FN\n<b>A</b>,25,10,5\nB,18,2,12")
    assert "&lt;b&gt;A" in host.html("fields") and "<b>" not in str(host.state["html"])
    assert "&lt;/textarea&gt;" in Host(Checker("</textarea>")).html("source")


def test_every_input_of_solve_has_a_box_under_each_of_its_names():
    source = Host(Checker()).html("source")
    boxes = set(re.findall(r'name="(\w+)"', source))
    assert set(inspect.signature(solve).parameters) - boxes == {"table", *EXAM_NAMES}
    assert all(name in words(source).casefold() for name in EXAM_NAMES)


def test_facts_need_no_table():
    host = solved("", sort="facts", precision="80%", recall="1/2", fn="12", tp="")
    assert words(host.html("result")).startswith("Metrics from counts F1 = 0.6154.")
    assert "Accuracy" in host.html("fields")
    host.press("check", {"+measure": "accuracy", "+claim": "0.8"})
    assert host.state["status"].startswith("Accuracy cannot be checked: it needs TN.")
    assert "Working" not in host.html("result") and "Working" in host.html("solution")


@pytest.mark.parametrize("cuts", ["0.3, 0.8", "0.3 0.8", "0,3; 0,8", "0.3,0.8", "30% 80%"])
def test_the_threshold_box_takes_several(cuts):
    host = solved("label,score\n1,0.9\n1,0.4\n0,0.1", threshold=cuts)
    assert "0.3 1.0000 1.0000 1.0000 0.8 1.0000 0.5000 0.6667" in words(host.html("result"))


def test_a_wrong_claim_in_the_table_comes_first_and_in_words():
    result = solved("Model,TP,FP,FN,F1\nB,18,2,12,0.72\nA,25,10,5,0.7738").html("result")
    assert re.findall(r'<tr data-status="(\w+)"', result) == ["wrong", "correct"]
    assert "1 of the 2 claims is wrong. Highest F1: candidate A." in words(result)
    assert "F1 for A 0.7738 0.7692 Wrong F1 for B" in words(result)
    assert "f1@" not in result and "arithmetic-mean" not in result


def test_a_printout_and_a_claim_that_cannot_be_checked():
    report = "  precision recall f1-score support\n\nham 0.88 0.93 0.90 150\nspam 0.75 0.60 0.76 50"
    assert "F1 for class spam 0.76 0.6667 Wrong" in words(solved(report).html("result"))
    result = words(solved("Macro precision,Macro recall,Macro F1\n0.8,0.6,0.5").html("result"))
    assert "F1 0.5 ? Cannot be checked" in result


def test_any_row_can_be_claimed():
    host = solved("label,score\n1,0.9\n1,0.4\n0,0.1")
    host.press("check", {"best_f1": "1", "+measure": "f1", "+row": "0.55", "+claim": "0.5"})
    statuses = {name: note["status"] for name, note in host.state["notes"].items()}
    assert statuses == {"best_f1": "correct", "f1@0.55": "wrong"}
    assert "F1 at threshold 0.55" in words(host.html("fields"))
    host.press("check", {"+measure": "auc", "+row": "cat", "+claim": "1"})
    assert "no value for “cat”" in host.state["status"]


def test_a_sheet_is_picked_from_those_in_the_workbook():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for name, tp in (("First", 1), ("Second", 3)):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["TP", "FP", "FN"])
            sheet.write_row(1, 0, [tp, 1, 1])
    host = solved(data.getvalue())
    assert "“Sheet”" in host.html("alert") and "First Second" in words(host.html("menus"))
    host.press("input", {"sheet": "Second"})
    assert "F1 = 0.7500" in host.html("result") and not host.html("alert")


def test_an_exercise_in_words_is_sent_to_the_boxes_for_facts():
    exercise = "Of 200 emails, 50 are spam. A filter flags 40, and 30 of those are spam. Find F1."
    assert "Counts, ratios or other facts" in solved(exercise).state["html"]["alert"]
    alert = solved("TP,FP,FN\n25,ten,5").state["html"]["alert"]
    assert "ten" in alert and "Sentences" not in alert


def test_a_claim_for_the_other_class_names_the_box_that_settles_it():
    host = solved("", sort="facts", matrix="25,5;10,60", actual="rows")
    host.press("check", {"f1": "0.7692"})  # 50/65, for the first class
    assert host.state["status"] == "1 claim cannot be checked."
    assert "set “Positive class” to 0" in host.state["notes"]["f1"]["message"]
