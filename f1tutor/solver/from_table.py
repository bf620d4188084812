"""A table with a row of counts for each threshold or candidate."""

from collections.abc import Mapping, Sequence
from itertools import islice, pairwise
from typing import Any

from f1tutor import metrics, terms
from f1tutor.algebra.quantities import Row
from f1tutor.algebra.values import Exact
from f1tutor.errors import InputError, excerpt
from f1tutor.kinds import candidates, working
from f1tutor.metrics import Counts
from f1tutor.problem import Givens
from f1tutor.render.blocks import Block, Figure, Heading, Paragraph, Table
from f1tutor.solver import amounts
from f1tutor.solver.from_counts import without_tn, worked
from f1tutor.solver.measures import Conditions, main, others
from f1tutor.solver.ranking import CHOICES, FEW, Ranking, named
from f1tutor.solver.solved import AT_LEAST, Solved, one_line, rule

MAX_ROWS = 1000
SHOWN_ROWS = 25
CELLS = [term.name for term in terms.CELLS]


def from_table(table: object, givens: Givens, positive: object) -> Solved:
    givens = Givens({**_cells(table), **givens})
    conditions, names = Conditions.given(givens), givens.rows
    if conditions.needs and "none" in map(str.casefold, names):
        raise InputError("A row is named 'none', which is also an answer here. Rename it.")
    numbered = names in ([str(first + i) for i in range(len(names))] for first in (0, 1))
    numeric = all(map(_is_number, names)) and not numbered
    noun = "threshold" if numeric else "candidate"
    rows = (candidates.threshold_row(x) if numeric else Row(x, f"for {x}") for x in names)
    tables = [candidates.given_counts(givens, row) for row in rows]
    ranking, mismatch = Ranking(tables, conditions, noun), _mismatch(tables)

    cut = len(names) > SHOWN_ROWS
    shown = (names[:SHOWN_ROWS] if mismatch else ranking.leaders(10)) if cut else names
    detailed = names if len(names) <= FEW else names[:1] if mismatch else ranking.winners()
    choices = [] if mismatch else list(ranking.choices.values())
    answer: list[Block] = ranking.answer()
    if mismatch:
        answer = [Paragraph(f"They are not from one validation set: {mismatch}", "Not ranked.")]
    if cut:
        which = "first" if mismatch else "best"
        answer.append(Paragraph(f"These are the {which} {len(shown)} of the {len(names):,} rows."))

    steps: list[Block] = [] if mismatch else [working.totals_check(tables)]
    steps += _disorder(tables) if numeric and not mismatch else []
    for name in detailed:
        steps.append(Heading(f"{noun.capitalize()} {name}"))
        steps += worked(ranking.counts[name], ranking.rows[name], both_forms=False)
    steps += [] if mismatch else ranking.decisions()
    steps.append(_figure(ranking, conditions, numeric and not mismatch))
    steps += [] if mismatch else [*ranking.common_mistake(), *ranking.recommendation()]
    listed = [ranking.counts[name] for name in shown]
    unranked = f"the rows are not from one validation set. {mismatch}"
    return Solved(
        f"Comparing {noun}s",
        givens,
        data=[working.counts_table(noun.capitalize(), listed), *conditions.told()],
        parts=[
            *(quantity for row in ranking.rows.values() for quantity in row.values()),
            *choices,
            *([] if mismatch else [ranking.best_f1]),
        ],
        main=[*(q for name in detailed for q in main(ranking.rows[name])), *choices],
        answer=[*answer, ranking.table(shown)],
        rule=rule(positive, AT_LEAST),
        working=steps,
        further=[Heading("Other measures"), _others_table(ranking, detailed)],
        withheld=without_tn(tables[0]) | dict.fromkeys(CHOICES if mismatch else (), unranked),
    )


def _cells(table: Any) -> dict[str, Exact]:
    example = "such as {'A': (20, 10, 20, 50)} for TP, FP, FN and perhaps TN"
    if not isinstance(table, Mapping) or not table:
        raise InputError(f"The table must map each row's name to its counts, {example}.")
    if len(table) > MAX_ROWS:
        raise InputError(
            f"The table has over {MAX_ROWS:,} rows. Give the labels and scores instead."
        )
    cells, widths = {}, set()
    for key, row in table.items():
        name = one_line(key)
        if not name or len(name) > 100 or f"tp@{name}" in cells:
            raise InputError(f"Row {excerpt(key)} needs a name of its own, up to 100 characters.")
        row = _in_order(row)
        if len(row) not in (3, 4):
            raise InputError(f"Row {excerpt(name)} needs three or four counts, {example}.")
        widths.add(len(row))
        for cell, value in zip(CELLS, row, strict=False):
            cells[f"{cell}@{name}"] = amounts.count(f"{cell.upper()} in row {excerpt(name)}", value)
    if len(widths) > 1:
        raise InputError("Only some rows have TN. Give it in every row or in none.")
    return cells


def _in_order(row: Any) -> list[Any]:
    """A row's counts, from a sequence or from anything keyed by TP, FP, FN and TN."""
    keyed = {str(key).lower(): cell for key, cell in row.items()} if hasattr(row, "items") else {}
    if "tp" in keyed:
        return [keyed.get(cell) for cell in CELLS if cell != "tn" or cell in keyed]
    try:
        return [] if isinstance(row, str | bytes | set | Mapping) else list(islice(row, 5))
    except TypeError:
        return []


def _is_number(name: str) -> bool:
    try:
        return abs(float(name)) < float("inf")
    except ValueError:
        return False


def _mismatch(tables: Sequence[Counts]) -> str:
    """How the rows' class totals differ, or nothing if they agree."""
    totals = {"TP + FN": metrics.positives}
    if tables[0].tn is not None:
        totals["FP + TN"] = metrics.negatives
    faults = []
    for label, total in totals.items():
        groups: dict[str, list[str]] = {}
        for c in tables:
            groups.setdefault(total(c).shown, []).append(c.row.name)
        if len(groups) > 1:
            # The odd rows out come first, so that a long table still names them.
            ordered = sorted(groups.items(), key=lambda group: len(group[1]))
            sums = [f"{size} in row{'s' * (len(rows) > 1)} {named(rows)}" for size, rows in ordered]
            more = "; ..." if len(sums) > 2 * FEW else ""
            faults.append(f"{label} is {'; '.join(sums[: 2 * FEW])}{more}.")
    return " ".join(faults)


def _disorder(tables: Sequence[Counts]) -> list[Block]:
    rising = sorted(tables, key=lambda c: float(c.row.name))
    for low, high in pairwise(rising):
        if high.tp.number > low.tp.number or high.fp.number > low.fp.number:
            text = (
                f"TP or FP is larger at {high.row.name} than at {low.row.name}. If these are "
                "thresholds of one model, a row is wrong: a higher threshold cannot flag more."
            )
            return [Paragraph(text, "Check the order.")]
    return []


def _figure(ranking: Ranking, conditions: Conditions, curve: bool) -> Figure:
    few = len(ranking.rows) <= FEW
    if curve and len(ranking.rows) > 1 and not (few and conditions.costs):
        tables = sorted(ranking.counts.values(), key=lambda c: float(c.row.name))
        return candidates.tradeoff_figure(tables)
    names = list(ranking.rows) if few else ranking.leaders(FEW - 1)
    if conditions.costs:
        tables = [ranking.counts[name] for name in names]
        return candidates.cost_figure(tables, conditions.costs, ranking.noun.capitalize())
    caption = f"F1 of each {ranking.noun}." if few else f"The {ranking.noun}s with the highest F1."
    return candidates.bar_figure(caption, "F1", {x: ranking.rows[x]["f1"] for x in names})


def _others_table(ranking: Ranking, names: Sequence[str]) -> Table:
    columns = [others(ranking.rows[name]) for name in names]
    rows = [[row[0].term.noun, *(q.shown for q in row)] for row in zip(*columns, strict=True)]
    return Table([ranking.noun.capitalize(), *names], rows)
