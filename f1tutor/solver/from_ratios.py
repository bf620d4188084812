"""Precision and recall, with no counts."""

from f1tutor import metrics, terms
from f1tutor.problem import Givens
from f1tutor.render.blocks import Block, Heading, Paragraph, steps
from f1tutor.solver.from_counts import headline, lesson
from f1tutor.solver.measures import Conditions
from f1tutor.solver.solved import AS_PREDICTED, Solved, rule


def from_ratios(givens: Givens, positive: object) -> Solved:
    p, r = givens.of(terms.PRECISION), givens.of(terms.RECALL)
    conditions = Conditions.given(givens)
    scores = [metrics.f1_of_ratios(p, r)]
    if conditions.beta is not None:
        scores.append(metrics.f_beta_of_ratios(p, r, conditions.beta))
    measures = {quantity.term.name: quantity for quantity in (p, r, *scores)}
    missed = terms.FNR(1 - r, mistakes={"complement": r})
    doubts: list[Block] = []
    if (p.value == 0) != (r.value == 0):
        text = "Precision and recall are 0 together, when TP = 0, so one of these has been rounded."
        doubts.append(Paragraph(text, "Check the figures."))
    return Solved(
        "F1 from precision and recall",
        givens,
        data=[Paragraph(f"Precision is {p.shown} and recall is {r.shown}."), *conditions.told()],
        parts=[*scores, missed],
        main=scores,
        answer=[*headline(measures), *doubts],
        rule=rule(positive, AS_PREDICTED),
        working=[Heading("Working"), *steps(*scores), *lesson(measures)],
        further=[Heading("Other measures"), *steps(missed)],
    )
