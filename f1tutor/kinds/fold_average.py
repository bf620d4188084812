"""Cross-validation gives two F1 scores: the mean of the folds', and that of their pooled counts."""

from math import fsum

from f1tutor.algebra.expressions import mean
from f1tutor.algebra.quantities import Quantity, Row
from f1tutor.authoring import figures, passages
from f1tutor.authoring.ladders import Cells, ladder_givens, well_apart
from f1tutor.authoring.stories import draw_story, story_of
from f1tutor.problems.dice import Dice, attempts
from f1tutor.problems.givens import Givens
from f1tutor.problems.kind import Kind
from f1tutor.problems.problem import Problem
from f1tutor.render.blocks import Block, Heading, Paragraph, Task, steps
from f1tutor.subject import candidates, metrics, terms

MEAN = Row("mean", "(mean of the folds)")
POOLED = Row("pooled", "(pooled over the folds)")


def draw_fold(dice: Dice, positives: tuple[int, int], recall: int, price: int) -> Cells:
    """Near the model's recall and its false alarms for each hundred hits. TN is not shown."""
    for _ in attempts():
        size = dice.between(*positives)
        tp = size * (recall + dice.between(-20, 20)) // 100
        fold = Cells(tp, 1 + tp * price * dice.between(40, 160) // 10_000, size - tp, 1000)
        if fold.is_telling:
            break
    return fold


def draw(dice: Dice, level: int) -> Givens:
    story, shared = draw_story(dice), dice.shared("folds")
    count = {1: 3, 2: shared.between(4, 5), 3: shared.between(4, 5)}[level]
    for _ in attempts():
        recall, price = dice.between(50, 75), dice.between(20, 90)
        folds = [
            draw_fold(dice, (5, 13) if level == 3 else (18, 34), recall, price)
            for _ in range(count)
        ]
        if level == 3:
            folds[dice.between(0, count - 1)] = Cells(
                0, dice.between(0, 3), dice.between(2, 4), 1000
            )
        pooled = Cells(*map(sum, zip(*folds, strict=True)))
        if pooled.is_telling and well_apart([pooled.f1, fsum(fold.f1 for fold in folds) / count]):
            break
    numbers = ladder_givens("12345"[:count], folds)
    shown = {name: n for name, n in numbers.items() if not name.startswith("tn")}
    return Givens(shown, level, setting=story.name)


def differ_clearly(average: Quantity, pooled: Quantity) -> bool:
    return abs(float(average.number - pooled.number)) >= 0.01


def build(givens: Givens) -> Problem:
    story, level = story_of(givens), givens.level
    folds = givens.tables("in fold")
    scores = [metrics.f1(c) for c in folds]
    sums = metrics.pooled(folds, POOLED)
    pooled = metrics.f1(sums).mistaken({"fold-mean-for-pooled": mean(scores)})
    wrong = {"pooled-for-fold-mean": pooled.formula, **metrics.zeros_dropped(scores)}
    wrong["f1-of-fold-averages"] = metrics.f1_of_averages(folds, metrics.class_mean, MEAN)
    how = "Find each fold's own F1, add them up, and divide by the number of folds."
    average = terms.F1.found_by(how)(mean(scores), MEAN, mistakes=wrong)
    counts = [sums.tp, sums.fp, sums.fn]

    statement: list[Block] = [
        story.told(),
        Paragraph(
            f"It is tested by {len(folds)}-fold cross-validation, with the same threshold in every "
            "fold. The table gives the results on each held-out fold."
            + " F1 is taken in its count form."
            * any(c.tp.value == 0 for c in folds)
        ),
        passages.counts_table("Fold", folds),
        Task(
            "Find each fold's F1, the mean of those scores, and the F1 of the counts pooled over "
            "all the folds."
        ),
    ]
    why = "They differ because the mean gives each fold the same weight, whatever its counts."
    if not differ_clearly(average, pooled):
        why = (
            "They are close here, but not equal: the mean gives each fold the same weight, and the "
            "pool gives more to a fold with larger counts. Uneven folds can pull them far apart."
        )
    elif empty := [c.row.name for c in folds if c.tp.value == 0]:
        why = (
            f"Fold {empty[0]} has no true positives, so its F1 is 0. That takes a full share of "
            "the mean, but adds only a few errors to the pool."
        )
    solution = [
        *passages.method(
            "One way scores each fold and then averages. The other adds up the counts and then "
            "scores once. F1 is a ratio, so the two need not agree."
        ),
        Heading("Score, then average"),
        *steps(*scores, average),
        Heading("Pool, then score"),
        *steps(*counts, pooled),
        Paragraph(f"The mean is {average.shown} and the pooled F1 is {pooled.shown}. {why}"),
        figures.bar_figure(
            "F1 in each fold, then the two ways of summing the folds up.",
            "F1",
            {f"fold {score.row.name}": score for score in scores},
            candidates.by_row([average, pooled]),
        ),
        *passages.common_mistake([average, pooled], "zero-dropped", "fold-mean-for-pooled"),
        *passages.recommendation(
            f"Over all the folds, the model {passages.performance(sums, story)}. The fewer "
            "positives each fold has, the more reason to prefer the pooled F1. Say which "
            "one you report, and show how much the folds vary."
        ),
    ]
    asks = [*scores, average, *(counts if level == 1 else []), pooled]
    return Problem(KIND.title, givens, statement, asks, solution)


def teaches(problem: Problem) -> bool:
    return differ_clearly(*(problem.part(terms.F1.at(row)).quantity for row in (MEAN, POOLED)))


KIND = Kind(
    "fold-average",
    "Averaging over folds",
    "The mean F1 over cross-validation folds, beside the F1 of their pooled counts",
    draw,
    build,
    teaches,
)
