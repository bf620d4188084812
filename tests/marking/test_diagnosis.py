"""When a cause may be named. Each typed value is worked out here, from the counts."""

import json
from pathlib import Path
from random import Random

import pytest

import f1tutor
from f1tutor.marking.diagnosis.desk import Desk, Surroundings
from f1tutor.marking.diagnosis.slips import SORTS, SlipSearch
from f1tutor.subject.mistakes import SLIPS
from tests.benchmarks import diagnosis

CASES = json.loads((Path(__file__).parents[1] / "cases" / "verdicts.json").read_text("utf-8"))
TP, FP, FN, TN = 143, 37, 21, 412
P, R = TP / (TP + FP), TP / (TP + FN)
ROWS = {"A": (TP, FP, FN, TN), "B": (151, 88, 13, 361), "C": (97, 16, 67, 433)}


def verdicts(numbers, **typed):
    answers = {name.replace("_at_", "@"): x for name, x in typed.items()}
    texts = {name: f"{x:.4f}" if isinstance(x, float) else x for name, x in answers.items()}
    return f1tutor.solve(**numbers).check(texts)


def verdict(name, value, **earlier):
    return verdicts({"tp": TP, "fp": FP, "fn": FN, "tn": TN}, **earlier, **{name: value})[name]


def mean_of_rates(tp, fp, fn, _):
    return (tp / (tp + fp) + tp / (tp + fn)) / 2


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_the_sample_verdicts(case):
    problem = f1tutor.load(case["id"]) if "id" in case else f1tutor.solve(**case["solve"])
    found = problem.check(case["typed"])[case["part"]]
    assert (found.status, found.mistake) == (case["status"], case.get("mistake", found.mistake))
    assert not set(case.get("never", ())) & set(found.mistakes)
    assert found.mistake or not case.get("explained")


def test_a_right_answer_rules_a_misconception_out_and_the_number_is_still_described():
    slip = {"f1_at_B": mean_of_rates(*ROWS["B"])}
    assert verdicts({"table": ROWS}, **slip)["f1@B"].mistake == "arithmetic-mean"
    found = verdicts({"table": ROWS}, f1_at_A=286 / 344, **slip)["f1@B"]
    assert (found.mistakes, found.facts) == (("wrong-formula",), "0.7763 is (P + R)/2.")


def test_a_plain_fraction_needs_support():
    table = {"A": (4, 1, 2), "B": (3, 1, 3)}
    assert verdicts({"table": table}, recall_at_A=4 / 5)["recall@A"].mistakes == ()
    found = verdicts({"table": table}, precision_at_A=4 / 6, recall_at_A=4 / 5, recall_at_B=3 / 4)
    assert {x.mistake for x in found.values()} == {"precision-recall-swapped"}


def test_a_choice_names_its_trap_only_after_right_numbers():
    numbers = {"table": ROWS, "cost_fp": 1, "cost_fn": 50}
    assert verdicts(numbers, lowest_cost="A")["lowest_cost"].mistakes == ()
    costs = {f"cost_at_{row}": fp + 50 * fn for row, (_, fp, fn, _) in ROWS.items()}
    assert verdicts(numbers, lowest_cost="A", **costs)["lowest_cost"].mistake == "f1-despite-costs"


def test_with_two_causes_the_message_speaks_of_the_number_and_keeps_their_order():
    problem = f1tutor.load("confusion-matrix-2-1")
    found = problem.check({"precision": problem.key["recall"]})["precision"]
    causes = (problem.words.in_formula(f1tutor.MISTAKES[x].seems) for x in found.mistakes)
    first, second = map(found.message.index, causes)
    assert first < second and "It looks as if" not in found.message


def test_a_mistake_is_found_in_the_students_own_numbers():
    assert verdict("f1", 0.6457, precision=0.5531, recall=0.7383).mistake == "arithmetic-mean"


def test_a_mistake_in_an_unanswered_step_is_found_in_the_result():
    rates = {"cases": 500, "prevalence": 0.4, "recall": 0.75, "fpr": 0.08}
    assert verdicts(rates, f1="300/390")["f1"].mistake == "fpr-of-all-cases"


SLIPPED = {
    "other-measure": ("npv", TP / (TP + FP), "the value of “Precision”"),
    "fraction-inverted": ("precision", 1 / P, "(TP + FP)/TP"),
    "term-left-out": ("fpr", FP / TN, "FP/TN"),
    "term-added": ("precision", TP / (TP + FP + FN), "TP/(TP + FP + FN)"),
    "brackets-left-out": ("f1", 2 * P * R / P + R, "2 × P × R/P + R"),
    "wrong-cell": ("recall", TP / (TP + TN), "with TN in the place of FN"),
    "wrong-operation": ("precision", TP / (TP - FP), "TP/(TP − FP)"),
    "off-by-one": ("precision", TP / (TP + FP + 1), "with FP + 1 in the place of FP"),
    "rounded-early": ("f1", 2 * 0.79 * 0.87 / (0.79 + 0.87), "rounding to 2 places"),
    "point-misplaced": ("fpr", 10 * FP / (FP + TN), "decimal point moved"),
    "digits-swapped": ("precision", TP / (TP + 73), "with 73 in the place of FP"),
}


@pytest.mark.parametrize("mistake", SLIPPED)
def test_a_slip_is_read_off_the_formula(mistake):
    name, value, fact = SLIPPED[mistake]
    found = verdict(name, value)
    assert found.mistakes == (mistake,)
    assert fact in found.facts and SLIPS[mistake].remedy in found.message


@pytest.mark.parametrize(
    ("name", "value", "mistake"),
    [
        ("accuracy", (TP + FP) / (TP + FP + FN + 2 * FP), None),
        ("f1", 2 * FP / (2 * TP + FP + FN), "wrong-cell"),
        ("f1", 2 * (1 - P) * R / (1 - P + R), "wrong-cell"),
        ("f1", 2 * TP / (2 * TP + FP + FN + TN), "term-added"),
    ],
)
def test_one_edit_is_found_wherever_it_is_and_two_are_not(name, value, mistake):
    assert verdict(name, value).mistake == mistake


def test_a_count_from_the_next_row():
    found = verdicts({"table": ROWS}, f1_at_A=2 * TP / (2 * TP + 88 + FN))["f1@A"]
    assert found.mistake == "wrong-row" and "FP[B] in the place of FP" in found.message


def test_no_number_is_said_to_have_stood_in_for_a_zero():
    # Flagging everything misses nothing. This is 2 × TP/(2 × TP + FP + the model's misses).
    found = f1tutor.load("trivial-baseline-3-1001").check({"f1@all": "0.1684"})["f1@all"]
    assert (found.status, found.mistake) == ("wrong", None)


def test_a_number_is_never_said_to_stand_in_its_own_place():
    problem = f1tutor.load("trivial-baseline-2-1001")
    parts = [part.quantity for part in problem.parts]
    search = SlipSearch(problem.part("f1@all").quantity, Desk({}), Surroundings(parts), wrong=())
    said = [slip.account().telling for slip in search.wrong_row()]
    assert "what you get with the problem's own TP in the place of TP" in said
    assert "what you get with TP in the place of TP" not in said


COSTED = {"tp": TP, "fp": FP, "fn": FN, "tn": TN, "cost_fp": 14, "cost_fn": 60}


def test_a_cost_keyed_in_from_left_to_right():
    assert verdicts(COSTED, cost=(FP * 14 + FN) * 60)["cost"].mistake == "left-to-right"


def test_a_zero_dropped_from_a_price_is_not_two_digits_exchanged():
    assert verdicts(COSTED, cost=FP * 14 + FN * 6)["cost"].mistake == "point-misplaced"


def test_a_number_near_zero_is_weak_evidence():
    assert verdict("f1", 2 / TP / (2 * TP + FP + FN) + 0.00005).mistake is None


def test_a_slip_that_misses_the_last_place_is_not_called_equal():
    assert "is about 2 × P × R/P + R" in verdict("f1", 3 * R + 0.0001).facts


def test_a_true_zero_in_every_box_still_shows_the_zero_denominator():
    found = verdicts({"tp": 0, "fp": 0, "fn": 9, "tn": 40}, precision=0, recall=0, f1=0)
    assert found["precision"].mistake == "undefined-called-zero"


def test_a_choice_follows_from_one_zero_among_worked_numbers():
    costs = {f"cost@{row}": 14 * fp + 60 * fn for row, (_, fp, fn, _) in ROWS.items()}
    typed = costs | {"cost@C": 0, "lowest_cost": "C"}
    found = f1tutor.solve(table=ROWS, cost_fp=14, cost_fn=60).check(typed)
    assert found["lowest_cost"].status == "carried"


def test_a_miscount_is_carried_into_a_share_of_the_true_total():
    # Four positives and three negatives, of which three and two are flagged.
    typed = {"tp@0.14": "2", "fp@0.14": "1", "recall@0.14": "2/4", "fpr@0.14": "1/3"}
    found = f1tutor.load("curve-areas-1-1001").check(typed)
    assert found["recall@0.14"].status == found["fpr@0.14"].status == "carried"


def test_one_misreading_of_the_table_beats_a_mistake_for_each_part():
    found = verdicts(COSTED, precision=R, recall=P, cost=FN * 14 + FP * 60)
    assert {x.mistake for x in found.values()} == {"wrong-cell"}
    assert all("with FP and FN exchanged" in x.facts for x in found.values())


def test_two_separate_mistakes_are_both_named():
    found = verdicts(COSTED, f1=(P + R) / 2, cost=FN * 14 + FP * 60)
    assert [x.mistake for x in found.values()] == ["arithmetic-mean", "costs-swapped"]


def test_a_step_that_was_shown_hides_no_mistake():
    # 300/390 is what FPR of all the cases gives, but this student's FP was not 40.
    rates = {"cases": 500, "prevalence": 0.4, "recall": 0.75, "fpr": 0.08}
    assert "fpr-of-all-cases" not in verdicts(rates, fp=29, f1="300/390")["f1"].mistakes


def test_working_from_two_places_is_not_called_an_error():
    found = verdict("f1", 2 * 0.79 * 0.87 / (0.79 + 0.87), precision="0.79", recall="0.87")
    assert found.status == "carried" and "too few places" in found.message


def test_every_sort_of_slip_has_words_and_a_test():
    assert SORTS.keys() == SLIPS.keys() == {*SLIPPED, "wrong-row", "wrong-formula", "left-to-right"}


@pytest.mark.parametrize(
    ("name", "value", "fact"),
    [("f1", 3.1416, "F1 cannot exceed 1."), ("recall", -0.3137, "Recall cannot be below 0.")],
)
def test_an_impossible_value_is_told_so(name, value, fact):
    assert verdict(name, value).facts == fact
    assert verdict("mcc", -0.3137).facts == ""


def test_numbers_typed_at_random_are_seldom_given_a_cause():
    random, named = Random(1), []
    for kind in f1tutor.KINDS:
        problem = f1tutor.generate(kind, 1)
        for part in [part for part in problem.parts if part.unit == "ratio"] * 5:
            named.append(problem.check({part.name: f"{random.random():.4f}"})[part.name].mistake)
    assert len(named) > 250 and sum(map(bool, named)) < 0.03 * len(named)


def test_simulated_students_are_mostly_explained_and_seldom_falsely():
    counts = diagnosis.tally(diagnosis.results("tuning_1", seeds=diagnosis.SEEDS[:2], most=6))
    assert counts["named"] - counts["false"] > 0.6 * counts["wrong"]
    assert counts["false"] < 0.05 * counts["named"]  # a sample this small is noisy


def test_one_miscopied_digit_is_seldom_given_a_cause():
    verdicts = []
    for kind in f1tutor.KINDS:
        problem = f1tutor.generate(kind, seed=11, level=2)
        for part in (x for x in problem.parts if x.unit == "ratio" and x.key != "undefined"):
            for step in (-0.02, -0.001, 0.003, 0.01):
                typed = {part.name: f"{float(part.key) + step:.4f}"}
                verdicts.append(problem.check(problem.key | typed)[part.name])
    assert len(verdicts) > 200
    assert sum(bool(verdict.mistake) for verdict in verdicts) < len(verdicts) / 100


def test_a_mistake_that_gives_most_answers_is_not_displaced_by_a_slip():
    costs = {"cost@A": 13 + 10 * 129, "cost@B": 45 + 10 * 82, "cost@C": 32 + 10 * 98}
    typed = costs | {"lowest_cost": "B", "saving": 438, "break_even": "47/32"}
    verdicts = f1tutor.load("cost-comparison-3-2714181").check(typed)
    assert {verdicts[name].mistake for name in costs} == {"costs-swapped"}


def test_feedback_spells_out_an_abbreviation_that_the_question_lacks():
    problem = f1tutor.load("trivial-baseline-2-4852328")
    assert "PPV" in problem.words.names and "PPV" not in str(problem)
    said = problem.check(dict.fromkeys(problem.key, "undefined")).values()
    using = [verdict.message for verdict in said if "PPV" in verdict.message]
    assert using and all("PPV is the positive predictive value." in x for x in using)
