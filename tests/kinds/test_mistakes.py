import pytest

from f1tutor import KINDS, MISTAKES, generate


@pytest.fixture(scope="module")
def sightings():
    """For each mistake, a generated problem, a part, and what a student who made it would type."""
    found = {}
    for problem in (
        generate(kind, seed, level) for seed in range(30) for kind in KINDS for level in (1, 3)
    ):
        for part in problem.parts:
            for mistake, typed in part.mistakes.items():
                found.setdefault(mistake, (problem, part.name, typed))
        if len(found) == len(MISTAKES):
            break
    return found


def test_there_are_at_least_thirty_and_each_has_its_own_words():
    assert len({mistake.feedback for mistake in MISTAKES.values()}) == len(MISTAKES) >= 30


@pytest.mark.parametrize("mistake", MISTAKES)
def test_it_is_diagnosed_in_a_generated_problem(mistake, sightings):
    problem, part, typed = sightings[mistake]
    verdict = problem.check({part: typed})[part]
    assert verdict.status == "wrong"
    assert mistake in verdict.mistakes
    assert MISTAKES[mistake].remedy in verdict.message


def test_a_transposed_table_is_named_beside_swapped_rates():
    problem = generate("confusion-matrix", 1)
    verdict = problem.check({"precision": problem.key["recall"]})["precision"]
    assert verdict.mistakes == ("precision-recall-swapped", "table-transposed")


def test_a_choice_made_on_the_test_set_is_carried_into_the_report():
    problems = (generate("validation-and-test", seed, 3) for seed in range(20))
    problem = next(p for p in problems if p.key["optimism"] != "0.0000")
    peeked = problem.part("highest_f1").mistakes["chosen-on-test"]
    verdicts = problem.check({"highest_f1": peeked, "f1@reported": problem.key["best_f1"]})
    assert verdicts["highest_f1"].mistake == "chosen-on-test"
    assert verdicts["f1@reported"].status == "carried"


def test_the_better_candidate_follows_from_the_students_own_beta():
    problems = (generate("f-beta", seed) for seed in range(40))
    problem = next(p for p in problems if p.part("highest_f_beta").mistakes)
    by_f1 = problem.part("highest_f_beta").mistakes["f1-despite-priority"]
    verdicts = problem.check({"suited_beta": "1", "highest_f_beta": by_f1})
    assert verdicts["highest_f_beta"].status == "carried"
