"""Tibbles as R 4.2 printed them, and frames as polars prints them, against scikit-learn."""

from pathlib import Path

import polars as pl
import pytest
from sklearn import metrics

from f1tutor import InputError
from f1tutor.solver.files.solve_file import solve_file
from f1tutor.solver.writeup import Writeup

PRINTED = Path(__file__).with_name("printed")
CASES = pl.DataFrame(
    {"label": ["no", "yes", "yes", "no", "yes", "no"], "score": [0.1, 0.8, 0.35, 0.4, 0.6, 0.7]}
)
AUC = f"{metrics.roc_auc_score(CASES['label'], CASES['score']):.4f}"


def solved(text):
    return solve_file(text.encode(), {}, {}, {})


def tibble(name):
    return (PRINTED / f"tibble-{name}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("prefix", ["", "## ", "#> ", "    "])
def test_a_grouped_tally(prefix):
    problem, _ = solved("".join(prefix + line for line in tibble("tally").splitlines(True)))
    assert problem.key["f1"] == "0.7692"  # 50/65


def test_names_with_spaces_and_claims():
    problem, claims = solved(tibble("models"))
    assert problem.key["highest_f1"] == "k NN"
    verdicts = Writeup(problem, claims).audit.verdicts
    assert {part: verdict.status for part, verdict in verdicts.items()} == {
        f"f1@{model}": "correct" for model in ("Random forest", "k NN", "Naive Bayes 2")
    }


def test_a_polars_frame_from_a_terminal_or_a_notebook():
    rows = (f'"{label}"\t{score}' for label, score in CASES.rows())
    copied = "\n".join(["shape: (6, 2)", "label\tscore", "str\tf64", *rows])
    assert solved(str(CASES))[0].key["auc"] == solved(copied)[0].key["auc"] == AUC


def test_a_polars_tally():
    frame = CASES.with_columns(predicted=pl.Series(["no", "yes", "no", "no", "yes", "yes"]))
    f1 = metrics.f1_score(frame["label"], frame["predicted"], pos_label="yes")
    assert solved(str(frame.group_by("label", "predicted").len()))[0].key["f1"] == f"{f1:.4f}"


def test_an_arrays_shape_is_no_frame():
    problem, _ = solved("shape: (6, 2)\n" + CASES.write_csv(separator="\t"))
    assert problem.key["auc"] == AUC


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tibble("long"), "10 of its 100 rows"),
        (tibble("wide"), "headings are cut short"),
        (tibble("spaced"), "hold spaces"),
        (tibble("scores"), "'0.254' may not be exact"),
        (
            str(CASES.with_columns(label="A long name for a class, at stage " + pl.col("label"))),
            "cut short",
        ),
        (tibble("tally") + tibble("models"), "several data frames"),
        (str(pl.concat([CASES] * 200)), "10 of its 1,200 rows"),
        (str(CASES.with_columns(**{f"x{n}": n for n in range(9)})), "8 of its 11 columns"),
        (str(CASES.with_columns(score=pl.Series([0.1, None] * 3))), "row 8.*'null'"),
    ],
)
def test_a_frame_that_is_not_all_there_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        solved(text)
