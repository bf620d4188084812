import json
import re

import pytest

from f1tutor import InputError
from f1tutor.cli.solve import solve
from f1tutor.scores import columns

TABLE = "Cutoff;TP;FP;FN;F1\n0,70;18;2;12;0,72\n0,45;25;10;5;0,77\n"
COUNTS = ("--tp", 25, "--fp", 10, "--fn", 5)


def test_a_wrong_claim_exits_1_and_names_the_mistake(run):
    result = run("solve", *COUNTS, "--claim", "f1=0.7738")
    assert result.returncode == 1
    assert "arithmetic-mean" in result.stdout
    assert "precision it was printed in" in " ".join(result.stdout.split())


@pytest.mark.parametrize("name", ["F1@0.45", "f1@0,450", "F1 score@.45"])
def test_a_typed_claim_replaces_the_files_however_it_is_spelt(run, name):
    result = run("solve", "--brief", "--claim", f"{name}=0.5", typed=TABLE)
    assert result.returncode == 1 and "not checked: the file's f1@0.45" in result.stdout


@pytest.mark.parametrize(
    ("headings", "cells", "statuses"),
    [("F2 (%)", "62.5", ["correct"]), ("F2,F2.0", "0.625,0.1", []), ("F2", "yes", [])],
)
def test_a_column_named_for_a_beta_is_a_claim_only_if_it_is_clear(run, headings, cells, statuses):
    table = f"Model,TP,FP,FN,{headings}\nA,3,1,2,{cells}"  # F2 is 15/24
    claims = json.loads(run("solve", "--json", typed=table).stdout)["claims"]
    assert [claim["status"] for claim in claims.values()] == statuses


def test_claims_on_several_bare_matrices_may_mean_their_first_class(run):
    printed = "Model A\n[[25 5]\n [10 60]]\n\nModel B\n[[18 12]\n [2 68]]"
    claims = ("--claim", "f1@A=0.7692", "--claim", "f1@B=0.72")  # 50/65 and 36/50
    result = run("solve", "--actual", "rows", "--brief", *claims, typed=printed)
    assert result.returncode == 0 and "2 claims cannot be checked" in result.stdout


def test_a_claim_may_name_a_row_with_an_equals_sign(run):
    claims = ("--claim", "f1@k=5=0.75", "--claim", "highest_f1=k=5")
    result = run("solve", "--json", *claims, typed="Model,TP,FP,FN\nk=1,1,1,3\nk=5,3,1,1")
    assert (result.returncode, list(json.loads(result.stdout)["claims"])) == (
        0,
        ["f1@k=5", "highest_f1"],
    )


def test_standard_input_to_json(run):
    result = run("solve", "--json", "--claim", "highest_f1=0.45", typed=TABLE)
    data = json.loads(result.stdout)
    assert (result.returncode, data["key"]["f1@0.45"]) == (0, "0.7692")
    assert [claim["places"] for claim in data["claims"].values()] == [2, 2, None]


def test_a_typed_matrix_to_markdown(run):
    matrix = ("--matrix", "60,10; 5,25", "--classes", "no,yes", "--actual", "columns")
    assert r"\frac{25}{25 + 5}" in run("solve", *matrix, "--markdown").stdout


def test_a_page_and_a_plot(run, tmp_path):
    (tmp_path / "s.csv").write_text("label,score\n<i>,0.9\nb,0.2\n")
    result = run("solve", "s.csv", "--positive", "<i>", "--out", "s.html", "--plot", "s.PNG")
    page = (tmp_path / "s.html").read_text("utf-8")
    assert (result.returncode, result.stdout) == (0, "")
    assert all(piece in page for piece in ("<math", "<svg", "&lt;i&gt;"))
    assert not any(piece in page for piece in ("<i>", "<script", "<link", "src="))
    assert (tmp_path / "s.PNG").read_bytes().startswith(b"\x89PNG")


def test_bad_input_gets_one_line_and_exit_2(run, tmp_path):
    (tmp_path / "table.txt").write_text(TABLE)
    for words, cause in [
        ((), "nothing to solve"),
        (("absent.csv",), "no such file"),
        ((*COUNTS, "--cost-fp", 5), "--cost-fn"),
        ((*COUNTS, "--claim", "f1"), "PART=VALUE"),
        ((*COUNTS, "--plot", "a.gif"), ".png or .svg"),
        (("table.txt", "--out", "table.txt"), "overwrite"),
    ]:
        result = run("solve", *words)
        assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
        assert cause in result.stderr


def test_an_error_names_flags_but_leaves_the_users_own_words(run):
    result = run("solve", typed="label,score\nmy cost_fp,0.2\nother,0.9\n")
    assert "'my cost_fp', 'other': set --positive to" in result.stderr


def test_a_lack_of_memory_is_one_line(monkeypatch, tmp_path):
    monkeypatch.setattr(columns, "WIDEST", 2**60)  # no machine has room for such a cell
    (tmp_path / "s.csv").write_text("label,score\n" + "1,0.5\n" * 100_000)
    with pytest.raises(InputError, match="not enough memory"):
        solve.main([str(tmp_path / "s.csv")], standalone_mode=False)


def test_exam_names_and_a_claim_that_cannot_be_checked(run):
    claims = ("--claim", "f1=0.56", "--claim", "mcc=0.4")
    result = run("solve", "--ppv", "0.71", "--sensitivity", "45%", *claims)
    assert result.returncode == 0
    assert "1 claim is right and 1 claim cannot be checked." in result.stdout


def test_repeated_thresholds_and_costs_alone(run):
    cuts = ("--threshold", "0.3", "--cutoff", "0.8", "--json")
    key = json.loads(run("solve", *cuts, typed="label,score\n1,0.9\n1,0.4\n0,0.1\n").stdout)["key"]
    assert (key["f1@0.3"], key["f1@0.8"], key["highest_f1"]) == ("1.0000", "0.6667", "0.3")
    assert "probability = 0.2500" in run("solve", "--cost-fp", 1, "--cost-fn", 3).stdout


def test_repeated_thresholds_and_chosen_classes_are_never_passed_over(run):
    cuts = ("--threshold", "50%", "--threshold", "70", "--json")
    result = run("solve", *cuts, typed="label,Score (%)\n1,90\n1,60\n0,10\n")
    assert json.loads(result.stdout)["key"]["f1@50"] == "1.0000"
    cuts = ("--cutoff", "0.5, 0.85", "--json")
    result = run("solve", *cuts, typed="label,a_prob,b_prob\n1,.9,.8\n0,.2,.1\n")
    assert json.loads(result.stdout)["key"]["f1@b at 0.85"] == "0.0000"
    assert json.loads(result.stdout)["key"]["highest_f1"] == "a at 0.5 or a at 0.85 or b at 0.5"
    result = run("solve", "--actual", "rows", "--classes", "a", typed=",a,b\na,5,1\nb,2,6\n")
    assert "Leave out --classes" in result.stderr


def test_a_claim_does_not_hide_the_files_own(run):
    said = run("solve", "--claim", "f1@A=0.8", typed="model,TP,FP,FN,F1\nA,10,2,3,0.5").stdout
    assert "Some numbers were not checked" in said and "the file's f1@A" in " ".join(said.split())


@pytest.mark.parametrize("total", ["", "\nTotal,9,7,2,,"])
def test_a_column_names_its_own_beta(run, total):
    table = "Model,TP,FP,FN,F2,F0.5\nA,3,1,2,0.625,0.714\nB,6,6,0,0.833,0.9"  # the last is 5/9
    claims = json.loads(run("solve", "--json", typed=table + total).stdout)["claims"]
    assert [name for name in claims if claims[name]["status"] != "correct"] == ["f0.5@B"]
    assert (len(claims), claims["f0.5@B"]["key"]) == (4, "0.5556")


# The first class has TP 25, FP 10 and FN 5. The second has TP 60, FP 5 and FN 10.
OF_FIRST = ("--claim", "precision=0.7143", "--claim", "recall=0.8333", "--claim", "f1=0.7692")
PAIRS = [(0, 0)] * 25 + [(0, 1)] * 5 + [(1, 0)] * 10 + [(1, 1)] * 60


def rows(header, row):
    return "\n".join([header, *(row(*pair) for pair in PAIRS)])


def told(result):
    return " ".join((result.stdout + result.stderr).split())


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (("--matrix", "25,5;10,60", "--actual", "rows"), ""),
        (("--actual", "rows"), "[[25  5]\n [10 60]]"),
    ],
)
def test_claims_that_hold_for_the_other_class_are_not_called_wrong(run, words, text):
    result = run("solve", *words, *OF_FIRST, typed=text)
    assert result.returncode == 0 and "3 claims cannot be checked" in told(result)
    assert "set --positive to 0, or to 1" in told(result)
    assert "All 3 claims are right" in told(
        run("solve", *words, *OF_FIRST, "--positive", 0, typed=text)
    )
    assert run("solve", *words, *OF_FIRST, "--positive", 1, typed=text).returncode == 1


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ((), "Actual,0,1\n0,25,5\n1,10,60"),
        ((), rows("y_true,y_pred", lambda y, p: f"{y},{p}")),
        (("--threshold", 0.5), rows("label,score", lambda y, p: f"{y},{0.9 - 0.8 * p:.1f}")),
        (("--threshold", 0.5), rows("y,prob_0,prob_1", lambda y, p: f"{y},{1 - p},{p}")),
    ],
)
def test_named_classes_leave_no_doubt_which_is_positive(run, words, text):
    result = run("solve", *words, *OF_FIRST, typed=text)
    assert result.returncode == 1 and "All 3 claims are wrong" in told(result)


@pytest.mark.parametrize(
    ("claims", "statuses"),
    [
        (("precision=0.7143", "f1=0.5"), {"precision": "unchecked", "f1": "wrong"}),
        (("accuracy=0.85", "f2=0.8065"), {"accuracy": "correct", "f2": "unchecked"}),  # 125/155
        (("precision=0.9231", "recall=0.8333"), {"precision": "correct", "recall": "wrong"}),
    ],
)
def test_only_claims_that_turn_on_the_class_are_in_doubt(run, claims, statuses):
    words = [word for claim in claims for word in ("--claim", claim)]
    result = run("solve", "--matrix", "25,5;10,60", "--actual", "rows", "--json", *words)
    assert {
        x: claim["status"] for x, claim in json.loads(result.stdout)["claims"].items()
    } == statuses


def test_a_lone_word_in_the_corner_may_name_either_side(run):
    claim = ("--claim", "precision=0.8571")  # 60/70, down the columns
    result = run("solve", *claim, typed="Actual,0,1\n0,25,5\n1,10,60")
    assert result.returncode == 0 and "set --actual to columns" in told(result)
    assert run("solve", *claim, typed="Actual/Predicted,0,1\n0,25,5\n1,10,60").returncode == 1


def test_predictions_beside_scores_are_one_named_option_away(run):
    text = (
        ",y_true,y_pred,prob_0,prob_1\n0,1,1,0.1,0.9\n1,1,0,0.6,0.4\n2,0,0,0.8,0.2\n3,0,0,0.7,0.3"
    )
    for claim in ((), ("--claim", "f1=0.67"), ("--claim", "f1@macro=0.67")):
        said = told(run("solve", *claim, typed=text))
        assert "“y_pred” instead of the scores, give its heading in --predictions." in said
    said = told(run("solve", "--predictions", "y_pred", "--claim", "f1=0.67", typed=text))
    assert "The claim is right." in said  # TP 1, FP 0 and FN 1
    assert "Not used: the columns “prob_0” and “prob_1”. Not used: column 1, with no head" in said


@pytest.mark.parametrize(
    ("text", "words", "named"),
    [
        ("y,Prediction,confidence\n1,1,0.9\n0,1,0.6\n0,0,0.8", (), {"--scores"}),
        ("Model,TP,FP,FN\nA,3,1,2\nB,6,6,0", (), set()),
        ("precision,recall\n0.8,0.6", (), set()),
        ("Actual,0,1\n0,25,5\n1,10,60", (), set()),
        ("cutoff,sensitivity,specificity\n1,0.9,0.5\n2,0.6,0.8", ("--prevalence", 0.2), set()),
    ],
)
def test_an_error_blames_no_option_that_was_read_from_the_file(run, text, words, named):
    result = run("solve", "-", "--threshold", 0.5, *words, typed=text)
    assert result.returncode == 2 and result.stderr.startswith("--threshold ")
    assert set(re.findall(r"--\w+", result.stderr)) == {"--threshold", *named}
