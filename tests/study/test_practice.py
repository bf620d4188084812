import pytest

from f1tutor import KINDS, generate, load
from f1tutor.render.text import as_text
from f1tutor.study.practice import Practice

ID = "threshold-comparison-2-1"


def test_the_same_text_counts_once_and_only_the_first_try_scores():
    run = Practice(ID)
    first = run.problem.parts[0]
    for typed in ("", "abc", "0.0001", "0.0001", first.key, first.key):
        run.check({first.name: typed})
    assert (run.right_first_time, run.parts_tried) == (0, 1)
    run.check(run.problem.key)
    run.check(run.problem.key)
    parts = len(run.problem.parts)
    assert (run.right_first_time, run.parts_tried, run.solved) == (parts - 1, parts, 1)


def test_nothing_scores_once_the_solution_is_shown():
    run = Practice(ID)
    run.reveal()
    run.check(run.problem.key)
    assert run.is_complete
    assert (run.right_first_time, run.solved) == (0, 0)


def test_hints_come_one_at_a_time_and_pass_over_right_parts():
    run = Practice(ID)
    first, second, *_ = run.problem.parts
    assert [run.hint(first.name).hints for _ in range(4)] == [1, 2, 3, 3]
    run.check({first.name: first.key})
    assert run.hint(first.name).part is second


def test_more_of_the_same_follows_an_id():
    run = Practice("cost-comparison-3-1")
    run.next()
    assert run.problem.id.startswith("cost-comparison-3-")
    assert run.problem.id != "cost-comparison-3-1"


@pytest.mark.parametrize("kind", KINDS)
def test_no_hint_states_the_answer_to_an_open_part(kind):
    run = Practice(f"{kind}-2-1")
    ratios = [p.key for p in run.problem.parts if p.unit == "ratio"]
    for part in run.problem.parts:
        for _ in run.problem.hints_for(part):
            shown = as_text(run.hint(part.name).shown_hints)
        assert not any(key in shown for key in ratios if key[0].isdigit() and key[-1] != "0")


def test_the_last_hint_waits_for_the_parts_that_it_would_give_away():
    run = Practice("prevalence-shift-2-1")
    assert [run.hint("f1@A").hints for _ in range(4)] == [1, 2, 2, 2]
    run.check({name: run.problem.key[name] for name in ("tp@A", "fn@A")})
    assert run.work["f1@A"].needs == [run.problem.part("fp@A").label]
    run.check({"fp@A": run.problem.key["fp@A"]})
    assert not run.work["f1@A"].needs
    assert run.hint("f1@A").hints == 3


def test_a_hint_gives_the_steps_that_have_no_box():
    run = Practice("prevalence-shift-2-1~f1@A")
    third, fourth = [as_text(run.hint().shown_hints) for _ in range(4)][2:]
    assert "Actual positives = prevalence × cases" in third and "FPR × negatives" in third
    assert "FPR × negatives" in fourth and fourth.count("F1 = ") == 1
    whole = run.problem.whole
    assert "FPR" not in as_text(whole.hints_for(whole.part("f1@A")))


def test_no_hint_lists_the_steps_to_a_choice():
    problem = generate("class-swap", seed=0, level=3)
    effect = problem.part("effect")
    assert len(problem.hints_for(effect)) == len(effect.hints)


def test_all_that_a_kind_asks_is_met_before_long():
    run, met = Practice("missing-cell"), set()
    run.random.seed(1)
    for _ in range(30):
        run.next()
        run.check({part.name: part.accepted[0] for part in run.problem.parts})
        met |= {part.quantity.term.name for part in run.problem.parts}
    drawn = (generate("missing-cell", seed, level) for seed in range(20) for level in (1, 2, 3))
    assert met >= {part.quantity.term.name for problem in drawn for part in problem.parts}


def test_the_formula_does_not_name_the_cutoff_that_is_to_be_found():
    problem = load("threshold-direction-3-2259514")
    *earlier, last = problem.hints_for(problem.part("highest_value"))
    assert "0.46" in as_text([last]) and "0.46" not in as_text(earlier)
