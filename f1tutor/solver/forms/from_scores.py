"""Labels with scores: the best threshold, the areas under the curves, and any one threshold."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import chain, islice
from typing import Any

from f1tutor.algebra.quantities import WHOLE, Row
from f1tutor.algebra.values import NONE, Exact, plain
from f1tutor.errors import InputError, Option
from f1tutor.marking.agreement import within_half
from f1tutor.marking.numbers import Unreadable, read_number
from f1tutor.problems.givens import Givens
from f1tutor.problems.problem import Problem
from f1tutor.render.blocks import Block, Figure, Heading, Paragraph, Series, Table
from f1tutor.scores.ruler import plotted
from f1tutor.scores.sweep import Sweep, as_printed, sweep
from f1tutor.scores.weights import WeightedSweep
from f1tutor.solver import amounts
from f1tutor.solver.forms.areas import areas
from f1tutor.solver.forms.from_table import MAX_ROWS, compare_counts
from f1tutor.solver.forms.lift import lifts
from f1tutor.solver.forms.measured import counted, measured, worked
from f1tutor.solver.measures import Conditions
from f1tutor.solver.ranking import GROUNDS, Ranking
from f1tutor.solver.shortlist import BEST_FEW, EVERY_UP_TO, MOST_TIES, shortlist
from f1tutor.solver.solved import AT_LEAST, BY_WEIGHT, Section, Solved, rule
from f1tutor.subject import candidates, metrics
from f1tutor.subject.metrics import Counts

HAIR = Fraction(1, 10**400)  # less than the gap between any two floats


def from_scores(
    labels: object,
    scores: object,
    weights: object,
    threshold: Any,
    givens: Givens,
    positive: object,
) -> Solved:
    several = isinstance(threshold, Iterable) and not isinstance(threshold, str)
    typed = list(islice(threshold, MAX_ROWS + 1)) if several else [threshold]
    if len(typed) > MAX_ROWS:
        raise InputError(f"Give at most {MAX_ROWS:,} thresholds to compare.")
    cuts = list(dict.fromkeys(_cut(value) for value in typed if value is not None))
    if weights is None:
        swept = sweep(labels, scores, positive)
    else:
        swept = WeightedSweep(labels, scores, weights, positive)
    if len(cuts) > 1:
        return _compared(swept, cuts, givens)
    if cuts:
        givens["threshold"] = cuts[0]
    return Scored(swept, givens)


def _cut(threshold: object) -> Fraction:
    if isinstance(threshold, float) and math.isfinite(threshold):
        return Fraction(str(threshold))
    return Fraction(amounts.number(Option("threshold"), threshold))


def _compared(swept: Sweep, cuts: list[Fraction], givens: Givens) -> Solved:
    """The user's own thresholds against each other, and no others."""
    tables = [_counts(swept, cut, candidates.threshold_row(_name(cut))) for cut in cuts]
    cells = [cell for c in tables for cell in c.cells]
    best = Fraction(str(swept.best_thresholds[0]))
    best_f1 = metrics.f1(_counts(swept, best, WHOLE)).shown
    text = (
        f"Only the thresholds given are compared. The best of all is {_name(best)}: F1 = {best_f1}."
    )
    further = [Section(parts=cells, answer=[Paragraph(text)]), areas(swept, [], tables[0])]
    return compare_counts("threshold", tables, givens, swept.positive, *further)


class Scored(Solved):
    """`also` holds thresholds to work out besides the best few, and `shares` more lifts."""

    def __init__(
        self, swept: Sweep, givens: Givens, also: Iterable[Exact] = (), shares: Iterable[Exact] = ()
    ) -> None:
        self.swept, conditions = swept, Conditions.given(givens)
        givens.update(positives=Fraction(swept.positives), negatives=Fraction(swept.negatives))
        listed, crowded = shortlist(swept, conditions)
        scores = [Fraction(str(score)) for score in listed]
        cuts = sorted({*scores, *also})
        tables = [_counts(swept, cut, candidates.threshold_row(_name(cut))) for cut in cuts]
        ranking = Ranking.of_counts(tables, conditions, "threshold")
        if few := len(swept.curve.tp) <= EVERY_UP_TO:
            summed = [ranking.counts[_name(cut)] for cut in reversed(scores)]
            closing: list[Block] = [ranking.table(list(ranking.rows)[::-1], with_counts=True)]
        else:
            best = f"These are the best of {len(swept.curve.tp):,} thresholds"
            summed, leaders = [], ranking.table(ranking.leaders(BEST_FEW), with_counts=True)
            closing = [leaders, Paragraph(f"{best}, ranked by their exact values.")]
        usual = givens.get("threshold", Fraction(1, 2))
        super().__init__(
            "Thresholds from scores",
            givens,
            rule(swept.positive, AT_LEAST),
            _data(swept, givens, few),
            *(_at(swept, givens["threshold"], conditions) if "threshold" in givens else ()),
            _best(swept, ranking, conditions, crowded),
            areas(swept, summed, _counts(swept, usual, candidates.threshold_row(_name(usual)))),
            lifts(swept, shares),
            Section(answer=closing, working=ranking.recommendation()),
            withheld=dict.fromkeys(crowded, f"over {MOST_TIES} thresholds tie."),
        )

    def covering(self, claims: Mapping[str, object]) -> tuple[Problem, Mapping[str, object]]:
        """A claim may be about any threshold, and may round the best one."""
        also, shares, restated = [], [], dict(claims)
        for name, claim in claims.items():
            is_choice = name.strip().casefold() in GROUNDS
            with suppress(Unreadable):
                cut, places = read_number(str(claim) if is_choice else name.partition("@")[2])
                if not isinstance(cut, Exact):
                    continue
                if name.partition("@")[0].strip().casefold() in ("gain", "lift"):
                    shares += [cut] if 0 < cut <= 1 else []
                    continue
                if is_choice:
                    cut = self._unrounded(cut, places or 0, self.part(name).quantity.chosen)
                    restated[name] = _name(cut)
                also.append(cut)
        wider = Scored(self.swept, self.givens, also, shares) if also or shares else self
        return wider, restated

    def _which(self, name: str, rows: list[str]) -> list[str | Option]:
        if rows[0].endswith("%"):  # gain and lift go by a share of the cases
            return super()._which(name, rows)
        cause = f"From scores, {name} depends on the threshold. Set "
        return [cause, Option("threshold"), f", or name one in the claim, as in {name}@0.5."]

    def _unrounded(self, cut: Exact, places: int, winners: Iterable[str]) -> Exact:
        """0.52 may stand for 0.5162, but a score means itself, and so does a plain 0.5."""
        if places < 2 or self.swept.counts_at(Fraction(cut)) != self.swept.counts_at(cut + HAIR):
            return cut
        scores = (Fraction(name) for name in winners if name not in NONE)
        return next((score for score in scores if within_half(cut, score, places)), cut)


def _at(swept: Sweep, cut: Exact, conditions: Conditions) -> list[Section]:
    """The counts and measures at the user's own threshold."""
    c, where = _counts(swept, cut, WHOLE), f"At threshold {_name(cut)}"
    return [
        Section(working=[Heading(where), _counting(c, _name(cut))]),
        measured(c, conditions.measures(c), ask_cells=True, opening=f"{where}, "),
    ]


def _best(swept: Sweep, ranking: Ranking, conditions: Conditions, crowded: set[str]) -> Section:
    """The shortlisted thresholds, with the working of each one that wins."""
    distinct, winners = len(swept.curve.tp), ranking.winners()
    search = (
        "What is flagged changes only when the threshold passes a score, so it is enough to "
        f"try each distinct score, of which there {'is' if distinct == 1 else 'are'} "
        f"{distinct:,}. Tied scores move together. A threshold between two scores flags the "
        "same cases as the higher one."
    )
    working: list[Block] = [Heading("The best threshold"), Paragraph(search)]
    for name in winners:
        if len(winners) > 1:
            working.append(Heading(f"Threshold {name}"))
        c = ranking.counts[name]
        working += [_counting(c, name), *worked(c, ranking.rows[name], both_forms=False)]
    rows = ([*c.cells, *ranking.rows[name].values()] for name, c in ranking.counts.items())
    choices = [choice for choice in ranking.choices.values() if choice.name not in crowded]
    return Section(
        parts=[*chain(*rows), *choices, ranking.best_f1],
        main=[*choices, ranking.best_f1],
        answer=[*ranking.answer(), *_caveats(swept, ranking, conditions, crowded)],
        working=[*working, _figure(swept)],
    )


def _name(cut: Exact) -> str:
    """A threshold with all its digits and no more: 0.7, 12 or 1e-09."""
    if cut.denominator == 1 and abs(cut.numerator) < 10**16:
        return str(cut.numerator)
    if Fraction(repr(float(cut))) == cut:
        return repr(float(cut))
    return str(Decimal(cut.numerator) / cut.denominator)


def _counts(swept: Sweep, cut: Exact, row: Row) -> Counts:
    right, strict = swept.counts_at(Fraction(cut)), swept.counts_at(cut + HAIR)
    tp, fp, fn, tn = right
    return counted(right, row, {"strict-threshold": strict, "flagged-below": (fn, tn, tp, fp)})


def _counting(c: Counts, cut: str) -> Paragraph:
    tp, fp, fn, tn = (cell.shown for cell in c.cells)
    return Paragraph(
        f"Of the cases that score at least {cut}, the positives give TP = {tp} and the negatives "
        f"FP = {fp}. That leaves FN = {fn} and TN = {tn}."
    )


def _data(swept: Sweep, givens: Givens, few: bool) -> list[Block]:
    text = (
        f"There are {plain(swept.positives + swept.negatives)} scored cases: "
        f"{plain(swept.positives)} positive and {plain(swept.negatives)} negative."
    )
    if isinstance(swept, WeightedSweep):
        text += f" {BY_WEIGHT}"
    if "threshold" in givens:
        text += f" The threshold is {_name(givens['threshold'])}."
    if not few:
        return [Paragraph(text)]
    thresholds, tp, fp = swept.curve
    rows, above = [], (0, 0)
    for score, *flagged in zip(as_printed(thresholds), tp.tolist(), fp.tolist(), strict=True):
        here = (plain(now - before) for now, before in zip(flagged, above, strict=True))
        rows.append([_name(Fraction(str(score))), *here])
        above = (flagged[0], flagged[1])
    return [Paragraph(text), Table(["Score", "Positives", "Negatives"], rows)]


def _figure(swept: Sweep) -> Figure:
    def series() -> list[Series]:
        thresholds, ratios = plotted(swept)
        lines = zip(("Precision", "Recall", "F1"), ratios, strict=True)
        peak = Series("Best F1", swept.best_thresholds[:1], [swept.best_f1], "points")
        return [*(Series(name, thresholds, values, "steps") for name, values in lines), peak]

    return Figure("Precision, recall and F1 at every threshold.", "Threshold", "Value", series)


def _caveats(
    swept: Sweep, ranking: Ranking, conditions: Conditions, crowded: set[str]
) -> list[Block]:
    notes = []
    if not swept.positives:
        notes.append("No case is positive, so F1 is 0 at every threshold and none is any use.")
    elif (auc := swept.exact_auc) is not None and auc < Fraction(1, 2):
        notes.append("The positives tend to score lower. Check which class the scores are for.")
    if crowded:
        notes.append(f"Over {MOST_TIES} thresholds tie, so not all of them are counted above.")
    if conditions.costs:
        idle = metrics.cost(
            Counts.given((0, 0, swept.positives, swept.negatives)), conditions.costs
        )
        if all(idle.number < cost.number for cost in ranking.column("cost")):
            notes.append(f"Flagging nothing is cheaper than any threshold: it costs {idle.shown}.")
    return [Paragraph(note) for note in notes]
