"""Reading a two-by-two table whichever way it is laid out, and the rates that come from it."""

from f1tutor import metrics, terms
from f1tutor.algebra.values import percent
from f1tutor.kinds import candidates, matrices, working
from f1tutor.kinds.kind import Dice, Kind
from f1tutor.kinds.ladders import draw_cells
from f1tutor.kinds.settings import SETTINGS, Setting, draw_setting
from f1tutor.problem import Givens, Problem
from f1tutor.render.blocks import Block, Heading, Paragraph, steps

RATES = (metrics.precision, metrics.recall, metrics.specificity, metrics.fpr, metrics.accuracy)
TOLD = {
    "tp": "Of those that it flags, {count} are in fact {setting.positives}.",
    "fp": "Of those that it flags, {count} are in fact {setting.negatives}.",
    "fn": "Of the {setting.positives}, {count} go unflagged.",
}


def draw(dice: Dice, level: int) -> Givens:
    setting = draw_setting(dice)
    cells = draw_cells(dice, setting)
    if level < 3:
        actual, first = dice.pick(("rows", "columns")), dice.pick(("positive", "negative"))
        return Givens(cells.named(), level, setting=setting.name, actual=actual, first=first)
    told = dice.pick(list(TOLD))
    totals = {"cases": sum(cells), "positives": cells.tp + cells.fn, "flagged": cells.tp + cells.fp}
    return Givens(totals | {told: cells.named()[told]}, level, setting=setting.name)


def in_words(givens: Givens, setting: Setting) -> Paragraph:
    cases, positives, flagged = map(givens.of, (terms.CASES, terms.POSITIVES, terms.FLAGGED))
    told = next(term for term in terms.CELLS if term.name in givens)
    return Paragraph(
        f"A test set of {cases.shown} {setting.cases} holds {positives.shown} {setting.positives}. "
        f"The model flags {flagged.shown} {setting.cases} in all. "
        + TOLD[told.name].format(count=givens.of(told).shown, setting=setting)
    )


def build(givens: Givens) -> Problem:
    setting, level = SETTINGS[givens.words["setting"]], givens.level
    if level == 3:
        c = matrices.counts_from_totals(givens)
        data: list[Block] = [in_words(givens, setting)]
        reading = "Start from the one cell that is stated, and get the rest from the totals."
    else:
        c = matrices.counts_from_matrix(givens)
        actual = givens.words["actual"]
        data = [
            Paragraph(
                f"The table gives its results on a test set. “Predicted: {setting.positive}” "
                "means flagged."
            ),
            matrices.matrix_table(givens, setting, actual, givens.words["first"]),
        ]
        reading = (
            f"Here the {actual} are the actual classes. A false positive is predicted "
            f"“{setting.positive}” but actually “{setting.negative}”, and a false negative is the "
            "reverse."
        )
    cells = [cell for cell in c.cells if not cell.is_given]
    p, r, specificity, fpr, accuracy = rates = [rate(c) for rate in RATES]
    f1 = metrics.f1(c)
    question = "Find precision, recall, specificity, the false positive rate, accuracy and F1."

    solution = [
        *working.method(
            "Name the four cells before you calculate anything. Each rate is then one group's "
            "share of another: precision is out of the flagged cases, recall out of the actual "
            "positives, and specificity and FPR out of the actual negatives."
        ),
        Heading("The four cells"),
        Paragraph(reading),
        *steps(*cells),
        Paragraph(
            f"{' + '.join(cell.shown for cell in c.cells)} = "
            f"{sum(cell.number for cell in c.cells):,} {setting.cases}, each in exactly one cell.",
            "Check the totals.",
        ),
        Heading("The rates"),
        *steps(*rates, f1),
        candidates.bar_figure(
            "One table, five scores. Specificity and accuracy draw on the many "
            "true negatives, and the other three do not.",
            "Score",
            {q.label: q for q in (p, r, f1)},
            {q.label: q for q in (specificity, accuracy)},
        ),
        *working.common_mistake(
            [p, fpr], "fdr-for-fpr" if level > 1 else "precision-recall-swapped"
        ),
        *working.recommendation(
            f"The model {working.performance(c, setting)}. Its accuracy of "
            f"{percent(accuracy.number, 0)} comes mostly from the {setting.negatives}, so quote "
            "precision and recall beside it."
        ),
    ]
    asks = [*(cells if level != 2 else []), *rates, f1]
    statement = [setting.story(), *data, Paragraph(question)]
    return Problem(KIND.title, givens, statement, asks, solution)


KIND = Kind(
    "confusion-matrix",
    "Reading a confusion matrix",
    "Precision, recall, specificity, FPR, accuracy and F1 from a two-by-two table",
    draw,
    build,
)
