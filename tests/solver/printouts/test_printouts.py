"""Real output of scikit-learn, NumPy and pandas, and written samples with faults in them."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from f1tutor import InputError
from f1tutor.solver.files.solve_file import solve_file
from f1tutor.solver.typed import solve_source
from f1tutor.solver.writeup import Writeup

NAMES = {
    "numbers": [0, 1, 2],
    "words": ["cat", "dog", "eel"],
    "spaces": ["stage 1", "stage 2", "no tumour"],
    "two": [0, 1],
    "truths": [False, True],
}


def cases(names, size=60, seed=1):
    random = np.random.default_rng(seed)
    actual = random.choice(names, size)
    return actual, np.where(random.random(size) < 0.6, actual, random.choice(names, size))


def checked(text, **inputs):
    return Writeup(*solve_file(str(text).encode(), {}, {}, inputs))


def statuses(writeup):
    return {name: verdict.status for name, verdict in writeup.audit.verdicts.items()}


def assert_solves(text, actual, predicted, /, **inputs):
    key = checked(text, **inputs).problem.key
    for measure, score in (("precision", metrics.precision_score), ("f1", metrics.f1_score)):
        expected = score(actual, predicted, average="macro", zero_division=0)
        assert float(key[f"{measure}@macro"]) == pytest.approx(expected, abs=5.1e-5)


def reports(actual, predicted, digits=2):
    report = metrics.classification_report
    frame = pd.DataFrame(report(actual, predicted, output_dict=True, zero_division=0))
    text = report(actual, predicted, digits=digits, zero_division=0)
    return [text, frame.T.to_csv(), frame.to_csv(), frame.T.to_string(), frame.T.round(3).to_csv()]


@pytest.mark.parametrize("names", NAMES.values(), ids=NAMES)
def test_a_small_report_gives_up_its_counts(names):
    actual, predicted = cases(names)
    for text in reports(actual, predicted):
        assert_solves(text, actual, predicted)
        assert f"All {len(names) + 7} claims are right" in checked(text).written("text")


@settings(max_examples=60)
@given(
    st.integers(2, 5),
    st.sampled_from([4, 8, 16, 40, 400, 9000]),
    st.integers(2, 4),
    st.integers(0, 999),
)
def test_a_true_report_is_never_called_wrong(classes, size, digits, seed):
    text, saved, *_ = reports(*cases(range(classes), size, seed), digits)
    for report in (text, saved):
        assert set(statuses(checked(report)).values()) == {"correct"}


@pytest.mark.parametrize("size", [60, 9000])
def test_a_wrong_figure_in_a_report_is_caught(size):
    actual, predicted = cases(NAMES["words"], size)
    frame = pd.DataFrame(metrics.classification_report(actual, predicted, output_dict=True)).T
    for row, part in (("dog", "f1@dog"), ("macro avg", "f1@macro")):
        altered = frame.round(2)
        altered.loc[row, "f1-score"] += 0.045
        found = statuses(checked(altered.to_csv(float_format="%.2f")))
        assert [name for name in found if found[name] != "correct"] == [part]
    with pytest.raises(InputError, match="missing row"):
        checked(frame.drop("dog").to_csv())


def test_f1_and_support_give_the_averages():
    key = checked("label,F1,Support\nx,0.9,30\ny,0.5,10").problem.key
    assert (key["f1@macro"], key["f1@weighted"]) == ("0.7000", "0.8000")


@pytest.mark.parametrize("size", [2, 3, 12])
def test_numpy_matrices(size):
    actual, predicted = cases(range(size), 900)
    matrix = metrics.confusion_matrix(actual, predicted)
    for text in (matrix, repr(matrix), matrix.tolist(), matrix * 1.0, pd.DataFrame(matrix)):
        assert_solves(text, actual, predicted, actual="rows")
        with pytest.raises(InputError, match="Set actual to rows or columns"):
            checked(text)


@pytest.mark.parametrize("names", NAMES.values(), ids=NAMES)
@pytest.mark.parametrize("margins", [False, True])
def test_crosstabs_say_which_side_is_actual(names, margins):
    actual, predicted = cases(names)
    sides = pd.Series(actual, name="y_true"), pd.Series(predicted, name="Predicted label")
    for first, second in (sides, sides[::-1]):
        table = pd.crosstab(first, second, margins=margins)
        for text in (table, table.to_csv()):
            assert_solves(text, actual, predicted)


def test_a_frame_with_sides_in_its_names_and_a_class_never_predicted():
    actual, predicted = cases(["no", "yes"])
    matrix = metrics.confusion_matrix(actual, predicted)
    frame = pd.DataFrame(matrix, ["Actual no", "Actual yes"], ["Predicted no", "Predicted yes"])
    for text in (frame, frame.T, frame.to_csv()):
        assert_solves(text, actual, predicted)
    actual, predicted = list("aabbcc"), list("aabaab")
    table = pd.crosstab(pd.Series(actual, name="actual"), [predicted])
    for text in (table, table.to_csv()):
        assert_solves(text, actual, predicted)


def test_lines_beside_a_printout_are_accounted_for():
    actual, predicted = [0] * 9 + [1] * 3, [0] * 5 + [1] * 6 + [0]
    report, matrix = reports(actual, predicted)[0], metrics.confusion_matrix(actual, predicted)
    written = checked(f"Results\n{report}\nAUC: 0.91").written("text", 1000)
    assert "claims are right." not in written
    assert "“AUC 0.91”" in written and "(“Results”)" in written
    assert set(statuses(checked(f"{matrix}\n{report}", actual="rows")).values()) == {"correct"}
    assert not checked(f"{matrix}\n{report}", actual="columns").ok
    assert not checked(f"{matrix}\n{report}").problem.unchecked
    assert checked(f"{matrix.T}\n{report}").problem.unchecked  # its rows are not the supports
    assert not checked(f"Accuracy: {7 / 12}\n{matrix}\n{report}").problem.unchecked
    for other_model in ("[[8 1]\n [0 3]]", "Random forest\nAccuracy: 0.93"):
        found = checked(f"{report}\n{other_model}")
        assert set(statuses(found).values()) == {"correct"} and found.problem.unchecked
    with pytest.raises(InputError, match="do not pair up"):
        checked(f"{matrix}\n{report * 2}", actual="rows")


@pytest.mark.parametrize("size", [60, 9000])
def test_several_reports_are_named_by_their_headings(size):
    models = {"Random forest": cases(NAMES["words"], size), "KNN": cases(NAMES["words"], size, 2)}
    texts = {name: reports(*sides)[0] for name, sides in models.items()}
    for form in ("{}\n{}", "=== Model: {} ===\nAUC: 0.9\nReport:\n{}\n", "{} results: {}"):
        found = checked("".join(form.format(*pair) for pair in texts.items()))
        assert list(statuses(found).values()) == ["correct"] * 20
        assert ("All 20 claims" in found.written("text")) == ("AUC" not in form)
        for name, sides in models.items():
            expected = metrics.f1_score(*sides, average="macro")
            assert float(found.problem.key[f"f1@{name} macro"]) == pytest.approx(expected, abs=0.01)
    altered = re.sub(r"(macro avg +\S+ +\S+ +)\S+", r"\g<1>0.99", texts["KNN"])
    assert wrong(checked(texts["KNN"] + altered)) == ["f1@line 10 macro"]


@pytest.mark.parametrize("names", ["two", "words"])
def test_a_report_saved_without_its_names(names):
    actual, predicted = cases(NAMES[names])
    frame = pd.DataFrame(metrics.classification_report(actual, predicted, output_dict=True)).T
    for text in (
        frame.to_csv(index=False),
        frame.T.to_csv(index=False),
        frame.round(2).astype({"support": int}).to_csv(index=False),
        frame.to_string(index=False),
        frame.reset_index(drop=True).to_csv(),
        frame.reset_index().to_csv(),
    ):
        assert_solves(text, actual, predicted)
        assert set(statuses(checked(text)).values()) == {"correct"}
    for text in (
        frame.drop("accuracy").to_csv(index=False),
        frame.iloc[1:].to_csv(index=False),
        frame.sort_values("support").iloc[::-1].to_csv(index=False),
        frame.rename({"macro avg": "Mittel", "weighted avg": "gewichtet"}).to_csv(),
    ):
        with pytest.raises(InputError, match="may sum up the classes"):
            checked(text)
    bare = checked(frame.drop(columns="support").to_csv(index=False)).problem.key
    assert bare["f1@macro"] == f"{frame['f1-score']['macro avg']:.4f}"
    as_large_as_the_rest = "class,f1,support\na,0.9,50\nb,0.5,50\nc,0.1,100"
    assert checked(as_large_as_the_rest).problem.key["f1@macro"] == "0.5000"


def test_a_report_as_a_dict_or_in_quotes_or_with_more_after_its_support():
    actual, predicted = cases(NAMES["spaces"])
    text = reports(actual, predicted)[0]
    report = metrics.classification_report(actual, predicted, output_dict=True)
    for printed, is_whole in (
        (report, True),
        (json.dumps(report, indent=1), True),
        ({**report, "auc": 0.9}, False),
        (pd.DataFrame(report).to_string(), True),
        (repr(text), True),
        (f"\x1b[1m{text}\x1b[0m".replace(" ", "\xa0"), True),
        (text.replace("support", "support (test set)"), True),
        (re.sub(r"(?<=\d)\n", "  <- low\n", text, count=1), True),
        (re.sub(r"(?<=\d)\n", "  0.91\n", text).replace("support", "support  AUC"), False),
    ):
        assert_solves(printed, actual, predicted)
        assert ("All 10 claims are right" in checked(printed).written("text")) == is_whole


def test_nan_in_a_report_is_undefined():
    actual, predicted = list("aabbcc"), list("aabaab")
    options = {"y_true": actual, "y_pred": predicted, "zero_division": np.nan}
    frame = pd.DataFrame(metrics.classification_report(**options, output_dict=True)).T
    for text in (metrics.classification_report(**options), frame.to_csv(sep="\t")):
        assert_solves(text, actual, predicted)
        assert set(statuses(checked(text)).values()) == {"correct"}
        assert "Not checked: precision@macro and precision@weighted" in checked(text).written(
            "text"
        )
    with pytest.raises(InputError, match="row 2: the precision is 'nan'"):
        checked("class,precision,recall,f1,support\na,nan,0.5,0.5,2\nb,0.5,0.5,0.5,2")


@pytest.mark.parametrize("names", ["two", "spaces"])
def test_tallies_as_pandas_prints_them(names):
    actual, predicted = cases(NAMES[names])
    frame = pd.DataFrame({"y_true": actual, "y_pred": predicted})
    counts, sizes = frame.value_counts(), frame.groupby(["y_pred", "y_true"]).size()
    for text in (
        counts,
        counts.to_frame(),
        counts.reset_index(),
        counts.reset_index().to_string(index=False),
        sizes,
        sizes.to_csv(),
    ):
        assert_solves(text, actual, predicted)
        assert not checked(text).problem.unchecked


def test_a_tally_too_long_for_the_screen_is_refused():
    actual, predicted = cases(range(10), 900)
    counts = pd.DataFrame({"y_true": actual, "y_pred": predicted}).value_counts()
    for text in (counts, counts.reset_index()):
        with pytest.raises(InputError, match="breaks off at line 7"):
            checked(text)


def test_a_crosstab_too_wide_for_the_screen():
    actual, predicted = cases([f"walking at pace {pace}" for pace in range(6)], 300)
    table = pd.crosstab(pd.Series(actual, name="actual"), pd.Series(predicted, name="predicted"))
    assert_solves(table.to_string(line_width=60), actual, predicted)
    with pytest.raises(InputError, match="left out the middle"):
        checked(table.to_string(max_cols=4, show_dimensions=True))


@pytest.mark.parametrize(
    "text",
    [
        "Results\nTP: 25\nFP: 10\nFN: 5\nF1 score: 0.7738",
        "TP=25, FP=10, FN=5, F1=77.38%",
        "True Positives (TP): 25  False Positives (FP): 10  False Negatives (FN): 5\nF1: 0.7738",
        '{\n "precision": 0.7143,\n "recall": 0.8333,\n "f1": 0.7738\n}',
    ],
)
def test_figures_by_name(text):
    found = checked(text)
    assert (found.problem.key["f1"], wrong(found)) == ("0.7692", ["f1"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("TP: 25\nFP: 10", "gives no FN"),
        ("TP: 25\nFP: 10\nFN: 5\nTN: sixty", "line 4 must give 'TN' as one number"),
        ("Precision (train): 0.9\nRecall: 0.8\nPrecision (test): 0.7", "more than once"),
    ],
)
def test_figures_are_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        checked(text)


R_TABLE = """> table(glm.pred, truth)
        truth
glm.pred  No Yes
     No  140  20
     Yes  10  30
"""
CARET = """Confusion Matrix and Statistics

          Reference
Prediction  No Yes
       No  140  20
       Yes  10  30

               Accuracy : 0.85
                 95% CI : (0.7928, 0.8965)
            Sensitivity : 0.6000
         Pos Pred Value : 0.7000
      Balanced Accuracy : 0.7667

       'Positive' Class : Yes
"""
CARET_OF_THREE = """Confusion Matrix and Statistics

          Reference
Prediction a b c
         a 6 2 1
         b 2 3 1
         c 0 0 0

Overall Statistics

               Accuracy : 0.6

Statistics by Class:

                     Class: a Class: b Class: c
Sensitivity            0.7500   0.6000   0.0000
Pos Pred Value         0.6667   0.5000      NaN
Detection Rate         0.4000   0.2000   0.0000
"""
WEKA = """=== Summary ===

Correctly Classified Instances         170               85      %
Incorrectly Classified Instances        30               15      %

=== Detailed Accuracy By Class ===

                 TP Rate  FP Rate  Precision  Recall   F-Measure  ROC Area  Class
                 0,600    0,067    0,750      0,600    0,667      0,801     very ill
                 0,933    0,400    0,875      0,933    0,913      0,801     well
Weighted Avg.    0,850    0,317    0,844      0,850    0,844      0,801

=== Confusion Matrix ===

   a   b   <-- classified as
  30  20 |   a = very ill
  10 140 |   b = well
"""


def wrong(writeup):
    return [name for name, status in statuses(writeup).items() if status == "wrong"]


def test_r_tables():
    knitted = "".join(f"## {line}\n" for line in R_TABLE.splitlines())
    for text in (R_TABLE, knitted, knitted.replace("##", "#")):
        assert checked(text).problem.key["precision"] == "0.7500"
    with pytest.raises(InputError, match="Set actual to columns"):
        checked(R_TABLE, actual="rows")
    unnamed = "     \n       No Yes\n  No  140  20\n  Yes  10  30"
    assert checked(unnamed, actual="rows").problem.key["precision"] == "0.6000"


def test_caret_names_its_positive_class_and_its_statistics_are_claims():
    found = checked(CARET)
    assert (found.problem.key["f1"], wrong(found)) == ("0.6667", ["precision@Yes"])
    assert len(statuses(found)) == 4
    assert "95% CI" in found.written("text", 1000)
    assert wrong(checked(CARET, positive="No")) == ["precision@Yes"]
    twice = CARET.replace("0.6000", "0.9000\n Recall : 0.6000")
    assert "Not checked: Sensitivity@Yes" in checked(twice).written("text")
    assert list(statuses(checked(CARET_OF_THREE)).values()) == ["correct"] * 7


def test_weka():
    found = checked(WEKA, positive="very ill")
    assert (found.problem.key["precision"], wrong(found)) == ("0.7500", ["f1@well"])
    assert len(statuses(found)) == 13
    assert "ROC Area@well" in found.written("text", 1000)
    with pytest.raises(InputError, match="cut short"):
        checked(WEKA.rpartition("  10 140")[0])


def test_a_square_of_counts(tmp_path):
    np.savetxt(path := tmp_path / "matrix.txt", [[6, 1], [2, 8]])
    for text in (path.read_text(), "6,1\n2,8", "     [,1] [,2]\n[1,]    6    1\n[2,]    2    8"):
        assert checked(text, actual="rows").problem.key["recall"] == "0.8000"


def test_a_table_is_not_taken_for_a_printout():
    noted = checked("Actual,no,yes,Note\nno,6,1,good\nyes,2,8,")
    assert noted.problem.key["recall"] == "0.8000" and "“Note”" in noted.written("text")
    assert checked("TP = 1, FP = 1\nTP,FP,FN\n3,1,1").problem.key["f1"] == "0.7500"
    assert checked('TP,FP,FN,matrix\n3,1,1,"[[5, 1], [1, 3]]"').problem.key["f1"] == "0.7500"
    assert checked("actual\tno\tyes\nno\t6\t1\nyes\t2\t8").problem.key["recall"] == "0.8000"
    for title in ("", "Results\n"):
        with pytest.raises(InputError, match="Set actual to rows or columns"):
            checked(f"{title}actual no yes\nno 6 1\nyes 2 8")


@pytest.mark.parametrize("size", [30, 9000])
def test_reports_of_chosen_classes_and_of_several_labels(size):
    actual, predicted = cases(range(4), size)
    marks = np.random.default_rng(0).integers(2, size=(2, size, 3))
    for text in (
        metrics.classification_report(actual, predicted, labels=[1, 2]),
        metrics.classification_report(*marks, zero_division=0),
    ):
        assert set(statuses(checked(text)).values()) == {"correct"}
        assert "accuracy" not in checked(text).problem.key


def test_a_report_with_a_figure_missing_is_refused():
    with pytest.raises(InputError, match="line 3 lacks"):
        checked("precision recall f1-score support\na 0.50 0.50 0.50 2\nb 0.50 0.50 2")


def test_a_rare_class_settles_the_counts_of_a_large_one():
    sizes = [59_991, 9, 57, 23]
    actual, predicted = np.repeat([0, 0, 1, 1], sizes), np.repeat([0, 1, 0, 1], sizes)
    key = checked(metrics.classification_report(actual, predicted)).problem.key
    assert key["f1"] == f"{46 / (46 + 9 + 57):.4f}"


@pytest.mark.parametrize("names", [["ham", "spam"], ["no tumour", "stage 1", "stage 2"]])
def test_a_bare_matrix_takes_its_classes_from_the_report_beside_it(names):
    actual, predicted = cases(list(range(len(names))))
    report = metrics.classification_report(actual, predicted, target_names=names)
    found = statuses(
        checked(f"{metrics.confusion_matrix(actual, predicted)}\n{report}", actual="rows")
    )
    assert {f"f1@{name}" for name in names} <= found.keys()
    assert set(found.values()) == {"correct"}


STATA = """\
              -------- True --------
Classified |         D            ~D  |      Total
-----------+--------------------------+-----------
     +     |        30            10  |         40
     -     |        20           140  |        160
-----------+--------------------------+-----------
   Total   |        50           150  |        200

Sensitivity                     Pr( +| D)   60.00%
Positive predictive value       Pr( D| +)   57.00%
Correctly classified                        85.00%
"""


def test_stata_has_the_true_classes_in_its_columns():
    found = Writeup(*solve_source(STATA.encode(), "It", {}))
    assert found.problem.key["f1"] == f"{60 / 90:.4f}"
    assert (len(found.audit.verdicts), found.audit.wrong) == (3, ["precision"])


@pytest.mark.parametrize(
    "text",
    [
        "{{'eval_loss': 0.4, 'eval_precision': 0.65, 'eval_recall': 0.65, 'eval_f1': {}}}",
        "Accuracy: 0.70\nPrecision: 0.65\nRecall: 0.65\nF1: {}",
    ],
)
@pytest.mark.parametrize(
    ("f1", "status"), [("0.65", "correct"), ("0.588", "unchecked"), ("0.70", "wrong")]
)
def test_a_programs_low_f1_may_be_an_average_but_a_high_one_cannot(text, f1, status):
    # Classes at (0.9, 0.5) and (0.4, 0.8) have a mean F1 of 0.588.
    found = Writeup(*solve_source(text.format(f1).encode(), "It", {}))
    assert found.audit.verdicts["f1"].status == status
