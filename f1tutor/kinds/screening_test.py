"""What a test's result means for whoever gets it, from sensitivity, specificity and prevalence."""

from fractions import Fraction

from f1tutor import authoring as kit
from f1tutor.authoring import Block, Paragraph, Quantity, metrics, passages, percent, steps, terms

STORIES = ("flu", "diabetes", "coeliac", "glaucoma", "hearing", "doping", "herds", "blight")
CROWD = 10_000  # whole percentages of whole percentages of it are whole
PPV = terms.PRECISION._replace(
    symbol="PPV",
    noun="Positive predictive value",
    method="Count the true and the false positives in a large group. Of all the positive results, "
    "what share is true?",
)
NPV = terms.NPV.found_by(
    "Count the true and the false negatives in a large group. Of all the negative results, what "
    "share is true?"
)
IMAGINED = terms.CASES._replace(
    noun="Size of an imagined group", method=f"Any will do. {CROWD:,} keeps the counts whole."
)
LIKELIHOOD = kit.Term(
    "likelihood_ratio",
    "LR+",
    "Likelihood ratio of a positive result",
    method="Divide the chance of a positive result for an actual positive by the same chance for "
    "an actual negative.",
    derivation="The ratio says how much likelier a positive result is for an actual positive than "
    "for an actual negative. Such a result multiplies the odds by that, at any prevalence.",
)
MOVED = kit.Row("moved", "in the other group")
NAMES = {
    "precision": "positive predictive value",
    "npv": "negative predictive value",
    "recall": "sensitivity",
    "specificity": "specificity",
}
TREND = kit.Term(
    "trend",
    "trend",
    "",
    "choice",
    "A rate within one actual class ignores the other class. A predictive value mixes the two.",
)
SECOND = kit.Row("second", "of the second test")
BOTH = kit.Row("both", "when both tests are positive")
TARGET = terms.Share("target_ppv", "target", "Target positive predictive value")
ALLOWED = kit.Term(
    "allowed_fp",
    "FP allowed",
    "False positives that the target allows",
    "count",
    derivation="TP stays as it is. Set TP/(TP + FP) equal to the target, and solve for FP.",
)
NEEDED = terms.SPECIFICITY._replace(
    name="needed_specificity",
    noun="Specificity at which the first test alone meets the target",
    method="TP stays as it is. Find how many false positives the target allows beside it, and "
    "what share of the actual negatives that is.",
)


def opening(story: kit.Story) -> str:
    return story.opening or "A test gives a positive or a negative result."


def draw(dice: kit.Dice, level: int) -> kit.Givens:
    story = kit.draw_story(dice, STORIES)
    for _ in kit.attempts():
        share = dice.between(*story.prevalence)
        recall, specificity = dice.between(70, 96), dice.between(80, 98)
        ppv = kit.formulas.precision(share * recall, (100 - share) * (100 - specificity))
        # A target must be well above the PPV, and allow a whole number of false positives.
        whole = (x for x in (40, 50, 60, 75, 80) if share * recall * 100 % x == 0)
        targets = [x for x in whole if x > 100 * ppv + 10]
        if targets and recall != specificity and 0.05 < ppv < recall / 100 - 0.05:
            break
    shares = {"prevalence": share, "recall": recall, "specificity": specificity}
    if level == 3:
        shares["recall@second"] = dice.between(80, 98)
        shares["specificity@second"] = dice.between(85, 97)
        shares["target_ppv"] = dice.pick(targets)
    words = {"setting": story.name}
    if level == 2:
        is_rarer = share > 1 and dice.percent_chance(50)
        shares["prevalence@moved"] = share // 2 if is_rarer else share * dice.between(2, 3)
        words["watched"] = dice.pick(["precision", "npv", dice.pick(["recall", "specificity"])])
    numbers = {name: Fraction(x, 100) for name, x in shares.items()}
    return kit.Givens(numbers | ({"cases": CROWD} if level == 1 else {}), level, **words)


def trend(givens: kit.Givens, c: metrics.Counts, cases: Quantity, fpr: Quantity) -> Quantity:
    """What one rate does when the same test meets another prevalence."""
    name, prevalence = givens.words["watched"], givens.of(terms.PREVALENCE, MOVED)
    moved = metrics.counts_of_rates(cases, prevalence, givens.of(terms.RECALL), fpr, MOVED)
    before, after = map(getattr(metrics, name), (c, moved))
    key = kit.crossings.moved(before, after)
    reason = (
        f"Of {cases.shown} there, TP = {moved.tp.shown}, FP = {moved.fp.shown}, FN = "
        f"{moved.fn.shown} and TN = {moved.cells[3].shown}. That gives {after.shown}, against "
        f"{before.shown}. {TREND.method}"
    )
    wrong = {"class-mix-ignored": "same"}
    if key == "same":
        predictive = metrics.precision if name == "recall" else metrics.npv
        wrong = {"condition-reversed": kit.crossings.moved(predictive(c), predictive(moved))}
    term = TREND._replace(noun=f"The {NAMES[name]} in the other group, compared with the first")
    return kit.reasoned(term, key, reason, ["rises", "falls", "same"], wrong)


def false_alarm_rate(specificity: Quantity) -> Quantity:
    wrong = {"specificity-for-fpr": specificity}
    return terms.FPR(1 - specificity, specificity.row, mistakes=wrong)


def after_both(givens: kit.Givens, c: metrics.Counts, first: Quantity) -> list[Quantity]:
    """The steps to the predictive value of two positive results."""
    recall = givens.of(terms.RECALL, SECOND)
    fpr = false_alarm_rate(givens.of(terms.SPECIFICITY, SECOND))

    def ppv_from(positives: kit.Expr, negatives: kit.Expr) -> kit.Expr:
        value: kit.Expr = kit.formulas.precision(recall * positives, fpr * negatives)
        return value

    prevalence = givens.of(terms.PREVALENCE)
    wrong = {"first-result-forgotten": ppv_from(prevalence, 1 - prevalence)}
    term = PPV.found_by("Only the first test's true and false positives take the second test.")
    routes = [ppv_from(first, 1 - first)]
    return [fpr, term(ppv_from(c.tp, c.fp), BOTH, routes=routes, mistakes=wrong)]


def build(givens: kit.Givens) -> kit.Problem:
    story, level = kit.story_of(givens), givens.level
    prevalence, recall = givens.of(terms.PREVALENCE), givens.of(terms.RECALL)
    specificity = givens.of(terms.SPECIFICITY)
    cases = givens.of(terms.CASES) if level == 1 else IMAGINED(kit.Counted(CROWD))
    fpr = false_alarm_rate(specificity)
    c = metrics.counts_of_rates(cases, prevalence, recall, fpr)
    tp, fp, fn, tn = c.cells
    (_, positives), (_, negatives) = kit.named_in(tp.formula), kit.named_in(fp.formula)
    term = PPV._replace(noun=f"{PPV.noun} of the first test") if level == 3 else PPV
    ppv = term(metrics.precision(c).formula, mistakes={"condition-reversed": recall})
    npv = NPV(metrics.npv(c).formula, mistakes={"condition-reversed": specificity})

    tested = f"the {cases.shown} {story.cases} tested" if level == 1 else "those tested"
    statement: list[Block] = [
        Paragraph(opening(story)),
        Paragraph(
            f"The test has a sensitivity of {percent(recall.number)} and a specificity of "
            f"{percent(specificity.number)}. The prevalence among {tested} is "
            f"{percent(prevalence.number)}."
        ),
    ]
    worked: list[Block] = [kit.Heading(f"Among {cases.shown} {story.cases}")]
    worked += steps(positives, negatives, tp, fpr, fp, ppv)
    advice = (
        f"A positive result takes the chance of being {story.positive} from "
        f"{percent(prevalence.number)} to {percent(ppv.number, 0)}"
    )
    twists = []
    if level < 3:
        asks = [tp, fp, ppv, npv] if level == 1 else [ppv, npv]
        task = "Find the chance that a positive result is right, and that a negative one is."
        worked += steps(fn, tn, npv)
        advice += (
            f", and a negative one takes it to {percent(1 - npv.number, 2)}. Confirm a positive "
            "result before acting on it, and work both values out afresh for another prevalence."
        )
    if level == 2:
        wrong: dict[str, kit.Expr] = {"ratio-inverted": fpr / recall}
        asks.append(LIKELIHOOD(recall / fpr, mistakes=wrong))
        task += " Then find the likelihood ratio, and say how the "
        task += f"{NAMES[givens.words['watched']]} changes in the other group."
        worked += [kit.Heading("The likelihood ratio"), *steps(asks[-1])]
        asks.append(trend(givens, c, cases, fpr))
        other = percent(givens.of(terms.PREVALENCE, MOVED).number)
        told = f"The same test will be used in another group, where the prevalence is {other}."
        twists.append(kit.Twist(asks[-1:], [Paragraph(told)]))
        worked += [kit.Heading("Another prevalence"), *steps(asks[-1])]
    if level == 3:
        target, second = givens.of(TARGET), after_both(givens, c, ppv)
        allowed = ALLOWED(tp * (1 - target) / target)
        wrong = {"complement": allowed / negatives, "condition-reversed": target}
        needed = NEEDED(1 - allowed / negatives, mistakes=wrong)
        asks = [ppv, second[-1], needed]
        rates = [percent(givens.of(x, SECOND).number) for x in (terms.RECALL, terms.SPECIFICITY)]
        again = (
            "Each positive result can be followed by a second test, of sensitivity "
            f"{rates[0]} and specificity {rates[1]}. Within each class, the two tests err "
            "independently."
        )
        aim = (
            f"The target is for {percent(target.number)} of positive results to be right. One "
            "plan is to use the first test alone, and raise its specificity at the same "
            "sensitivity."
        )
        twists += [
            kit.Twist(second[-1:], [Paragraph(again)]),
            kit.Twist([needed], [Paragraph(aim)]),
        ]
        task = "Find what one positive result means, what two mean, and the specificity needed."
        worked += [kit.Heading("A second test"), Paragraph(second[-1].term.method), *steps(*second)]
        worked += [kit.Heading("A more specific test"), *steps(allowed, needed)]
        outcome = "meets" if second[-1].number >= target.number else "still falls short of"
        advice += (
            f". A second one takes it to {percent(second[-1].number, 1)}, which {outcome} the "
            f"target. One test alone would need a specificity of {percent(needed.number)}."
        )
    solution = [
        *passages.method(
            "Recall and specificity start from the truth, and give the chance of a result. "
            "Precision and the negative predictive value (NPV) start from the result, so they also "
            "depend on the prevalence. Count what happens in a large group: that is Bayes' rule in "
            "whole numbers."
        ),
        *worked,
        *passages.common_mistake([ppv], "condition-reversed"),
        *passages.recommendation(advice),
    ]
    twists.append(kit.Twist(asks, [kit.Task(task)]))
    return kit.Problem(KIND.title, givens, statement, asks, solution, twists)


KIND = kit.Kind(
    "screening-test",
    "What a test result means",
    "Predictive values from sensitivity, specificity and prevalence",
    draw,
    build,
)
