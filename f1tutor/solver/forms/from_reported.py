"""Precision and recall as a report prints them: a row for each rival, and perhaps averaged."""

from collections.abc import Mapping

from f1tutor.algebra.quantities import WHOLE, Row
from f1tutor.authoring import figures
from f1tutor.errors import InputError
from f1tutor.problems.givens import Givens
from f1tutor.render.blocks import Heading, Paragraph, steps
from f1tutor.solver.facts.linear import QUOTIENTS, Known
from f1tutor.solver.facts.rounding import Leeway
from f1tutor.solver.measures import Conditions, of_ratios
from f1tutor.solver.ranking import CHOICES, FEW, Ranking, measures_table, named_rows
from f1tutor.solver.solved import AT_LEAST, EACH_IN_TURN, Section, Solved, rule
from f1tutor.subject import terms

AS_EXACT = "Precision and recall are taken as exact. If they were rounded, F1 may be a little out."
RATIO_TERMS = (terms.PRECISION, terms.RECALL)


def from_ratio_table(givens: Givens, places: Mapping[str, int | None], positive: object) -> Solved:
    """A row of precision and recall for each threshold or candidate."""
    conditions = Conditions.given(givens)
    if conditions.costs or conditions.needs:
        raise InputError("Costs and limits need counts. Give TP, FP and FN for each row.")
    noun, named = named_rows(givens.rows)
    rows = {
        row.name: of_ratios(
            givens.of(terms.PRECISION, row), givens.of(terms.RECALL, row), conditions.beta
        )
        for row in named
    }
    ranking = Ranking(rows, conditions, noun)
    cells = [list(row.values()) for row in ranking.rows.values()]
    scores = [score for _, _, *found in cells for score in found]
    leaders = [name for name in ranking.rows if name in ranking.by_f1[:FEW]]
    shown = ranking.shown()
    section = Section(
        parts=[*scores, *ranking.choices.values(), ranking.best_f1],
        main=[*(score for score in scores if score.row.name in leaders), *ranking.choices.values()],
        answer=[*ranking.answer(), *ranking.some_rows(shown), Paragraph(AS_EXACT)],
        working=[Heading("Working"), *steps(*scores), ranking.f1_figure(leaders)],
    )
    data = [measures_table(noun.capitalize(), [row[:2] for row in cells])]
    problem = Solved(f"Comparing {noun}s", givens, rule(positive, AT_LEAST), data, section)
    for name, (p, r, *_) in zip(rows, cells, strict=True):
        facts = [Known.printed(QUOTIENTS[q.term.name], q.number, places[q.name]) for q in (p, r)]
        problem.leeway[name] = Leeway(facts, conditions.measures)
    return problem


def from_averages(givens: Givens, average: str) -> Solved:
    """Precision and recall that are each a macro or weighted average, which do not give F1."""
    why = (
        f"precision and recall are {average} averages over classes, and a {average} F1 is not "
        "their harmonic mean. It takes each class's own figures."
    )
    rows = [Row(name) for name in givens.rows] or [WHOLE]
    cells = [[givens.of(term, row) for term in RATIO_TERMS] for row in rows]
    bars = {f"{q.term.symbol} {q.row.name}".strip(): q for row in cells[: FEW // 2] for q in row}
    section = Section(
        answer=[Paragraph(f"The {why}", "F1 is not determined.")],
        working=[figures.bar_figure(f"The {average} averages.", "Score", bars)],
    )
    withheld = dict.fromkeys(("f1", "f_beta", *CHOICES), why)
    data = [measures_table("", cells)]
    return Solved("Averages over classes", givens, EACH_IN_TURN, data, section, withheld=withheld)
