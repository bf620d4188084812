"""What was taken for granted, where the user did not say and could have meant the opposite."""

from typing import NamedTuple


class Assumption(NamedTuple):
    option: str  # that would have said
    taken: object
    other: object
    otherwise: str  # what the other value means, to follow "if"

    def advice(self, option: str) -> str:
        return f"{option} to {self.other}, or to {self.taken} as is assumed here"


# Named classes say which is positive. In a bare matrix, books put it first and libraries second.
SECOND_IS_POSITIVE = Assumption("positive", 1, 0, "the matrix's first class is the positive one")
