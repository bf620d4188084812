"""More spinoffs, solved from what a student is shown, in the manner of further_forms.py."""

import re
from itertools import combinations, product
from statistics import harmonic_mean

import numpy as np
from sklearn import metrics
from sklearn.preprocessing import MultiLabelBinarizer

from f1tutor.authoring.stories import STORIES
from f1tutor.render.blocks import Table
from f1tutor.render.text import as_text
from tests.kinds.thresholds_and_ranks import block


def rows_of(problem):
    return block(problem, Table).rows


def numbers(problem):
    """The table without its first column."""
    return np.array([[float(re.sub("[%,]", "", x)) for x in row[1:]] for row in rows_of(problem)])


def scored(measure, tp, fp, fn, tn=0):
    return measure([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=[tp, fp, fn, tn])


def roles(problem, g):
    rates, p = numbers(problem), g["pretest"]
    hit, clear = rates[0]
    plus, minus = scored(metrics.class_likelihood_ratios, hit, 100 - clear, 100 - hit, clear)
    if "gets a positive" in as_text(problem.statement, width=999):
        name, ratio, other, ill, well = "likelihood_ratio@A", plus, minus, hit, 100 - clear
    else:
        name, ratio, other, ill, well = "negative_likelihood_ratio@A", minus, plus, 100 - hit, clear
    screen, confirm = ("ABC"[n] for n in rates.argmax(axis=0))
    [neither] = {*"ABC"} - {screen, confirm}
    return {
        "screening_test": screen,
        "screening_test!roles-swapped": confirm,
        "screening_test!all-rounder-chosen": neither,
        "confirming_test": confirm,
        "confirming_test!roles-swapped": screen,
        "confirming_test!all-rounder-chosen": neither,
        name: ratio,
        f"{name}!ratio-inverted": 1 / ratio,
        f"{name}!other-results-ratio": other,
        "posttest": p * ill / (p * ill + (1 - p) * well),
        "posttest!condition-reversed": ill / 100,
        "posttest!ratio-times-probability": p * ratio,
        "posttest!odds-not-turned-back": p * ill / ((1 - p) * well),
    }


def two_tests(problem, g):
    (hits, clears), p = numbers(problem).T / 100, g["prevalence"]
    rule = problem.givens.words["rule"]
    used, other = (all, any) if rule == "series" else (any, all)

    def flagged(chances, how):
        outcomes = (x for x in product((True, False), repeat=2) if how(x))
        return sum(np.where(x, chances, 1 - chances).prod() for x in outcomes)

    better, worse = ("parallel", "series")[:: 1 if "misses" in problem.parts[-1].label else -1]
    return {
        f"net_sensitivity@{rule}": flagged(hits, used),
        f"net_sensitivity@{rule}!rules-swapped": flagged(hits, other),
        f"net_sensitivity@{rule}!tests-averaged": hits.mean(),
        f"net_specificity@{rule}": 1 - flagged(1 - clears, used),
        f"net_specificity@{rule}!rules-swapped": 1 - flagged(1 - clears, other),
        f"net_specificity@{rule}!tests-averaged": clears.mean(),
        "positive_share": p * flagged(hits, used) + (1 - p) * flagged(1 - clears, used),
        "positive_share!false-alarms-left-out": p * flagged(hits, used),
        "better_rule": better,
        "better_rule!rules-swapped": worse,
    }


def probabilities(problem, g):
    story, rows = STORIES[problem.givens.words["setting"]], rows_of(problem)
    labels = np.array([row[1] == story.positive for row in rows], int)
    ps, as_positive, as_negative = np.array([row[2:] for row in rows], float).T
    brier = metrics.brier_score_loss(labels, ps)
    return {
        "log_loss": metrics.log_loss(labels, ps),
        "log_loss!not-averaged": np.where(labels, as_positive, as_negative).sum(),
        "log_loss!all-scored-as-positive": as_positive.mean(),
        "brier": brier,
        "brier!not-averaged": 5 * brier,
        "brier!gaps-not-squared": metrics.mean_absolute_error(labels, ps),
        "worst_case": str(abs(labels - ps).argmax() + 1),
        "worst_case!all-scored-as-positive": str(ps.argmin() + 1),
    }


def summaries(problem, g):
    marks, relevant = np.array(rows_of(problem)[0][1:]) == "Y", int(g["positives"])
    precisions, recalls = marks.cumsum() / np.arange(1, len(marks) + 1), marks.cumsum() / relevant
    levels = np.linspace(0, 1, 11) if "11-point" in str(problem) else [0.25, 0.5, 0.75]
    reached = [precisions[marks & (recalls >= level - 1e-9)] for level in levels]
    bests = [each.max() for each in reached if len(each)]
    firsts = np.array([marks.argmax() + 1, g["first@B"], g["first@C"]])
    plain = metrics.average_precision_score(marks, -np.arange(len(marks))) * recalls[-1]
    return {
        "point_average": sum(bests) / len(levels),
        "point_average!not-interpolated": sum(x[0] for x in reached if len(x)) / len(levels),
        "point_average!plain-average-precision": plain,
        "point_average!unreached-levels-dropped": np.mean(bests),
        "break_even_point": precisions[np.isclose(precisions, recalls) & (recalls > 0)].item(),
        "break_even_point!r-as-whole-list": precisions[-1],
        "break_even_point!r-as-last-hit": precisions[marks][-1],
        "mean_reciprocal_rank": 1 / harmonic_mean(firsts.tolist()),
        "mean_reciprocal_rank!reciprocal-of-mean": 1 / firsts.mean(),
    }


def pooling(problem, g):
    told = re.findall(r"\d+", as_text(problem.told).replace(",", ""))
    first, second, both, rest, sampled, seen = map(int, told)
    pool = len({*range(first), *range(first - both, first - both + second)})
    outside = seen / sampled * rest
    return {
        "relative_recall": first / pool,
        "relative_recall!overlap-counted-twice": first / (first + second),
        "relevant": pool + outside,
        "relevant!sample-not-scaled": pool + seen,
        "relevant!pool-left-out": outside,
        "estimated_recall": first / (pool + outside),
    }


def judges(problem, g):
    *panel, model = np.array([row[1:] for row in rows_of(problem)]) == "Y"
    text = as_text(problem.statement, width=999)

    def kappa(a, b):
        """Entering each pair of labels both ways round pools the two judges' shares."""
        return metrics.cohen_kappa_score(*(([*a, *b], [*b, *a]) if "pooled" in text else (a, b)))

    votes = 1 if "any judge" in text else 2 if "most of" in text else 3
    agreement, first = metrics.accuracy_score(*panel[:2]), kappa(*panel[:2])
    return {
        "kappa@AB": first,
        "kappa@AB!kappa-not-scaled": agreement - (agreement - first) / (1 - first),
        "mean_kappa": np.mean([kappa(*pair) for pair in combinations(panel, 2)]),
        "f1": metrics.f1_score(sum(panel) >= votes, model),
        "f1!one-judge-as-truth": metrics.f1_score(panel[0], model),
    }


def margins(problem, g):
    (tp, fn), (fp, tn) = table = numbers(problem).astype(int)
    counts = {"accuracy": (tp + tn, fp + fn), "recall": (tp, fn), "precision": (tp, fp)}
    sample = np.repeat([1, 0], counts[problem.givens.words["rate"]])
    error = sample.std() / len(sample) ** 0.5
    lower = sample.mean() - 1.96 * error
    return {
        "standard_error": error,
        "standard_error!no-square-root": error**2,
        "standard_error!error-over-all-cases": sample.std() / table.sum() ** 0.5,
        "standard_error!rounded-under-root": (np.floor(error**2 * 10**4 + 0.5) / 10**4) ** 0.5,
        "lower_limit": lower,
        "lower_limit!one-standard-error": sample.mean() - error,
        "clears_target": "yes" if lower > g["target"] else "no",
        "clears_target!estimate-as-exact": "yes",
    }


def purposes(problem, g):
    told = as_text(problem.told[-2:-1], width=999)
    cares_for_both = re.search("equally|comparable", told)
    if re.search("budget|risks", told):
        measure = "log loss"
    elif re.search("fixed by|cannot be changed", told):
        measure = "balanced accuracy" if cares_for_both else "F1"
    else:
        measure = "ROC area" if cares_for_both else "PR area"
    scores = dict(zip((row[0] for row in rows_of(problem)), numbers(problem), strict=True))
    highest = {name: "ABCD"[each.argmax()] for name, each in scores.items()}
    return {
        "suited_measure": measure,
        "suited_measure!f1-for-every-job": "F1",
        "suited_measure!auc-for-every-job": "ROC area",
        "best_model": (highest | {"log loss": "ABCD"[scores["log loss"].argmin()]})[measure],
        "best_model!f1-for-every-job": highest["F1"],
        "best_model!auc-for-every-job": highest["ROC area"],
    }


def averages(problem, g):
    actual, predicted = np.indices((3, 3)).reshape(2, -1)
    weights, names = numbers(problem).ravel(), problem.part("weakest_class").options
    each, macro, weighted, micro = (
        metrics.precision_recall_fscore_support(actual, predicted, sample_weight=weights, average=x)
        for x in (None, "macro", "weighted", "micro")
    )
    by_recall = "missed" in problem.part("weakest_class").label
    return {
        "recall@macro": metrics.balanced_accuracy_score(actual, predicted, sample_weight=weights),
        "recall@macro!weighted-for-macro": weighted[1],
        "precision@macro": macro[0],
        "precision@macro!weighted-for-macro": weighted[0],
        "recall@micro": micro[1],
        "recall@micro!macro-for-micro": macro[1],
        "weakest_class": names[each[by_recall].argmin()],
        "weakest_class!precision-recall-swapped": names[each[not by_recall].argmin()],
    }


def multilabel(problem, g):
    sides = [[row[column].split(", ") for row in rows_of(problem)] for column in (1, 2)]
    tags = re.search(r"tags: (.*?)\.", problem.statement[0].text)[1].replace(" and", ",")
    actual, predicted = map(MultiLabelBinarizer(classes=tags.split(", ")).fit_transform, sides)
    micro, by_case = (metrics.f1_score(actual, predicted, average=x) for x in ("micro", "samples"))
    loss = metrics.hamming_loss(actual, predicted)
    return {
        "f1@micro": micro,
        "f1@micro!cases-averaged-for-micro": by_case,
        "f1@cases": by_case,
        "f1@cases!pooled-for-case-mean": micro,
        "hamming_loss": loss,
        "hamming_loss!errors-over-cases": 4 * loss,
        "exact_match": metrics.accuracy_score(actual, predicted),
        "exact_match!partial-match-counted": 1 - loss,
    }


# As a textbook gives them. Each fault is next to its opposite.
TREATMENTS = {
    "overfitting": "regularise more|more training|drop|sooner",
    "underfitting": "regularise less|add|flexible",
    "flags too few": "the positives|lower|undersample",
    "flags too many": "weight the negatives|raise|false alarms",
}


def remedies(problem, g):
    training, validation = numbers(problem)
    gap = scored(metrics.f1_score, *training) - scored(metrics.f1_score, *validation)
    p, r = (scored(x, *validation) for x in (metrics.precision_score, metrics.recall_score))
    assert min(p, r) < g["floor"]
    place = 0 if gap > 0.15 else 1 if max(p, r) < g["floor"] else 2 if r < p else 3
    found = {"gap": gap}
    for slip, n in (
        ("", place),
        ("!fits-swapped", place ^ 1),
        ("!precision-recall-swapped", place ^ 1),
    ):
        fault = list(TREATMENTS)[n]
        [step] = (x for x in problem.part("remedy").options if re.search(TREATMENTS[fault], x))
        found |= {f"fault{slip}": fault, f"remedy{slip}": step}
    return found


def groups(problem, g):
    tables = numbers(problem)
    _, fp, _, tn = tables.T
    rates = {
        "demographic parity": tables[:, :2].sum(axis=1) / tables.sum(axis=1),
        "equal opportunity": [scored(metrics.recall_score, *cells) for cells in tables],
        "predictive parity": [scored(metrics.precision_score, *cells) for cells in tables],
    }
    [met] = (name for name, pair in rates.items() if np.isclose(*pair))
    alarms = fp / (fp + tn)
    return {
        "criterion": met,
        "criterion!precision-recall-swapped": [x for x in list(rates)[1:] if x != met],
        "fpr_gap": np.ptp(alarms),
        "fpr_gap!fp-over-all-cases": np.diff((fp / tables.sum(axis=1))[alarms.argsort()]).item(),
    }


def roc_points(problem, g):
    points = np.array([(0, 0), *numbers(problem), (1, 1)])
    (xs, ys), steps = points.T, np.diff(points, axis=0)
    labels, scores = np.tile([0, 1], 4), -np.arange(4).repeat(2)
    area = metrics.roc_auc_score(labels, scores, sample_weight=steps.ravel())
    slope = (1 - g["prevalence"]) / (g["prevalence"] * g["cost_ratio"])  # of a line of equal cost
    youden, cheapest = ("-ABC-"[(ys - each * xs).argmax()] for each in (1, slope))
    return {
        "auc": area,
        "auc!last-strip-left-out": metrics.auc(xs[:-1], ys[:-1]),
        "auc!rectangles-for-trapezoids": steps[:, 0] @ ys[1:],
        "gini": 2 * metrics.auc(xs, ys - xs),
        "gini!gini-not-doubled": metrics.auc(xs, ys - xs),
        "highest_j": youden,
        "cheapest": cheapest,
        "cheapest!youden-despite-costs": youden,
    }


SOLVERS = (
    *(roles, two_tests, probabilities, summaries, pooling, judges, margins),
    *(purposes, averages, multilabel, remedies, groups, roc_points),
)
