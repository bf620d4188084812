"""AUC and average precision of a user's scores, with their working."""

from collections.abc import Sequence

from f1tutor import metrics, terms
from f1tutor.algebra.expressions import Constant, Counted, Expr, total
from f1tutor.algebra.quantities import Term
from f1tutor.algebra.values import UNDEFINED
from f1tutor.metrics import Counts
from f1tutor.render.blocks import Block, Heading, Paragraph, steps
from f1tutor.solver.solved import stated
from f1tutor.solver.sweep import Sweep

HIGHER = Term("higher", "higher", "Pairs with the positive higher", "count")
TIED = Term("tied", "tied", "Tied pairs", "count")


class Areas:
    """`tables` has every threshold, highest first, where there are few enough to show the sum."""

    def __init__(self, swept: Sweep, tables: Sequence[Counts]) -> None:
        positives = terms.POSITIVES.given(swept.positives)
        negatives = terms.NEGATIVES.given(swept.negatives)
        self.higher, self.tied = HIGHER.given(swept.pairs[0]), TIED.given(swept.pairs[1])
        self.auc = terms.AUC((self.higher + self.tied / 2) / (positives * negatives))
        value = swept.roundable_average_precision
        formula: Expr = Constant(UNDEFINED) if value is None else Counted(value)
        if tables and value is not None:
            before = [0, *(c.tp.number for c in tables)]
            found = [(c.tp.number - tp, c) for c, tp in zip(tables, before, strict=False)]
            formula = total(new * metrics.precision(c) for new, c in found if new) / positives
        self.average_precision = terms.AVERAGE_PRECISION(formula)

    def answer(self) -> Paragraph:
        auc = f"AUC {'is' if self.auc.value is UNDEFINED else '='} {self.auc.shown}"
        return Paragraph(f"{auc} and {stated(self.average_precision)}.")

    def worked(self) -> list[Block]:
        pairs = (
            f"{terms.AUC.method} Here the positive is higher in {self.higher.shown} of the pairs, "
            f"and {self.tied.shown} {'is' if self.tied.value == 1 else 'are'} tied."
        )
        summed = (
            "Average precision takes, for each positive, the precision at its own score, and "
            "averages those. There is no interpolation."
        )
        blocks = [Heading("Areas under the curves"), Paragraph(pairs), *steps(self.auc)]
        if not self.average_precision.formula.operands:
            return [*blocks, Paragraph(f"{summed} Here {stated(self.average_precision)}.")]
        return [*blocks, Paragraph(summed), *steps(self.average_precision)]
