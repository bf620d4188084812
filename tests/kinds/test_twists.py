"""Each twist of the syllabus turns up, and often enough for a student to meet it."""

import pytest

from f1tutor import generate


def drawn(kind, level, count):
    return (generate(kind, seed, level) for seed in range(count))


def scores(problem):
    return [x for name, x in problem.givens.items() if name.startswith("score@")]


def has_ties(problem):
    return len(set(scores(problem))) < len(scores(problem))


def says(words):
    return lambda problem: words in str(problem) + str(problem.solution)


def answers(**key):
    return lambda problem: key.items() <= problem.key.items()


def asks(part):
    return lambda problem: part in problem.key


def laid_out(actual, first):
    return lambda problem: (
        {"actual": actual, "first": first}.items() <= problem.givens.words.items()
    )


ALWAYS = {
    "told in words": ("confusion-matrix", 3, lambda p: "Actual:" not in str(p)),
    "recall for a target": ("harmonic-mean", 3, asks("needed_recall")),
    "the step that needs TP > 0": ("harmonic-mean", 3, asks("step")),
    "missing cells": ("threshold-comparison", 3, says(" ? ")),
    "8 to 14 cases": ("score-cutoff", 3, lambda p: 8 <= len(scores(p)) <= 14),
    "a score on the threshold": ("score-cutoff", 3, lambda p: p.givens["threshold@A"] in scores(p)),
    "no score on a threshold": (
        "score-cutoff",
        2,
        lambda p: p.givens["threshold@A"] not in scores(p),
    ),
    "tied scores": ("score-cutoff", 3, has_ties),
    "the β² of a tie": ("f-beta", 3, lambda p: float(p.key["tie_beta_squared"]) > 0),
    "high accuracy": ("trivial-baseline", 3, lambda p: p.givens["accuracy"] >= 0.849),
    "only TN grows": ("class-swap", 3, lambda p: p.key["f1@grown"] == p.key["f1"]),
    "prevalence for a target": ("prevalence-shift", 3, asks("needed_prevalence")),
    "break-even ratio": ("cost-comparison", 3, asks("break_even")),
    "break-even probability": ("intervention-cost", 3, asks("break_even_probability")),
    "on a limit": ("feasibility-selection", 3, says("exactly on the limit")),
    "micro is accuracy": (
        "multiclass-average",
        3,
        lambda p: p.key["f1@micro"] == p.key["accuracy"],
    ),
    "a class never predicted": ("multiclass-average", 3, lambda p: "undefined" in p.key.values()),
    "a fold with no hit": ("fold-average", 3, lambda p: "0.0000" in p.key.values()),
    "tied pairs": ("curve-areas", 3, lambda p: int(p.key["ties"]) > 0),
}
OFTEN = {
    **{
        f"actual in {actual}, {first} first": ("confusion-matrix", 2, laid_out(actual, first))
        for actual in ("rows", "columns")
        for first in ("positive", "negative")
    },
    **{
        obstacle: ("zero-denominator", 2, answers(obstacle=obstacle))
        for obstacle in ("nothing", "sum", "precision", "recall", "both")
    },
    "a useless model": ("trivial-baseline", 3, answers(beats_f1="no", beats_accuracy="no")),
    "F1 and cost disagree": (
        "cost-comparison",
        2,
        lambda p: p.key["highest_f1"] != p.key["lowest_cost"],
    ),
    "F1 and cost agree": (
        "cost-comparison",
        2,
        lambda p: p.key["highest_f1"] == p.key["lowest_cost"],
    ),
    "several feasible": ("feasibility-selection", 2, lambda p: [*p.key.values()].count("yes") > 1),
    "none feasible": ("feasibility-selection", 2, answers(best_feasible="none")),
    "act on all": ("intervention-cost", 2, answers(lowest_cost="all")),
    "act on none": ("intervention-cost", 2, answers(lowest_cost="none")),
    "optimism": ("validation-and-test", 3, lambda p: float(p.key["optimism"]) >= 0.002),
    **{f"flaw: {x}": ("report-audit", 3, answers(flaw=x)) for x in ("sets", "prevalence", "none")},
}


@pytest.mark.parametrize("twist", ALWAYS)
def test_it_is_always_there(twist):
    kind, level, holds = ALWAYS[twist]
    assert all(map(holds, drawn(kind, level, 20)))


@pytest.mark.parametrize("twist", OFTEN)
def test_it_is_often_but_not_always_there(twist):
    kind, level, holds = OFTEN[twist]
    assert 5 <= sum(map(holds, drawn(kind, level, 60))) <= 52
