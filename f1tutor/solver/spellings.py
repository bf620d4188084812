"""The headings that people give each column. Case, spaces and punctuation do not matter."""

import re
from collections.abc import Mapping

from f1tutor.tables.headers import folded


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def _count(short: str, long: str, *others: str) -> list[str]:
    return [short, f"{short}s", long, f"{long}s", f"{short} count", f"n {short}", *others]


COUNTS = {
    "tp": _count("TP", "true positive", "true pos", "hits"),
    "fp": _count("FP", "false positive", "false pos", "false alarms"),
    "fn": _count("FN", "false negative", "false neg", "misses"),
    "tn": _count("TN", "true negative", "true neg", "correct rejections"),
}
ROW_NAMES = {
    "threshold": _words(
        "threshold, thresholds, cutoff, cut, cut point, thresh, thr, t, decision threshold"
    ),
    "model": _words("model, classifier, candidate, option, name, rule, policy, system"),
}
CASES = {
    "labels": _words(
        "label, labels, y_true, true label, true labels, true class, actual, actuals, "
        "actual label, actual labels, actual class, truth, ground truth, gold, observed, obs, "
        "true, target, outcome, class, y, y_test, y_val, response, reference, relevant, relevance"
    ),
    "scores": _words(
        "score, scores, y_score, y_scores, prob, probs, proba, probability, probabilities, "
        "y_prob, y_proba, y_pred_prob, y_pred_proba, pred prob, pred proba, predict_proba, "
        "predicted probability, predicted prob, predicted score, model score, risk score, risk, "
        "logit, logits, decision function, confidence, p, p_hat, p1, prob_1, pred_1"
    ),
    "predictions": _words(
        "prediction, predictions, y_pred, pred, preds, predicted, predicted label, pred label, "
        "predicted labels, predicted class, pred class, y_hat, estimate"
    ),
}
CASE_WEIGHTS = _words(
    "sample weight, sample weights, case weight, case weights, instance weight, row weight, Freq"
)
UNNAMED_COUNTS = ("0", "size", "len")  # as pandas and polars head the sizes of groups
BESIDE_CASES = {
    "weights": [
        *CASE_WEIGHTS,
        *_words("weight, weights, w, wt, n, count, counts, frequency, cases, number of cases"),
    ],
    "whose": _words("model, model name, classifier, algorithm"),
    "rank": _words("rank, position"),
}
# A model's name before or after what its column holds: tree_proba, y_pred_knn, Score (SVM).
OF_MODEL = {
    holds: re.compile(
        rf"(?P<before>.+?)[ _.-]+(y_)?({words})|(y_)?({words})[ _.(-]+(?P<after>.+?)\)?", re.I
    )
    for holds, words in {
        "scores": "(pred_|predicted[ _])?(probability|probas?|probs?)|scores?|logits?"
        r"|p\(\+\)",
        "predictions": "predictions?|predicted|preds?",
    }.items()
}
SUPPORT = {"support": ["support"]}
SIZE = {"cases": _words("cases, population, N")}
SUBTOTALS = {
    "positives": _words("positives, actual positives"),
    "negatives": _words("negatives, actual negatives"),
    "flagged": _words("flagged, predicted positives, retrieved, contacted"),
    "unflagged": _words("unflagged, predicted negatives"),
}
TOTALS = {"total", "totals", "sum", "all", "grandtotal"}  # as the name of a row or a column
AVERAGES = {"mean", "average", "avg"}
HELD_OUT = ("eval", "test")  # as Hugging Face and scikit-learn begin a measure's name
# Columns of answers, to be checked against the counts beside them.
CLAIMS = {
    part: [spelling + sign for spelling in _words(spellings) for sign in ("", "%")]
    for part, spellings in {
        "precision": "precision, prec, P, PPV, positive predictive value, pos pred value",
        "recall": "recall, rec, R, sensitivity, TPR, true positive rate, TP rate, sens, hit rate",
        "specificity": "specificity, TNR, true negative rate, TN rate, spec",
        "fpr": "FPR, false positive rate, FP rate, fall-out, false alarm rate, 1 - specificity",
        "fnr": "FNR, false negative rate, FN rate, miss rate",
        "npv": "NPV, negative predictive value, neg pred value",
        "accuracy": "accuracy, acc, CA, classification accuracy",
        "error_rate": "error rate, misclassification rate",
        "balanced_accuracy": "balanced accuracy",
        "prevalence": "prevalence",
        "mcc": "MCC",
        "kappa": "kappa, Cohen's kappa, kappa statistic",
        "f1": "F1, F1 score, F1 measure, F score, F measure, claimed F1, reported F1, F",
        "f_beta": "F beta, Fβ, F beta score",
        "cost": "cost, total cost, error cost",
        "feasible": "feasible",
    }.items()
}
PART_NAMES = {folded(spelling): part for part in CLAIMS for spelling in CLAIMS[part]}
AREA_NAMES = dict.fromkeys(("auc", "auroc", "rocauc", "aucroc"), "auc")
AREA_NAMES |= dict.fromkeys(("ap", "averageprecision"), "average_precision")
F_BETA = re.compile(r"f_?(?!0\d)(\d{1,3}(?:\.\d{1,3})?)(?:[ _-]?(?:score|measure))?", re.IGNORECASE)


def beta_in(name: str) -> str:
    """The 2 of F2 or the 0.5 of F0.5 score, and nothing for F1 or any other name."""
    found = F_BETA.fullmatch(name.strip())
    return f"{float(found[1]):g}" if found and float(found[1]) not in (0, 1) else ""


def wanted_in_file(columns: Mapping[str, str], beta: object = None) -> dict[str, list[str]]:
    """Each column's spellings, where `columns` has the headings that the user named."""
    taken = {folded(heading) for heading in columns.values()}
    usual = COUNTS | ROW_NAMES | CASES | BESIDE_CASES | CLAIMS | SIZE | SUBTOTALS | SUPPORT
    wanted = {x: [word for word in usual[x] if folded(word) not in taken] for x in usual}
    for ratio in ("precision", "recall", "f1"):
        wanted[ratio] += [f"{ratio}@k"]
        wanted[ratio] += [
            heading
            for average in ("macro", "weighted", "macro avg", "weighted avg", "average", "avg")
            for name in (ratio, f"{ratio} score")
            for heading in (f"{average} {name}", f"{name} {average}")
        ]
    for measure in ("precision", "recall", "f1", "accuracy"):
        wanted[measure] += [f"{cases} {measure}" for cases in HELD_OUT]
    if beta is not None:
        wanted["f_beta"] += [f"F{beta}", f"F{beta} score"]
    return wanted | {column: [heading] for column, heading in columns.items()}
