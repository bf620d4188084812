"""Working backwards: from a report's totals and measures to the cells behind them."""

from fractions import Fraction
from typing import TypeAlias

from f1tutor import authoring as kit
from f1tutor.authoring import Block, Paragraph, Quantity, metrics, passages, percent, steps, terms

Steps: TypeAlias = dict[str, Quantity]  # by name, in the order of working

# For each sort of report: the figures that it states, and what is asked.
REPORTS = {
    "guided": ("cases positives recall precision", "tp flagged fp tn error_rate"),
    "precision": ("cases positives recall precision", "fp tn"),
    "f1": ("cases positives recall f1", "fp tn"),
    "accuracy": ("cases recall specificity accuracy", "prevalence tp"),
    "misses": ("fn tn recall precision", "tp fp"),
    "corner": ("tp fp fn accuracy", "tn"),
    "rows": ("tp tn recall specificity", "fp fn"),
    "columns": ("tp tn precision npv", "fp fn"),
    "claim": ("cases positives recall precision claimed_accuracy", "fp accuracy consistent"),
}
BY_LEVEL = {
    1: ["guided"],
    2: ["precision", "f1", "accuracy", "misses", "corner"],
    3: ["rows", "columns", "claim", "claim"],
}
CLAIMED = terms.ACCURACY._replace(name="claimed_accuracy", noun="Accuracy")
COUNTS = (terms.CASES, terms.POSITIVES, *terms.CELLS)
RATES = (terms.RECALL, terms.PRECISION, terms.SPECIFICITY, terms.F1, terms.ACCURACY)
FLAGGED = terms.FLAGGED.found_by("Precision is TP as a share of the flagged cases. Undo that.")
CONSISTENT = kit.Term(
    "consistent",
    "choice",
    "Can all the report's figures be true",
    "choice",
    "The other figures fix all four cells. Find the accuracy from those, and test the claim.",
    is_question=True,
)


def draw(dice: kit.Dice, level: int) -> kit.Givens:
    report, story = dice.shared("report").pick(BY_LEVEL[level]), kit.draw_story(dice)
    names, overclaims = REPORTS[report][0].split(), dice.percent_chance(50)
    for _ in kit.attempts():
        # A total that the report leaves out must not be one of a few that could be guessed.
        cases = dice.pick(range(600, 3001, 100) if report == "corner" else (1000, 2000, 2500))
        positives = cases * dice.between(*story.prevalence) // 100
        tp, odd = divmod(positives * dice.between(50, 95), 100)
        # The false alarms that make the second measure a whole percentage.
        if report == "corner":
            alarms = [Fraction(cases * x, 100) - positives + tp for x in range(5, 25)]
        elif report in ("accuracy", "rows", "columns"):
            alarms = [Fraction((cases - positives) * x, 100) for x in range(2, 16)]
        elif report == "f1":
            alarms = [
                Fraction(200 * tp, x) - tp - positives for x in range(50, 90) if 200 * tp % x == 0
            ]
        else:
            alarms = [Fraction(100 * tp, x) - tp for x in range(30, 93) if 100 * tp % x == 0]
        most = min(2 * tp, (cases - positives) // 3)
        whole = [int(fp) for fp in alarms if fp.denominator == 1 and 0 < fp < most]
        if odd or not whole:
            continue
        fp = dice.pick(whole)
        cells = kit.ladders.Cells(tp, fp, positives - tp, cases - positives - fp)
        is_mixed = abs(tp / positives - cells.tn / (cases - positives)) > 0.045
        if cells.is_telling and is_mixed and fp + cells.fn > cases // 25 and fp != tp:
            break
    c = metrics.Counts.given(cells._replace(fp=cells.fn, fn=fp) if report == "columns" else cells)
    known = {q.name: q.number for q in (measure(c) for measure in metrics.OF_ONE_TABLE)}
    known |= {"cases": cases, "positives": positives, **cells.named()}
    gap = dice.between(1, 2) if overclaims else -dice.between(0, 1)
    known["claimed_accuracy"] = Fraction(100 * (tp + cells.tn) // cases + gap, 100)
    return kit.Givens(
        {name: known[name] for name in names}, level, setting=story.name, report=report
    )


def named(*quantities: Quantity) -> Steps:
    return {quantity.name: quantity for quantity in quantities}


def whole_of(term: kit.Term, part: Quantity, share: Quantity) -> Quantity:
    return term(part / share, mistakes={"share-not-undone": part * share})


def rest_of(term: kit.Term, whole: Quantity, part: Quantity) -> Quantity:
    how = f"Find the {whole.label.lower()} first: {term.symbol} is those less {part.term.symbol}."
    return term.found_by(how)(whole - part, mistakes={"total-for-cell": whole})


def hits(recall: Quantity, positives: Quantity, cases: Quantity) -> Quantity:
    term = terms.TP.found_by("Recall is the share of the actual positives that are flagged.")
    return term(recall * positives, mistakes={"recall-of-all-cases": recall * cases})


def from_totals(givens: kit.Givens) -> Steps:
    """Recall gives TP, precision or F1 then gives FP, and TN is what is left."""
    cases, positives, recall = map(givens.of, (terms.CASES, terms.POSITIVES, terms.RECALL))
    tp = hits(recall, positives, cases)
    if "f1" in givens:
        f1 = givens.of(terms.F1)
        term = FLAGGED._replace(
            derivation="F1's denominator, 2TP + FP + FN, is the flagged cases plus the actual "
            "positives. It must equal 2TP/F1, so take the positives from that."
        )
        flagged = term(2 * tp / f1 - positives, mistakes={"f1-as-precision": tp / f1})
    else:
        flagged = whole_of(FLAGGED, tp, givens.of(terms.PRECISION))
    fp, negatives = rest_of(terms.FP, flagged, tp), terms.NEGATIVES(cases - positives)
    tn = rest_of(terms.TN, negatives, fp)
    if givens.level == 1:
        c = metrics.Counts(tp, fp, rest_of(terms.FN, positives, tp), tn)
        return named(tp, flagged, fp, negatives, tn, c.fn, metrics.error_rate(c))
    if CLAIMED.name not in givens:
        return named(tp, flagged, fp, negatives, tn)
    implied = terms.ACCURACY._replace(noun="Accuracy that the other figures imply")
    accuracy = implied(
        (tp + tn) / cases, mistakes={"accuracy-errors-swapped": 1 - (tp + tn) / cases}
    )
    holds, wrong = (
        kit.Limit(accuracy, "at least", givens.of(CLAIMED)),
        {"report-trusted": kit.Fact("yes")},
    )
    consistent = CONSISTENT(holds, mistakes=wrong, options=("yes", "no"))
    return named(tp, flagged, fp, negatives, tn, accuracy, consistent)


def before_loss(term: kit.Term, errors: kit.Expr, rate: Quantity, why: str) -> Quantity:
    """The total of which these errors are the share that the rate leaves."""
    wrong = {"share-not-undone": errors * (1 - rate), "complement": errors / rate}
    return term.found_by(why)._replace(derivation=why)(errors / (1 - rate), mistakes=wrong)


def from_misses(givens: kit.Givens) -> Steps:
    fn, why = givens.of(terms.FN), "FN is the share of the actual positives that recall leaves."
    positives = before_loss(terms.POSITIVES, fn, givens.of(terms.RECALL), why)
    tp = rest_of(terms.TP, positives, fn)
    flagged = whole_of(FLAGGED, tp, givens.of(terms.PRECISION))
    return named(positives, tp, flagged, rest_of(terms.FP, flagged, tp))


def from_three_cells(givens: kit.Givens) -> Steps:
    tp, fp, fn = map(givens.of, terms.CELLS[:3])
    why = "The errors, FP + FN, are the share of all cases that accuracy leaves: the error rate."
    cases = before_loss(terms.CASES, fp + fn, givens.of(terms.ACCURACY), why)
    term = terms.TN.found_by(
        "Use the errors and the accuracy to find all the cases. TN is the rest."
    )
    return named(cases, term(cases - tp - fp - fn, mistakes={"total-for-cell": cases - tp - fn}))


def from_accuracy(givens: kit.Givens) -> Steps:
    cases, recall = givens.of(terms.CASES), givens.of(terms.RECALL)
    specificity, accuracy = givens.of(terms.SPECIFICITY), givens.of(terms.ACCURACY)
    formula = (specificity - accuracy) / (specificity - recall)
    term = terms.PREVALENCE.found_by(
        "Accuracy is an average of recall and specificity, weighted by the shares of the classes."
    )
    term = term._replace(
        derivation="With prevalence p, accuracy = p × R + (1 − p) × specificity. Collect the terms "
        "in p, which gives specificity − accuracy = p × (specificity − R)."
    )
    prevalence = term(formula, mistakes={"other-class-share": 1 - formula})
    positives = terms.POSITIVES(prevalence * cases, mistakes={"base-rate-ignored": cases / 2})
    return named(prevalence, positives, hits(recall, positives, cases))


def from_shares(givens: kit.Givens, by_rows: bool) -> Steps:
    """Each share on the diagonal gives the total of its row or column, and so the other cell."""
    tp, tn = givens.of(terms.TP), givens.of(terms.TN)
    sides = (terms.POSITIVES, terms.NEGATIVES), (terms.FLAGGED, terms.UNFLAGGED)
    groups, misread = sides if by_rows else sides[::-1]
    way = f"The {'rows' if by_rows else 'columns'} add up to 1, so the diagonal has"
    totals = tuple(
        term._replace(derivation=f"{way} {cell.term.symbol} as a share of the {term.noun.lower()}.")
        for term, cell in zip(groups, (tp, tn), strict=True)
    )
    first, second = map(whole_of, totals, (tp, tn), diagonal(givens, by_rows))
    errors = (terms.FN, terms.FP) if by_rows else (terms.FP, terms.FN)
    one, other = map(rest_of, errors, (first, second), (tp, tn))
    one = one.mistaken({"scaled-other-way": misread[1](second.formula) - tn})
    other = other.mistaken({"scaled-other-way": misread[0](first.formula) - tp})
    return named(first, one, second, other)


def diagonal(givens: kit.Givens, by_rows: bool) -> list[Quantity]:
    rates = (terms.RECALL, terms.SPECIFICITY) if by_rows else (terms.PRECISION, terms.NPV)
    return [givens.of(rate) for rate in rates]


def scaled_matrix(givens: kit.Givens, story: kit.Story, by_rows: bool) -> list[Block]:
    first, second = (q.number for q in diagonal(givens, by_rows))
    fn, fp = (1 - first, 1 - second) if by_rows else (1 - second, 1 - first)
    shares = [kit.decimal(share, 2) for share in (first, fp, fn, second)]
    text = (
        "A report shows only a normalised confusion matrix: either its rows or its columns have "
        f"been scaled to add up to 1. The shares are exact. The model was right about "
        f"{givens.of(terms.TP).shown} {story.positives} and {givens.of(terms.TN).shown} "
        f"{story.negatives}."
    )
    return [Paragraph(text), kit.matrices.labelled_table(shares, story)]


def report_table(givens: kit.Givens) -> list[Block]:
    stated = [givens.of(x) for x in COUNTS + RATES if x.name in givens]
    rows = [[q.label, q.shown if q.unit == "count" else percent(q.number)] for q in stated]
    text = "A report on one test set gives only the figures in this table, which are exact."
    return [Paragraph(text), kit.Table(["Figure", "Value"], rows)]


def build(givens: kit.Givens) -> kit.Problem:
    story, report = kit.story_of(givens), givens.words["report"]
    if report in ("rows", "columns"):
        by_rows = report == "rows"
        found, told = from_shares(givens, by_rows), scaled_matrix(givens, story, by_rows)
    else:
        ways = {"accuracy": from_accuracy, "misses": from_misses, "corner": from_three_cells}
        found, told = ways.get(report, from_totals)(givens), report_table(givens)
    asks = [found[name] for name in REPORTS[report][1].split()]
    advice = "Check the cells by working the report's measures out again. Report the counts too."
    if report == "claim":
        advice = (
            "The figures agree with each other, which does not prove that they were measured well."
            if found["consistent"].value == kit.YES
            else "No confusion matrix gives all these figures. Ask for the counts before using any."
        )
    solution = [
        *passages.method(
            "Each measure is an equation in the four cells, so four figures can fix them all. "
            "Start from one that has only one unknown. A total times its rate gives the cell, and "
            "a cell divided by its rate gives the total."
        ),
        *steps(*found.values()),
        *passages.common_mistake(asks, "scaled-other-way", "total-for-cell", "other-class-share"),
        *passages.recommendation(advice),
    ]
    twists = [kit.Twist(asks, [kit.Task("Work back to what the report leaves out.")])]
    if CLAIMED.name in givens:
        claim = f"The report also claims an accuracy of at least {percent(givens[CLAIMED.name])}."
        twists.insert(0, kit.Twist(asks[-1:], [Paragraph(claim)]))
    return kit.Problem(KIND.title, givens, [story.told(), *told], asks, solution, twists)


KIND = kit.Kind(
    "missing-cell",
    "Finding the missing cells",
    "Cells and prevalence from a report's totals and measures",
    draw,
    build,
)
