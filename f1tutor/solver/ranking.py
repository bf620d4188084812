"""Choosing among rows of counts, for a user's table and for the thresholds of their scores."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from f1tutor.algebra.decisions import Best, Chosen
from f1tutor.algebra.quantities import Quantity, Row
from f1tutor.algebra.values import NONE
from f1tutor.authoring import figures, passages
from f1tutor.render.blocks import Block, Figure, Heading, Paragraph, Table, steps
from f1tutor.solver.measures import Conditions, Measures, main
from f1tutor.subject import candidates, metrics, terms
from f1tutor.subject.metrics import Counts
from f1tutor.wording import listed


class Ground(NamedTuple):
    """What a choice goes by, and how the answer and the recommendation word it."""

    measure: str
    lead: str
    why: str


_MEETING = "among those that meet the requirements"
# In order of precedence: requirements come before cost, and cost before F1.
GROUNDS = {
    "cheapest_feasible": Ground("cost", "Cheapest feasible", f"costs the least {_MEETING}"),
    "best_feasible": Ground("f1", "Highest feasible F1", f"has the highest F1 {_MEETING}"),
    "lowest_cost": Ground(
        "cost", "Lowest cost", "costs the least, which matters more than F1 when costs are known"
    ),
    "highest_f_beta": Ground("f_beta", "Highest Fβ", "has the highest Fβ"),
    "highest_f1": Ground(
        "f1", "Highest F1", "has the highest F1, though F1 takes no account of what errors cost"
    ),
}
CHOICES = (*GROUNDS, "best_f1")
FEW = 6  # so many rows can be named in a sentence
SHOWN_ROWS = 25
HIGHEST_F_BETA = terms.HIGHEST_F1._replace(
    name="highest_f_beta", method="Find every Fβ first, then take the largest."
)
CHEAPEST_FEASIBLE = terms.LOWEST_COST._replace(
    name="cheapest_feasible", method="Requirements come first and cost second."
)


class Ranking:
    """Rows from one set of cases. `noun` is what a row is: a threshold or a candidate."""

    def __init__(
        self,
        rows: dict[str, Measures],
        conditions: Conditions,
        noun: str,
        tables: Sequence[Counts] = (),
    ) -> None:
        self.rows, self.noun = rows, noun
        self.counts = {c.row.name: c for c in tables}
        self.by_f1 = sorted(rows, key=lambda name: -rows[name]["f1"].number)
        title, scores = noun.capitalize(), self.column("f1")
        choices = [candidates.highest_f1(scores, tables, title)]
        if conditions.beta is not None:
            term = HIGHEST_F_BETA._replace(noun=f"{title} with the highest Fβ")
            rivals = candidates.by_row(self.column("f_beta"))
            best = Best("highest", rivals)
            wrong = partial(candidates.misranked, best)
            choices.append(term(best, mistakes=wrong, options=list(rivals)))
        if conditions.costs:
            choices.append(candidates.lowest_cost(self.column("cost"), scores, title, tables))
        if conditions.needs:
            choices.append(candidates.best_feasible(scores, self.column("feasible"), noun))
        if conditions.needs and conditions.costs:
            term = CHEAPEST_FEASIBLE._replace(noun=f"Feasible {noun} with the lowest cost")
            costs, allowed = (candidates.by_row(self.column(x)) for x in ("cost", "feasible"))
            choices.append(term(Best("lowest", costs, allowed), options=[*costs, *NONE]))
        self.choices = {choice.name: choice for choice in choices}
        self.by_precedence = [self.choices[name] for name in GROUNDS if name in self.choices]
        self.best_f1 = terms.BEST_F1(Chosen(choices[0], candidates.by_row(scores)))

    @classmethod
    def of_counts(cls, tables: Sequence[Counts], conditions: Conditions, noun: str) -> "Ranking":
        return cls({c.row.name: conditions.measures(c) for c in tables}, conditions, noun, tables)

    def column(self, measure: str) -> list[Quantity]:
        return [row[measure] for row in self.rows.values()]

    def winners(self) -> list[str]:
        """The first row that each choice picks."""
        picked = (choice.chosen[0] for choice in self.choices.values())
        return [name for name in dict.fromkeys(picked) if name in self.rows]

    def leaders(self, count: int) -> list[str]:
        """The rows with the highest F1, and any other that a choice picks."""
        return list(dict.fromkeys([*self.by_f1[:count], *self.winners()]))

    def shown(self) -> list[str]:
        return list(self.rows) if len(self.rows) <= SHOWN_ROWS else self.leaders(10)

    def some_rows(self, names: Sequence[str], which: str = "best") -> list[Block]:
        """Their table, which says so if it leaves rows out."""
        text = f"These are the {which} {len(names)} of the {len(self.rows):,} rows."
        return [*[Paragraph(text)] * (len(names) < len(self.rows)), self.table(names)]

    def answer(self) -> list[Block]:
        return [self._announced(choice) for choice in self.by_precedence]

    def _announced(self, choice: Quantity) -> Paragraph:
        measure, lead, _ = GROUNDS[choice.name]
        if choice.chosen[0] not in self.rows:
            return Paragraph(f"No {self.noun} meets every requirement.", f"{lead}: none.")
        value = self.rows[choice.chosen[0]][measure]
        whose = "They tie: their" if len(choice.chosen) > 1 else "Its"
        text = f"{whose} {value.term.symbol} is {value.shown}."
        return Paragraph(text, f"{lead}: {self.noun} {listed(choice.chosen, 'or', most=FEW)}.")

    def f1_figure(self, names: Sequence[str]) -> Figure:
        every = len(names) == len(self.rows)
        caption = f"F1 of each {self.noun}." if every else f"The {self.noun}s with the highest F1."
        return figures.bar_figure(caption, "F1", {name: self.rows[name]["f1"] for name in names})

    def table(self, names: Sequence[str], with_counts: bool = False) -> Table:
        """The main measures of these rows."""
        cells = [
            [*(self.counts[name].cells if with_counts else ()), *main(self.rows[name])]
            for name in names
        ]
        return measures_table(self.noun.capitalize(), cells)

    def decisions(self) -> list[Block]:
        if len(self.rows) > FEW:  # the answer has already picked them from the table
            return []
        return [Heading("Decision"), *steps(*self.choices.values())]

    def common_mistake(self) -> list[Block]:
        top = self.rows[self.choices["highest_f1"].chosen[0]]["f1"]
        tempting = ("boundary-infeasible", "f1-despite-limit", "f1-despite-costs")
        few = [choice for choice in self.choices.values() if len(choice.chosen) <= FEW]
        return passages.common_mistake([*few, top], *tempting, "arithmetic-mean")

    def recommendation(self) -> list[Block]:
        choice = self.by_precedence[0]
        name, (measure, _, why) = choice.chosen[0], GROUNDS[choice.name]
        if name not in self.rows:
            return passages.recommendation(
                f"Use none of these. Revisit the requirements, the {self.noun}s or the model."
            )
        c = self.counts[name]
        if c.tp.value == 0 and measure != "cost":
            return []
        return passages.recommendation(
            f"On these cases, {self.noun} {name} {why}. It catches {c.tp.shown} of the "
            f"{metrics.positives(c).shown} actual positives, and {c.fp.shown} of its "
            f"{metrics.flagged(c).shown} flags {'is' if c.fp.value == 1 else 'are'} false. Confirm "
            "the choice on fresh cases: the winner on one set tends to look better than it is."
        )


def counts_up(names: Sequence[str]) -> bool:
    """Whether these only number the rows, from 0 or from 1."""
    return any(list(names) == [str(first + i) for i in range(len(names))] for first in (0, 1))


def are_thresholds(names: list[str]) -> bool:
    """Rows named by numbers are thresholds, unless the numbers only count up."""
    with suppress(ValueError):
        return not counts_up(names) and all(math.isfinite(float(name)) for name in names)
    return False


def named_rows(names: list[str]) -> tuple[str, list[Row]]:
    """What to call a table's rows, and each of them."""
    if are_thresholds(names):
        return "threshold", [candidates.threshold_row(name) for name in names]
    return "candidate", [Row(name, f"for {name}") for name in names]


def measures_table(heading: str, rows: Sequence[Sequence[Quantity]]) -> Table:
    """A row for each list of quantities, under headings short enough for many columns."""
    short = {"feasible": "Feasible", "cost": "Cost", "precision": "Precision", "recall": "Recall"}
    header = [heading, *(short.get(q.term.name, q.term.symbol) for q in rows[0])]
    return Table(header, [[row[0].row.name, *(q.shown for q in row)] for row in rows])
