"""Picking a problem of a kind for this student, and cutting it down to one to three boxes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, takewhile
from random import Random

from f1tutor.algebra.values import UNDEFINED
from f1tutor.catalogue import fresh_problem, generate, spinoff_of
from f1tutor.problems.kind import LEVELS
from f1tutor.problems.parts import Part
from f1tutor.problems.problem import Problem
from f1tutor.problems.working import steps_to
from f1tutor.study.mastery import TOP, Standing
from f1tutor.study.rehearsal import first_to_catch
from f1tutor.study.repertoire import question_types, term_of
from f1tutor.study.syllabus import CORE, course

MOST_BOXES = 3
MOST_WORKING = 4  # steps. A box that takes more is asked alone
OPTIONS = 4
CHOSEN_SHARE = 1 / 3
CORE_SAMPLES = 4  # of each kind
LOOKED_BACK = 12  # problems
PLACING_DRAWS = 16


def is_guessable(part: Part) -> bool:
    """A pick, or a number as easy to hit on: undefined, a half or a small whole number."""
    if part.options or part.quantity.value is UNDEFINED:
        return True
    number = float(part.quantity.number)
    return abs(number) <= 10 and 2 * number % 1 == 0


def steps_in(parts: Iterable[Part]) -> int:
    return len({step.name for part in parts for step in steps_to(part.quantity)})


def unfamiliar_problem(
    standing: Standing, level: int, random: Random, is_level_fixed: bool = False
) -> Problem:
    """A kind may ask several different things, and one that the student has not met comes first.

    Where it is set only so that they meet it, just what is new is asked.
    """
    kind = standing.kind.name
    met = set(map(term_of, {name for outcome in standing.outcomes for name in outcome.firsts}))
    if wanted := [unmet.spinoff for unmet in standing.unmet if unmet.level == level]:
        problem = fresh_problem(kind, level, random, wanted)
        return one_telling_box(problem, met) if standing.is_rounding_off else problem
    # The climb may have passed over the guided level, and what only that asks.
    for at, spinoff in reversed(question_types(standing.kind)):
        if at == level or (standing.mastered and not is_level_fixed):
            problem = fresh_problem(kind, at, random, [spinoff])
            if new := [part for part in problem.parts if term_of(part.name) not in met]:
                return problem if at == level else asking(problem, new)
    return fresh_problem(kind, level, random)


def one_telling_box(problem: Problem, met: set[str]) -> Problem:
    """One that is new to the student and not a plain rate, with the most ways to go wrong."""
    known = met | set(map(term_of, generate(course()[0], 0, LEVELS[0]).key))
    telling = max(problem.parts, key=lambda x: (term_of(x.name) not in known, len(x.mistakes)))
    return asking(problem, [telling])


def asking(problem: Problem, parts: Sequence[Part]) -> Problem:
    return problem.in_form([part.name for part in problem.parts if part in parts], 0)


def quick_question(problem: Problem, standing: Standing, random: Random) -> Problem:
    parts = neediest_parts(problem, standing, random)
    question = asking(problem, parts)
    return question.multiple_choice(OPTIONS) if is_chosen(parts, standing, random) else question


def neediest_parts(problem: Problem, standing: Standing, random: Random) -> list[Part]:
    """Those that the student has least often got right, and no two of one sort."""
    shown: Counter[str] = Counter()
    for outcome in standing.graded[-LOOKED_BACK:]:
        for name, verdict in outcome.firsts.items():
            shown[term_of(name)] += 1 if verdict == "correct" else -1
    shuffled = random.sample(problem.parts, len(problem.parts))
    first, *others = sorted(shuffled, key=lambda x: (shown[term_of(x.name)], is_guessable(x)))
    parts = [first]
    for part in others:
        is_new = term_of(part.name) not in {term_of(x.name) for x in parts}
        if is_new and len(parts) < MOST_BOXES and steps_in([*parts, part]) <= MOST_WORKING:
            parts.append(part)
    return parts


def is_chosen(parts: Iterable[Part], standing: Standing, random: Random) -> bool:
    """Whether to set it as multiple choice. On the last level before mastery, numbers are typed."""
    if all(part.options for part in parts):
        return True
    is_proving = standing.level == TOP and not standing.mastered
    return not is_proving and random.random() < CHOSEN_SHARE


def opening_question(problem: Problem) -> Problem:
    """A new student's one box: the least work that still cannot be guessed."""
    return asking(problem, [min(problem.parts, key=lambda x: (is_guessable(x), steps_in([x])))])


def placing_question(kind: str, random: Random) -> Problem | None:
    """One exam-style box that tests what is particular to the kind, if there is one."""
    problems = (fresh_problem(kind, 2, random) for _ in range(PLACING_DRAWS))
    # A spinoff says little of the guided level, and a problem of one part would count as whole.
    usual = (x for x in problems if not spinoff_of(x.id) and len(x.parts) > 1)
    for problem in usual:
        traps = {part: part.mistakes.keys() - traps_before(kind) for part in problem.parts}
        typed = [part for part in problem.parts if traps[part] and not is_guessable(part)]
        shown = {trap for part in typed for trap in traps[part]}
        # If most of its traps lie in answers that can be guessed, no number stands for it.
        if 2 * len(shown) > len(set().union(*traps.values())):
            return asking(problem, [max(typed, key=lambda x: len(traps[x]) + steps_in([x]))])
    return None


def traps_before(kind: str) -> set[str]:
    """Those that the core sets ahead of this kind, so that one more plain F1 places nobody."""
    return set().union(*map(traps_of, takewhile(lambda x: x != kind, course([CORE]))))


@cache
def traps_of(kind: str) -> set[str]:
    problems = (generate(kind, seed) for seed in range(CORE_SAMPLES))
    return {mistake for problem in problems for part in problem.parts for mistake in part.mistakes}


def question_with_trap(problem: Problem, mistake: str, random: Random) -> Problem:
    """The fewest boxes in which the mistake is still named, or else some in which it shows."""
    showing = [part for part in problem.parts if mistake in part.mistakes] or problem.parts
    showing = random.sample(showing, len(showing))  # or a slip would always get the first box
    groups = (x for size in range(1, MOST_BOXES + 1) for x in combinations(showing, size))
    caught = first_to_catch((asking(problem, parts) for parts in groups), mistake)
    return caught or asking(problem, showing[:MOST_BOXES])
