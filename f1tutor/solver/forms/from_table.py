"""A table with a row of counts for each threshold or candidate."""

from collections.abc import Mapping, Sequence
from itertools import islice, pairwise
from typing import Any

from f1tutor.algebra.values import Exact
from f1tutor.authoring import figures, passages
from f1tutor.errors import InputError, Option, excerpt
from f1tutor.problems.givens import Givens
from f1tutor.render.blocks import Block, Figure, Heading, Paragraph, Table
from f1tutor.solver import amounts
from f1tutor.solver.forms.from_reported import from_averages, from_ratio_table
from f1tutor.solver.forms.measured import without_tn, worked
from f1tutor.solver.measures import Conditions, main, others
from f1tutor.solver.ranking import CHOICES, FEW, SHOWN_ROWS, Ranking, are_thresholds, named_rows
from f1tutor.solver.solved import AT_LEAST, Section, Solved, rule
from f1tutor.solver.spellings import CLAIMS, COUNTS
from f1tutor.subject import metrics, terms
from f1tutor.subject.metrics import Counts
from f1tutor.tables.headers import matches
from f1tutor.wording import listed, one_line

MAX_ROWS = 1000
RATIOS = ("precision", "recall")
CELLS = [term.name for term in terms.CELLS]
HEADINGS = COUNTS | {ratio: CLAIMS[ratio] for ratio in RATIOS}


def from_table(table: object, average: str | None, givens: Givens, positive: object) -> Solved:
    cells, places = _cells(table)
    givens = Givens({**cells, **givens})
    if places:
        return (
            from_averages(givens, average)
            if average
            else from_ratio_table(givens, places, positive)
        )
    if average:
        raise InputError(Option("average"), " describes precision and recall, not counts.")
    noun, rows = named_rows(givens.rows)
    return compare_counts(noun, [givens.counts(row) for row in rows], givens, positive)


def compare_counts(
    noun: str, tables: Sequence[Counts], givens: Givens, positive: object, *further: Section
) -> Solved:
    """Rows of counts side by side. `noun` is what a row is: a threshold or a candidate."""
    conditions = Conditions.given(givens)
    if conditions.needs and any(c.row.name.casefold() == "none" for c in tables):
        raise InputError("A row is named 'none', which is also an answer here. Rename it.")
    ranking, withheld = Ranking.of_counts(tables, conditions, noun), without_tn(tables[0])
    if mismatch := _mismatch(tables):
        shown, sections = _unranked(ranking, conditions, mismatch)
        withheld |= dict.fromkeys(CHOICES, f"the rows are not from one validation set. {mismatch}")
    else:
        shown, sections = _ranked(ranking, conditions)
    data = [passages.counts_table(noun.capitalize(), [ranking.counts[name] for name in shown])]
    title = f"Comparing {noun}s"
    sections += further
    return Solved(title, givens, rule(positive, AT_LEAST), data, *sections, withheld=withheld)


def _ranked(ranking: Ranking, conditions: Conditions) -> tuple[list[str], list[Section]]:
    """The rows to show, and a solution that works through the winners and picks one."""
    names, tables = list(ranking.rows), list(ranking.counts.values())
    shown = ranking.shown()
    rising = sorted(tables, key=lambda c: float(c.row.name)) if are_thresholds(names) else []
    checks = [passages.totals_check(tables), *_disorder(rising)]
    if len(rising) > (FEW if conditions.costs else 1):
        figure = figures.tradeoff_figure(rising)
    else:
        figure = _bars(ranking, conditions)
    choices = list(ranking.choices.values())
    closing = [*ranking.decisions(), figure, *ranking.common_mistake(), *ranking.recommendation()]
    return shown, [
        Section(answer=ranking.answer(), working=checks),
        _each_row(ranking, shown, "best", standouts=ranking.winners()),
        Section(parts=[*choices, ranking.best_f1], main=choices, working=closing),
    ]


def _unranked(
    ranking: Ranking, conditions: Conditions, why: str
) -> tuple[list[str], list[Section]]:
    """The rows to show, and a solution that only measures them."""
    shown = list(ranking.rows)[:SHOWN_ROWS]
    return shown, [
        Section(answer=[Paragraph(f"They are not from one validation set: {why}", "Not ranked.")]),
        _each_row(ranking, shown, "first", standouts=shown[:1]),
        Section(working=[_bars(ranking, conditions)]),
    ]


def _each_row(ranking: Ranking, shown: list[str], which: str, standouts: list[str]) -> Section:
    """Every row's measures. Past a few rows, only the standouts have their working."""
    rows, title = ranking.rows, ranking.noun.capitalize()
    detailed = list(rows) if len(rows) <= FEW else standouts
    working: list[Block] = []
    for name in detailed:
        working.append(Heading(f"{title} {name}"))
        working += worked(ranking.counts[name], rows[name], both_forms=False)
    by_measure = zip(*(others(rows[name]) for name in detailed), strict=True)
    rest = [[measure[0].term.noun, *(q.shown for q in measure)] for measure in by_measure]
    return Section(
        parts=[quantity for row in rows.values() for quantity in row.values()],
        main=[quantity for name in detailed for quantity in main(rows[name])],
        answer=ranking.some_rows(shown, which),
        working=working,
        further=[Heading("Other measures"), Table([title, *detailed], rest)],
    )


def _cells(table: Any) -> tuple[dict[str, Exact], dict[str, int | None]]:
    """The numbers in a table, and the places that any ratios were printed in."""
    example = "such as {'A': (20, 10, 20, 50)} for TP, FP, FN and perhaps TN"
    if hasattr(table, "iterrows") and table.index.is_unique:  # pandas, with names in its index
        table = dict(table.head(MAX_ROWS + 1).iterrows())
    if not isinstance(table, Mapping) or not table:
        raise InputError(f"The table must map each row's name to its counts, {example}.")
    if len(table) > MAX_ROWS:
        raise InputError(
            f"The table has over {MAX_ROWS:,} rows. Give the labels and scores instead."
        )
    cells: dict[str, Exact] = {}
    places: dict[str, int | None] = {}
    shapes: dict[str, tuple[str, ...]] = {}
    for key, row in table.items():
        name = one_line(key)
        if not name or len(name) > 100 or name in shapes:
            raise InputError(f"Row {excerpt(key)} needs a name of its own, up to 100 characters.")
        values = _by_name(row)
        if not values:
            raise InputError(f"Row {excerpt(name)} needs three or four counts, {example}.")
        shapes[name] = tuple(values)
        for cell, value in values.items():
            where = f"{cell.upper() if cell in CELLS else cell} in row {excerpt(name)}"
            cells[f"{cell}@{name}"] = amounts.READERS[cell](where, value)
            if cell in RATIOS:
                places[f"{cell}@{name}"] = amounts.places(value)
    if len(set(shapes.values())) > 1:
        odd = "precision and recall" if RATIOS in shapes.values() else "TN"
        raise InputError(f"Only some rows have {odd}. Give the same values in every row.")
    return cells, places


def _by_name(row: Any) -> dict[str, Any]:
    """A row's counts, in order or under their headings; or its precision and recall."""
    if hasattr(row, "items"):
        named = {str(heading): cell for heading, cell in row.items()}
        cells = list(named.values())
        keyed = {x: cells[places[0]] for x, places in matches(list(named), HEADINGS).items()}
        if keyed.keys() & RATIOS and "tp" not in keyed:
            return {ratio: keyed.get(ratio) for ratio in RATIOS}
        if keyed:
            return {cell: keyed.get(cell) for cell in CELLS if cell != "tn" or cell in keyed}
    try:
        counts = [] if isinstance(row, str | bytes | set | Mapping) else list(islice(row, 5))
    except TypeError:
        return {}
    return dict(zip(CELLS, counts, strict=False)) if len(counts) in (3, 4) else {}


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
            sums = [
                f"{size} in row{'s' * (len(rows) > 1)} {listed(rows, most=FEW)}"
                for size, rows in ordered
            ]
            more = "; ..." if len(sums) > 2 * FEW else ""
            faults.append(f"{label} is {'; '.join(sums[: 2 * FEW])}{more}.")
    return " ".join(faults)


def _disorder(rising: Sequence[Counts]) -> list[Block]:
    for low, high in pairwise(rising):
        if high.tp.number > low.tp.number or high.fp.number > low.fp.number:
            text = (
                f"TP or FP is larger at {high.row.name} than at {low.row.name}. If these are "
                "thresholds of one model, a row is wrong: a higher threshold cannot flag more."
            )
            return [Paragraph(text, "Check the order.")]
    return []


def _bars(ranking: Ranking, conditions: Conditions) -> Figure:
    names = list(ranking.rows) if len(ranking.rows) <= FEW else ranking.leaders(FEW - 1)
    if conditions.costs:
        tables = [ranking.counts[name] for name in names]
        return figures.cost_figure(tables, conditions.costs, ranking.noun.capitalize())
    return ranking.f1_figure(names)
