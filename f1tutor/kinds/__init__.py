"""The kinds of problem. A new kind is one file here and one line below."""

from f1tutor.kinds import (
    cost_comparison,
    feasibility_selection,
    prevalence_shift,
    threshold_comparison,
    zero_denominator,
)

# In teaching order, which is the order in which a student meets new material.
_COURSE = (
    zero_denominator.KIND,
    threshold_comparison.KIND,
    prevalence_shift.KIND,
    cost_comparison.KIND,
    feasibility_selection.KIND,
)

KINDS = {kind.name: kind for kind in _COURSE}
CORE_KINDS = (
    "threshold-comparison",
    "prevalence-shift",
    "cost-comparison",
    "feasibility-selection",
    "zero-denominator",
)
