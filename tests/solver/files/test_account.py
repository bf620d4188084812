"""Every sheet, column and row is used or named, and nothing passes for what it is not."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn import metrics

from f1tutor import InputError
from f1tutor.solver.files.solve_file import solve_file
from f1tutor.solver.writeup import Writeup
from f1tutor.tables import delimited

RANDOM = np.random.default_rng(3)
CASES = pd.DataFrame({"truth": RANDOM.integers(2, size=300)})
CASES["forest"] = (RANDOM.random(300) * 0.7 + 0.3 * CASES.truth).round(3)
CASES["bayes"] = (RANDOM.random(300) * 0.9 + 0.1 * CASES.truth).round(3)
CASES["pred"] = (CASES.forest >= 0.5).astype(int)
F1 = f"{metrics.f1_score(CASES.truth, CASES.pred):.4f}"


@pytest.fixture(autouse=True, params=[500_000, 600], ids=["short", "long"])
def long_file(request, monkeypatch):
    monkeypatch.setattr(delimited, "LONG_FILE", request.param)


def checked(table, columns=None, tab=None, **inputs):
    text = table.to_csv(index=False) if isinstance(table, pd.DataFrame) else table
    data = text.encode() if isinstance(text, str) else text
    return Writeup(*solve_file(data, columns or {}, {"tab": tab}, inputs))


def key(*arguments, **inputs):
    return checked(*arguments, **inputs).problem.key


def text(*arguments, **inputs):
    return checked(*arguments, **inputs).written("text", width=1000)


@pytest.mark.parametrize("heading", ["n", "Freq", "count"])
def test_a_tally_is_its_cases(heading):
    tally = CASES.value_counts(["pred", "truth"]).reset_index(name=heading)
    assert key(tally)["f1"] == F1
    assert key(tally, {"weights": "none"})["f1"] == "0.5000"


def test_a_column_that_may_be_weights_is_asked_about():
    tally = CASES.value_counts(["pred", "truth"]).reset_index(name="Anzahl")
    with pytest.raises(InputError, match="'Anzahl' may say how many"):
        key(tally)
    assert key(tally, {"weights": "anzahl"})["f1"] == F1
    with pytest.raises(InputError, match="'weight' may say how many"):
        key(CASES[["truth", "pred"]].assign(height=170.5, weight=RANDOM.integers(50, 90, 300)))
    assert key(CASES[["truth", "pred"]].assign(n=range(300)))["f1"] == F1


def test_weights_beside_scores():
    weights = RANDOM.integers(1, 40, 300) / 4
    frame = pd.DataFrame({"y": CASES.truth, "p": CASES.forest, "age": 3, "sample_weight": weights})
    expected = metrics.f1_score(CASES.truth, CASES.pred, sample_weight=weights)
    assert key(frame, threshold="0.5")["f1"] == f"{expected:.4f}"
    assert "Not used: the column “age”" in text(frame)


def test_a_threshold_is_on_the_scale_of_scores_in_percent():
    frame = pd.DataFrame({"label": CASES.truth, "Risk (%)": (CASES.forest * 100).round(1)})
    assert key(frame, threshold="50%")["f1"] == key(frame, threshold="50")["f1"] == F1
    with pytest.raises(InputError, match="may not be on their scale"):
        key(frame, threshold="0.5")


@pytest.mark.parametrize("cell", ["#DIV/0!", "#VALUE!", "#NV", "#NAME?", "?", ".", "None", "-"])
def test_an_error_is_not_a_class(cell):
    with pytest.raises(InputError, match=r"row 4.*is not a class"):
        key(f"y,pred\nyes,yes\nno,no\nno,{cell}\n")


@pytest.mark.parametrize("table", ["-,-\n1,1\n0,1\n1,0", "1,1\n0,-\n1,0", "cat,cat\ndog,-"])
def test_a_dash_for_a_missing_value_is_not_a_class(table):
    with pytest.raises(InputError, match="is not a class"):
        key(f"y,pred\n{table}")


@pytest.mark.parametrize(
    ("table", "positive", "f1"),
    [
        ("+,+\n-,+\n+,-\n-,-", None, "0.5000"),
        ("+,+\n+,-", None, "0.6667"),
        ("-,+\n-,-", None, "0.0000"),
        ("1,1\n-,1\n1,1\n-,-", "1", "0.8000"),
    ],
)
def test_a_dash_may_be_the_negative_class(table, positive, f1):
    assert key(f"y,pred\n{table}", positive=positive)["f1"] == f1


def test_classes_that_only_look_odd():
    rows = ["None", "Mild", "#sport", '"Doe, Jane"', "Doe", "-", "+"]
    assert key("y,pred\n" + "\n".join(f"{x},{x}" for x in rows))["f1@macro"] == "1.0000"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("y;score\n0;75\n1;2.400\n0;310", "row 3.*2400 or 2.4"),
        ("y,pred\nred,red\nred|blue,blue\nblue,blue", "row 3.*several labels"),
        ('y,pred\n"[0, 2]",[0]\n[1],[1]', "several labels"),
        ("y,pred\n1,0\n2,1\n3,2", "same codes"),
        ("y,pred\nham,ham\nspam,junk", "same codes"),
        ("Measure,A,B\nTP,1,2\nFP,3,x\nFN,5,6", "row 'FP', column 3"),
        ("y,pred\ncat,cat\ndog,dog\ny,pred\ncat,dog", "row 4.*repeats the header"),
        ("rank,relevant\n1,1\n2,0\n1,0", "a rank twice"),
    ],
)
def test_a_refusal_gives_the_true_cause(table, cause):
    with pytest.raises(InputError, match=cause):
        key(table)


def test_confidence_is_judged_from_every_row():
    sure = np.maximum(CASES.forest, 1 - CASES.forest).round(3)
    assert key(CASES[["truth", "pred"]].assign(prob=(100 * sure).round()))["f1"] == F1
    ranked = pd.DataFrame({"y": 1, "pred": [1, 0] * 125, "prob": [0.6, 0.7] * 125})
    ranked.loc[249] = 0, 0, 0.1
    assert key(ranked)["auc"] == "1.0000"


def test_helper_columns_mark_cases():
    frame = CASES[["truth", "pred"]].assign(
        TP=CASES.truth & CASES.pred, FP=(1 - CASES.truth) & CASES.pred
    )
    assert key(frame)["f1"] == F1
    assert "Not used: the columns “TP” and “FP”" in text(frame)


def test_measures_down_the_side():
    assert key("FN,4\nTP,12\nFP,4")["f1"] == "0.7500"
    found = checked("Our runs\nCutoff,0.3,0.5\nTP,45,40\nFP,30,15\nFN,5,10\nF1,0.72,0.67")
    assert [x.status for x in found.audit.verdicts.values()] == ["correct", "wrong"]
    assert list(found.audit.verdicts) == ["f1@0.3", "f1@0.5"]
    for table in (
        "Note,Measure,Value\nhit,TP,12\nalarm,FP,4\nmiss,FN,4",
        "Note,Measure,Value\n0,TP,12\n1,FP,4\n2,FN,4",
        "Measure,Value,Note\nTP,12,\nFP,4,\nFN,4,2 were close",
    ):
        assert key(table)["f1"] == "0.7500"
        assert "Not used: the column “Note”" in text(table)
    with pytest.raises(InputError, match="more than one row for 'TP'"):
        checked("Model,Measure,Value\nA,TP,1\nA,FP,2\nA,FN,3\nB,TP,4\nB,FP,5\nB,FN,6")


def test_a_heading_that_says_actual_holds_the_labels():
    assert key(CASES[["truth", "pred"]].rename(columns={"truth": "actual_fraud"}))["f1"] == F1


def test_precision_and_recall_serve_where_a_count_is_missing():
    table = "threshold,precision,recall,FP,FN\n0.3,0.5,1,4,0\n0.6,0.75,0.75,1,1"
    assert key(table)["highest_f1"] == "0.6"
    assert "Not checked: the columns “FP” and “FN”" in text(table)


@pytest.mark.parametrize("form", ["{}_proba", "y_score_{}", "Score ({})", "stacked"])
def test_models_are_compared(form):
    frame = CASES[["truth", "forest", "bayes"]]
    if form == "stacked":
        frame = frame.melt("truth", var_name="model", value_name="score")
    else:
        frame = frame.rename(columns={name: form.format(name) for name in ("forest", "bayes")})
    found = key(frame, threshold="0.5")
    for name in ("forest", "bayes"):
        assert found[f"auc@{name}"] == f"{metrics.roc_auc_score(CASES.truth, CASES[name]):.4f}"
    assert (found["f1@forest"], found["highest_f1"]) == (F1, "forest")
    assert "Highest AUC: forest" in text(frame)


def test_models_of_several_classes_are_compared():
    found = key("y,pred_a1,pred_b1\na,a,a\nb,b,a\nc,c,c")
    assert (found["f1@a1 macro"], found["f1@b1 macro"]) == ("1.0000", "0.5556")


def test_a_ranked_list_in_any_order():
    found = key("position,relevant\n3,yes\n1,no\n2,yes\n4,no")
    assert found["average_precision"] == "0.5833"  # (1/2 + 2/3)/2


def test_claims_are_not_all_right_while_one_is_unchecked():
    table = "Model,TP,FP,FN,Precision,F,{}\nA,12,4,4,0.75,0.75,{}\nB,8,2,8,0.80,0.62,{}"
    assert "All 4 claims are right" in text(table.format("Remark", "good", "poor"))
    for heading in ("G-mean", "Accuracy", "Macro F1"):
        written = text(table.format(heading, "0.1", "0.2"))
        assert "claims are right" not in written
        assert f"“{heading}”" in written


@pytest.mark.parametrize(
    "table",
    [
        "Model,Accuracy,Precision,Recall,F1\nA,0.80,0.90,0.80,0.70\nB,0.60,0.90,0.60,0.55",
        "Model,Macro precision,Macro recall,Macro F1\nA,0.90,0.80,0.70",
        "Model  P  R  F1\nA  0.90 ± 0.02  0.80 ± 0.1  0.70 ± 0.1",
    ],
)
def test_the_f1_of_averages_cannot_be_checked(table):
    assert checked(table).ok
    assert "cannot be checked" in text(table)


@pytest.mark.parametrize("gap", [" ", "   ", "\t"])
def test_a_table_from_a_paper(gap):
    rows = [
        ["Method", "Prec.", "Rec.", "F1"],
        ["Naive Bayes", "60.0", "40.0", "48.0†"],
        ["Our large net", "**90.0**", "60.0", "75.0*"],
        ["Flag nothing", "–", "0.0", "0.0"],
    ]
    verdicts = checked("\n".join(map(gap.join, rows))).audit.verdicts
    assert {name: verdict.status for name, verdict in verdicts.items()} == {
        "f1@Naive Bayes": "correct",
        "f1@Our large net": "wrong",
        "f1@Flag nothing": "correct",
    }


def workbook(**tabs):
    book = openpyxl.Workbook()
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def test_every_sheet_is_used_or_named():
    train, test = [["TP", "FP", "FN"], [9, 1, 1]], [["Held out"], ["TP", "FP", "FN"], [3, 1, 1]]
    with pytest.raises(InputError, match="'Train' and 'Test' have headings in common"):
        key(workbook(Train=train, Test=test))
    assert key(workbook(Train=train, Test=test), tab="Test")["f1"] == "0.7500"
    written = text(workbook(Notes=[["Ask first"]], Test=test))
    assert "The sheet “Test” is used, and not “Notes”" in written
    assert "row 1 (“Held out”)" in written


def test_single_spaces_and_footnotes():
    assert key("label score\n1 0.9\n0 0.2\n1 0.4")["auc"] == "1.0000"
    for names in (("A", "B"), ("Net 2", "Plain tree")):
        table = "Table 2: Ours\nModel P R F1\n{} 60.0 40.0 48.0*\n{} 50.0 50.0 50.0\n\n* at 5%"
        written = text(table.format(*names))
        assert "Both claims are right" in written
        assert "under the table: “* at 5%”" in written


def test_a_column_of_claims_beside_cases_is_not_checked():
    problem, _ = solve_file(b"y,score,F1\n1,0.9,0.2\n0,0.2,", {}, {}, {})
    assert "claim is right." not in Writeup(problem, {"auc": "1"}).written("text")


def test_models_with_different_cases_are_pointed_out():
    table = "model,y,score\nA,1,0.9\nA,0,0.2\nB,1,0.4\nB,0,0.3"
    assert "different numbers" not in text(table)
    assert "different numbers" in text(f"{table}\nB,0,0.8")
