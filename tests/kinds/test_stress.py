from f1tutor import KINDS, Problem
from tests.kinds import stress


def test_a_sample_far_from_the_other_tests_seeds_has_no_fault():
    assert stress.faults(range(10**9, 10**9 + 10 * len(stress.TURNS))) == []


def test_a_failed_draw_is_reported_with_its_id(monkeypatch):
    kind = KINDS["confusion-matrix"]._replace(draw=lambda dice, level: 1 / 0)
    monkeypatch.setitem(KINDS, kind.name, kind)
    assert stress.faults([1])[0].startswith("confusion-matrix-2-0: ZeroDivisionError")


def test_a_key_that_marks_wrong_is_reported(monkeypatch):
    monkeypatch.setattr(Problem, "key", {"f1": "2"})
    assert stress.faults([0]) == ["confusion-matrix-1-0: the key fails at f1"]
