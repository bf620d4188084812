"""Passages that most solutions share: the method, the common mistake, the recommendation."""

from collections.abc import Iterable, Sequence

from f1tutor import metrics
from f1tutor.algebra.quantities import Quantity
from f1tutor.algebra.values import UNDEFINED, plain
from f1tutor.kinds.settings import Setting
from f1tutor.marking.verdicts import agrees
from f1tutor.metrics import Counts
from f1tutor.mistakes import MISTAKES
from f1tutor.render.blocks import Block, Equation, Heading, Paragraph, Table


def method(text: str, *formulas: Quantity) -> list[Block]:
    return [Heading("Method"), Paragraph(text), *(Equation(q, upto="formula") for q in formulas)]


def common_mistake(quantities: Iterable[Quantity], *mistakes: str) -> list[Block]:
    """The first of the mistakes that changes one of the quantities, with this problem's numbers."""
    quantities = list(quantities)
    for name in mistakes:
        for right in quantities:
            wrong = right.by(right.mistakes.get(name, right.formula))
            if wrong.value is UNDEFINED and not wrong.is_given:
                continue
            if agrees(wrong.value, right.value, right.unit):
                continue
            mistake = MISTAKES[name]
            outcome = f"That gives {wrong.shown} instead of {right.shown} for “{right.label}”."
            blocks: list[Block] = [
                Heading("Common mistake"),
                Paragraph(f"{outcome} {mistake.remedy}", f"{mistake.title}."),
            ]
            if right.unit != "choice" and wrong.formula.operands:
                blocks.append(Equation(wrong, "The wrong working"))
            return blocks
    return []


def recommendation(text: str) -> list[Block]:
    return [Heading("Recommendation"), Paragraph(text)]


def counts_table(heading: str, tables: Sequence[Counts], hide_derived: bool = False) -> Table:
    """A row for each set of counts. `hide_derived` shows ? for the cells that are not given."""
    symbols = [cell.term.symbol for cell in tables[0] if cell is not None]
    rows = [
        [
            c.row.name,
            *("?" if hide_derived and not x.is_given else x.shown for x in c if x is not None),
        ]
        for c in tables
    ]
    return Table([heading, *symbols], rows)


def cells_table(name: str, c: Counts) -> Table:
    header = ["", *(cell.term.symbol for cell in c.cells)]
    return Table(header, [[name, *(cell.shown for cell in c.cells)]])


def results_table(heading: str, *columns: Sequence[Quantity]) -> Table:
    """A column for each list of quantities, and a row for each of their rows."""
    header = [heading, *(column[0].term.noun for column in columns)]
    rows = zip(*columns, strict=True)
    return Table(header, [[row[0].row.name, *(q.shown for q in row)] for row in rows])


def totals_check(tables: Sequence[Counts]) -> Paragraph:
    """For rows that are known to share their class totals."""
    first = tables[0]
    text = f"In every row, TP + FN = {metrics.positives(first).shown} actual positives"
    if first.tn is not None:
        text += f" and FP + TN = {metrics.negatives(first).shown} actual negatives"
    return Paragraph(f"{text}, as they must be on one set of cases.", "Check the totals.")


def performance(c: Counts, setting: Setting) -> str:
    """What a set of counts means, for a reader who has never heard of F1."""
    alarms = f"{plain(c.fp.number)} false alarm{'' if c.fp.value == 1 else 's'}"
    caught = f"{c.tp.shown} of the {metrics.positives(c).shown} {setting.positives}"
    return f"catches {caught} and raises {alarms}"
