"""How far luck in the test set could have moved a rate."""

from fractions import Fraction

from f1tutor import authoring as kit
from f1tutor.authoring import metrics, passages, terms

RATES = {
    "accuracy": (metrics.accuracy, "all the cases"),
    "recall": (metrics.recall, "the actual positives"),
    "precision": (metrics.precision, "the flagged cases"),
}
Z = Fraction(196, 100)
TARGET = terms.Share("target", "target", "Target")
SIZE = kit.Term("size", "n", "Cases behind the rate", "count", "Take the rate's own denominator.")
ERROR = terms.Share(
    "standard_error",
    "SE",
    "Standard error",
    method="Multiply the rate by 1 less the rate, divide by the number of cases that it is a share "
    "of, and take the square root.",
)
LOWER = terms.Share(
    "lower_limit",
    "lower limit",
    "Lower limit of the 95% confidence interval",
    method="Go down from the rate by the stated number of standard errors.",
)
CLEAR = kit.Term(
    "clears_target",
    "choice",
    "Is the whole interval above the target",
    "choice",
    "Hold the interval's lower limit against the target.",
    is_question=True,
)


def measured(c: metrics.Counts, name: str) -> list[kit.Quantity]:
    """The rate, its denominator, its standard error and its lower limit."""
    rate = RATES[name][0](c)
    size, spread = SIZE(rate.formula.operands[1]), rate * (1 - rate)
    wrong = {"no-square-root": spread / size}
    coarse = kit.sqrt(kit.Counted(Fraction(kit.decimal(wrong["no-square-root"].number))))
    if kit.decimal(coarse.number) not in ("0.0000", kit.decimal(kit.sqrt(spread / size).number)):
        wrong["rounded-under-root"] = coarse
    if name != "accuracy":
        wrong["error-over-all-cases"] = kit.sqrt(spread / kit.total(c.cells))
    term = ERROR._replace(noun=f"{ERROR.noun} of the {name}")
    error = term(kit.sqrt(spread / size), mistakes=wrong)
    term = LOWER._replace(noun=f"{LOWER.noun} for the {name}")
    lower = term(rate - Z * error, mistakes={"one-standard-error": rate - error})
    return [rate, size, error, lower]


def draw(dice: kit.Dice, level: int) -> kit.Givens:
    """The rate always beats the target, so only the interval can decide."""
    story, name = kit.draw_story(dice), dice.shared("rate").pick(list(RATES))
    is_clear = dice.percent_chance(50)
    cells = kit.draw_cells(dice, story)
    rate, _, _, lower = measured(metrics.Counts.given(cells), name)
    margin = rate.number - lower.number
    shift = margin * Fraction(dice.between(25, 70), 100)
    target = round(1000 * (lower.number + (-shift if is_clear else shift)))
    numbers: dict[str, Fraction | int] = {**cells.named(), "target": Fraction(target, 1000)}
    return kit.Givens(numbers, level, setting=story.name, rate=name)


def build(givens: kit.Givens, title: str) -> kit.Problem:
    story, name, target = kit.story_of(givens), givens.words["rate"], givens.of(TARGET)
    rate, size, error, lower = measured(givens.counts(), name)
    wrong = {"estimate-as-exact": kit.Limit(rate, "above", target)}
    clear = CLEAR(kit.Limit(lower, "above", target), mistakes=wrong, options=["yes", "no"])
    asks = [error, lower, clear]
    statement: list[kit.Block] = [
        story.told(),
        kit.matrices.matrix_table(givens, story),
        kit.Paragraph(
            f"These {story.cases} were picked at random. By the normal approximation, a 95% "
            "confidence interval reaches 1.96 standard errors to either side of a rate. Do not "
            "round a number before you take its square root."
        ),
    ]
    advice = "It beats the target by more than luck is likely to explain."
    if clear.value == kit.NO:
        advice = "Its lead over the target could be luck, so test more cases before you claim it."
    solution = [
        *passages.method(
            "Another test set would give another rate. The standard error is the typical size of "
            f"that change. It depends on the rate's denominator: here, {RATES[name][1]}."
        ),
        *kit.steps(rate, size, *asks),
        *passages.common_mistake(asks, "error-over-all-cases", "one-standard-error"),
        *passages.recommendation(
            f"Report the {name} as {rate.shown}, give or take {kit.decimal(Z * error.number)}. "
            f"{advice} Halving that margin takes four times the cases."
        ),
    ]
    twists = [
        kit.Twist([clear], [kit.Paragraph(f"The team's target for the {name} is {target.shown}.")]),
        kit.Twist(asks, [kit.Task(f"Find how far luck could have moved the {name}.")]),
    ]
    return kit.Problem(title, givens, statement, asks, solution, twists)


SPINOFF = kit.Spinoff("margins", 2, 35, draw, build, title="A confidence interval for a rate")
