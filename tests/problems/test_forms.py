"""A problem with fewer parts, or with options for its numbers."""

from collections import Counter
from fractions import Fraction

import pytest

import f1tutor
from f1tutor.errors import InputError
from f1tutor.subject.mistakes import MISTAKES

TP, FP, FN, TN = 143, 37, 21, 412
ROWS = {"A": (TP, FP, FN, TN), "B": (151, 88, 13, 361)}
P, R = TP / (TP + FP), TP / (TP + FN)


def test_a_term_takes_every_row_and_the_order_stays():
    short = f1tutor.solve(table=ROWS).only("highest_f1", "F1")
    assert short.key == {"f1@A": "0.8314", "f1@B": "0.7494", "highest_f1": "A"}
    with pytest.raises(InputError, match="part"):
        short.check({"precision@A": "0.7944"})


def test_a_short_solution_has_only_the_working_that_it_needs():
    text = str(f1tutor.solve(table=ROWS).only("recall@B").solution)
    assert "151/(151 + 13)" in text and "0.9207" in text
    assert "F1" not in text and "143" not in text


def test_a_short_problem_still_works_out_the_steps_that_it_does_not_ask():
    text = str(f1tutor.solve(table=ROWS).only("highest_f1").solution)
    assert "0.8314" in text and "0.7494" in text


@pytest.mark.parametrize("names", [(), ("f3",)])
def test_parts_that_are_not_there_are_refused(names):
    with pytest.raises(InputError):
        f1tutor.load("confusion-matrix-2-1").only(*names)


@pytest.mark.parametrize("options", [1, 9, "4", 2.5])
def test_an_unusable_number_of_options_is_refused(options):
    with pytest.raises(InputError, match="2 to 8"):
        f1tutor.load("confusion-matrix-2-1").multiple_choice(options)


def test_a_form_has_an_id_that_opens_it_again():
    whole = f1tutor.load("threshold-comparison-2-7")
    form = whole.only("f1").multiple_choice(3)
    assert form.id == whole.multiple_choice(3).only("f1").id != whole.id
    again = f1tutor.load(form.id)
    assert [x.options for x in again.parts] == [x.options for x in form.parts]
    assert all(len(x.options) == 3 for x in again.parts) and not whole.parts[0].options


def test_an_option_is_picked_by_letter_or_value_and_nothing_else_is_read():
    problem = f1tutor.solve(tp=TP, fp=FP, fn=FN, tn=TN).only("f1").multiple_choice(4)
    letter = "abcd"[problem.part("f1").options.index("0.8314")]
    typed = [letter, f"({letter.upper()})", "0,8314", "83.14%", "", "0.8315", "E"]
    statuses = [problem.check({"f1": text})["f1"].status for text in typed]
    assert statuses == [*["correct"] * 4, "blank", *["unreadable"] * 2]
    assert "four decimal places" not in str(problem)


def test_choosing_what_a_mistake_gives_is_diagnosed_without_blame():
    problem = f1tutor.solve(tp=TP, fp=FP, fn=FN, tn=TN).multiple_choice(8)
    wrong = {"missing-two": P * R / (P + R), "product": P * R, "accuracy-for-f1": 555 / 613}
    offered = {x: f"{v:.4f}" for x, v in wrong.items() if f"{v:.4f}" in problem.part("f1").options}
    assert offered
    for mistake, option in offered.items():
        verdict = problem.check({"f1": option})["f1"]
        assert verdict.mistake == mistake and "This is what you get if" in verdict.message


@pytest.mark.parametrize("kind", f1tutor.KINDS)
def test_no_option_is_impossible(kind):
    for level in (1, 2, 3):
        typed = f1tutor.generate(kind, 5, level)
        problem = typed.multiple_choice(4)
        for part in [x for x in problem.parts if not typed.part(x.name).options][:: level + 1]:
            numbers = [Fraction(x) for x in part.options if x != "undefined"]
            if part.name.split("@")[0] in ("f1", "precision", "recall", "accuracy"):
                assert 0 <= min(numbers) <= max(numbers) <= 1
            if typed.part(part.name).unit == "count":
                assert all(x >= 0 and x.denominator == 1 for x in numbers)


def test_the_key_is_in_every_place_and_of_every_size_equally_often():
    places, ranks = Counter(), Counter()
    for seed in range(120):
        problem = f1tutor.generate("cost-comparison", seed).only("f1@A", "cost@B")
        for part in problem.multiple_choice(4).parts:
            places[part.options.index(part.key)] += 1
            ranks[sorted(part.options, key=float).index(part.key)] += 1
    assert all(40 < tally[i] < 80 for tally in (places, ranks) for i in range(4))


def test_the_key_is_seldom_the_double_of_another_option():
    doubled = 0
    for seed in range(40):
        (part,) = f1tutor.generate("confusion-matrix", seed).only("f1").multiple_choice(4).parts
        doubled += any(abs(2 * float(x) - float(part.key)) < 0.0002 for x in part.options)
    assert doubled <= 10


def digits(option):
    return len(f"{float(option):.4f}".replace(".", "").rstrip("0")) - len(str(int(float(option))))


GUESSES = {
    "roundest": lambda part, _: min(part.options, key=digits),
    "second smallest": lambda part, _: sorted(part.options, key=float)[1],
    "in another list": lambda part, others: max(part.options, key=lambda x: x in others),
}


@pytest.mark.parametrize(
    ("kind", "level", "name", "guess"),
    [
        ("intervention-cost", 2, "cost@all", "roundest"),
        ("trivial-baseline", 2, "accuracy@all", "roundest"),
        ("curve-areas", 1, "wins", "second smallest"),
        ("lift-and-gain", 1, "caught", "second smallest"),
        ("trivial-baseline", 2, "accuracy@none", "in another list"),
        ("harmonic-mean", 1, "mean", "in another list"),
    ],
)
def test_a_guess_from_the_look_of_the_options_mostly_fails(kind, level, name, guess):
    hits = 0
    for seed in range(40):
        problem = f1tutor.generate(kind, seed, level).multiple_choice(4)
        part = problem.parts_called(name)[0]
        others = {x for other in problem.parts if other is not part for x in other.options}
        hits += GUESSES[guess](part, others) == part.key
    assert hits <= 20


def test_no_count_exceeds_a_class_that_one_subtraction_gives():
    ranks = Counter()
    for seed in range(60):
        problem = f1tutor.generate("confusion-matrix", seed, 3)
        if "tn" in problem.key and "positives" in problem.givens:
            options = sorted(map(int, problem.only("tn").multiple_choice(4).parts[0].options))
            assert options[-1] <= problem.givens["cases"] - problem.givens["positives"]
            ranks[options.index(int(problem.key["tn"]))] += 1
    assert len(ranks) == 4 and max(ranks.values()) < ranks.total() / 2


@pytest.mark.parametrize(
    ("problem_id", "mistake"),
    [
        ("fold-average-2-1~f1@pooled", "fold-mean-for-pooled"),
        ("class-swap-2-1~f1+f1@swapped", "f1-same-both-ways"),
        ("confusion-matrix-2-1~f1", "arithmetic-mean"),
    ],
)
def test_a_short_solution_warns_of_what_is_particular_to_its_kind(problem_id, mistake):
    problem = f1tutor.load(problem_id)
    assert problem.words(MISTAKES[mistake].title) in problem.solution.markdown()


def test_a_pick_that_fits_an_earlier_wrong_pick_earns_nothing():
    whole = f1tutor.generate("threshold-comparison", 7).only("f1", "highest_f1")
    problem = whole.multiple_choice(4)
    *scores, best = problem.parts
    lowest = {part.name: min(part.options) for part in scores}
    for raised in scores:
        picks = lowest | {raised.name: max(raised.options)}
        follows = max(picks, key=picks.get).partition("@")[2]
        if follows != best.key:
            break
    answers = picks | {best.name: follows}
    assert whole.check(answers)[best.name].status == "carried"
    assert problem.check(answers)[best.name].status == "wrong"


@pytest.mark.parametrize("options", [3, 4, 8])
def test_a_reported_figure_shows_neither_the_key_nor_whether_it_is_true(options):
    nearest_is_key = []
    for seed in range(100):
        problem = f1tutor.generate("report-audit", seed).multiple_choice(options)
        for part in problem.parts[:2]:
            claim = problem.givens[f"reported_{part.name}"]
            gaps = {x: abs(Fraction(x) - claim) for x in part.options}
            assert len(gaps) == options
            assert sum(gap <= Fraction(1, 200) for gap in gaps.values()) >= options - 1
            nearest_is_key.append(min(gaps, key=gaps.get) == part.key)
    assert sum(nearest_is_key) / len(nearest_is_key) < 1 / (options - 1) + 0.05
