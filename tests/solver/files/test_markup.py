"""Tables as exercises print them."""

import sys

import pytest

from f1tutor import InputError, solve
from f1tutor.solver.typed import solve_source
from f1tutor.solver.writeup import Writeup

TAGGED = "| | Predicted + | Predicted - |\n|--|--|--|\n| **Actual +** | 30   (TP) | 20 ({}) |\n"
TAGGED += "| **Actual -** | 10 | TN = 40 |"
FLOATED = r"""\begin{table}[h] % results
\centering
\begin{tabular}{lccc} \toprule Model & P & R & F$_1$ \\ \cmidrule(lr){2-4}
Ours~\cite{us} & {\bf 75.0} & \underline{\textbf{60.0}} & 66.7 \\ \bottomrule
\end{tabular}
\caption{Results on 100 cases}
\end{table}"""
GAINS = "Contacted,TP\n100,60\n200,{}\n1000,200"


def key_of(text, **typed):
    return solve_source(text.encode(), "The table", typed)[0].key


@pytest.mark.parametrize(
    "text",
    [
        TAGGED.format("FN"),
        "| | Actual class: 1\t| Actual class: 0 |\n|Pred class: 1|\t30|10|\n|Pred class: 0|20|40|",
        "| System \\ Gold | `yes` | `no` |\n|--:|--:|--:|\n| yes | 30 | 10 |\n| no | 20 | 40 |",
        "Predicted Positive\tPredicted Negative\nActual Positive\t30\t20\nActual Negative\t10\t40",
        "     Predicted\nActual 40 10\n       20 30",
        r"\begin{tabular}{|c|c|c|} \hline \textbf{TP} & FP & $FN$ \\ 30 & 10 & 20 \\ \end{tabular}",
        "| | Predicted no | Predicted yes | |\n|--|--|--|--|\n|Actual no|40|10|50|\n"
        "|Actual yes|20|30|50|\n||60|40|100|",
        "| | Disease present | Disease absent | Total |\n|--|--|--|--|\n"
        "| Test positive | 30 | 10 | 40 |\n| Test negative | 20 | 40 | 60 |",
        ",Test −,Test +\nNo disease,40,10\nDisease,20,30",
        ",Diseased,Non-diseased\nPositive test,30,10\nNegative test,20,40",
    ],
)
def test_a_table_is_read_through_its_markup(text):
    key = key_of(text)
    assert (key["precision"], key["recall"]) == ("0.7500", "0.6000")


@pytest.mark.parametrize(
    ("text", "under"),
    [
        (FLOATED, "Results on 100 cases"),
        ("|Model|P|R|F1|\n|--|--|--|--|\n|Ours|0.75|0.6|0.667|\n\nTable 1: Results", "Table 1"),
    ],
)
def test_what_follows_a_table_is_named_and_is_no_row(text, under):
    problem, claims = solve_source(text.encode(), "The table", {})
    assert problem.key["f1"] == "0.6667" and "66" in claims["f1"]
    assert under in " ".join(str(problem.solution).split()).partition("under the table")[2]


@pytest.mark.parametrize(("note", "is_whole"), [("* p < 0.05", True), ("Its F2 is 0.9.", False)])
def test_a_measure_under_a_table_may_be_a_claim(note, is_whole):
    text = f"|Model|P|R|F1|\n|--|--|--|--|\n|Ours|0.75|0.6|0.667|\n\n{note}"
    tally = Writeup(*solve_source(text.encode(), "The table", {})).audit.tally
    assert (tally == "The claim is right.") == is_whole


def test_dollars_are_not_taken_for_maths():
    assert key_of("|Model|TP|FP|FN|\n|$1 or $2|1|1|1|\n|$3|2|1|0|")["f1@$1 or $2"] == "0.5000"


def test_a_gains_table():
    key = key_of(GAINS.format(100), cases="1000", positives="200")
    assert (key["lift@10%"], key["gain@20%"], key["precision@20%"]) == (
        "3.0000",
        "0.5000",
        "0.5000",
    )


@pytest.mark.parametrize(
    ("text", "typed", "cause"),
    [
        (TAGGED.format("FP"), {}, "calls 20 its FP, but by the headings it is not"),
        (",Predicted yse,Predicted no\nActual yes,1,2\nActual no,3,4", {}, "the same classes"),
        (",Disease,No disease\nTest +,1,2\nTest -,3,4", {"actual": "rows"}, "to columns"),
        (",Disease,Disease present\nTest +,1,2\nTest -,3,4", {}, "too few known headings"),
        ("Test,Disease,,Disease -\nPositive,90,30\nNegative,10,870", {}, "the same classes"),
        (",Precision,Recall\n,0.8,0.5", {"actual": "rows"}, "the same classes"),
        ("Results\nFN:", {"actual": "rows"}, "classes"),
        (GAINS.format(100), {"cases": "1000"}, "needs positives"),
        (GAINS.format(40), {"cases": "1000", "positives": "200"}, "running total"),
        ("Cases,Recall,FPR\n10,0.5,0.5", {"cases": "20"}, "has that column"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, typed, cause):
    with pytest.raises(InputError, match=cause):
        key_of(text, **typed)


@pytest.mark.parametrize("total", ["∑", "Summe", "Gesamtergebnis", "Total général", "合計"])
def test_totals_are_known_by_their_sums(total):
    text = f";0;1;{total}\n0;40;10;50\n1;20;30;50\n{total};60;40;100"
    problem = solve_source(text.encode(), "The table", {"actual": "rows"})[0]
    assert (problem.key["precision"], problem.key["accuracy"]) == ("0.7500", "0.7000")
    assert "taken as totals" in str(problem.solution)
    assert key_of(text.replace(";100", ";101"), actual="rows")["accuracy"] == f"{171 / 401:.4f}"


def test_a_bare_matrix_loses_its_totals_unless_they_are_named_as_a_class():
    matrix = [[40, 10, 50], [20, 30, 50], [60, 40, 100]]
    for classes in (None, ["no", "yes"]):
        assert solve(matrix=matrix, classes=classes, actual="rows").key["precision"] == "0.7500"
    assert solve(matrix=matrix, classes=[*"abc"], actual="rows").key["accuracy"] == "0.4250"
    by_chance = [[1, 0, 1], [0, 1, 1], [1, 1, 2]]
    assert solve(matrix=by_chance, actual="rows").key["accuracy"] == "0.5000"


@pytest.mark.parametrize("lead", [">> C = confusionmat(y, yhat)\n\nC =\n", "Confusion matrix:"])
def test_a_command_or_title_may_stand_over_bare_counts(lead):
    assert key_of(f"{lead}\n   40   10\n   20   30\n", actual="rows")["precision"] == "0.7500"


def test_both_sides_may_have_their_own_words_for_yes_and_no():
    retrieval = ",Nonrelevant,Relevant\nRetrieved,10,30\nNot retrieved,40,20"
    assert key_of(retrieval)["precision"] == "0.7500"
    mammogram = ",Cancer,No cancer\nPositive,30,10\nNegative,20,40"
    assert key_of(mammogram, actual="columns", positive="cancer")["precision"] == "0.7500"
    with pytest.raises(InputError, match="whichever are the actual classes"):
        key_of(mammogram)


def test_a_probability_of_the_negative_class_is_never_the_score():
    both = "y_true,prob_negative,prob_positive\n1,0.1,0.9\n0,0.7,0.3"
    assert key_of(both)["auc"] == "1.0000"
    with pytest.raises(InputError, match="scores"):
        key_of("y_true,prob_negative\n1,0.1\n0,0.7")


def test_markup_is_read_with_no_library_for_encodings_as_on_the_site(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert key_of(TAGGED.format("FN"))["precision"] == "0.7500"
