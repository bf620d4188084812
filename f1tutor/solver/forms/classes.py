"""Each class of a confusion matrix against the rest, and the averages over them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from f1tutor.algebra.expressions import Counted, mean, sqrt, total
from f1tutor.algebra.quantities import WHOLE, Quantity, Row, Term, sources
from f1tutor.algebra.values import UNDEFINED, Exact, plain
from f1tutor.authoring import passages
from f1tutor.errors import InputError, Option, unknown
from f1tutor.problems.givens import Givens
from f1tutor.render.blocks import Block, Heading, Paragraph, Table, steps
from f1tutor.scores.labels import label_key, positive_class
from f1tutor.solver.forms.class_scores import (
    SHOWN_CLASSES,
    averages_of_counts,
    class_figure,
    class_row,
)
from f1tutor.solver.forms.measured import counted, lesson, measured
from f1tutor.solver.measures import Conditions, Measures, main, with_chance
from f1tutor.solver.ranking import FEW, measures_table
from f1tutor.solver.solved import AS_PREDICTED, EACH_IN_TURN, Section, Solved, rule
from f1tutor.subject import metrics, terms
from f1tutor.subject.metrics import Counts
from f1tutor.wording import listed, one_line

RIGHT = Term("right", "right", "Cases on the diagonal", "count")
CHANCE = Term("chance", "C", "Each class's actual total times its predicted total", "count")
ACTUAL_SQUARES = Term("actual_squares", "A", "The actual totals, squared", "count")
PREDICTED_SQUARES = Term("predicted_squares", "B", "The predicted totals, squared", "count")
MCC_SUMS = (RIGHT, CHANCE, ACTUAL_SQUARES, PREDICTED_SQUARES)


class Matrix(NamedTuple):
    classes: Sequence[Any]
    counts: list[list[Exact]]  # a row for each actual class
    given_in: str = ""  # where the user's own matrix had the actual classes, if they gave one

    def table(self) -> list[Block]:
        """The same way round as the user has it."""
        names = [one_line(name) for name in self.classes]
        if len(names) > SHOWN_CLASSES:
            return [
                Paragraph(f"{plain(sum(map(sum, self.counts)))} cases, in {len(names):,} classes.")
            ]
        side, top, rows = "Actual", "Predicted", self.counts
        if self.given_in == "columns":
            side, top, rows = top, side, [list(row) for row in zip(*rows, strict=True)]
        body = [[f"{side} {x}", *map(plain, row)] for x, row in zip(names, rows, strict=True)]
        return [Table(["", *(f"{top} {name}" for name in names)], body)]

    def hits_and_errors(self, place: int) -> tuple[Exact, Exact, Exact]:
        """One class's TP, FP and FN."""
        tp = self.counts[place][place]
        return tp, sum(line[place] for line in self.counts) - tp, sum(self.counts[place]) - tp

    def against_rest(self, place: int, row: Row, cases: Exact) -> Counts:
        tp, fp, fn = self.hits_and_errors(place)
        tn = cases - tp - fp - fn
        misread = {"wrong-positive-class": (tn, fn, fp, tp)} if len(self.classes) == 2 else {}
        if self.given_in:
            misread["table-transposed"] = (tp, fn, fp, tn)
        return counted((tp, fp, fn, tn), row, misread)


class ByClass:
    """The measures of each class, and their averages over the `chosen` places or else all."""

    def __init__(self, matrix: Matrix, beta: Quantity | None, chosen: Sequence[int] = ()) -> None:
        self.cases = sum(map(sum, matrix.counts))
        self.tables = [
            matrix.against_rest(place, class_row(name), self.cases)
            for place, name in enumerate(matrix.classes)
        ]
        bare = Conditions(beta, None, None)
        self.rows = [bare.measures(c) for c in self.tables]
        places = chosen or range(len(self.tables))
        averaged = [self.tables[place] for place in places]
        self.pooled = metrics.pooled(averaged, metrics.MICRO)
        self.averages = averages_of_counts(averaged, [main(self.rows[x]) for x in places], beta)
        self.f1s = [row[2] for row in self.averages]

    def parts(self) -> list[Quantity]:
        each = zip(self.tables, self.rows, strict=True)
        return [
            *(quantity for c, row in each for quantity in (*c.cells, *row.values())),
            *(quantity for row in self.averages for quantity in row),
        ]

    def table(self) -> list[Block]:
        blocks: list[Block] = [measures_table("Class", [*map(main, self.rows), *self.averages])]
        for measure in ("precision", "recall"):
            if gaps := [x[measure].row.name for x in self.rows if x[measure].value is UNDEFINED]:
                text = f"{measure.capitalize()} is undefined for {listed(gaps, most=FEW)}"
                blocks.append(Paragraph(f"{text}, and counts as 0 in the averages."))
        return blocks

    def overall(self) -> Measures:
        """Accuracy and its relatives, which need no positive class."""
        cases, right = terms.CASES.given(self.cases), RIGHT(total(c.tp for c in self.tables))
        accuracy = metrics.overall_accuracy(self.tables, cases)
        recalls = [row["recall"] for row in self.rows if row["recall"].value is not UNDEFINED]
        found = [accuracy, terms.ERROR_RATE(1 - accuracy)]
        found += [terms.BALANCED_ACCURACY(mean(recalls))] if recalls else []
        return {
            quantity.name: quantity
            for quantity in (*found, self._kappa(accuracy), self._mcc(right, cases))
        }

    def _kappa(self, accuracy: Quantity) -> Quantity:
        sizes = ((c.tp.number + c.fn.number, c.tp.number + c.fp.number) for c in self.tables)
        matching = total(Counted(actual) * Counted(predicted) for actual, predicted in sizes)
        chance = terms.CHANCE_ACCURACY(matching / terms.CASES.given(self.cases) ** 2)
        return metrics.kappa_of(accuracy, chance)

    def _mcc(self, right: Quantity, cases: Quantity) -> Quantity:
        """Gorodkin's form for several classes, which is the usual MCC when there are two."""
        actual = [Counted(c.tp.number + c.fn.number) for c in self.tables]
        predicted = [Counted(c.tp.number + c.fp.number) for c in self.tables]
        chance = CHANCE(total(a * p for a, p in zip(actual, predicted, strict=True)))
        spreads = [
            cases**2 - term(total(size**2 for size in sizes))
            for term, sizes in ((ACTUAL_SQUARES, actual), (PREDICTED_SQUARES, predicted))
        ]
        formula = (right * cases - chance) / sqrt(spreads[0] * spreads[1])
        return metrics.rate(terms.MCC, formula, WHOLE, {})

    def worked(self) -> list[Block]:
        how = (
            "Take each class in turn as the positive one. TP is its cell on the diagonal, FP the "
            "other cases predicted to be in it, and FN its own cases predicted to be in another."
        )
        blocks: list[Block] = [Heading("Each class against the rest"), Paragraph(how)]
        blocks.append(passages.counts_table("Class", [c._replace(tn=None) for c in self.tables]))
        if len(self.tables) > SHOWN_CLASSES:
            return [*blocks, Heading("Averages"), *(Paragraph(q.term.method) for q in self.f1s[:2])]
        shown = ("precision", "recall", "f1") if len(self.tables) <= FEW else ("f1",)
        blocks += steps(*(row[measure] for row in self.rows for measure in shown))
        macro, weighted, micro = self.f1s
        pooled = self.pooled.tp, self.pooled.fp, self.pooled.fn
        return [*blocks, Heading("Averages"), *steps(macro, weighted, *pooled, micro)]


def from_classes(
    matrix: Matrix, givens: Givens, positive: object, chosen: Sequence[int] = ()
) -> Solved:
    """`chosen` holds the places of the classes to average over, unless that is all of them."""
    conditions = Conditions.given(givens)
    by_class = ByClass(matrix, conditions.beta, chosen)
    givens.update({x.name: Fraction(x.number) for c in by_class.tables for x in c.cells})
    if len(matrix.classes) <= 2 and not chosen:
        return _one_positive(matrix, by_class, givens, positive_class(matrix.classes, positive))
    if positive is not None:
        if label_key(positive) not in map(label_key, matrix.classes):
            raise unknown("positive class", positive, map(str, matrix.classes))
        return _one_positive(matrix, by_class, givens, positive)
    if conditions.costs or conditions.needs:
        raise InputError(
            "Costs and limits need a positive class. Name one in ", Option("positive"), "."
        )
    macro, weighted, micro = by_class.f1s
    overall, scores = by_class.overall(), [row["f1"] for row in by_class.rows[:SHOWN_CLASSES]]
    text = f"Weighted F1 = {weighted.shown}. Micro F1 = {micro.shown}"
    text += "." if chosen else ", which is also the accuracy."
    few = len(by_class.rows) <= SHOWN_CLASSES
    slips = ("f1-of-macro-averages", "weighted-for-macro") if len(by_class.rows) <= FEW else ()
    *rest, mcc = overall.values()
    sums = [q for q in sources(mcc.formula) if q.term in MCC_SUMS]
    section = Section(
        parts=[*by_class.parts(), *overall.values()],
        main=[*scores, *by_class.f1s],
        answer=[Paragraph(text, f"Macro F1 = {macro.shown}."), *by_class.table()],
        working=[
            *by_class.worked(),
            class_figure(scores),
            *passages.common_mistake([macro], *slips)[:2],  # its working is too long to teach
        ],
        further=[Heading("Other measures"), *steps(*with_chance(rest), *sums, mcc)] if few else [],
    )
    return Solved("F1 over several classes", givens, EACH_IN_TURN, matrix.table(), section)


def _one_positive(matrix: Matrix, by_class: ByClass, givens: Givens, positive: Any) -> Solved:
    conditions, keys = Conditions.given(givens), [label_key(name) for name in matrix.classes]
    if label_key(positive) not in keys:  # no case is, or is predicted to be, positive
        empty: list[Exact] = [0] * len(keys)
        counts = [[*row, 0] for row in [*matrix.counts, empty]]
        matrix = matrix._replace(classes=[*matrix.classes, positive], counts=counts)
        keys.append(label_key(positive))
    c = matrix.against_rest(keys.index(label_key(positive)), WHOLE, by_class.cases)
    givens.update({cell.name: Fraction(cell.number) for cell in c.cells})
    measures, name = conditions.measures(c), f"“{one_line(positive)}”"
    how = (
        f"TP counts the cases that are {name} and predicted so, FP the others predicted {name}, "
        f"FN the {name} cases that were missed, and TN the rest."
    )
    flagging = AS_PREDICTED
    if len(keys) > 2:
        flagging += " Every other class counts as negative, so a mix-up between them is no error."
    return Solved(
        "Metrics from a confusion matrix",
        givens,
        rule(positive, flagging),
        matrix.table(),
        Section(working=[Heading("Working"), Paragraph(how)]),
        measured(c, measures, ask_cells=True),
        Section(parts=by_class.parts(), working=lesson(measures, c)),
        Section(further=[Heading("Each class as the positive one"), *by_class.table()]),
    )
