"""Headings and names as people and programs write them."""

import pandas as pd
import pytest

from f1tutor import InputError, audit, solve
from f1tutor.solver.typed import solve_source


def solved(text):
    return solve_source(text.encode(), "It", {})[0]


@pytest.mark.parametrize("estimate", ["ŷ", "y\u0302", "Ŷ"])
def test_a_hat_marks_the_prediction(estimate):
    assert solved(f"y,{estimate}\n1,1\n1,0\n0,0").key["recall"] == "0.5000"


def test_a_class_is_positive_beside_its_denial():
    assert solved("actual,predicted\nSpam,Spam\nSpam,Not spam\nNot spam,Not spam").key["tp"] == "1"


def test_only_the_missing_column_is_asked_for():
    with pytest.raises(InputError, match=r"no labels column.*in labels\.$"):
        solved("Survived,Predicted\n1,1\n0,1")


def test_a_printed_frame_may_have_spaces_in_its_names_and_headings():
    names = ["Logistic Regression", "Decision Tree"]
    ratios = {"Precision": [0.5, 0.8], "Recall": [0.5, 0.8], "F1 Score": [0.5, 0.8]}
    assert solved(str(pd.DataFrame({"Model": names, **ratios}))).key["highest_f1"] == names[1]


def test_a_long_table_of_ratios_shows_its_best_rows():
    rows = "".join(f"0.{n:02},0.{n:02},0.9\n" for n in range(1, 60))
    answer = str(solved(f"thresholds,precision,recall\n{rows}").solution).partition("Given")[0]
    assert "threshold 0.59" in answer and "best 10 of the 59" in answer and "0.49" not in answer


@pytest.mark.parametrize("name", ["macro f1", "F1 (macro)", "Macro-averaged F1", "f1_macro"])
def test_a_claim_may_name_its_average_in_words(name):
    problem = solve(matrix=[[1, 1, 0], [0, 1, 0], [0, 0, 1]], actual="rows")
    assert audit(problem, {name: "7/9"}).ok


def test_another_measure_is_never_offered_as_the_nearest():
    problem = solve(tp=25, fp=10, fn=5, tn=60)
    with pytest.raises(InputError, match=r"no 'fdr' to check\. The measures here are accuracy"):
        audit(problem, {"fdr": "0.29"})
    with pytest.raises(InputError, match="Did you mean 'recall'"):
        audit(problem, {"recal": "0.83"})
