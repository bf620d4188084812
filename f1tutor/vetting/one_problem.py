"""Faults that show in a single problem, each told so that its author can mend it."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from xml.etree import ElementTree

from f1tutor.algebra.quantities import Quantity, sources
from f1tutor.algebra.values import UNDEFINED, plain
from f1tutor.catalogue import load
from f1tutor.problems.givens import Givens
from f1tutor.problems.problem import Problem
from f1tutor.problems.registry import KINDS
from f1tutor.render.blocks import Figure
from f1tutor.render.text import as_text

NUMBER = re.compile(r"(?<![\w.])\d(?:\d|,(?=\d{3}))*(?:\.\d+)?")
PYTHON = re.compile(r"\{\w[^{} ]*\}|Fraction\(|<Quantity|<[\w.]+ object")
OPTIONS = 4
TELLING_DIGITS = 3  # a shorter key turns up in a hint by chance


def numbers_in(text: str) -> set[Fraction]:
    return {
        Fraction(match[1].replace(",", "")) / (100 if match[2] else 1)
        for match in re.finditer(f"({NUMBER.pattern})(%?)", text)
    }


def quantities_in(problem: Problem) -> list[Quantity]:
    return list(dict.fromkeys(q for part in problem.parts for q in sources(part.quantity)))


def wording(problem: Problem) -> str:
    """All that must be the same whenever the problem is made."""
    return f"{problem}\n{problem.key}\n{problem.solution}"


def unrepeatable(problem: Problem) -> Iterator[str]:
    stored = Givens.from_json(json.loads(json.dumps(problem.givens.to_json())))
    again = load(problem.id)
    if again.givens.to_json() != problem.givens.to_json():
        yield "This id drew other numbers a second time. In `draw`, take all chance from `dice`."
    elif {wording(again), wording(KINDS[problem.kind].problem(stored, problem.id))} != {
        wording(problem)
    }:
        yield (
            "The same givens built another problem, so a quiz could not be graded. `build` must "
            "use nothing but its givens: put a choice of words in them, as Givens(..., twist='a')."
        )


def unstated_givens(problem: Problem) -> Iterator[str]:
    needed = {q.name: q.number for q in quantities_in(problem) if is_stated_number(q)}
    if not problem.source:  # A label is shown as the name of its class.
        needed |= {name: x for name, x in problem.givens.items() if not name.startswith("label@")}
    shown = numbers_in(as_text(problem.statement))
    for name, number in needed.items():
        if abs(number) not in shown:
            yield (
                f"The statement does not show the given {name}, which is {plain(number)}. State "
                "it exactly, in a Paragraph or a Table: a shortened form drops every Task."
            )


def is_stated_number(quantity: Quantity) -> bool:
    return quantity.is_given and quantity.unit != "choice" and quantity.value is not UNDEFINED


def confusable_parts(problem: Problem) -> Iterator[str]:
    names, labels = [x.name for x in problem.parts], [x.label for x in problem.parts]
    for text, count in (*Counter(names).items(), *Counter(labels).items()):
        if count > 1:
            yield f"{count} parts are called {text!r}. Give each its own Term, or its own Row."
    for name in names:
        if not re.fullmatch(r"\w+(@[\w.]+)?", name, re.ASCII):
            yield f"Students type the name {name!r}. Keep it to plain letters, digits and _."


def impossible_keys(problem: Problem) -> Iterator[str]:
    for quantity in quantities_in(problem):
        value, name = quantity.value, quantity.name
        if value is UNDEFINED and quantity.unit != "ratio":
            yield f"{name} divides by zero, and only a ratio may be undefined. Redraw such numbers."
        elif value is UNDEFINED or isinstance(value, tuple):
            continue
        elif quantity.unit == "count" and (value < 0 or value.denominator != 1):
            yield f"The count {name} is {plain(value)}. Draw numbers that make it a whole number."
        elif (bounds := quantity.term.bounds) and not bounds[0] <= value <= bounds[1]:
            yield f"{name} is {quantity.shown}, outside its bounds {bounds}. Check its formula."


def mismarked(problem: Problem) -> Iterator[str]:
    yield from impossible_keys(problem)
    for name, verdict in problem.check(problem.key).items():
        if verdict.status != "correct":
            yield f"The key of {name}, {problem.key[name]}, is marked “{verdict.message}”"
    for part in problem.parts:
        for answer in dict.fromkeys([*part.accepted, *part.options]):
            due = "correct" if answer in part.accepted else "wrong"
            if (status := problem.check({part.name: answer})[part.name].status) != due:
                yield f"{answer!r} for {part.name} is marked {status}, and not {due}."
    for quantity in quantities_in(problem):
        if any(route.value not in (quantity.value, UNDEFINED) for route in quantity.routes):
            yield f"A route to {quantity.name} gives another value than its formula. Mend one."


def rewarded_mistakes(problem: Problem) -> Iterator[str]:
    for part in problem.parts:
        for typed, mistake in {text: name for name, text in part.mistakes.items()}.items():
            status = problem.check({part.name: typed})[part.name].status
            if status not in ("wrong", "imprecise"):
                yield (
                    f"The mistake {mistake!r} gives {typed!r} for {part.name}, which is marked "
                    f"{status}. Make it give a possible answer that is wrong."
                )


def faulty_hints(problem: Problem) -> Iterator[str]:
    for part in problem.parts:
        if not (method := part.quantity.term.method):
            yield f"{part.name} has no first hint. Give its Term a method, in words."
        hints = [as_text([hint]) for hint in problem.hints_for(part)]
        is_long = not part.options and sum(map(str.isdigit, part.key)) >= TELLING_DIGITS
        if (
            any(re.search(r"[=≈] \$?[\d.,]+$", hint) for hint in hints)
            or (part.unit == "ratio" and any(f" {part.key}" in hint for hint in hints))
            or (is_long and abs(Fraction(part.key)) in numbers_in(method))
        ):
            yield (
                f"A hint for {part.name} gives away its key, {part.key}. Keep numbers out of its "
                "method, and write its formula with quantities, not with their values."
            )


def unsolved_parts(problem: Problem) -> Iterator[str]:
    text = str(problem.solution)
    stated = numbers_in(text)
    for part in problem.parts:
        if part.options or part.key == "undefined":
            is_told = part.key in text or part.key in ("yes", "no")  # those are told in words
        else:
            is_told = abs(Fraction(part.key)) in stated
        if not is_told:
            yield f"The solution never reaches {part.name}, {part.key}. Pass it to kit.steps."


def unprintable(problem: Problem) -> Iterator[str]:
    for document in problem, problem.solution:
        ElementTree.fromstring(document.html())
        document.markdown()
        if found := PYTHON.search(str(document)):
            yield f"The text holds {found[0]!r}. Put in a number as f'{{quantity.shown}}'."
    for figure in (block for block in problem.solution.blocks if isinstance(block, Figure)):
        for series in figure.series():
            if not (len(series.xs) == len(series.ys) > 0 and all(map(math.isfinite, series.ys))):
                yield f"The series {series.label!r} needs a finite y for each x, and at least one."


def broken_short_forms(problem: Problem) -> Iterator[str]:
    for part in problem.parts:
        short = problem.in_form([part.name], 0)
        if short.check({part.name: part.key})[part.name].status != "correct":
            yield f"Asked alone, {part.name} does not take its key."
        for fault in (*unstated_givens(short), *unsolved_parts(short)):
            yield f"When only {part.name} is asked: {fault}"


def broken_choices(problem: Problem) -> Iterator[str]:
    for typed, part in zip(problem.parts, problem.multiple_choice(OPTIONS).parts, strict=True):
        if typed.options:
            continue
        passing = [option for option in part.options if option in typed.accepted]
        if len(set(part.options)) != OPTIONS or passing != [typed.key]:
            yield (
                f"{part.name} does not get {OPTIONS} options with just one right. Widen its "
                "Term's bounds, or draw larger numbers."
            )
