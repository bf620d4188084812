"""The working for just some of a problem's parts, read off their formulas."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache

from f1tutor.algebra.decisions import Chosen, Fact
from f1tutor.algebra.expressions import Counted, Expr, Operation
from f1tutor.algebra.quantities import WHOLE, Quantity, Term, named_in
from f1tutor.algebra.values import UNDEFINED
from f1tutor.errors import unknown
from f1tutor.marking.agreement import agrees
from f1tutor.problems.parts import Part
from f1tutor.render.blocks import (
    Block,
    Bullets,
    Equation,
    Heading,
    Paragraph,
    results_tables,
    steps,
)
from f1tutor.render.notation import PLAIN, bare
from f1tutor.subject import metrics
from f1tutor.subject.mistakes import MISTAKES
from f1tutor.subject.terms import CELLS
from f1tutor.wording import capitalised, listed, uncapitalised

ORDINARY = (25, 10, 5, 60)  # TP, FP, FN and TN, with no cell empty


def method(text: str, *formulas: Quantity) -> list[Block]:
    return [Heading("Method"), Paragraph(text), *(Equation(q, upto="formula") for q in formulas)]


def common_mistake(quantities: Iterable[Quantity], *mistakes: str) -> list[Block]:
    """The first of the mistakes that changes one of the quantities, with this problem's numbers."""
    quantities = list(quantities)
    for name in mistakes:
        if name not in MISTAKES:
            raise unknown("mistake", name, MISTAKES)
        mistake = MISTAKES[name]
        for right in quantities:
            wrong = right.by(right.mistakes.get(name, right.formula))
            if wrong.value is UNDEFINED and not wrong.is_given:
                continue
            if agrees(wrong.value, right.value, right.unit):
                continue
            if right.options and len(wrong.chosen) > 1:  # a tie is no clear wrong answer
                continue
            bad, good = (f"“{q.shown}”" if q.options else q.shown for q in (wrong, right))
            opening = right.lead(":") + (" The" if right.term.is_question else " the")
            outcome = f"{opening} mistake gives {bad} instead of {good}."
            blocks: list[Block] = [
                Heading("Common mistake"),
                Paragraph(mistake.remedy, f"{mistake.title}."),
                Paragraph(outcome),
            ]
            if right.unit != "choice" and wrong.formula.operands:
                blocks.append(Equation(wrong, "The wrong working"))
            return blocks
    return []


def working_for(parts: Sequence[Part]) -> list[Block]:
    """Each step that these parts rest on, and the most particular mistake that shows in one."""
    asked = [part.quantity for part in parts]
    layers = layers_of(asked)
    methods = dict.fromkeys(quantity.term.method for quantity in asked)
    ways = ways_of_reading(step for layer in layers for step in layer if step not in asked)
    mistakes = [x for part in parts for x in part.mistakes if x in part.quantity.mistakes]
    mistakes.sort(key=lambda mistake: mistake in general_mistakes())
    return [
        *method(" ".join(filter(None, methods))),
        *([Bullets(ways)] if ways else []),
        Heading("Working"),
        *(block for layer in layers for block in worked(layer)),
        *common_mistake(asked, *mistakes),
    ]


@cache
def general_mistakes() -> set[str]:
    """Those that any ordinary table invites, which say nothing of what a kind is there to teach."""
    counts = metrics.Counts.given(ORDINARY)
    rates = (metrics.precision, metrics.recall, metrics.specificity, metrics.fpr, metrics.accuracy)
    return {mistake for measure in (*rates, metrics.f1) for mistake in measure(counts).mistakes}


def worked(layer: Sequence[Quantity]) -> list[Block]:
    """Steps that do not rest on each other: first one table of all that is simply read off."""
    read = [step for step in layer if is_read_off(step)]
    if len(read) < 2:
        return steps(*layer)
    places = {cell.name: place for place, cell in enumerate(CELLS)}
    read.sort(key=lambda step: places.get(step.term.name, len(places)))
    return [*results_tables(read), *steps(*(step for step in layer if step not in read))]


def is_read_off(step: Quantity) -> bool:
    is_copied = isinstance(step.formula, Quantity) and bool(step.row.phrase)
    is_bare = is_copied or isinstance(step.formula, Counted)
    return is_bare and step.unit != "choice" and not step.term.derivation


def steps_to(quantity: Quantity) -> list[Quantity]:
    """What must be worked out, in order, ending with the quantity itself."""
    return [step for layer in layers_of([quantity]) for step in layer]


def layers_of(asked: Sequence[Quantity]) -> list[list[Quantity]]:
    """The steps in order, each as late as it can come, which brings a formula's rows together."""
    layers: list[dict[str, Quantity]] = []
    later = list(asked)
    while later:
        layers.append({step.name: step for step in later})
        later = list(dict.fromkeys(step for x in later for step in needed_by(x.formula)))
    done: set[str] = set()
    ordered = []
    for layer in reversed(layers):
        ordered.append([step for name, step in layer.items() if name not in done])
        done.update(layer)
    return ordered


def ways_of_reading(needed: Iterable[Quantity]) -> list[str]:
    """How to find each value that is read off or counted, as its working does not show it."""
    nouns: dict[str, set[str]] = {}
    for step in needed:
        is_read = not (step.formula.operands and named_in(step.formula))
        if is_read and step.term.method and step.unit != "choice":
            nouns.setdefault(step.term.method, set()).add(step.term.noun)
    return [f"{min(x)}: {how}" if len(x) == 1 else how for how, x in nouns.items()]


def unasked_steps(quantity: Quantity, asked: Collection[str]) -> list[str]:
    """How to find what it rests on and no box asks for, once for each sort of step."""

    def unasked(step: Quantity) -> Iterator[Quantity]:
        for earlier in dict.fromkeys(needed_by(step.formula)):
            if earlier.name not in asked:
                yield from unasked(earlier)
                yield earlier

    sorts: dict[Term, list[Quantity]] = {}
    for step in unasked(quantity):
        sorts.setdefault(step.term, []).append(step)
    nouns: dict[str, list[str]] = {}
    for term, alike in sorts.items():
        formula, *others = set(map(in_symbols, alike))
        way = f" = {formula}" if formula and not others else term.method and f": {term.method}"
        nouns.setdefault(way, []).append(uncapitalised(term.noun))
    return [capitalised(listed(names)) + way for way, names in nouns.items() if way]


def in_symbols(step: Quantity) -> str:
    """Its formula, unless it is read off or counted, gathers up other rows or names its own."""
    formula = bare(step.formula)
    rows = {quantity.row for quantity in named_in(formula)}
    is_plain = isinstance(formula, Operation) and rows and rows <= {step.row, WHOLE}
    written = PLAIN.with_names(formula, step.row) if is_plain else ""
    return "" if step.row.name in re.findall(r"[\d.]+", written) else written


def needed_by(expr: Expr) -> Iterator[Quantity]:
    """The steps that a formula uses. An option that is not chosen needs no working."""
    if isinstance(expr, Quantity):
        if not expr.is_given:
            yield expr
    elif isinstance(expr, Fact):
        yield from (ground for ground in expr.grounds if not ground.is_given)
    else:
        for operand in (expr.decision, expr.picked) if isinstance(expr, Chosen) else expr.operands:
            yield from needed_by(operand)
