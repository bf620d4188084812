"""Any counts, totals and ratios of one confusion matrix: every part that they determine."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from f1tutor.algebra.expressions import Counted, mean, total
from f1tutor.algebra.quantities import Quantity, sources
from f1tutor.authoring import figures, passages
from f1tutor.errors import InputError, Option, options
from f1tutor.problems.givens import Givens
from f1tutor.render.blocks import Block, Heading, Paragraph, steps
from f1tutor.solver.facts.elimination import Elimination
from f1tutor.solver.facts.linear import ALL, CELLS, ONE, QUOTIENTS, UNFLAGGED, Known
from f1tutor.solver.facts.region import Region, conflicting, independent
from f1tutor.solver.facts.rounding import Leeway
from f1tutor.solver.forms.measured import cells_table, headline, lesson, measured, without_tn
from f1tutor.solver.forms.shifted import ADJUSTED, shifted, shifted_from_counts
from f1tutor.solver.measures import Conditions, Measures, main, of_ratios, others
from f1tutor.solver.solved import AS_PREDICTED, Section, Solved, rule, stated
from f1tutor.subject import metrics, terms
from f1tutor.subject.metrics import Counts
from f1tutor.wording import listed

IMAGINED = Known(QUOTIENTS["cases"], 10_000)
RATES = {"cases", "prevalence", "recall"}


def from_facts(facts: Sequence[Known], givens: Givens, positive: object) -> Solved:
    if not Region(facts).is_possible:
        clash = listed(map(str, conflicting(facts)))
        raise InputError(f"These facts conflict: {clash}. No counts give them all, so correct one.")
    whole = _recovered(facts)
    used, notes = _to_work_from(facts, whole)
    givens.update({x.name: Fraction(x.value) for x in facts if x.name in QUOTIENTS})
    conditions, region = Conditions.given(givens), Region(used)
    data: list[Block] = [Paragraph(f"Here {listed(map(str, facts))}.")]
    withheld = dict.fromkeys(givens, "it is one of the facts given.")
    is_sized = _is_sized(facts)
    sized = region if is_sized else region.given(IMAGINED)
    if all(sized.value(cell) is not None for cell in CELLS[: 3 if is_sized else 4]):
        c, sections = _with_counts(sized, givens, is_imagined=not is_sized)
        title = "Metrics from counts" if is_sized else "Metrics from rates"
        withheld |= without_tn(c)
        if all(fact.quotient in CELLS for fact in facts):
            data = [cells_table(c)]
    else:
        title, sections = "Metrics from ratios", _without_counts(region, givens)
    leeway = {"": Leeway(facts, partial(_everything, conditions))}
    if "new_prevalence" in givens:
        sections.append(shifted(region, givens))
        leeway[ADJUSTED.name] = Leeway(facts, partial(shifted_from_counts, givens))
    are_rates = {x.name for x in facts} <= {*RATES, "fnr", "fpr", "specificity"}
    for allowed in leeway.values():
        allowed.may_be_exact = are_rates and bool(givens.keys() & {"prevalence", "new_prevalence"})
    sections.append(Section(answer=notes))
    problem = Solved(
        title, givens, rule(positive, AS_PREDICTED), data, *sections, withheld=withheld
    )
    problem.leeway = {} if whole else leeway
    return problem


def _to_work_from(
    facts: Sequence[Known], whole: list[Known] | None
) -> tuple[list[Known], list[Block]]:
    """Exact facts that hold together, and a word on how they differ from the printed ones."""
    if whole and not all(Region(whole).value(x.quotient) == x.value for x in facts):
        text = f"Only one set of whole counts rounds to these figures: {listed(map(str, whole))}."
        return whole, [Paragraph(text)]
    used, notes = independent(facts), list[Block]()
    if not (region := Region(used)).is_possible:
        clash = conflicting(used)
        text = f"As they stand, {listed(map(str, clash))} cannot all hold, so one has been rounded."
        # A ratio of exactly 0 or 1 may do no more than leave another as 0/0.
        if not (any(x.is_at_an_end for x in clash) and region.allows(ONE) and region.allows(ALL)):
            used = independent(facts, fitted=True)
            moved = [str(x) for x in used if x not in map(Known.exact, facts)]
            text += f" The working takes {listed(moved)}, within the rounding." if moved else ""
        notes.append(Paragraph(text, "Check the figures."))
    if spare := [str(x) for x in facts if x.quotient not in (kept.quotient for kept in used)]:
        notes.append(Paragraph(f"Not needed, and in agreement with the rest: {listed(spare)}."))
    return used, notes


def _is_sized(facts: Sequence[Known]) -> bool:
    return any(fact.quotient.bottom == ONE for fact in facts)


def _recovered(facts: Sequence[Known]) -> list[Known] | None:
    """The whole counts behind rounded ratios. Rates with a prevalence describe a population."""
    counts = {fact.name for fact in facts if fact.quotient.bottom == ONE}
    is_population = counts <= {"cases"} and any(fact.name == "prevalence" for fact in facts)
    if is_population or not any(fact.places for fact in facts):
        return None
    region = Region(facts)
    return region.only_whole(CELLS if region.span(CELLS[3]) else CELLS[:3])


def _totals(c: Counts) -> list[Quantity]:
    found = [metrics.positives(c), metrics.flagged(c)]
    if c.tn is not None:
        found += [metrics.negatives(c), UNFLAGGED(c.fn + c.tn), terms.CASES(total(c.cells))]
    return found


def _measures(conditions: Conditions, c: Counts) -> Measures:
    return conditions.measures(c) | ({} if c.tn is None else {"lift": metrics.lift(c)})


def _everything(conditions: Conditions, c: Counts) -> Measures:
    return _measures(conditions, c) | {q.term.name: q for q in (*c.cells, *_totals(c))}


def _with_counts(region: Region, givens: Givens, is_imagined: bool) -> tuple[Counts, list[Section]]:
    if is_imagined and givens.keys() & {"max_fp", "max_flagged"}:
        raise InputError("Caps depend on the number of cases. Give ", Option("cases"), " as well.")
    c, working = _counts(region, givens)
    notes = []
    if is_imagined:
        notes.append(f"The ratios do not depend on the number of cases, so imagine {IMAGINED}.")
    if any(cell.number.denominator > 1 for cell in c if cell is not None):
        notes.append("These facts give expected counts, which are not rounded.")
    found = [cell for cell in c if cell is not None and not cell.is_given and not is_imagined]
    totals = [q for q in _totals(c) if q.name not in givens] if found else []
    measures = _measures(Conditions.given(givens), c)
    if is_imagined:
        measures = {name: q for name, q in measures.items() if q.unit != "money"}
    mistake = passages.common_mistake([c.fp], "fpr-of-all-cases")
    figure, *usual_mistake = lesson(measures, c)
    return c, [
        Section(found, found, working=[Heading("Working"), *map(Paragraph, notes), *working]),
        measured(c, measures),
        Section(answer=[cells_table(c)] if found else [], working=[figure]),
        Section(parts=totals, working=mistake or usual_mistake, further=steps(*totals)),
    ]


def _counts(region: Region, givens: Givens) -> tuple[Counts, list[Block]]:
    """The cells and their working. From rates there is a taught route, with its own mistakes."""
    used = {fact.name: fact.quotient.term.given(fact.value) for fact in region.facts}
    if used.keys() in (RATES | {"fpr"}, RATES | {"specificity"}):
        fpr = used["fpr"] if "fpr" in used else terms.FPR(1 - used["specificity"])
        c = metrics.counts_of_rates(used["cases"], used["prevalence"], used["recall"], fpr)
        totals = [quantity for quantity in sources(c.fp.formula) if not quantity.is_given]
        return c, steps(*totals, c.tp, c.fn, c.fp, c.cells[3])
    cells = [
        givens.of(cell.term) if cell.term.name in givens else cell.term(Counted(count))
        for cell in CELLS
        if (count := region.value(cell)) is not None
    ]
    return Counts(*cells), Elimination(region.facts).working


def _without_counts(region: Region, givens: Givens) -> list[Section]:
    """The ratios and totals that hold whatever the unknown cells are."""
    conditions, elimination = Conditions.given(givens), Elimination(region.facts)
    values = {**givens, **{fact.name: fact.value for fact in region.facts}}
    known = {x: QUOTIENTS[x].term.given(values[x]) for x in QUOTIENTS if x in values}
    for name in region.determined():
        value = region.typical(QUOTIENTS[name]).value
        known.setdefault(name, QUOTIENTS[name].term(Counted(value)))
    known |= {x: q for x, q in _from_other_ratios(known, conditions).items() if x not in givens}
    found = {name: quantity for name, quantity in known.items() if name not in givens}
    if conditions.costs or conditions.needs:
        raise InputError("Costs and limits need counts, which these facts do not determine.")
    if not found:
        raise InputError("These facts determine nothing else. ", *_one_more(region))
    solved_for = {x: q for x, q in found.items() if not q.formula.operands}
    working = [Heading("Working"), *(elimination.working if solved_for else ())]
    working += [elimination.worked(QUOTIENTS[x], q.shown) for x, q in solved_for.items()]
    rest = {name: quantity for name, quantity in found.items() if name not in solved_for}
    if known.keys() >= {"precision", "recall", "f1"}:
        scores: Measures = {
            x: known[x] for x in ("precision", "recall", "f1", "f_beta") if x in known
        }
        answer, closing = headline(scores), lesson(scores)
    else:
        results = listed(stated(quantity, quantity.term.symbol) for quantity in found.values())
        answer = [Paragraph(f"These facts give {results}.")]
        if "f1" not in known:
            advice = InputError(*_one_more(region)).worded(lambda name: QUOTIENTS[name].called)
            answer.append(Paragraph(advice, "F1 is not determined."))
        ratios = {q.term.symbol: q for q in known.values() if q.unit == "ratio"}
        bars = ratios or {q.term.symbol: q for q in known.values()}
        closing = [figures.bar_figure("What the facts determine.", "Value", bars)]
    shown = main(rest) or ([] if solved_for else others(rest))
    further = [quantity for quantity in others(rest) if quantity not in shown]
    section = Section(
        parts=list(found.values()),
        main=[*solved_for.values(), *shown],
        answer=answer,
        working=[*working, *steps(*shown), *closing],
        further=[Heading("Other measures"), *steps(*further)] if further else [],
    )
    return [section]


def _from_other_ratios(known: Measures, conditions: Conditions) -> Measures:
    """Those that are taught as formulas in precision, recall and specificity."""
    if "recall" not in known:
        return {}
    recall, found = known["recall"], {}
    if "precision" in known:
        found = of_ratios(known["precision"], recall, conditions.beta)
    if "specificity" in known:
        found["balanced_accuracy"] = terms.BALANCED_ACCURACY(mean([recall, known["specificity"]]))
    return found | {"fnr": terms.FNR(1 - recall, mistakes={"recall-for-fnr": recall})}


def _one_more(region: Region) -> list[str | Option]:
    """Advice on which further fact would settle F1, or failing that, anything."""
    settled = region.determined()
    gains = {
        name: set(region.given(region.typical(quotient)).determined()) - {name, *settled}
        for name, quotient in QUOTIENTS.items()
        if name not in settled
    }
    if for_f1 := [name for name, gain in gains.items() if "f1" in gain]:
        return ["For F1, one more fact would do: any one of ", *options(for_f1), "."]
    useful = [name for name, gain in gains.items() if gain]
    return [
        "F1 takes two more facts. For other parts, one more fact would do: any one of ",
        *options(useful),
        ".",
    ]
