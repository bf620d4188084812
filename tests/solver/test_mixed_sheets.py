"""Answers round their data, as a spreadsheet or a notebook has them."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from sklearn.metrics import f1_score, precision_recall_fscore_support

from f1tutor import InputError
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
    assert found.problem.unchecked == ["Not checked: “Accuracy 0.99” and “Accuracy 0.85”."]


def test_margins_of_ratios_are_claims_and_no_classes():
    text = "Actual \\ Predicted,cat,dog,eel,Recall\ncat,3,1,0,0.75\ndog,0,2,0,1\neel,0,0,4,1\n"
    found = checked(f"{text}Precision,1,0.67,1,0.9")
    assert found.problem.key["accuracy"] == "0.9000"
    assert list(statuses(found).values()) == ["correct"] * 6
    assert found.problem.unchecked == ["Not checked: “Precision 0.9”."]


def test_a_cost_under_a_matrix_is_no_percentage():
    assert statuses(checked(f"{PLAIN}Cost,90", cost_fp="1", cost_fn="4")) == {"cost": "correct"}


def workbook(text, notes=0):
    book = Workbook()
    for line in text.splitlines():
        cells = line.split(",")
        book.active.append([float(x) if x.replace(".", "").isdigit() else x for x in cells])
    for row in range(notes):
        (book["Notes"] if row else book.create_sheet("Notes")).append([f"note {row**7}"])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


# Precision is 40/50, not 0.95. The F1 would be right if it were.
LAYOUTS = {
    "to the right": ",Pred Yes,Pred No,,Precision,0.95\nActual Yes,40,20,,Recall,0.667\n"
    "Actual No,10,130,,F1,0.784",
    "across": f"{PLAIN}Precision,Recall,F1\n0.95,0.667,0.784",
    "above": f"Precision,0.95\nRecall,0.667\nF1,0.784\n\n{PLAIN}",
    "with formulas": f"{HEADED}Metric,Formula,Value\nPrecision,TP/(TP+FP),0.95\n"
    "Recall,TP/(TP+FN),0.667\nF1,2PR/(P+R),0.784",
    "formula last": f"{PLAIN}Precision,0.95,TP/(TP+FP)\nRecall,0.667,TP/(TP+FN)\nF1,0.784,",
    "in two forms": f"{PLAIN}Precision,0.95,95\nRecall,0.667,66.7\nF1,0.784,78.4",
    "worked": f"{PLAIN}Precision (P) = 40/50 = 0.95\nRecall = TP/(TP+FN) = 0.667\nF1 =,0.784",
    "two names": f"{PLAIN}Precision (PPV),0.95\nRecall/Sensitivity,0.667\nF-measure (F),0.784",
    "numbered": f"{PLAIN}1,Precision,0.95\n2,Recall,0.667\n3,F1,0.784",
    "lettered": f"{PLAIN}(a) Precision,0.95\n2. Recall,0.667\nF1 calculation\nOverall F1,0.784",
    "with fractions": f"{PLAIN}Metric,Working,Answer\nPrecision,40/50,0.95\nRecall,40/60,0.667\n"
    "F1,80/110,0.784",
    "cases across": f"Actual,{str(ACTUAL)[1:-1]}\nPredicted,{str(PREDICTED)[1:-1]}\n\n"
    "Precision,0.95\nRecall,0.667\nF1,0.784",
    "counts beside": "TP,40,,Precision,0.95\nFP,10,,Recall,0.667\nFN,20,,F1,0.784\nTN,130",
    "counts above": "TP,FP,FN,TN\n40,10,20,130\n\nPrecision,0.95\nRecall,0.667\nF1,0.784",
    "diagnostic": ",Disease +,Disease -,Total\nTest +,40,10,50\nTest -,20,130,150\n"
    "Total,60,140,200\n\nPPV,0.95\nSensitivity,0.667\nF1,0.784",
    "under cases": "Actual,Predicted\n"
    + "".join(f"{a},{p}\n" for a, p in zip(ACTUAL, PREDICTED, strict=True))
    + "\nPrecision,0.95\nRecall,0.667\nF1,0.784",
    "beside cases": "Actual,Predicted,,,\n1,1,,Precision,0.95\n1,1,,Recall,0.667\n1,1,,F1,0.784\n"
    + "".join(f"{a},{p},,,\n" for a, p in zip(ACTUAL[3:], PREDICTED[3:], strict=True)),
}
SAVED = {
    "commas": str.encode,
    "semicolons": lambda text: text.replace(",", ";").replace(".", ",").encode(),
    "tabs": lambda text: text.replace(",", "\t").encode(),
    "workbook": workbook,
    "heavy workbook": lambda text: workbook(text, notes=1500),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_answers_are_checked_against_the_data_wherever_they_stand(text, saved):
    found = Writeup(*solve_source(saved(text), "It", {}))
    assert found.problem.key["f1"] == f"{f1_score(ACTUAL, PREDICTED):.4f}"
    assert statuses(found) == {"precision": "wrong", "recall": "correct", "f1": "carried"}
    assert found.problem.unchecked == []


@given(st.lists(st.integers(1, 300), min_size=9, max_size=9), st.integers(0, 3), st.booleans())
def test_a_table_of_classes_is_checked_against_its_matrix(cells, indent, is_beside):
    classes = ("cat", "dog", "eel")
    pairs = [(a, p) for a in classes for p in classes]
    truth = precision_recall_fscore_support(*zip(*pairs, strict=True), sample_weight=cells)
    matrix = [",Pred cat,Pred dog,Pred eel"]
    matrix += [f"Actual {x},{str(cells[3 * i :][:3])[1:-1]}" for i, x in enumerate(classes)]
    table = ["Class,Precision,Recall,F1"]
    table += [f"{x},{p:.5f},{r:.5f},{f:.5f}" for x, p, r, f, _ in zip(classes, *truth, strict=True)]
    lines = map(",,".join, zip(matrix, table, strict=True)) if is_beside else [*matrix, "", *table]
    found = checked("\n".join("," * indent + line for line in lines))
    measures = ("precision", "recall", "f1")
    assert statuses(found) == {f"{x}@{name}": "correct" for x in measures for name in classes}


@pytest.mark.parametrize(
    "rest",
    [
        "Part b: at a prevalence of 1%\nPPV,0.086",
        "Threshold,0.3\nPrecision,0.086",
        "Precision (train),0.086",
        "Model B\nRecall,0.667\nPrecision,0.086",
        "Model B\nF1,0.73\nPrecision,0.086",
        "With more alarms\nTP,40\nFN,20\nFP,425\nFNR,0.333\nPrecision,0.086",
    ],
)
def test_figures_that_may_be_about_other_data_are_not_called_wrong(rest):
    found = checked(f"{PLAIN}Recall,0.667\n\n{rest}")
    assert statuses(found) == {"recall": "correct"}
    assert "0.086" in found.problem.unchecked[0]


def test_most_figures_fitting_shows_that_a_heading_does_not_change_the_subject():
    found = checked(f"{PLAIN}Question 1b\nRecall,0.667\nAccuracy,0.85\nPrecision,0.086")
    assert statuses(found) == {"recall": "correct", "accuracy": "correct", "precision": "wrong"}


@pytest.mark.parametrize("line", ["Precision near 0.2", "LR+,9.3", "0.2", "Precision,about 0.2"])
def test_any_other_number_is_named(line):
    (remark,) = checked(f"{PLAIN}Accuracy,0.85\n{line}").problem.unchecked
    assert remark == f"Not checked: row 6 (“{line.replace(',', ' ')}”)."


def test_a_sheet_may_name_its_positive_class():
    found = checked(f"{PLAIN}Positive class,No\nRecall,0.929")
    assert statuses(found) == {"recall": "correct"}


def test_one_short_figure_that_fits_an_average_by_chance_is_still_wrong():
    found = checked(f"{PLAIN}Precision,0.67\nRecall,0.8\nF1,0.73")  # the macro recall is 0.7976
    assert statuses(found)["recall"] == "wrong"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{PLAIN}F1,0.73\n{PLAIN}F1,0.5", "more than one matrix, headed in rows 1 and 6"),
        (",Sick,Well\nAlarm,40,10\nQuiet,20,130\n\nPrecision,0.9\nRecall,0.6", "same classes"),
        ("Actual,Predicted\n1,1\n0,1\n1,0\n0,\n\nPrecision,0.5", "row 5"),
    ],
)
def test_data_in_doubt_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        checked(text)


def test_counts_in_a_table_of_models_are_no_matrix():
    found = checked("Model,Layers,Epochs,Precision,Recall\nSmall,2,10,0.5,0.5\nLarge,8,40,0.6,1")
    assert found.problem.key["f1@Large"] == "0.7500"


def test_a_numerator_and_a_denominator_are_no_models():
    rows = "Precision,40,50,0.8\nRecall,40,60,0.6667\nF1,80,110,0.7273"
    assert statuses(checked(f"Measure,Numerator,Denominator,Result\n{rows}")) == {"f1": "correct"}


@pytest.mark.parametrize(
    "text",
    [
        "A,40,20,9\nB,10,130,9\nC,1,2,3\nPrecision,Recall,F1\n0.5,0.5,0.5",
        "Patient,Ill,Test\nA,Yes,Yes\nB,No,No\nC,Yes,No\nD,No,Yes\nPrecision,0.6\nRecall,0.75",
        "Of 30 results, 18 are relevant, out of 45.\nPrecision = 0.5\nRecall = 0.4\nF1 = 0.48",
        "Ranking: RRNRNNNRRN\nPrecision = 0.4\nRecall = 1\nF1 = 0.57",
        "Metric,Value,,,,\nPrecision,0.9,,40,20,Actual Yes\nRecall,0.6,,10,130,Actual No",
        "No.,Actual,A,B\n1,1,1,1\n2,1,1,0\n3,0,1,1\n,Precision,0.67,0.5\n,Recall,1,0.5",
    ],
)
def test_answers_under_numbers_that_cannot_be_read_are_not_taken_for_the_data(text):
    with pytest.raises(InputError, match="may be the data that its measures come from"):
        checked(text)


@pytest.mark.parametrize("text", ["actual_fraud,x\n", PLAIN.replace("130", "TN = 130 %")])
def test_a_broken_sheet_is_refused(text):
    with pytest.raises(InputError):
        checked(text)


@pytest.mark.parametrize(
    "data",
    [
        "TP = 40, FP = 10, FN = 20",
        "**Given:** TP = 40, FP = 10, FN = 20",
        "We have $TP = 40$, $FP = 10$ and $FN = 20$.",
        "Actual: Y Y Y Y Y Y N N\nPredicted: Y Y Y Y N N Y N",
        f"y_true = {ACTUAL}\ny_pred = {PREDICTED}",
        "||Pred +|Pred -|\n|--|--|--|\n|Actual +|40|20|\n|Actual -|10|130|",
    ],
    ids=["counts", "given", "in a sentence", "letters", "lists", "signs"],
)
@pytest.mark.parametrize(
    "answers",
    [
        "(a) Precision = TP/(TP+FP) = 0.95\n(b) Recall = 40/60 = 0.667 = 66.7%",
        "- Precision: 0.95 (95%)\n- Recall ≈ 0.667 (3 d.p.)",
        "Precision = TP / (TP + FP)\n   = 40 / 50\n   = 0.95\nRecall = 40/60",
        "$$Precision = \\frac{40}{50} = 0.95$$\n$Recall = \\frac{40}{60} \\approx 66.7\\%$",
    ],
)
def test_typed_working_ends_in_its_claim(data, answers):
    found = checked(f"{data}\n\n{answers}")
    assert statuses(found) == {"precision": "wrong", "recall": "correct"}
    assert found.problem.unchecked == []


@pytest.mark.parametrize("remark", ["(class No)", "(50%)"])
def test_a_remark_that_changes_a_figure_leaves_it_unchecked(remark):
    found = checked(f"{PLAIN}Recall = 0.667\nPrecision = 0.87 {remark}")
    assert statuses(found) == {"recall": "correct"} and found.problem.unchecked


def test_a_heading_may_name_the_class_of_its_paragraph():
    found = checked(f"{PLAIN}For class No\nRecall,0.929\nAccuracy,0.85\n\nRecall,0.667")
    assert statuses(found) == dict.fromkeys(("recall@No", "accuracy", "recall"), "correct")


def test_a_sheet_may_give_its_threshold_and_costs():
    cases = "actual,score\n1,0.9\n0,0.7\n1,0.6\n0,0.2\n1,0.1\n\n"
    found = checked(f"{cases}Threshold,0.5\nCost per FP,10\nFN cost,50\nTotal cost,60\nF1,0.5")
    assert statuses(found) == {"cost": "correct", "f1": "wrong"}


def test_answers_under_a_ranking_are_claims():
    text = "Rank,Relevant\n1,1\n2,0\n3,1\n\nP@2,0.5\nAP,0.417"  # (1 + 2/3)/4
    assert statuses(checked(text)) == {"precision@2": "correct"}
    for total, status in ((4, "correct"), (2, "wrong")):
        found = checked(f"Total relevant documents: {total}\n\n{text}")
        assert statuses(found)["average_precision"] == status


def test_a_column_that_marks_each_case_does_not_turn_the_table():
    found = checked("actual,predicted,result\n1,1,TP\n1,1,TP\n0,1,FP\n1,0,FN\n0,0,TN")
    assert found.problem.key["f1"] == f"{4 / 6:.4f}"


def two_sheets(first, second):
    book = Workbook()
    for sheet, text in ((book.active, first), (book.create_sheet("Other"), second)):
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(saved := io.BytesIO())
    return Writeup(*solve_source(saved.getvalue(), "It", {}))


def test_answers_on_another_sheet_are_neither_the_data_nor_passed_over():
    with pytest.raises(InputError, match="measures on the sheet 'Other', and data on 'Sheet'"):
        two_sheets(PLAIN, "Precision,0.9\nRecall,0.5\nF1,0.643")
    found = two_sheets(f"{PLAIN}Precision,0.8", "Q2\nTotal,3\nF1 again,0.1")
    assert found.problem.unchecked == ["Not checked: the measures on “Other”."]


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("Label,Score\nPrecision,0.5\nRecall,1", "f1"),
        ("Rank,Class,Precision,Recall\n1,cat,0.5,1\n2,dog,0.2,0.2\n3,eel,0.1,0.1", "best_f1"),
    ],
)
def test_measures_under_a_heading_for_cases_are_still_measures(text, part):
    assert checked(text).problem.key[part] == "0.6667"


@pytest.mark.parametrize(
    "text",
    [
        "state,actual,predicted\nNY,1,1\nTX,0,1\nWA,1,0\nOR,0,0\nCA,1,1",
        "state,actual,predicted\nNY,1,1\nTX,0,1\nWA,1,0\n\nTN,1,1\nOR,0,0\n\nF1,0.67",
    ],
)
def test_a_case_that_is_named_like_a_measure_is_still_a_case(text):
    assert checked(text).problem.key["f1"] == f"{4 / 6:.4f}"


@pytest.mark.parametrize("more", ["", ",9"])
def test_models_may_have_rows_of_whole_numbers(more):
    rows = [f"metric,A,B{more and ',C'}", f"epochs,10,12{more}", f"batch,32,64{more}"]
    rows += [f"{name},0.5,1{more and ',1'}" for name in ("precision", "recall")]
    assert checked("\n".join(rows)).problem.key["f1@A"] == "0.5000"


@pytest.mark.parametrize("heading", ["Task one", "My work", "Part (a)"])
def test_the_first_answers_are_about_the_data_under_any_brief_heading(heading):
    assert statuses(checked(f"TP: 10\nFP: 2\nFN: 3\n{heading}\nF1: 0.9")) == {"f1": "wrong"}


@pytest.mark.parametrize("title", ["Table 3", "Run of 2027-01-04 10:30", "Tom, 1029384"])
def test_a_title_is_not_taken_for_data(title):
    assert statuses(checked(f"{title}\nPrecision: 0.5\nRecall: 1\nF1: 0.75")) == {"f1": "wrong"}


@pytest.mark.parametrize(
    "counts",
    ["TP = 90\nFN = 10\nFP = {}\nTN = 720", ",Disease,No disease\nTest +,90,{}\nTest -,10,720"],
)
def test_a_questions_rates_are_not_marked_against_counts_that_were_worked_out(counts):
    text = f"Prevalence: 10%\nSensitivity: 90%\nSpecificity: 80%\n\n{counts}\n\nPPV: 33.3%"
    assert {*statuses(checked(text.format(180))).values()} == {"correct"}
    with pytest.raises(InputError, match="If those rates are the question"):
        checked(text.format(200))


def test_of_a_class_and_its_denial_the_class_is_positive():
    found = checked(",Pred Not spam,Pred Spam\nActual Not spam,130,10\nActual Spam,20,40")
    assert found.problem.key["precision"] == "0.8000"


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_averages_under_each_classes_counts_are_claims(saved):
    actual, predicted = "aaaabbbccc", "aaabbbcccb"
    macro = f1_score([*actual], [*predicted], average="macro")
    text = "Class,TP,FP,FN,Recall\na,3,0,1,0.75\nb,2,2,1,0.5\nc,2,1,1,0.67\n\n"
    found = Writeup(*solve_source(saved(f"{text}Macro F1,{macro:.4f}\nMicro F1,0.75"), "It", {}))
    assert found.problem.key["f1@micro"] == "0.7000"
    assert (len(statuses(found)), {*found.audit.wrong}) == (5, {"recall@b", "f1@micro"})


def test_a_line_under_a_table_of_thresholds_is_no_row_of_it():
    rows = "Threshold,TP,FP,FN,Cost\n0.5,4,1,2,110\n0.3,5,3,1,90\n\n"
    found = checked(f"{rows}FP cost,10\nFN cost,50\nBest F1,0.73")
    assert statuses(found) == {"cost@0.5": "correct", "cost@0.3": "wrong"}
    assert "Best F1" in found.problem.unchecked[0]


def test_a_table_of_ratios_is_not_all_right_beside_data_on_another_sheet():
    found = two_sheets(PLAIN, "Class,Precision,Recall,F1\nYes,0.5,0.5,0.5\nNo,0.9,0.9,0.9")
    assert found.problem.unchecked == ["Not checked against the data on “Sheet”."]


def test_a_fraction_is_an_answer_unless_it_is_next_to_one():
    found = checked("TP,40,,Precision,40/60\nFP,10,,Recall,40/60,0.667\nFN,20")
    assert statuses(found) == {"precision": "wrong", "recall": "correct"}


def test_a_long_file_that_is_called_a_matrix_is_refused_by_its_length():
    with pytest.raises(InputError, match="more than 1,000 rows"):
        checked("label,score\n" + "1,0.5\n" * 1001, actual="rows")


UPRIGHT = "Threshold,TP,FP,FN,F1\n0.4,42,18,8,0.76\n0.6,30,6,20,0.70\n"
TURNED = "Threshold,0.4,0.6\nTP,42,30\nFP,18,6\nFN,8,20\nF1,0.76,0.70\n"


@pytest.mark.parametrize("table", [UPRIGHT, TURNED])
@pytest.mark.parametrize("remark", ["Best threshold: 0.6", "Answer: 0.6,,", "The second is best"])
def test_a_sentence_under_a_table_is_named_as_not_checked(table, remark):
    found = checked(f"{table}\n{remark}")
    assert list(statuses(found).values()) == ["correct"] * 2
    assert remark.strip(",") in found.problem.unchecked[0]
    assert "claims are right" not in found.written("text")


def test_a_sentence_among_rows_of_measures_is_named_too():
    found = checked(TURNED.replace("F1,", "So 0.6 wins\nF1,"))
    assert "So 0.6 wins" in found.problem.unchecked[0]


@pytest.mark.parametrize("title", ["Homework 3, Question 2", "Exercise 5.1"])
def test_the_number_of_a_question_is_no_claim(title):
    assert (
        checked(f"{title}\nTP: 40\nFP: 10\nFN: 20\nF1: 0.73").audit.tally == "The claim is right."
    )


def test_counts_and_answers_may_be_in_plain_sentences():
    counts = "It has 40 true positives, 10 false positives and 20 false negatives."
    found = checked(f"{counts}\nSo the precision is 80% and the recall is 0.67.\nF1 is 0.75")
    assert statuses(found) == {"precision": "correct", "recall": "correct", "f1": "wrong"}


@pytest.mark.parametrize(
    "form",
    [
        "Model {}: TP = {}, FP = {}, FN = {}, F1 = {}\n",
        "({}) TP = {}, FP = {}, FN = {}\nF1 = {}\n\n",
        "=== Model {} ===\nTP: {}\nFP: {}\nFN: {}\nF1: {}\n",
        "Model {} -> TP {}, FP {}, FN {}, F1 {}\n",
    ],
)
def test_each_set_of_figures_is_a_row(form):
    found = checked(form.format("a", 40, 10, 20, 0.73) + form.format("b", 30, 6, 30, 0.67))
    assert statuses(found) == {"f1@a": "correct", "f1@b": "wrong"}
    assert found.problem.key["highest_f1"] == "a"


def test_a_loop_over_thresholds_is_compared():
    line = "Threshold: {} | Precision: {} | Recall: {} | F1: {}\n"
    found = checked(line.format(0.3, 0.5, 0.9, 0.64) + line.format(0.6, 0.8, 0.8, 0.9))
    assert statuses(found) == {"f1@0.3": "correct", "f1@0.6": "wrong"}


def test_unlike_sets_of_figures_are_refused():
    with pytest.raises(InputError, match="same figures in each set"):
        checked("TP = 4, FP = 1, FN = 2\nF1 = 0.73\nTP = 5, FP = 1, FN = 1")


def test_ratios_in_sets_are_no_inputs_beside_unread_data():
    with pytest.raises(InputError, match="cannot be read, but may be the data"):
        checked("Cells 40 10 20 130\nA: P = 0.8, R = 0.6\nB: P = 0.5, R = 0.5")


SCORES = [0.95, 0.85, 0.78, 0.66, 0.6, 0.55, 0.43, 0.42, 0.35, 0.1]
LABELS = [1, 1, 0, 1, 0, 1, 0, 0, 1, 0]


@pytest.mark.parametrize("cuts", [["0.50", "0.7"], ["0.7"]])
def test_a_table_of_answers_under_scores_is_checked_at_each_threshold(cuts):
    cases = "".join(f"{label},{score}\n" for label, score in zip(LABELS, SCORES, strict=True))
    rows = ""
    for cut in cuts:
        flagged = [score >= float(cut) for score in SCORES]
        rows += f"{cut},{sum(LABELS)},{f1_score(LABELS, flagged):.3f}\n"
    found = statuses(checked(f"Label,Score\n{cases}\nThreshold,TP,F1\n{rows}"))
    assert len(found) == 2 * len(cuts)
    assert all((status == "correct") == name.startswith("f1") for name, status in found.items())


def test_typed_lists_take_their_settings():
    found = checked(f"y_true = {LABELS}\ny_score = {SCORES}\nThreshold = 0.7\nRecall = 0.4")
    assert statuses(found) == {"recall": "correct"} and not found.problem.unchecked


def test_a_typed_ranking_has_its_answers_checked():
    answers = "P@3 = 0.67\nR@3 = 0.5\nAP = 0.75"
    found = checked(f"Ranking: R N R R N N\nTotal relevant: 4\n{answers}")
    right = {"precision@3": "correct", "recall@3": "correct"}
    assert statuses(found) == right | {"average_precision": "wrong"}
    assert statuses(checked(f"Ranking: R N R R N N\n{answers}")) == {"precision@3": "correct"}


@pytest.mark.parametrize(
    "data", [PLAIN, "TP: 40\nFP: 10\nFN: 20\nTN: 130\n", "TP = 40, FP = 10, FN = 20\n"]
)
@pytest.mark.parametrize(
    "remark",
    [
        "For the negative class, precision is 0.867 and recall is 0.929.",
        "For the negative class precision = 0.867 and recall = 0.929",
        "If we flag everything, precision is 0.3, recall is 1",
        "A perfect classifier has 0 false positives and 0 false negatives.",
        "Model B has FP = 30 and FN = 10",
        "For class 0: precision = 0.867, recall = 0.929",
        "The model misses half of the positives.",
    ],
)
def test_a_remark_on_something_else_is_never_called_wrong(data, remark):
    found = checked(f"{data}F1 = 0.73\n{remark}")
    assert statuses(found) == {"f1": "correct"} and found.problem.unchecked


def test_a_total_in_a_sentence_leaves_a_rankings_recall_unchecked():
    found = checked("Ranking: R N R R N N\nThere are 5 relevant ones.\nP@3 = 0.67\nRecall = 1")
    assert statuses(found) == {"precision@3": "correct"}


def test_a_macro_row_under_counts_makes_them_classes():
    found = checked("Class,TP,FP,FN,F1\ncat,8,2,2,0.8\ndog,3,1,3,0.6\nMacro avg,,,,0.75")
    assert statuses(found) == {"f1@cat": "correct", "f1@dog": "correct", "f1@macro": "wrong"}


@pytest.mark.parametrize(
    "form",
    [
        '[1] "{}: precision = {}, recall = {}, F1 = {}"',
        "{} {{'precision': {}, 'recall': {}, 'f1': {}}}",
        "[{}] precision=np.float64({}) recall={} f1={}",
        "{}    precision {}  recall {}  f1 {}",
    ],
)
def test_a_loop_may_have_lines_before_and_after_it(form):
    rows = [form.format("Big tree", 0.8, 0.8, 0.8), form.format("KNN", 0.5, 0.9, 0.75)]
    found = checked("\n".join(["Seed: 42", *rows, "Best F1: 0.8"]))
    assert statuses(found) == {"f1@Big tree": "correct", "f1@KNN": "wrong"}
    assert "Best F1" in found.problem.unchecked[-1]


def test_column_order_and_letter_case_do_not_matter_round_the_data():
    assert checked(f"{UPRIGHT},,Best: 0.6").problem.unchecked == ["Best: 0.6"]
    sets = checked("A: TP = 4, FP = 1, FN = 1, F1 = 0.8\nB: tp = 3, fp = 1, fn = 2, f1 = 0.5")
    assert statuses(sets) == {"f1@A": "correct", "f1@B": "wrong"}
    cases = "".join(f"{label},{score}\n" for label, score in zip(LABELS, SCORES, strict=True))
    assert statuses(checked(f"Label,Score\n{cases}\nRecall,Cutoff\n0.4,0.7")) == {
        "recall": "correct"
    }


@pytest.mark.parametrize(
    "text",
    [
        "Model,TP,FP,FN,F1\nPlain,8,2,2,0.8\nSMOTE,3,1,7,0.43\nWeighted,9,1,1,0.9",
        f"{PLAIN}Macro F1: 0.81, Precision: 0.8, Recall: 0.67",
        f"{PLAIN}F1 = 0.73\nFor the No class:\nprecision is 0.867",
        "It has 1 200 true positives, 100 false positives and 200 false negatives.\nP = 0.923",
        "Actual 0    TN = 50    FP = 10\nActual 1    FN = 5    TP = 100\nP: 0.91, R: 0.95",
        "Suppose TP = 3 and FP = 1\nFN = 2\nF1 = 0.667",
        "Label,Score\n1,0.9\n0,0.8\n1,0.4\n\nThreshold,F1\n0.85,0.67\n\nAt the best one\nF1 = 0.8",
    ],
)
def test_right_answers_are_right_in_easily_misread_company(text):
    assert set(statuses(checked(text)).values()) == {"correct"}


def test_words_before_a_lone_set_may_show_averaging():
    found = checked("Macro avg: precision = 0.5, recall = 0.5, F1 = 0.18")
    assert statuses(found) == {"f1": "unchecked"}


@pytest.mark.parametrize("data", [PLAIN, "TP: 40\nFP: 10\nFN: 20\nTN: 130\n"])
@pytest.mark.parametrize(
    ("working", "part", "right"),
    [
        ("F1 = 2 x 0.8 x 0.667 / 1.467", "f1", "0.727"),
        ("F1 = 2 X P X R / (P + R)", "f1", "0.727"),
        ("Precision = 40 out of 50", "precision", "0.8"),
        ("Recall = 40 divided by 60", "recall", "0.67"),
        ("FPR = 1 - specificity", "fpr", "7%"),
        ("Error rate = 100% - accuracy", "error_rate", "15%"),
    ],
)
def test_working_in_words_is_no_second_figure(data, working, part, right):
    assert statuses(checked(f"{data}{working} = {right}")) == {part: "correct"}
    assert statuses(checked(f"{data}{working} = 0.31")) == {part: "wrong"}


@pytest.mark.parametrize(
    "text",
    [
        "Total TP: 40, Total FP: 10, Total FN: 20\nprecision = 0.8\nrecall = 0.5",
        "TP = 40, FP = 10, but FN = 20\nprecision = 0.8\nrecall = 0.5",
        "TP = 40, FP = 10\nWe also have FN = 20, TN = 30, precision = 0.8\nrecall = 0.5",
        "TP = 40, FP = 10, FN = 20\nAnswer: precision = 0.8, recall = 0.5",
        "TP = 40, FP = 10, FN = 20\nThen precision = 0.8, recall = 0.5",
        "TP = 40, FP = 10, FN = 20\nTest loss: 0.9, precision: 0.8, recall: 0.5",
        "TP = 40, FP = 10, FN = 20\nPrecision = 0.8\nRecall = 0.5\nSo the precision is 0.8.",
    ],
)
def test_small_words_hide_neither_the_counts_nor_a_wrong_answer(text):
    assert statuses(checked(text)) == {"precision": "correct", "recall": "wrong"}
