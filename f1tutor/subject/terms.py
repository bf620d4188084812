"""The shared vocabulary: each quantity's part name, symbol, label, unit and first hint."""

from functools import partial

from f1tutor.algebra.quantities import Term

Share = partial(Term, bounds=(0, 1))

TP = Term("tp", "TP", "True positives", "count", "Count the actual positives that are flagged.")
FP = Term("fp", "FP", "False positives", "count", "Count the actual negatives that are flagged.")
FN = Term("fn", "FN", "False negatives", "count", "These are the actual positives not flagged.")
TN = Term("tn", "TN", "True negatives", "count", "These are the actual negatives not flagged.")
CELLS = (TP, FP, FN, TN)

CASES = Term("cases", "cases", "All cases", "count", "Add up all the cells.")
FLAGGED = Term(
    "flagged", "flagged", "Flagged cases", "count", "Count all that is flagged, rightly or not."
)
UNFLAGGED = Term("unflagged", "unflagged", "Unflagged cases", "count")
POSITIVES = Term(
    "positives", "positives", "Actual positives", "count", "Add those caught to those missed."
)
NEGATIVES = Term(
    "negatives", "negatives", "Actual negatives", "count", "Add those flagged to those left alone."
)

PRECISION = Share(
    "precision", "P", "Precision", method="Of the cases that are flagged, what share is positive?"
)
RECALL = Share("recall", "R", "Recall", method="Of the actual positives, what share is flagged?")
SPECIFICITY = Share(
    "specificity",
    "specificity",
    "Specificity",
    method="Of the actual negatives, what share is left unflagged?",
)
FPR = Share(
    "fpr", "FPR", "False positive rate", method="Of the actual negatives, what share is flagged?"
)
FNR = Share(
    "fnr", "FNR", "False negative rate", method="Of the actual positives, what share is missed?"
)
NPV = Share(
    "npv",
    "NPV",
    "Negative predictive value",
    method="Of the cases left unflagged, what share is negative?",
)
ACCURACY = Share(
    "accuracy", "accuracy", "Accuracy", method="Of all cases, what share is classed rightly?"
)
ERROR_RATE = Share(
    "error_rate", "error rate", "Error rate", method="Of all cases, what share is classed wrongly?"
)
BALANCED_ACCURACY = Share(
    "balanced_accuracy",
    "balanced accuracy",
    "Balanced accuracy",
    method="Find the share of each class that is classed rightly, and average the two.",
)
PREVALENCE = Share(
    "prevalence", "prevalence", "Prevalence", method="Of all cases, what share is positive?"
)
MCC = Term(
    "mcc",
    "MCC",
    "Matthews correlation (MCC)",
    method="Set the product of the two right cells against that of the two wrong cells, and scale "
    "by the square root of the product of the four row and column totals.",
    bounds=(-1, 1),
)
KAPPA = Term(
    "kappa",
    "κ",
    "Cohen's kappa",
    method="Take the accuracy that chance would give with these totals. Kappa is how far the "
    "accuracy has come from there towards 1.",
    bounds=(-1, 1),
)
CHANCE_ACCURACY = Share(
    "chance_accuracy",
    "chance",
    "Accuracy expected by chance",
    method="For each class, multiply its share of the predictions by its share of the actual "
    "cases. Add those up.",
)
GAIN = Share("gain", "gain", "Gain", method="Of all positives, what share is among these cases?")
LIFT = Term(
    "lift",
    "lift",
    "Lift",
    method="How many times as common are positives among these cases as among all?",
)
R_PRECISION = Share(
    "r_precision",
    "R-precision",
    "R-precision",
    method="Take as many results from the top as there are relevant items, and find the share of "
    "the relevant items that they hold.",
)

F1 = Share(
    "f1",
    "F1",
    "F1",
    method="F1 is the harmonic mean of precision and recall. The quickest way to it is straight "
    "from TP, FP and FN.",
)
F1_OF_RATIOS = F1.found_by("F1 is the harmonic mean of precision and recall, not their average.")
BETA = Term("beta", "β", "Beta")
F_BETA = Share(
    "f_beta",
    "Fβ",
    "Fβ",
    method="Fβ is a harmonic mean in which a miss weighs β² times as much as a false alarm.",
)

AUC = Share(
    "auc",
    "AUC",
    "Area under the ROC curve (AUC)",
    method="Over all pairs of one positive and one negative, find the share in which the positive "
    "has the higher score. A tied pair counts as a half.",
)
AVERAGE_PRECISION = Share(
    "average_precision",
    "AP",
    "Average precision",
    method="Lower the threshold one score at a time. Multiply each rise in recall by the precision "
    "there, and add up.",
)
BEST_F1 = Share("best_f1", "best F1", "Best F1", method="Try each distinct score as the threshold.")

COST_FP = Term("cost_fp", "FP cost", "Cost of a false positive", "money")
COST_FN = Term("cost_fn", "FN cost", "Cost of a false negative", "money")
COST_TP = Term("cost_tp", "TP cost", "Cost of a true positive", "money")
COST_TN = Term("cost_tn", "TN cost", "Cost of a true negative", "money")
COST = Term(
    "cost",
    "cost",
    "Total cost",
    "money",
    "Multiply the count of each outcome that costs money by its own cost, and add up.",
)
COST_PER_CASE = Term(
    "cost_per_case",
    "cost per case",
    "Cost per case",
    method="Share the total cost among all cases.",
)
PROFIT = Term("profit", "profit", "Total profit", "money", "A profit is a negative cost.")
PROFIT_PER_CASE = Term(
    "profit_per_case", "profit per case", "Profit per case", method="A profit is a negative cost."
)
BREAK_EVEN_PROBABILITY = Share(
    "break_even_probability",
    "p",
    "Break-even probability",
    method="A case is positive with probability p. Set the expected cost of flagging it equal to "
    "that of leaving it alone, and solve for p.",
)

MIN_PRECISION = Term("min_precision", "precision floor", "Lowest precision allowed")
MAX_FPR = Term("max_fpr", "FPR cap", "Highest false positive rate allowed")
MIN_RECALL = Term("min_recall", "recall floor", "Lowest recall allowed")
MAX_FP = Term("max_fp", "FP cap", "Most false positives allowed", "count")
MAX_FLAGGED = Term("max_flagged", "workload cap", "Most flagged cases allowed", "count")
FEASIBLE = Term(
    "feasible",
    "feasible",
    "Every requirement met",
    "choice",
    "Test each requirement in turn. All of them must hold.",
)

HIGHEST_F1 = Term(
    "highest_f1", "choice", "Highest F1", "choice", "Find every F1 first, then take the largest."
)
LOWEST_COST = Term(
    "lowest_cost",
    "choice",
    "Cheapest candidate",
    "choice",
    "Find every total cost first, then take the smallest.",
)
BEST_FEASIBLE = Term(
    "best_feasible",
    "choice",
    "Feasible candidate with the highest F1",
    "choice",
    "Requirements come first and F1 second.",
)
