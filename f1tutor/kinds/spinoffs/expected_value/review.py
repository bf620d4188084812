"""A third action, review by a person, which takes two thresholds."""

from fractions import Fraction

from f1tutor import authoring as kit
from f1tutor.authoring import passages, terms

# A person could settle these, and in none is a flag itself a check by a person.
STORIES = ("spam", "defects", "loans", "listings")
ACTIONS = ("leave", "review", "flag")
REVIEW = kit.Term("cost_review", "review cost", "Cost of a review", "money")
CHANCE = terms.Share("probability", "p", "Probability of being positive")
LOWER = terms.Share(
    "lower_threshold",
    "lower",
    "Probability above which a review beats leaving the case alone",
    method="Set the expected cost of leaving the case alone equal to the cost of a review.",
    derivation="Leaving a case costs p × FN cost on average. Set that equal to the review cost.",
)
UPPER = terms.Share(
    "upper_threshold",
    "upper",
    "Probability above which a flag beats a review",
    method="Set the expected cost of flagging the case equal to the cost of a review.",
    derivation="Flagging costs (1 − p) × FP cost on average. Set that equal to the review cost.",
)
RISK = kit.Term("risk", "cost", "Expected cost", "money", "Multiply the cost by its chance.")
ACTION = kit.Term(
    "action",
    "choice",
    "Cheapest action for the new case",
    "choice",
    "Find the expected cost of each action, or see where the case lies among the thresholds.",
)
DEAREST = kit.Term(
    "dearest_review",
    "review cost",
    "Lowest cost of a review at which no case would be worth reviewing",
    "money",
    "A dearer review narrows the band. Find the cost at which its two ends meet.",
    derivation="The band closes when its ends meet: review cost/FN cost = 1 − review cost/FP "
    "cost. Solve that for the review cost.",
)


def draw(dice: kit.Dice, level: int) -> kit.Givens:
    # The case is fixed first, so that its probability says little of the answer.
    action, percent = dice.between(0, 2), dice.between(32, 50)
    for _ in kit.attempts():
        story = kit.draw_story(dice, STORIES)
        alarm, miss = dice.between(*story.cost_fp), dice.between(*story.cost_fn)
        step = 10 if min(alarm, miss) >= 100 else 1
        review = dice.between(step, max(step, min(alarm, miss) * 4 // 5), step)
        risks = [percent * miss, 100 * review, (100 - percent) * alarm]
        has_band = Fraction(review, miss) + Fraction(review, alarm) < Fraction(9, 10)
        least, second, _ = sorted(risks)
        is_clear = risks[action] == least and 1.05 * least < second and len(set(risks)) == 3
        if has_band and is_clear and alarm != miss and 2 * review not in (alarm, miss):
            break
    numbers = {"cost_fp": alarm, "cost_fn": miss, "cost_review": review}
    return kit.Givens({**numbers, "probability": Fraction(percent, 100)}, level, setting=story.name)


def build(givens: kit.Givens, title: str) -> kit.Problem:
    story = kit.story_of(givens)
    alarm, miss, review, p = map(givens.of, (terms.COST_FP, terms.COST_FN, REVIEW, CHANCE))
    lower = LOWER(review / miss, mistakes={"costs-swapped": review / alarm})
    wrong = {"costs-swapped": 1 - review / miss, "other-class-share": review / alarm}
    upper = UPPER(1 - review / alarm, mistakes=wrong)
    phrases = "for leaving it", "for a review", "for flagging it"
    rows = map(kit.Row, ACTIONS, phrases)
    costs: list[kit.Expr] = [p * miss, review, (1 - p) * alarm]
    risks = [RISK(cost, row) for cost, row in zip(costs, rows, strict=True)]
    rivals = kit.candidates.by_row(risks)
    action = ACTION(kit.Best("lowest", rivals), options=ACTIONS)
    dearest = DEAREST(alarm * miss / (alarm + miss))
    asks = [lower, upper, action, dearest]
    statement = [
        kit.Paragraph(story.introduced),
        kit.Paragraph(
            f"Each score is the calibrated probability that the {story.case} is positive. A false "
            f"positive ({story.false_alarm}) costs {alarm.shown}, a false negative ({story.miss}) "
            f"costs {miss.shown}, and a right call costs nothing. A flag is acted on with no "
            "further check. The model may instead decline to decide "
            f"(the reject option). A person then reviews the {story.case} for {review.shown}. "
            "Assume that a review is always right."
        ),
    ]
    solution = [
        *passages.method(
            "Take the action with the lowest expected cost. Leaving a case grows dearer as p "
            "rises, flagging it grows cheaper, and a review costs the same at every p. So a review "
            "can win only in a band in the middle, between two thresholds."
        ),
        *kit.steps(lower, upper, risks[0], risks[2], action, dearest),
        *passages.common_mistake(asks, "other-class-share"),
        *passages.recommendation(
            f"Leave any {story.case} that scores below {lower.shown}, flag any above "
            f"{upper.shown}, and review the rest. Doubling all three costs would move neither "
            "threshold."
        ),
    ]
    twists = [
        kit.Twist([action], [kit.Paragraph(f"A new {story.case} scores {p.shown}.")]),
        kit.Twist(asks, [kit.Task("Find the band of scores to review, and when it would close.")]),
    ]
    return kit.Problem(title, givens, statement, asks, solution, twists)


SPINOFF = kit.Spinoff("review", 2, 30, draw, build, title="Sending a case for review")
