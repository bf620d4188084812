"""What was taken for granted, where the user did not say and could have meant the opposite."""

from collections.abc import Sequence
from typing import NamedTuple

from f1tutor.wording import one_line, quoted


class Assumption(NamedTuple):
    option: str  # that would have said
    taken: object
    other: object
    otherwise: str  # what the other value means, to follow "if"

    def advice(self, option: str) -> str:
        other, taken = one_line(self.other), one_line(self.taken)
        return f"{option} to {other}, or to {taken} as is assumed here"


def assumed_positive(
    classes: Sequence[object], taken: object, is_matrix: bool = False
) -> list[Assumption]:
    """A matrix's classes may have been numbered for the user, so their place is told too."""
    found = []
    for other, place in zip(classes, ("first", "second"), strict=False):
        if other != taken:
            called = quoted(one_line(other)) + f" (the matrix's {place})" * is_matrix
            found.append(Assumption("positive", taken, other, f"the positive class is {called}"))
    return found
