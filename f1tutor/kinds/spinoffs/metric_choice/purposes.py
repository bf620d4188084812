"""A measure of the flags, of the ranking or of the probabilities?"""

from fractions import Fraction
from typing import NamedTuple

from f1tutor import authoring as kit
from f1tutor.authoring import passages, terms

STORIES = ("claims", "payments", "screening", "defects", "listings")  # each can have 5% positives
FLAGS, ORDER, SIZES = "the flags at one threshold", "the order of the scores", "the scores' sizes"


class Need(NamedTuple):
    reads: str
    counts_negatives: bool  # whether a negative that is rightly passed over earns credit


class Measure(NamedTuple):
    term: kit.Term
    meets: Need
    span: tuple[int, int]  # in thousandths, for a useful model when 5% are positive


MEASURES = {
    "F1": Measure(terms.F1, Need(FLAGS, False), (410, 500)),
    "balanced accuracy": Measure(terms.BALANCED_ACCURACY, Need(FLAGS, True), (720, 790)),
    "ROC area": Measure(terms.AUC._replace(noun="ROC area"), Need(ORDER, True), (870, 930)),
    "PR area": Measure(
        terms.AVERAGE_PRECISION._replace(noun="PR area"), Need(ORDER, False), (420, 520)
    ),
    "log loss": Measure(
        kit.Term("log_loss", "log loss", "Log loss"), Need(SIZES, True), (120, 165)
    ),
}
# A job is told in two sentences: what will be used, and what deserves credit.
USES = {
    FLAGS: (
        "The threshold is fixed by contract, and staff see only whether a {case} is flagged.",
        "Each model comes with a threshold that cannot be changed, and users never see its scores.",
    ),
    ORDER: (
        "Each office will set its own threshold later, and nobody knows where.",
        "Staff will work down the {cases} from the highest score, as far as each day allows.",
    ),
    SIZES: (
        "The model has a second job, which is the one to judge: each score will be multiplied by a "
        "cost, to set next year's budget.",
        "The scores will now be quoted as risks, so one in five should mean one in five.",
    ),
}
CREDITS = {
    True: (
        "The two classes matter equally, and the measure must not depend on how rare either is.",
        "The measure must stay comparable between sites with very different shares of {positives}.",
    ),
    False: (
        "Only finding the rare {positives} counts: the many easy {negatives} must earn nothing.",
        "What matters is how many {positives} are found, and how much of the work is wasted.",
    ),
}
SUITED = kit.Term(
    "suited_measure",
    "choice",
    "Measure that best suits this job",
    "choice",
    "Will the job use the flags, the order of the scores, or their sizes? Then ask whether true "
    "negatives should earn credit.",
)
BEST = kit.Term(
    "best_model",
    "choice",
    "Best model on the measure that suits this job",
    "choice",
    "Choose the measure from the story first, and check which way is better on it.",
    option_noun="model",
)
ROWS = [kit.Row(name, f"for model {name}") for name in "ABCD"]


def draw(dice: kit.Dice, level: int) -> kit.Givens:
    need = dice.pick(list(MEASURES.values())).meets
    numbers = {}
    for term, _, (low, high) in MEASURES.values():
        for row, score in zip(ROWS, dice.sample(range(low, high, 6), len(ROWS)), strict=True):
            numbers[term.at(row)] = Fraction(score + dice.between(0, 2), 1000)
    job = f"{list(USES).index(need.reads)} {int(need.counts_negatives)}"
    job += f" {dice.between(0, 1)} {dice.between(0, 1)}"
    return kit.Givens(numbers, level, setting=dice.pick(STORIES), job=job)


def job_of(givens: kit.Givens) -> tuple[Need, str]:
    """What the job needs, and how the story tells it."""
    reads, credit, first, second = map(int, givens.words["job"].split())
    need = Need(list(USES)[reads], bool(credit))
    told = USES[need.reads][first]
    if need.reads != SIZES:
        told += f" {CREDITS[need.counts_negatives][second]}"
    return need, told.format(**kit.story_of(givens)._asdict())


def meeting(need: Need) -> str:
    return next(name for name, measure in MEASURES.items() if measure.meets == need)


def build(givens: kit.Givens, title: str) -> kit.Problem:
    story, (need, told) = kit.story_of(givens), job_of(givens)
    scores = {name: {x.name: givens.of(m.term, x) for x in ROWS} for name, m in MEASURES.items()}

    def top(name: str) -> kit.Best:
        return kit.Best(
            "lowest" if MEASURES[name].meets.reads == SIZES else "highest", scores[name]
        )

    key, reason = meeting(need), f"The job uses {need.reads}."
    if need.reads == SIZES:
        reason += " Only log loss changes when scores are distorted but keep their order and flags."
    elif need.counts_negatives:
        reason += " It weighs both classes alike, so it needs rates taken within each class."
    else:
        reason += " True negatives must not count, and precision and recall both leave them out."
    slips = {"f1-for-every-job": "F1", "auc-for-every-job": "ROC area"}
    suited = kit.reasoned(SUITED, key, reason, list(MEASURES), slips)
    slips = {mistake: top(name).chosen[0] for mistake, name in slips.items()}
    best = kit.winner(BEST, top(key), slips, grounds=[suited])
    asks = [suited, best]
    rows = [
        [name, *(kit.decimal(x.number, 3) for x in each.values())] for name, each in scores.items()
    ]
    statement: list[kit.Block] = [
        kit.Paragraph(
            f"{story.opening} The positive class is {story.positives}, which are 5% of all."
        ),
        kit.Paragraph(
            "Four models were tried. The ROC area is AUC, and the PR area is the area under the "
            "precision-recall curve."
        ),
        kit.Table(["Measure", *(f"Model {row.name}" for row in ROWS)], rows),
        kit.Paragraph(told),
        kit.Task("Choose a measure, and then a model."),
    ]
    traits = [
        [x, m.meets.reads, "yes" if m.meets.counts_negatives else "no"] for x, m in MEASURES.items()
    ]
    solution = [
        *passages.method(
            "A measure should look at what the job will use, and at nothing else. When positives "
            "are rare, it also matters whether the negatives earn credit: many false alarms are "
            "still a small share of them, so the ROC area stays high."
        ),
        kit.Table(["Measure", "Looks at", "Credits true negatives"], traits),
        *kit.steps(*asks),
        *passages.common_mistake(asks, "auc-for-every-job", "f1-for-every-job"),
        *passages.recommendation(
            f"Take model {best.shown}, on its {key}. Do not go by accuracy: flagging nothing would "
            "score 95%."
        ),
    ]
    return kit.Problem(title, givens, statement, asks, solution)


SPINOFF = kit.Spinoff("purposes", 2, 45, draw, build, can_be_retold=False)
