"""Precision, recall, F1, cost and their relatives, each with the mistakes that it invites."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from f1tutor.algebra.expressions import Constant, Expr, ZeroByConvention, mean, sqrt, total
from f1tutor.algebra.quantities import WHOLE, Quantity, Row, Term, WrongFormulas, built
from f1tutor.algebra.values import UNDEFINED, Exact
from f1tutor.subject import formulas, terms

MACRO = Row("macro", "(macro average)")
WEIGHTED = Row("weighted", "(weighted average)")
MICRO = Row("micro", "(micro average)")
ALL_CLASSES = Row("all", "over all classes")


class Counts(NamedTuple):
    """The cells of a confusion matrix. F1 needs no TN, so TN may be unknown."""

    tp: Quantity
    fp: Quantity
    fn: Quantity
    tn: Quantity | None = None

    @classmethod
    def given(cls, cells: Sequence[Exact], row: Row = WHOLE) -> "Counts":
        """Cells that a problem states: TP, FP, FN and perhaps TN."""
        known = zip(terms.CELLS, cells, strict=False)
        return cls(*(term.given(cell, row) for term, cell in known))

    @property
    def row(self) -> Row:
        return self.tp.row

    @property
    def cells(self) -> tuple[Quantity, Quantity, Quantity, Quantity]:
        if self.tn is None:
            raise TypeError("This metric needs TN.")
        return self.tp, self.fp, self.fn, self.tn


class Costs(NamedTuple):
    fp: Quantity
    fn: Quantity
    tp: Quantity | None = None  # where acting on a case costs money
    tn: Quantity | None = None


def rate(term: Term, formula: Expr, row: Row, mistakes: WrongFormulas, *routes: Expr) -> Quantity:
    """A ratio of counts, which is undefined and not 0 when its denominator is 0."""

    def wrong() -> Mapping[str, Expr]:
        if formula.value is UNDEFINED:
            return {"undefined-called-zero": Constant(0), "undefined-called-one": Constant(1)}
        return built(mistakes)

    return Quantity(term, row, formula, routes, wrong)


def share_of_hits(term: Term, c: Counts, errors: Quantity, other_errors: Quantity) -> Quantity:
    """Precision or recall, which differ only in the errors that they count."""

    def wrong() -> dict[str, Expr]:
        found = {"precision-recall-swapped": c.tp / (c.tp + other_errors)}
        if c.tn is not None:
            found["share-of-all-cases"] = c.tp / total(c.cells)
        if c.tp.value == 0:
            found["zero-share-called-undefined"] = Constant(UNDEFINED)
        return found

    formula = formulas.precision if term is terms.PRECISION else formulas.recall
    return rate(term, formula(c.tp, errors), c.row, wrong)


def precision(c: Counts) -> Quantity:
    return share_of_hits(terms.PRECISION, c, c.fp, c.fn)


def recall(c: Counts) -> Quantity:
    return share_of_hits(terms.RECALL, c, c.fn, c.fp)


def specificity(c: Counts) -> Quantity:
    _, fp, fn, tn = c.cells

    def wrong() -> dict[str, Expr]:
        return {"complement": formulas.fpr(fp, tn), "npv-for-specificity": tn / (tn + fn)}

    return rate(terms.SPECIFICITY, tn / (tn + fp), c.row, wrong)


def fpr(c: Counts) -> Quantity:
    tp, fp, _, tn = c.cells

    def wrong() -> dict[str, Expr]:
        return {
            "fdr-for-fpr": fp / (tp + fp),
            "complement": specificity(c).formula,
            "fp-over-all-cases": fp / total(c.cells),
        }

    return rate(terms.FPR, formulas.fpr(fp, tn), c.row, wrong, 1 - specificity(c))


def fnr(c: Counts) -> Quantity:
    wrong = {"recall-for-fnr": formulas.recall(c.tp, c.fn)}
    return rate(terms.FNR, c.fn / (c.tp + c.fn), c.row, wrong, 1 - recall(c))


def npv(c: Counts) -> Quantity:
    _, _, fn, tn = c.cells
    return rate(terms.NPV, tn / (tn + fn), c.row, {"npv-for-specificity": specificity(c).formula})


def accuracy(c: Counts) -> Quantity:
    wrong = {"accuracy-errors-swapped": (c.fp + c.fn) / total(c.cells)}
    return rate(terms.ACCURACY, formulas.accuracy(*c.cells), c.row, wrong)


def error_rate(c: Counts) -> Quantity:
    right = accuracy(c)
    formula = (c.fp + c.fn) / total(c.cells)
    wrong = {"accuracy-errors-swapped": right.formula}
    return rate(terms.ERROR_RATE, formula, c.row, wrong, 1 - right)


def balanced_accuracy(c: Counts) -> Quantity:
    def wrong() -> dict[str, Expr]:
        return {
            "accuracy-for-balanced": formulas.accuracy(*c.cells),
            "balanced-from-precision": mean([precision(c), recall(c)]),
            "balanced-from-predictive-values": mean([precision(c), npv(c)]),
        }

    return rate(terms.BALANCED_ACCURACY, mean([recall(c), specificity(c)]), c.row, wrong)


def prevalence(c: Counts) -> Quantity:
    return rate(terms.PREVALENCE, (c.tp + c.fn) / total(c.cells), c.row, {})


def mcc(c: Counts) -> Quantity:
    tp, fp, fn, tn = c.cells
    agreement = tp * tn - fp * fn
    margins = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    return rate(
        terms.MCC, agreement / sqrt(margins), c.row, {"no-square-root": agreement / margins}
    )


def chance_accuracy(c: Counts) -> Quantity:
    tp, fp, fn, tn = c.cells
    matching = (tp + fp) * (tp + fn) + (tn + fn) * (tn + fp)
    return terms.CHANCE_ACCURACY(matching / total(c.cells) ** 2, c.row)


def kappa(c: Counts) -> Quantity:
    return kappa_of(accuracy(c), chance_accuracy(c))


def kappa_of(accuracy: Quantity, chance: Quantity) -> Quantity:
    return rate(terms.KAPPA, (accuracy - chance) / (1 - chance), accuracy.row, {})


def lift(c: Counts) -> Quantity:
    return rate(terms.LIFT, precision(c) / prevalence(c), c.row, {})


def flagged(c: Counts) -> Quantity:
    return terms.FLAGGED(c.tp + c.fp, c.row)


def positives(c: Counts) -> Quantity:
    return terms.POSITIVES(c.tp + c.fn, c.row)


def negatives(c: Counts) -> Quantity:
    _, fp, _, tn = c.cells
    return terms.NEGATIVES(fp + tn, c.row)


def harmonic_mean(p: Expr, r: Expr) -> Expr:
    return 2 / (1 / p + 1 / r)


def wrong_means(p: Expr, r: Expr) -> dict[str, Expr]:
    return {
        "arithmetic-mean": (p + r) / 2,
        "missing-two": p * r / (p + r),
        "product": p * r,
        "geometric-mean": sqrt(p * r),
    }


def zero_misread() -> dict[str, Expr]:
    return {"zero-called-undefined": Constant(UNDEFINED), "zero-called-one": Constant(1)}


def f1(c: Counts) -> Quantity:
    """F1 by the count form, which holds even when TP = 0, with P and R as a second route."""
    p, r = precision(c), recall(c)

    def wrong() -> dict[str, Expr]:
        found = wrong_means(p, r) | {"tp-not-doubled": c.tp / (c.tp + c.fp + c.fn)}
        if c.tn is not None:
            found["accuracy-for-f1"] = formulas.accuracy(*c.cells)
            found["wrong-positive-class"] = formulas.f1(c.tn, c.fn, c.fp)
            found["f1-from-specificity"] = formulas.f1_of_ratios(r, specificity(c))
        return found | (zero_misread() if c.tp.value == 0 else {})

    def routes() -> list[Expr]:
        return [formulas.f1_of_ratios(p, r), harmonic_mean(p, r)]

    formula = ZeroByConvention(formulas.f1(c.tp, c.fp, c.fn))
    return terms.F1(formula, c.row, routes=routes, mistakes=wrong)


def f1_of_ratios(p: Quantity, r: Quantity, row: Row = WHOLE) -> Quantity:
    def wrong() -> dict[str, Expr]:
        return wrong_means(p, r) | (zero_misread() if 0 in (p.value, r.value) else {})

    return terms.F1_OF_RATIOS(
        ZeroByConvention(formulas.f1_of_ratios(p, r)),
        row,
        routes=[harmonic_mean(p, r)],
        mistakes=wrong,
    )


def f_beta(c: Counts, beta: Quantity, term: Term = terms.F_BETA) -> Quantity:
    """Fβ by the count form. A problem with several β passes a `term` for each."""
    ratios = f_beta_of_ratios(precision(c), recall(c), beta)
    formula = ZeroByConvention(formulas.f_beta(c.tp, c.fp, c.fn, beta**2))
    return term(formula, c.row, routes=ratios.formula.operands, mistakes=lambda: ratios.mistakes)


def f_beta_of_ratios(p: Quantity, r: Quantity, beta: Quantity, row: Row = WHOLE) -> Quantity:
    def wrong() -> dict[str, Expr]:
        weight = beta**2
        found = {
            "beta-not-squared": formulas.f_beta_of_ratios(p, r, beta),
            "beta-wrong-side": formulas.f_beta_of_ratios(r, p, weight),
            "leading-two-kept": 2 * p * r / (weight * p + r),
            "whole-bracket-squared": (1 + beta) ** 2 * p * r / (weight * p + r),
            "beta-squared-once": (1 + beta) * p * r / (weight * p + r),
            "beta-on-both-rates": (1 + weight) * p * r / (weight * (p + r)),
            "f-beta-as-average": (p + weight * r) / (1 + weight),
        }
        return found | (zero_misread() if 0 in (p.value, r.value) else {})

    formula = ZeroByConvention(formulas.f_beta_of_ratios(p, r, beta**2))
    return terms.F_BETA(formula, row, mistakes=wrong)


OF_ONE_TABLE = (
    *(precision, recall, specificity, fpr, fnr, npv),
    *(accuracy, error_rate, balanced_accuracy, prevalence, f1, mcc),
)


def cost(c: Counts, costs: Costs) -> Quantity:
    errors = formulas.error_cost(c.fp, c.fn, costs.fp, costs.fn)
    swapped = formulas.error_cost(c.fp, c.fn, costs.fn, costs.fp)
    if costs.tp is None and costs.tn is None:
        every_flag = formulas.error_cost(c.tp + c.fp, c.fn, costs.fp, costs.fn)
        wrong = {"costs-swapped": swapped, "every-flag-charged": every_flag}
        return terms.COST(errors, c.row, mistakes=wrong)
    if costs.tn is not None:
        leaving = c.cells[3] * costs.tn
        errors, swapped = errors + leaving, swapped + leaving
    if costs.tp is None:
        return terms.COST(errors, c.row, mistakes={"costs-swapped": swapped})
    acting = c.tp * costs.tp
    wrong = {"costs-swapped": swapped + acting, "tp-cost-left-out": errors}
    return terms.COST(errors + acting, c.row, mistakes=wrong)


def break_even_probability(costs: Costs) -> Quantity | None:
    """Where flagging starts to pay. None if an error is cheaper than the right call."""
    alarm = costs.fp if costs.tn is None else costs.fp - costs.tn
    miss = costs.fn if costs.tp is None else costs.fn - costs.tp
    if min(alarm.number, miss.number) < 0 or alarm.number == miss.number == 0:
        return None
    wrong = {"costs-swapped": miss / (alarm + miss)}
    return terms.BREAK_EVEN_PROBABILITY(alarm / (alarm + miss), mistakes=wrong)


def pooled(tables: Sequence[Counts], row: Row) -> Counts:
    """TP, FP and FN summed over classes or folds."""
    return Counts(
        *(
            term.found_by(f"Add up {term.symbol} over all of them.")(
                total(getattr(c, term.name) for c in tables), row
            )
            for term in (terms.TP, terms.FP, terms.FN)
        )
    )


def class_mean(scores: Sequence[Quantity]) -> Expr:
    return mean([ZeroByConvention(score) for score in scores])


def zeros_dropped(scores: Sequence[Quantity]) -> dict[str, Expr]:
    """The mean without the scores that are 0, and without those that are undefined."""
    found = {}
    for mistake, dropped in (("zero-dropped", 0), ("undefined-dropped", UNDEFINED)):
        kept = [score for score in scores if score.value != dropped]
        if 0 < len(kept) < len(scores):
            found[mistake] = class_mean(kept)
    return found


def weighted_mean(scores: Sequence[Quantity], sizes: Sequence[Quantity]) -> Expr:
    shares = (size * ZeroByConvention(score) for size, score in zip(sizes, scores, strict=True))
    return total(shares) / total(sizes)


def f1_of_averages(
    tables: Sequence[Counts], average: Callable[[Sequence[Quantity]], Expr], row: Row
) -> Expr:
    """The wrong order: precision and recall are each averaged, and F1 is taken last."""
    columns = ([metric(c) for c in tables] for metric in (precision, recall))
    p, r = (column[0].term(average(column), row) for column in columns)
    return 2 * p * r / (p + r)


def macro_average(scores: Sequence[Quantity], classes: Sequence[Counts]) -> Quantity:
    """The plain mean of one metric over the classes. An undefined class counts as 0."""

    def wrong() -> dict[str, Expr]:
        found = {"weighted-for-macro": weighted_mean(scores, [positives(c) for c in classes])}
        if scores[0].term.name == "f1":
            found["f1-of-macro-averages"] = f1_of_averages(classes, class_mean, Row("mean"))
        return found | zeros_dropped(scores)

    method = "Take the plain mean over the classes: each counts the same, whatever its size."
    return scores[0].term.found_by(method)(class_mean(scores), MACRO, mistakes=wrong)


def weighted_average(scores: Sequence[Quantity], classes: Sequence[Counts]) -> Quantity:
    sizes = [positives(c) for c in classes]
    formula = weighted_mean(scores, sizes)

    def wrong() -> dict[str, Expr]:
        found = {
            "macro-for-weighted": class_mean(scores),
            "weighted-by-predicted": weighted_mean(scores, [flagged(c) for c in classes]),
            "weighted-then-divided": formula / len(classes),
        }
        if scores[0].term.name == "f1":
            by_size = partial(weighted_mean, sizes=sizes)
            found["f1-of-weighted-averages"] = f1_of_averages(classes, by_size, WEIGHTED)
        return found

    term = scores[0].term.found_by("Weight each class by its number of actual cases.")
    shares = [terms.PREVALENCE(size / total(sizes), size.row) for size in sizes]
    by_shares = total(x * ZeroByConvention(score) for x, score in zip(shares, scores, strict=True))
    return term(formula, WEIGHTED, routes=[by_shares], mistakes=wrong)


def micro_f1(classes: Sequence[Counts]) -> Quantity:
    """F1 of the pooled counts. There P = R, so any mean of the two is no mistake."""
    score = f1(pooled(classes, ALL_CLASSES))

    def wrong() -> dict[str, Expr]:
        harmless = ("arithmetic-mean", "geometric-mean")
        found = {name: formula for name, formula in score.mistakes.items() if name not in harmless}
        return found | {"mean-for-micro": class_mean([f1(c) for c in classes])}

    term = score.term.found_by("Add up TP, FP and FN over the classes, and take one F1 from those.")
    return term(score.formula, MICRO, routes=score.routes, mistakes=wrong)


def overall_accuracy(classes: Sequence[Counts], cases: Quantity) -> Quantity:
    """The share of all cases that lie on the diagonal."""

    def wrong() -> dict[str, Expr]:
        against_rest = [(cases - c.fp - c.fn) / cases for c in classes]
        return {"accuracy-by-class": mean(against_rest)}

    return terms.ACCURACY(total(c.tp for c in classes) / cases, mistakes=wrong)


def counts_of_rates(
    cases: Quantity, prevalence: Quantity, recall: Quantity, fpr: Quantity, row: Row = WHOLE
) -> Counts:
    """The cells that a classifier with this recall and FPR gives in a population."""
    actual = terms.POSITIVES.found_by("Prevalence is the share of all cases that are positive.")
    pos = actual(prevalence * cases, row, mistakes={"base-rate-ignored": cases / 2})
    neg = terms.NEGATIVES.found_by("Every case that is not positive is negative.")(cases - pos, row)
    return counts_of_totals(cases, pos, neg, recall, fpr, row)


def counts_of_totals(
    cases: Expr, pos: Quantity, neg: Quantity, recall: Quantity, fpr: Quantity, row: Row
) -> Counts:
    """The cells that this recall and FPR give, once the class totals are known."""
    tp = terms.TP.found_by("Recall is the share of the actual positives that are flagged.")(
        recall * pos, row, mistakes={"recall-of-all-cases": recall * cases}
    )
    fp = terms.FP.found_by("FPR is the share of the actual negatives that are flagged.")(
        fpr * neg, row, mistakes={"fpr-of-all-cases": fpr * cases}
    )
    return Counts(tp, fp, terms.FN(pos - tp, row), terms.TN(neg - fp, row))
