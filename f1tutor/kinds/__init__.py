"""The kinds of problem. A new kind is one file here and one line below."""

from f1tutor.kinds import (
    class_swap,
    confusion_matrix,
    cost_comparison,
    curve_areas,
    f_beta,
    feasibility_selection,
    fold_average,
    harmonic_mean,
    intervention_cost,
    multiclass_average,
    prevalence_shift,
    report_audit,
    score_cutoff,
    threshold_comparison,
    trivial_baseline,
    validation_and_test,
    zero_denominator,
)

# In teaching order, which is the order in which a student meets new material.
_COURSE = (
    confusion_matrix.KIND,
    harmonic_mean.KIND,
    zero_denominator.KIND,
    threshold_comparison.KIND,
    score_cutoff.KIND,
    prevalence_shift.KIND,
    trivial_baseline.KIND,
    cost_comparison.KIND,
    intervention_cost.KIND,
    feasibility_selection.KIND,
    f_beta.KIND,
    class_swap.KIND,
    multiclass_average.KIND,
    fold_average.KIND,
    curve_areas.KIND,
    validation_and_test.KIND,
    report_audit.KIND,
)

KINDS = {kind.name: kind for kind in _COURSE}
CORE_KINDS = (
    "threshold-comparison",
    "prevalence-shift",
    "cost-comparison",
    "feasibility-selection",
    "zero-denominator",
)
