"""Explaining all of a student's wrong answers together, with as few causes as will do."""

from collections import Counter
from collections.abc import Callable, Container, Sequence

from f1tutor.algebra.values import UNDEFINED, Value
from f1tutor.marking.answers import Answer, Answers
from f1tutor.marking.diagnosis.causes import Diagnosis, explained
from f1tutor.marking.diagnosis.desk import Surroundings
from f1tutor.marking.diagnosis.listed_causes import misconceptions
from f1tutor.marking.diagnosis.slip_causes import SlipCauses
from f1tutor.subject.mistakes import MISTAKES


def diagnose(
    wrong: Sequence[Answer],
    answers: Answers,
    surroundings: Callable[[], Surroundings],
    picked: Container[str] = (),
) -> dict[str, Diagnosis]:
    """A cause for each wrong answer that has a convincing one.

    Listed mistakes come first. A slip that gives every wrong number takes their place, unless one
    of them gives three or more, and all but one.
    No slip is sought behind a number that was `picked` from a list.
    """
    listed = misconceptions(wrong, answers)
    if answers.repeats > 2:  # there may be no working, so only the number can speak
        return explained([cause for cause in listed if MISTAKES[cause.mistake].is_plain_fact])
    found = explained(listed)
    numbers = [answer.quantity.name for answer in wrong if is_number(answer.value)]
    numbers = [name for name in numbers if name not in picked]
    left = [name for name in numbers if name not in found]
    taken = [name for name in numbers if name in found]
    causes = Counter(found[name].mistakes[0] for name in taken)
    if not left and len(causes) < 2:
        return found
    slips = SlipCauses(answers, surroundings())
    is_established = max(causes.values(), default=0) >= max(len(numbers) - 1, 3)
    sole = explained(slips.matching_all(left + taken)) if taken and not is_established else {}
    return found | (sole or explained(slips.matching_any(left)))


def is_number(value: Value) -> bool:
    return value is not UNDEFINED and not isinstance(value, tuple)
