"""The headings that people give each column. Case, spaces and punctuation do not matter."""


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
    "threshold": _words("threshold, cutoff, cut, cut point, thresh, thr, t, decision threshold"),
    "model": _words("model, classifier, candidate, option, name, rule, policy, system"),
}
CASES = {
    "labels": _words(
        "label, labels, y_true, true label, true labels, true class, actual, actuals, "
        "actual label, actual class, truth, ground truth, gold, observed, obs, true, target, "
        "outcome, class, y, y_test, y_val, response, reference"
    ),
    "scores": _words(
        "score, scores, y_score, y_scores, prob, probs, proba, probability, probabilities, "
        "y_prob, y_proba, y_pred_prob, y_pred_proba, pred prob, pred proba, predict_proba, "
        "predicted probability, predicted prob, predicted score, model score, risk score, risk, "
        "logit, logits, decision function, confidence, p, p_hat, p1, prob_1, pred_1"
    ),
    "predictions": _words(
        "prediction, predictions, y_pred, pred, preds, predicted, predicted label, pred label, "
        "predicted class, pred class, y_hat, estimate"
    ),
}
SIZE = {"cases": _words("cases, population, N")}
TOTALS = {"total", "totals", "sum", "all", "grandtotal"}  # as the name of a row or a column
AVERAGES = {"mean", "average", "avg"}
# Columns of answers, to be checked against the counts beside them.
CLAIMS = {
    part: [spelling + sign for spelling in _words(spellings) for sign in ("", "%")]
    for part, spellings in {
        "precision": "precision, prec, P, PPV",
        "recall": "recall, rec, R, sensitivity, TPR, true positive rate",
        "specificity": "specificity, TNR",
        "fpr": "FPR, false positive rate",
        "fnr": "FNR, false negative rate",
        "npv": "NPV",
        "accuracy": "accuracy, acc",
        "error_rate": "error rate",
        "balanced_accuracy": "balanced accuracy",
        "prevalence": "prevalence",
        "mcc": "MCC",
        "f1": "F1, F1 score, F1 measure, F score, F measure, claimed F1, reported F1",
        "f_beta": "F beta, Fβ, F beta score",
        "cost": "cost, total cost, error cost",
        "feasible": "feasible",
    }.items()
}
