"""What must hold for every registered kind, at every level: the properties, and house style."""

import math
import re
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import pairwise

import pytest

from f1tutor.algebra.quantities import sources
from f1tutor.algebra.values import UNDEFINED
from f1tutor.render.blocks import Equation, Figure, Heading, Paragraph, Task
from f1tutor.render.drawing import themed_svg
from f1tutor.render.text import as_text
from f1tutor.subject.vocabulary import SYNONYMS
from f1tutor.vetting.many_problems import lucky_mistakes
from f1tutor.vetting.one_problem import NUMBER
from f1tutor.vetting.properties import Specimens
from f1tutor.vetting.vet import PROPERTIES


@pytest.mark.parametrize("held", PROPERTIES, ids=lambda held: held.claim)
def test_what_is_asked_of_any_authors_kind(held, levels):
    assert list(held.flaws(Specimens(levels))) == []


def evaluate(printed):
    """Printed arithmetic as Python works it out, or None where it holds a name."""
    if re.search(r"[^\W\d²]", printed):
        return None
    code = NUMBER.sub(lambda number: f"Fraction('{number[0].replace(',', '')}')", printed)
    code = code.translate(str.maketrans({"×": "*", "−": "-", "²": "**2", "√": "sqrt", "$": ""}))
    try:
        return eval(code, {"Fraction": Fraction, "sqrt": math.sqrt})
    except ZeroDivisionError:
        return UNDEFINED


def printed_values(equation):
    forms = re.split(" [=≈] ", as_text([equation._replace(label="")]))[1:]
    return [value for value in map(evaluate, forms) if value is not None]


def slack(answer):
    """Half of the last place that it is given to."""
    return Fraction(1, 200 if answer.unit == "money" else 20_000)


def test_printed_arithmetic_comes_to_its_result(some):
    for problem in some:
        for block in problem.solution.blocks:
            if not isinstance(block, Equation) or block.upto != "result":
                continue
            values = printed_values(block)
            if UNDEFINED in values:  # 0/0, and the text says what follows from it
                assert set(values) == {UNDEFINED}, problem.id
            elif block.quantity.value is not UNDEFINED:
                *working, result = values
                assert all(abs(x - result) <= slack(block.quantity) for x in working), problem.id


def test_the_last_hint_comes_to_the_key(some):
    for problem in some:
        for part in problem.parts:
            if isinstance(problem.hints_for(part)[-1], Equation):
                value = printed_values(problem.hints_for(part)[-1])[-1]
                if value is UNDEFINED:
                    assert part.key in ("undefined", "0.0000"), problem.id
                else:
                    assert abs(value - Fraction(part.key)) <= slack(part), problem.id


def test_the_solution_reads_like_a_textbook_and_states_every_answer(some):
    for problem in some:
        blocks, text = problem.solution.blocks, str(problem.solution)
        headings = [block.text for block in blocks if isinstance(block, Heading)]
        assert headings[0] == "Method"
        assert headings[-2:] == ["Common mistake", "Recommendation"], problem.id
        for part in problem.parts:
            if part.options:
                told = (
                    rf"(?i){re.escape(problem.words(part.quantity.label))}:? {re.escape(part.key)}"
                )
                if part.quantity.term.name == "feasible":
                    outcome = {"yes": "every requirement is met", "no": "a requirement is broken"}
                    told = f"{part.quantity.row.name}, {outcome[part.key]}"
                assert re.search(rf"{told}(\.| \()", text), problem.id


def test_the_common_mistake_is_shown_on_a_part_that_was_asked(some):
    for problem in some:
        blocks = problem.solution.blocks
        outcome = blocks[blocks.index(Heading("Common mistake")) + 2].text
        labels = [problem.words(part.quantity.label) for part in problem.parts]
        assert re.split(r"(?i):? the mistake gives", outcome)[0] in labels, problem.id


def test_no_formula_is_worked_out_more_than_three_times(some):
    for problem in some:
        worked = (x for x in problem.solution.blocks if isinstance(x, Equation))
        formulas = Counter(as_text([x._replace(label="", upto="formula")]) for x in worked)
        assert all(n <= 3 for x, n in formulas.items() if "=" in x), problem.id


def test_a_problem_keeps_to_one_vocabulary(some):
    for problem in (problem for problem in some if problem.words.names):
        solution = [x for x in problem.solution.blocks if "Other names." not in x]
        hints = [hint for part in problem.parts for hint in problem.hints_for(part)]
        wrong = {part.name: x for part in problem.parts for x in part.mistakes.values()}
        feedback = [verdict.message for verdict in problem.check(wrong).values()]
        prompts = [part.prompt for part in problem.parts]
        text = " ".join([as_text([*problem.statement, *hints, *solution]), *prompts, *feedback])
        text = re.sub("(?i)average precision|precision-recall", "", text)
        for name in problem.words.names:
            assert SYNONYMS[name].usual not in text.lower(), (problem.id, name)


def test_what_to_do_is_said_only_in_tasks(some):
    for problem in some:
        facts = [x for x in problem.told if isinstance(x, Paragraph) and not isinstance(x, Task)]
        assert not re.search(r"\b(Find|[Tt]hen find|Say|Work out)\b", as_text(facts)), problem.id


def test_no_markup_is_left_open_or_showing(some):
    for problem in some:
        for document in problem, problem.solution:
            assert re.sub(r"\\\$", "", document.markdown()).count("$") % 4 == 0, problem.id
            assert not re.search(r"[{}]|None|Fraction|<Quantity|\.\.", str(document)), problem.id


def test_figures_draw(some):
    figures = [b for problem in some for b in problem.solution.blocks if isinstance(b, Figure)]
    for figure in figures[-1:]:
        assert figure.y_label in themed_svg(figure)


def test_wrong_formulas_give_the_key_in_under_one_problem_in_a_hundred(levels):
    problems = [problem for problems in levels for problem in problems]
    lucky = [(problem.id, *luck) for problem in problems for luck in lucky_mistakes(problem)]
    # A handful of cases allows so few areas that one point gives the whole curve's more often.
    by_one_point = [luck for luck in lucky if luck[2] == "auc-from-one-point"]
    others = {luck[0] for luck in lucky if luck not in by_one_point}
    assert len(by_one_point) < 3 * len(problems) / 100
    assert len(others) < len(problems) / 100, lucky[:10]


def ladders(problem):
    """Each group of rows that share one set of cases, as TP, FP, FN and TN."""
    cells = defaultdict(dict)
    for q in (q for part in problem.parts for q in sources(part.quantity) if q.unit == "count"):
        cells[q.row.name][q.term.name] = q.value
    groups = defaultdict(list)
    for name, row in cells.items():
        if {"tp", "fp", "fn", "tn"} <= row.keys():
            groups[name.startswith("test")].append((name.removeprefix("test-"), row))
    return groups.values()


def test_tables_could_come_from_one_classifier(levels):
    for problem in (problem for problems in levels for problem in problems[:40]):
        for q in (q for part in problem.parts for q in sources(part.quantity)):
            assert q.unit != "count" or (q.value >= 0 and q.value.denominator == 1), problem.id
        # These rows are meant to differ: two populations, or two choices of positive class.
        if problem.kind in ("prevalence-shift", "class-swap") or spoils_totals(problem):
            continue
        if problem.givens.words.get("form") == "groups":
            continue
        for rows in ladders(problem):
            assert len({(c["tp"] + c["fn"], c["fp"] + c["tn"]) for _, c in rows}) == 1, problem.id
            falling = sorted((row for row in rows if row[0][:2] == "0."), key=lambda row: row[0])
            lettered = sorted((c["tp"], c["fp"]) for name, c in rows if name.isupper())
            for ladder in [(c["tp"], c["fp"]) for _, c in reversed(falling)], lettered:
                assert all(a[0] <= b[0] and a[1] <= b[1] for a, b in pairwise(ladder)), problem.id


def spoils_totals(problem):
    return problem.kind == "report-audit" and (
        problem.key["flaw"] == "sets" or "min_recall" not in problem.givens
    )


def test_stories_vary(levels):
    openings = Counter(problem.statement[0].text for problem in levels[1])
    assert len(openings) >= 8
    assert max(openings.values()) < len(levels[1]) / 3


def test_the_evaluator_notices_wrong_arithmetic():
    assert evaluate("2 × 1,250/(2² + 1) − √(0.25)") == pytest.approx(499.5)
    assert evaluate("TP/2") is None
