from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import f1tutor
from f1tutor.marking.credit import Credit
from f1tutor.marking.routes import Route
from tests.kinds.test_further_forms import asking

counts = st.integers(1, 300)


def four_places(number):
    return number.quantize(Decimal("0.0001"), ROUND_HALF_UP)


def f1_verdict(typed, as_printed=False, **earlier):
    problem = f1tutor.solve(tp=25, fp=10, fn=5, tn=60)
    return problem.check({**earlier, "f1": typed}, as_printed)["f1"]


def by_hand(tp, fp, fn):
    """F1 by each taught formula, with every choice of which steps are rounded."""
    found = {Decimal(2 * tp) / (2 * tp + fp + fn)}
    for a, b, c, d, e, f in product((four_places, Decimal), repeat=6):
        p, r = a(Decimal(tp) / (tp + fp)), b(Decimal(tp) / (tp + fn))
        tops = d(2 * c(p * r)), d(c(2 * p) * r)
        found |= {top / e(p + r) for top in tops if top} | {2 / e(c(1 / p) + f(1 / r))}
    return found


@given(counts, counts, counts)
def test_exactly_the_taught_routes_pass(tp, fp, fn):
    routes, problem = by_hand(tp, fp, fn), f1tutor.solve(tp=tp, fp=fp, fn=fn)
    low, high = (int(10_000 * end(routes)) for end in (min, max))
    for typed in (Decimal(digits) / 10_000 for digits in range(max(low - 2, 1), high + 4)):
        passes = any(abs(typed - route) < Decimal("0.00005000000001") for route in routes)
        assert (problem.check({"f1": f"{typed:.4f}"})["f1"].status == "correct") == passes
        assert (f"{typed:.4f}" in problem.part("f1").accepted) == passes


@given(counts, counts, counts, st.sampled_from(["0.5", "2"]))
def test_f_beta_with_every_step_rounded_passes(tp, fp, fn, beta):
    p, r = four_places(Decimal(tp) / (tp + fp)), four_places(Decimal(tp) / (tp + fn))
    weight = Decimal(beta) ** 2
    top = four_places((1 + weight) * four_places(p * r))
    assume(top)
    typed = four_places(top / four_places(four_places(weight * p) + r))
    verdict = f1tutor.solve(tp=tp, fp=fp, fn=fn, beta=beta).check({"f_beta": typed})["f_beta"]
    assert verdict.status == "correct"


@given(counts, counts, counts, st.sampled_from([2, 3]))
def test_a_right_value_to_fewer_places_is_never_blamed_on_a_mistake(tp, fp, fn, places):
    typed = (Decimal(2 * tp) / (2 * tp + fp + fn)).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    verdict = f1tutor.solve(tp=tp, fp=fp, fn=fn).check({"f1": typed})["f1"]
    assert verdict.status in ("imprecise", "correct")


@pytest.mark.parametrize("filler", ["n/a", "0", "0.5", "500"])
@pytest.mark.parametrize("kind", f1tutor.KINDS)
def test_filler_earns_only_where_it_is_the_key_and_has_no_cause(kind, filler):
    for problem in (f1tutor.generate(kind, level, level) for level in (1, 3)):
        typed = {part.name: part.options[0] if part.options else filler for part in problem.parts}
        for name, verdict in problem.check(typed).items():
            assert verdict.status != "carried", (problem.id, name)
            if verdict.status == "correct" and not problem.part(name).options:
                assert problem.key[name] in ("undefined", "0", "0.0000", "0.5000", "500")


def test_after_a_wrong_choice_not_every_guess_at_the_next_one_earns():
    for problem in asking("metric-choice", 2, "better_model", 6):
        for measure, model in product(("precision", "recall", "F1"), "AB"):
            verdict = problem.check({"measure": measure, "better_model": model})["better_model"]
            assert verdict.status == (
                "correct" if model == problem.key["better_model"] else "wrong"
            )


def test_undefined_is_never_a_count():
    assert f1tutor.load("confusion-matrix-1-1").check({"tp": "n/a"})["tp"].status == "unreadable"


def test_follow_through_allows_for_places_left_in_the_calculator():
    problem = f1tutor.solve(table={"A": (20, 10, 20), "B": (28, 25, 12)})
    p, r = 0.123449, 0.876549
    typed = {"precision@A": "0.1234", "recall@A": "0.8765", "f1@A": f"{2 * p * r / (p + r):.4f}"}
    assert problem.check(typed)["f1@A"].status == "carried"


def test_the_rounded_route_is_explained():
    verdict = f1tutor.solve(tp=24, fp=6, fn=18).check({"f1": "0.6666"})["f1"]
    assert verdict.message.startswith("Correct")
    assert "0.6667" in verdict.message


def test_a_tiny_number_is_not_rounded_under_a_root():
    problem = f1tutor.load("chance-agreement-2-50")  # its variance is 0.000054
    assert problem.part("standard_error").accepted == ["0.0074"]
    assert problem.check({"lower_limit": "0.9104"})["lower_limit"].status == "wrong"


@pytest.mark.parametrize("kind", f1tutor.KINDS)
def test_no_number_that_passes_leads_to_a_choice_that_fails(kind):
    for level, seed in product((1, 2, 3), range(45, 55)):
        parts = f1tutor.generate(kind, seed, level).parts
        ratios = [x for x in parts if x.unit == "ratio" and x.key != "undefined"]
        routes = [Route({x.name: Fraction(text)}) for x in ratios for text in x.accepted]
        for choice, route in product([x for x in parts if x.options], routes):
            assert set(choice.quantity.formula.using(route)) <= set(choice.accepted)


@given(counts, counts, counts, st.integers(4, 7))
def test_working_on_from_right_answers_is_never_marked_down(tp, fp, fn, places):
    p, r = round(Fraction(tp, tp + fp), places), round(Fraction(tp, tp + fn), places)
    typed = {"precision": p, "recall": r, "f1": round(2 * p * r / (p + r), 4)}
    verdicts = f1tutor.solve(tp=tp, fp=fp, fn=fn).check(typed)
    if verdicts["precision"].status == verdicts["recall"].status == "correct":
        assert verdicts["f1"].status == "correct"


def test_right_zeros_do_not_make_an_undefined_f1_right():
    typed = {"precision": "0", "recall": "0", "f1": "undefined"}
    verdict = f1tutor.solve(tp=0, fp=7, fn=9).check(typed)["f1"]
    assert (verdict.status, verdict.mistake) == ("wrong", "zero-called-undefined")


def test_carried_names_only_the_wrong_earlier_part():
    verdict = f1_verdict("0.7609", precision="0.7", recall="0.8333")
    assert verdict.status == "carried"
    assert "Precision" in verdict.message
    assert "Recall" not in verdict.message


def test_a_choice_follows_through():
    problem = f1tutor.solve(table={"A": (20, 10, 20, 50), "B": (28, 25, 12, 35)})
    verdicts = problem.check({"highest_f1": "A", "f1@A": "0.9", "f1@B": "0.6022"})
    assert verdicts["highest_f1"].status == "carried"


def test_each_tied_option_passes_but_not_with_a_loser():
    problem = f1tutor.solve(table={"A": (2, 2, 2), "B": (3, 5, 1), "C": (1, 0, 3)})
    typed = ("A", "b", "B or A", "A or C")
    statuses = [problem.check({"highest_f1": text})["highest_f1"].status for text in typed]
    assert statuses == ["correct", "correct", "correct", "wrong"]


def test_a_wrong_row_is_not_blamed_on_the_arithmetic_behind_the_choice():
    problems = [f1tutor.generate("validation-and-test", seed, 1) for seed in range(60)]
    named = {name for problem in problems for name in problem.part("precision@reported").mistakes}
    assert "chosen-on-test" in named
    assert not named & {"arithmetic-mean", "accuracy-for-f1"}


@pytest.mark.parametrize(
    ("problem_id", "name", "typed", "option"),
    [
        ("harmonic-mean-3-11", "step", "Step 3", "3"),
        ("intervention-cost-3-3", "lowest_cost", "flag all", "all"),
        ("f-beta-3-11", "suited_beta", "F2", "2"),
        ("zero-denominator-3-11", "forms", "only the count form", "counts"),
        ("zero-denominator-3-11", "forms", "counts: only the count form", "counts"),
    ],
)
def test_an_option_can_be_typed_as_the_question_words_it(problem_id, name, typed, option):
    assert f1tutor.load(problem_id).check({name: typed})[name].reading.value == (option,)


@pytest.mark.parametrize("typed", ["76.92", "76.923", "76,92307", "77"])
def test_a_percentage_without_its_sign(typed):
    assert f1_verdict(typed).mistake == "percent-without-sign"


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        *[(typed, "correct") for typed in (0.7692, 10 / 13, Fraction(10, 13), Decimal("0.7692"))],
        *[(typed, "imprecise") for typed in (0.77, "77%", "76.9%")],
        *[(typed, "wrong") for typed in ("0.7700", "0.76", 1, float("nan"))],
        *[(typed, "unreadable") for typed in (float("inf"), True, object())],
        *[(typed, "blank") for typed in (None, "\u00a0", "\u200b")],
        pytest.param(10**5000, "unreadable", id="huge"),
    ],
)
def test_statuses(typed, status):
    assert f1_verdict(typed).status == status


@pytest.mark.parametrize(
    ("claim", "right"),
    [
        ("0.77", True),
        (10 / 13, True),
        ("76.9%", True),
        ("0.8", True),
        ("0.76", False),
        ("1", False),
    ],
)
def test_a_claim_is_judged_as_printed(claim, right):
    assert (f1_verdict(claim, as_printed=True).status == "correct") == right


def test_a_point_for_thousands_is_queried_and_not_called_wrong():
    problem = f1tutor.solve(tp=20, fp=37, fn=50, cost_fp=20, cost_fn=10)
    statuses = [problem.check({"cost": text})["cost"].status for text in ("€1.240", "1.241")]
    assert statuses == ["unreadable", "wrong"]
    problem = f1tutor.solve(tp=320, fp=920, fn=50)
    verdicts = [problem.check({"precision": x})["precision"] for x in ("320/1.240", "320/1.250")]
    assert [verdict.status for verdict in verdicts] == ["unreadable", "wrong"]


def test_part_names_are_forgiving_and_a_wrong_one_gets_the_nearest():
    problem = f1tutor.solve(table={"0.70": (18, 2, 12), "0.40": (25, 10, 5)})
    assert problem.check({"F1@0.4": "0.7692"})["F1@0.4"].status == "correct"
    with pytest.raises(f1tutor.InputError, match="Did you mean 'highest_f1'"):
        problem.check({"higest_f1": "0.4"})


def test_credit():
    typed = {"precision": "0.71", "recall": "0.8333", "f1": "0.7667"}
    verdicts = f1tutor.solve(tp=25, fp=10, fn=5).check(typed).values()
    assert Credit().share(verdicts) == Fraction(1, 2)
    assert Credit(carried=Fraction(1), imprecise=Fraction(1, 2)).share(verdicts) == Fraction(5, 6)


@pytest.mark.parametrize(
    ("typed", "status", "said"),
    [
        ("0.6666", "wrong", "Only the last digit is out"),
        ("67%", "imprecise", "A percentage needs two"),
        ("66.67", "wrong", "% sign"),
        ("2 out of 3", "correct", "Correct"),
    ],
)
def test_a_right_method_is_told_what_its_number_lacks(typed, status, said):
    verdict = f1tutor.solve(tp=2, fp=3, fn=1).check({"precision": "0.4", "recall": typed})["recall"]
    assert verdict.status == status and said in verdict.message


def test_the_roc_area_answers_to_its_usual_name():
    problem = f1tutor.load("metric-choice-2-772")
    assert problem.check({"suited_measure": "AUC"})["suited_measure"].reading.value == ("ROC area",)


@pytest.mark.parametrize(
    ("typed", "status"),
    [("14.3", "imprecise"), ("$14", "imprecise"), ("14.30", "wrong"), ("14.2", "wrong")],
)
def test_an_amount_that_is_short_of_its_cents_is_not_wrong(typed, status):
    problem = f1tutor.solve(tp=1, fp=1, fn=1, cost_fp="10.04", cost_fn="4.25")
    assert problem.check({"cost": typed})["cost"].status == status
