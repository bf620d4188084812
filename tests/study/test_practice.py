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
