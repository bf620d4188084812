"""Answers with words, working or a second value around them."""

import pytest

import f1tutor
from f1tutor.marking.choices import read_choice
from f1tutor.marking.numbers import Unreadable

# Recall is 81/150 = 0.54, F1 is 162/344 ≈ 0.4709, and the cost is 113 × 40 + 69 × 30 = 6,590.
USUAL = f1tutor.solve(tp=81, fp=113, fn=69, cost_fp=40, cost_fn=30)
NONE_FLAGGED = f1tutor.solve(tp=0, fp=0, fn=7)
IN_CENTS = f1tutor.solve(tp=1, fp=1, fn=1, cost_fp="10.225", cost_fn="0.25")


def cases(table):
    return [(*part, text) for part, texts in table.items() for text in texts]


RIGHT = {
    (USUAL, "recall"): [
        *("0.54, TP=81", "0.54 because TP = 81", "TP=81, FN=69, so recall = 0.54", "R is 0.54"),
        *(
            "0.54 (TP=81)",
            "0.54, I think",
            "Using the table, R = 81/150",
            "0.54. TP = 81",
            "TP=81 FN=69 R=0.54",
            "0.5400 ≈ 54%",
            "81 out of 150 = 0.54",
            "81 divided by 150 = 0.54",
            "81 TP / 150 positives = 0.54",
            "1 minus FNR = 0.54",
            "PPV=0.4175, TPR=0.54",
            "150x = 81, so x = 0.54",
            "150x = 81 => x = 0.54",
            "150 * recall = 81, recall = 0.54",
        ),
    ],
    (USUAL, "f1"): [
        *("F1=0.4709, P=0.4175, R=0.54", "P=0.4175, R=0.54 and F1=0.4709", "0.4709 (4 dp)"),
        *("162/344 - 0.4709", "0.4709 — 47.09%", "0.4709 / 47.09%", "0.4709 or 47.09%"),
        *("162/344 -> 0.4709", "162/344 → 0.4709", "162/344 => 0.4709", "about 0.4709"),
        *("2 TP/(2 TP + FP + FN) = 0.4709", "2PR / (P + R) = 0.4709", "F1 (binary) = 0.4709"),
        *(
            "F1 as a decimal = 0.4709",
            "162/344 = 0.4709 ≈ 0.47",
            "P = 0.4175 R = 0.54 so F1 = 0.4709",
            "0.4709 to 4 d.p.",
            "F1 = 0.4709 (162/344)",
            "F1 score is 0.4709.",
        ),
    ],
    (USUAL, "cost"): [
        "6590 (113*40+69*30)",
        "4520+2070 (6590)",
        "$6,590 per month",
        "6,590 (FP+FN)",
        "113 at $40 + 69 at $30 = $6,590",
        "50% of 13,180 = 6590",
    ],
    (NONE_FLAGGED, "precision"): [
        *("undefined because TP+FP=0", "undefined, division by zero", "DNE"),
        *("undefined as P = 0/0", "undefined, so F1 = 0"),
    ],
    (NONE_FLAGGED, "f1"): [
        "0 by convention",
        "0 (by convention)",
        "0, since precision is undefined",
    ],
}
WRONG = {
    (USUAL, "recall"): ["0.9, TP=0.54", "0.9 because FN = 0.54", "0.54 - 0.5", "1 - 0.54"],
    (USUAL, "cost"): ["-6590 (loss)", "loss = -$6590"],
    (NONE_FLAGGED, "f1"): ["undefined because TP=0", "undefined as P+R=0"],
    (NONE_FLAGGED, "precision"): ["0 because TP+FP = 0"],
}
IN_DOUBT = {
    (USUAL, "recall"): [
        *("0.9 because R=0.54", "0.54, or 0.6", "0.5, sorry 0.54", "0,54 weil TP=81"),
        *("TP=81, so 0.54", "54 (percent)", "0.54 or 0.6", "0.9 of those with R=0.54"),
        *(
            "0.9 at threshold=0.54",
            "1 - x = 0.46, x = 0.54",
            "81/150 = 0.54, so F1 = 0.4709",
            "81/150 = 0.54 -> FNR = 0.46",
        ),
    ],
    (USUAL, "cost"): [
        "6590 (39%)",
        "6590 = 39%",
        "6590 for FN=69",
        "(6590)",
        "($6,590)",
        "Loss: $6590",
        "net-loss: 6590",
        "loss = 6600 - 10 = 6590",
        "6590¢",
        "6.59 (thousands)",
    ],
    (NONE_FLAGGED, "precision"): [
        *(
            "cannot be computed, TP+FP=0",
            "no value because TP+FP=0",
            "0 (0/0)",
            "undefined: TP+FP=0",
        ),
        *(
            "Undefined. The denominator is 0",
            "denominator is 0",
            "0/0, so zero",
            "not defined coz TP+FP = 0",
        ),
    ],
    (IN_CENTS, "cost"): ["10,475", "419/40 = 10,475"],
    (NONE_FLAGGED, "f1"): [
        "0 (0/0)",
        "0, or undefined",
        "undefined, but by convention it is zero",
        "0 although P is undefined",
        "0 with FN=7",
        "undefined: TP = 0",
    ],
}


@pytest.mark.parametrize(
    ("problem", "name", "text", "status"),
    [
        (*case, status)
        for status, table in {"correct": RIGHT, "wrong": WRONG, "unreadable": IN_DOUBT}.items()
        for case in cases(table)
    ],
)
def test_only_the_answer_itself_is_judged(problem, name, text, status):
    assert problem.check({name: text})[name].status == status


OPTIONS = ["A", "B", "0.40", "0.55", "yes"]


@pytest.mark.parametrize(
    ("text", "picked"),
    [
        ("A = B", ("A", "B")),
        ("A because B costs more", ("A",)),
        ("0.40 because F1=0.55", ("0.40",)),
        ("0.55 and 0.4", ("0.55", "0.40")),
        ("0.40 (F1 = 0.5087)", ("0.40",)),
        ("either 0.55 or 0.4", ("0.55", "0.40")),
        ("best = B", ("B",)),
        ("B ($17,780)", ("B",)),
        ("Yes!", ("yes",)),
        ("yes, 0.3 > 0.2", ("yes",)),
        ("A (0.70 vs 0.62)", ("A",)),
        ("0.55 (0.8 > 0.7)", ("0.55",)),
    ],
)
def test_a_choice_is_not_taken_from_its_reason(text, picked):
    assert read_choice(text, OPTIONS) == picked


@pytest.mark.parametrize(
    "text",
    ["A, no wait B", "0.40, F1=0.55", "0.55, 0.41", "A (or B?)", "1 (0.4)", "A - B", "0.40: 0.55"],
)
def test_a_choice_with_a_second_option_in_a_remark_is_unreadable(text):
    with pytest.raises(Unreadable):
        read_choice(text, OPTIONS)


@pytest.mark.parametrize(
    "text", ["yes, wait, it doesn't", "B (the other one)", "yes - except once"]
)
def test_words_after_a_choice_may_take_it_back(text):
    with pytest.raises(Unreadable):
        read_choice(text, OPTIONS)


def test_an_option_with_brackets_in_its_name_is_no_aside():
    assert read_choice("Tree (5)", ["tree", "tree (5)"]) == ("tree (5)",)


def test_an_option_may_come_with_its_own_description_only():
    options = {"A": "0 at worst", "B": "-1 at worst"}
    assert read_choice("A) 0 at worst", options) == ("A",)
    with pytest.raises(Unreadable):
        read_choice("A) -1 at worst", options)


@pytest.mark.parametrize(
    ("problem_id", "name", "text"),
    [
        ("metric-choice-2-7", "worse_error", "false positive and false negative"),
        ("metric-choice-2-7", "worse_error", "false positive and false negative are equal"),
        ("threshold-direction-2-7", "scope@c", "up or down"),
    ],
)
def test_two_options_that_cannot_tie_are_neither_right_nor_wrong(problem_id, name, text):
    assert f1tutor.load(problem_id).check({name: text})[name].status == "unreadable"


@pytest.mark.parametrize(
    "form",
    [
        "{0}) {1}",
        "option {0}",
        "{0}. {1}",
        "{0} ({1})",
        "{0} - {1}",
        "{0}, because R = {1}",
        "{0} (81/150 = {1})",
    ],
)
def test_a_letter_may_come_with_its_own_value(form):
    problem = USUAL.multiple_choice(4)
    place = problem.part("recall").options.index("0.5400")
    assert (
        problem.check({"recall": form.format("ABCD"[place], "0.54")})["recall"].status == "correct"
    )
    other = problem.check({"recall": form.format("ABCD"[place - 1], "0.54")})["recall"]
    assert other.status == ("unreadable" if "{1}" in form else "wrong")


@pytest.mark.parametrize(
    ("problem_id", "name", "text", "status"),
    [
        ("confusion-matrix-1-7300", "fn", "20 boards", "correct"),
        ("confusion-matrix-1-7300", "fn", "21 boards", "wrong"),
        ("confusion-matrix-1-7300", "fn", "20 dozen", "unreadable"),
        ("missing-cell-3-7324", "known_measure", "Sensitivity", "correct"),
    ],
)
def test_the_problems_own_words_are_understood(problem_id, name, text, status):
    assert f1tutor.load(problem_id).check({name: text})[name].status == status


def test_a_loss_without_its_minus_is_told_so():
    verdict = f1tutor.load("expected-value-2-7323").check({"value_fn": "$47"})["value_fn"]
    assert verdict.facts == "$47 is the right value without its minus."


def test_another_box_is_quoted_by_the_label_that_it_has_on_the_page():
    problem = f1tutor.load("prevalence-shift-2-7305")
    facts = problem.check({"fn@A": problem.key["fp@A"]})["fn@A"].facts
    assert facts == "705 is the value of “Type I errors in category A”."


def test_a_fraction_picks_the_option_that_it_rounds_to():
    assert USUAL.multiple_choice(4).check({"f1": "162/344"})["f1"].status == "correct"
