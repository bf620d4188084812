"""Measures under a matrix, as a spreadsheet or a notebook has them."""

import pytest
from sklearn.metrics import f1_score

from f1tutor.solver.typed import solve_source
from f1tutor.solver.writeup import Writeup

PLAIN = ",Predicted Yes,Predicted No\nActual Yes,40,20\nActual No,10,130\n,,\n"
HEADED = ",,Predicted,\n,,Yes,No\nActual,Yes,40,20\n,No,10,130\n,,,\n"
BARRED = "||Pred yes|Pred no|\n|--|--|--|\n|Actual yes|40|20|\n|Actual no|10|130|\n"
PRINTED = "[[130  10]\n [ 20  40]]\n"
ACTUAL, PREDICTED = [1] * 60 + [0] * 140, [1] * 40 + [0] * 20 + [1] * 10 + [0] * 130


def checked(text, **typed):
    return Writeup(*solve_source(text.encode(), "It", typed))


def statuses(writeup):
    return {name: verdict.status for name, verdict in writeup.audit.verdicts.items()}


@pytest.mark.parametrize("typed", [{}, {"actual": "rows"}])
@pytest.mark.parametrize("matrix", [PLAIN, HEADED])
def test_figures_under_a_matrix_are_claims_and_never_its_inputs(matrix, typed):
    found = checked(f"{matrix}Precision,0.90\nRecall (%),66.7\nAccuracy,85", **typed)
    assert found.problem.key["f1"] == f"{f1_score(ACTUAL, PREDICTED):.4f}"
    assert statuses(found) == {"precision": "wrong", "recall": "correct", "accuracy": "correct"}


@pytest.mark.parametrize("typed", [{}, {"actual": "rows"}])
@pytest.mark.parametrize("matrix", [PLAIN, BARRED, PLAIN.replace(",", "\t")])
def test_lines_under_a_table_are_claims_too(matrix, typed):
    found = checked(f"{matrix}\nPrecision = 0.90\nRecall: 0.667\nAccuracy: 85%", **typed)
    assert statuses(found) == {"precision": "wrong", "recall": "correct", "accuracy": "correct"}


@pytest.mark.parametrize("matrix", [PLAIN, HEADED])
def test_one_figure_under_a_matrix_is_not_its_header(matrix):
    assert statuses(checked(f"{matrix}F1,0.73")) == {"f1": "correct"}


def test_figures_under_a_printed_matrix_are_claims():
    found = checked(f"{PRINTED}Accuracy: 0.85\nF1 score: 0.5\nLoss: 0.3", actual="rows")
    assert statuses(found) == {"accuracy": "correct", "f1": "wrong"}
    assert "Loss" in found.problem.unchecked[0]


@pytest.mark.parametrize("average", ["macro", "weighted"])
def test_an_average_under_a_bare_name_is_not_called_wrong(average):
    f1 = f1_score(ACTUAL, PREDICTED, average=average)
    found = checked(f"{PRINTED}Accuracy: 0.85\nF1: {f1:.4f}", actual="rows")
    assert statuses(found) == {"accuracy": "correct"}
    assert f"right if it means f1@{average}" in found.problem.unchecked[0]


def test_a_measure_given_twice_is_not_checked():
    found = checked(f"{PRINTED}Accuracy: 0.99\nAccuracy: 0.85", actual="rows")
    assert len(found.problem.unchecked) == 2


def test_margins_of_ratios_are_named_and_are_no_classes():
    text = "Actual \\ Predicted,cat,dog,eel,Recall\ncat,3,1,0,0.75\ndog,0,2,0,1\neel,0,0,4,1\n"
    found = checked(f"{text}Precision,1,0.67,1,0.9")
    assert found.problem.key["accuracy"] == "0.9000"
    assert "“Recall” and “Precision”" in found.problem.unchecked[0]


def test_a_cost_under_a_matrix_is_no_percentage():
    assert statuses(checked(f"{PLAIN}Cost,90", cost_fp="1", cost_fn="4")) == {"cost": "correct"}
