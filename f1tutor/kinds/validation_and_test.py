"""The validation set chooses the threshold, and the test set says how good it is."""

from f1tutor.algebra.decisions import Best, Chosen
from f1tutor.algebra.quantities import Quantity, Row, Term
from f1tutor.authoring import figures, passages
from f1tutor.authoring.ladders import (
    Cells,
    climb,
    draw_thresholds,
    ladder_givens,
    peaks_at,
    well_apart,
)
from f1tutor.authoring.reasoning import restated
from f1tutor.authoring.stories import draw_story, draw_totals, story_of
from f1tutor.problems.dice import Dice, attempts
from f1tutor.problems.givens import Givens
from f1tutor.problems.kind import Kind
from f1tutor.problems.problem import Problem, Twist
from f1tutor.render.blocks import Block, Figure, Heading, Paragraph, Series, Task, steps
from f1tutor.subject import candidates, metrics, terms
from f1tutor.subject.metrics import Counts
from f1tutor.wording import listed

REPORTED = Row("reported", "to report")
PEEKED = terms.BEST_F1._replace(
    noun="Highest F1 on the test set", method="Find F1 in every row of the test table."
)
OPTIMISM = Term(
    "optimism",
    "optimism",
    "Optimism of choosing on the test set",
    method="Take the F1 that should be reported from the highest F1 in the test table.",
)


def draw_sample(
    dice: Dice, totals: tuple[int, int], gains: list[int], price: int, peak: int
) -> list[Cells]:
    """One sample's ladder. F1 is nearly flat along it, so chance can move the peak."""
    prices = [
        dice.between(110, 185) if step <= peak else dice.between(240, 330)
        for step in range(1, len(gains))
    ]
    nearby = [gain + dice.between(-3, 3) for gain in gains]
    return climb(totals, nearby, [price + dice.between(-6, 6), *sorted(prices)])


def draw(dice: Dice, level: int) -> Givens:
    count = 4 if level == 3 else 3
    # Drawn apart, so that the test table tells nothing about the right choice.
    peaks = dice.between(0, count - 1), dice.between(0, count - 1)
    for _ in attempts():
        story = draw_story(dice)
        totals, price = draw_totals(dice, story), dice.between(15, 35)
        gains = [dice.between(44, 58), *(dice.between(8, 13) for _ in range(count - 1))]
        validation = draw_sample(dice, totals, gains, price, peaks[0])
        if not peaks_at(validation, peaks[0]):
            continue
        samples = (draw_sample(dice, totals, gains, price, peaks[1]) for _ in range(4))
        test = next((ladder for ladder in samples if peaks_at(ladder, peaks[1])), [])
        if (
            test
            and test[0].tp != validation[0].tp
            and well_apart([validation[peaks[0]].f1, test[peaks[0]].f1])
        ):
            break
    names = draw_thresholds(dice, count)
    numbers = ladder_givens(names, validation) | ladder_givens([f"test-{x}" for x in names], test)
    return Givens(numbers, level, setting=story.name)


def sets_figure(names: list[str], scores: dict[str, list[Quantity]]) -> Figure:
    def series() -> list[Series]:
        xs = [float(name) for name in names]
        return [Series(label, xs, figures.floats(each)) for label, each in scores.items()]

    caption = "F1 on each set. The two differ by chance, and so can the places where they peak."
    return Figure(caption, "Threshold", "F1", series)


def build(givens: Givens) -> Problem:
    story, level = story_of(givens), givens.level
    names = [name for name in givens.rows if not name.startswith("test")]
    validation = [givens.counts(Row(x, f"at threshold {x} (validation)")) for x in names]
    test = [givens.counts(Row(f"test-{x}", f"at threshold {x} (test)")) for x in names]
    scores, test_scores = [metrics.f1(c) for c in validation], [metrics.f1(c) for c in test]
    on_test = dict(zip(names, test_scores, strict=True))
    peek = Best("highest", on_test)
    how = "Only one of the two sets may have a say in the choice. Take its highest F1."
    chosen = terms.HIGHEST_F1._replace(noun="Threshold to use", method=how)(
        Best("highest", candidates.by_row(scores)), mistakes={"chosen-on-test": peek}, options=names
    )
    # The cells follow the choice, so that a wrong choice is carried through to the report.
    final = Counts(
        *(
            cells[0].term(Chosen(chosen, dict(zip(names, cells, strict=True))), REPORTED)
            for cells in zip(*(c.cells for c in test), strict=True)
        )
    )
    flattering = scores[candidates.position(chosen)]
    top = on_test[peek.chosen[0]]
    wrong = {"validation-reported": flattering}
    if peek.value != chosen.value:
        wrong["best-test-score-reported"] = top
    fair = metrics.f1(final).mistaken(wrong)
    how = "One set chooses the threshold. Find F1 at that threshold on the set that had no say."
    reported = restated(fair, fair.term.found_by(how), REPORTED)

    choosing: list[Quantity] = []
    for c, score in zip(validation, scores, strict=True):
        choosing += [metrics.precision(c), metrics.recall(c), score] if level == 1 else [score]
    reporting = [
        *([metrics.precision(final), metrics.recall(final)] if level == 1 else []),
        reported,
    ]
    asks = [*choosing, chosen, *reporting]
    question: list[Block] = [
        Paragraph(
            "The threshold is to be chosen by F1. The figures to report must be a fair estimate "
            "of how that threshold will do on new cases."
        ),
        Task("Choose the threshold, using the right set for the job, and give the F1 to report."),
    ]
    twist: list[Block] = []
    twists: list[Twist] = []
    if level == 3:
        scored = listed(f"{score.shown} at {name}" for name, score in on_test.items())
        search = f"On the test set F1 is {scored}, so it is highest at {peek.chosen[0]}."
        peeked = restated(top, PEEKED._replace(derivation=search))
        between_sets = {"optimism-between-sets": flattering - reported}
        asks += [peeked, OPTIMISM(peeked - reported, mistakes=between_sets)]
        further = [
            Paragraph(
                "A colleague would report the highest F1 in the test table instead. Its optimism "
                "is how far it lies above the fair figure (0 if they are the same)."
            ),
            Task("Find the colleague's figure, and its optimism."),
        ]
        twists.append(Twist(asks[-2:], further))
        lesson = (
            "The best of several test scores can never be below the fair one, and is often above."
        )
        twist = [
            Heading("Choosing on the test set"),
            *steps(*asks[-2:]),
            Paragraph(lesson),
        ]
    labels = [f"Threshold {name}" for name in names]
    statement: list[Block] = [
        story.told(),
        Paragraph(f"The tables give its results on two separate sets of {story.cases}."),
        passages.counts_table("Validation set", validation, names=labels),
        passages.counts_table("Test set", test, names=labels),
        *question,
    ]
    solution = [
        *passages.method(
            "A set that has chosen the threshold cannot also judge it, because the choice favours "
            "whatever was lucky there. Choose on the validation set, then look up that one "
            "threshold on the test set."
        ),
        Heading("Choose on the validation set"),
        passages.totals_check(validation),
        *steps(*choosing, chosen),
        Heading("Report on the test set"),
        Paragraph(f"Use only the row for {chosen.shown} in the test table."),
        passages.cells_table(f"Threshold {chosen.shown}", final),
        *steps(*reporting),
        *twist,
        sets_figure(names, {"Validation set": scores, "Test set": test_scores}),
        *passages.common_mistake([chosen, reported], "chosen-on-test", "validation-reported"),
        *passages.recommendation(
            f"Use threshold {chosen.shown} and report an F1 of {reported.shown}. On cases that had "
            f"no part in the choice, it {passages.performance(final, story)}."
        ),
    ]
    return Problem(KIND.title, givens, statement, asks, solution, twists)


KIND = Kind(
    "validation-and-test",
    "Choosing and reporting a threshold",
    "Choosing a threshold on validation data, and the F1 to report from the test set",
    draw,
    build,
)
