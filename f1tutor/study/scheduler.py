"""What to practise next: reviews that are due, then recurring mistakes, then the course."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from f1tutor.study.history import History
from f1tutor.study.mastery import Standing
from f1tutor.study.outcomes import Outcome
from f1tutor.study.syllabus import groundwork
from f1tutor.study.traps import RECURRING, Trap, unmended
from f1tutor.subject.mistakes import MISTAKES
from f1tutor.wording import short_date

SPACING = 2  # other problems between two of one kind, so that kinds are mixed
FLUENT = 3  # clean problems running, after which the guided level is left out


class Step(NamedTuple):
    kind: str
    level: int
    reason: str
    mistake: str = ""  # the trap that the problem should set


def next_step(
    history: History,
    today: date,
    offered: Sequence[str] = (),
    skipped: Collection[str] = (),
    level: int | None = None,
) -> Step:
    """The kind and level that the student most needs next, with the reason.

    `offered` are this sitting's kinds so far, `skipped` those passed over, and `level` a fixed one.
    """
    every, outcomes = history.standings(), history.outcomes()
    standings = [s for s in every if s.kind.name not in skipped] or every
    for standing in due_reviews(standings, today):
        if standing.kind.name not in offered[-1:]:
            return review(standing)
    open_kinds = {s.kind.name for s in every} - {*offered[-1:], *skipped}
    for trap in unmended(outcomes):
        suits = level in (None, trap.level) and trap.kind in open_kinds
        if suits and trap.times >= RECURRING:
            return retry(trap, "A mistake keeps coming back: “{}”. Here is another chance at it.")
    rested = [s for s in standings if s.kind.name not in offered[-SPACING:]] or standings
    if unmastered := [s for s in rested if not s.mastered]:
        unlearnt = {s.kind.name for s in every if not s.steps}
        # Lowest first, so the whole course is met before any of it is mastered.
        lowest = min(unmastered, key=lambda s: (is_waiting(s, unlearnt), s.steps))
        if lowest.steps < 1 and not (lowest.stumbles or level) and is_fluent(outcomes):
            reason = "Straight to exam style: your last three were all right."
            return Step(lowest.kind.name, 2, reason)
        return climb(lowest, level)
    if unmastered := [s for s in standings if not s.mastered and s.kind.name not in offered[-1:]]:
        return climb(unmastered[0], level)
    return refresh(min(rested, key=lambda s: (-s.stumbles, s.graded[-1].time)))


def is_waiting(standing: Standing, unlearnt: Collection[str]) -> bool:
    """Whether it is new, and rests on a kind in which the student has nothing to show yet."""
    return not standing.graded and any(x in unlearnt for x in groundwork(standing.kind.name))


def is_fluent(outcomes: Sequence[Outcome]) -> bool:
    results = [outcome.result for outcome in outcomes if outcome.result != "open"]
    return results[-FLUENT:] == ["clean"] * FLUENT


def due_reviews(standings: Sequence[Standing], today: date) -> list[Standing]:
    """The kinds that are due for review, the longest overdue first."""
    return sorted((s for s in standings if s.is_due(today)), key=lambda s: s.due or today)


def review(standing: Standing) -> Step:
    """It names the day, since a card may be opened again long after it was set."""
    reason = f"Review due: you last practised this on {short_date(standing.graded[-1].day)}."
    return Step(standing.kind.name, standing.level, reason)


def retry(trap: Trap, why: str = "Retrying a mistake, with fresh numbers: “{}”.") -> Step:
    return Step(trap.kind, trap.level, why.format(MISTAKES[trap.mistake].title), trap.mistake)


def climb(standing: Standing, fixed_level: int | None) -> Step:
    level = standing.level
    if not standing.graded:
        reason = "New material: you have no result in this kind yet."
    elif fixed_level not in (None, level):
        reason = "Still to master: this is one of your least secure kinds."
    elif standing.is_rounding_off:
        reason = "Nearly there: this kind also asks a type of question that you have not met."
    elif standing.graded[-1].result != "clean":
        lead = "Another go at" if standing.graded[-1].level == level else "Now at"
        reason = f"{lead} level {level}: the last one of this kind gave some trouble."
    elif standing.is_in_doubt:
        reason = "Making sure: this kind gave trouble, so mastering it takes a run of clean ones."
    elif standing.steps >= level:
        reason = f"Nearly there: this is the last step at level {level} to mastering this kind."
    elif standing.graded[-1].level >= level or level == 1:
        reason = f"More at level {level}: short questions climb a step a little at a time."
    else:
        reason = f"Moving up to level {level}: you have solved level {level - 1} unaided."
    return Step(standing.kind.name, level, reason)


def refresh(standing: Standing) -> Step:
    why = "it gave you trouble lately" if standing.stumbles else "have not seen it for the longest"
    reason = f"Keeping it fresh: you have mastered this kind, but {why}."
    return Step(standing.kind.name, standing.level, reason)
