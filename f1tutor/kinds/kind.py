"""What a kind of problem is: two plain functions, and the dice that the first one throws."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from f1tutor.problem import Givens, Problem

Item = TypeVar("Item")
LEVELS = (1, 2, 3)


class Dice:
    """Every draw comes from `Random.random`, the only method that is stable across Pythons.

    For the same reason a draw adds floats with `math.fsum`: `sum` changed in Python 3.12.
    """

    def __init__(self, seed: str) -> None:
        self.random = Random(seed).random

    def between(self, low: int, high: int, step: int = 1) -> int:
        """Both ends included."""
        return low + step * int(self.random() * ((high - low) // step + 1))

    def percent_chance(self, percent: int) -> bool:
        return self.between(1, 100) <= percent

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.random())

    def sample(self, items: Iterable[Item], count: int) -> list[Item]:
        return self.shuffled(items)[:count]


class Kind(NamedTuple):
    """An id must keep its numbers, so a change to what `draw` returns breaks a promise."""

    name: str
    title: str
    summary: str
    draw: Callable[[Dice, int], Givens]
    build: Callable[[Givens], Problem]

    def problem(self, givens: Givens, problem_id: str = "") -> Problem:
        problem = self.build(givens)
        problem.kind, problem.id = self.name, problem_id
        return problem


def attempts() -> Iterator[int]:
    """Redraws for a loop that returns once its numbers suit the outcome it picked beforehand."""
    yield from range(100_000)
    raise RuntimeError("No draw suited the outcome.")


def shuffled_options(givens: Givens, options: Mapping[str, str]) -> dict[str, str]:
    """Options with no natural order, in an order that only this problem's numbers decide."""
    return dict(Dice(" ".join(map(str, givens.values()))).shuffled(options.items()))
