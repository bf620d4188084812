"""Draws the counts that one real classifier could give at a falling series of thresholds."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from f1tutor import formulas
from f1tutor.kinds.kind import Dice, attempts
from f1tutor.kinds.settings import Setting, draw_totals

# Rivals differ by at least 0.002. The margin allows for a draw's use of floats.
LEAST_GAP = 0.0021


class Cells(NamedTuple):
    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def f1(self) -> float:
        score: float = formulas.f1(self.tp, self.fp, self.fn)
        return score

    @property
    def is_telling(self) -> bool:
        """Whether the usual wrong formulas all give something other than the right one."""
        if min(self) < 1 or self.tp == self.tn:
            return False
        gap: float = formulas.precision(self.tp, self.fp) - formulas.recall(self.tp, self.fn)
        return abs(gap) >= 0.05

    def named(self, row: str = "") -> dict[str, int]:
        """As givens: tp@0.40, fp@0.40 and so on."""
        return {f"{cell}@{row}" if row else cell: n for cell, n in self._asdict().items()}


def well_apart(scores: Iterable[float]) -> bool:
    return all(abs(a - b) >= LEAST_GAP for a, b in combinations(scores, 2))


def position_of_best(scores: Sequence[float]) -> int:
    return scores.index(max(scores))


def draw_ladder(dice: Dice, setting: Setting, count: int, peak: int) -> list[Cells]:
    """Counts at `count` falling thresholds, with the highest F1 in position `peak`."""
    for _ in attempts():
        positives, negatives = draw_totals(dice, setting)
        # False alarms for each hundred further hits. They only rise, so the ROC curve is concave.
        # F1 goes up while they are below about 200, and down after that.
        prices = sorted(
            dice.between(8, 150) if step <= peak else dice.between(220, 650)
            for step in range(count)
        )
        stride = 52 // count
        gains = [dice.between(38, 66), *(dice.between(stride // 3, stride) for _ in prices[1:])]
        ladder, tp, fp = [], 0, 0
        for gain, price in zip(gains, prices, strict=True):
            hits = max(1, positives * gain // 100)
            tp, fp = tp + hits, fp + max(1, hits * price // 100)
            ladder.append(Cells(tp, fp, positives - tp, negatives - fp))
        if 2 * fp < negatives and all(cells.is_telling for cells in ladder):
            scores = [cells.f1 for cells in ladder]
            if position_of_best(scores) == peak and well_apart(scores):
                break
    return ladder


def draw_thresholds(dice: Dice, count: int) -> list[str]:
    """Falling, and at least 0.10 apart."""
    slots = sorted(dice.sample(range(2, 19 - count), count))
    return [f"0.{5 * (slot + i):02}" for i, slot in enumerate(slots)][::-1]


def ladder_givens(names: Sequence[str], ladder: Sequence[Cells]) -> dict[str, int]:
    rows = zip(names, ladder, strict=True)
    return {name: n for row, cells in rows for name, n in cells.named(row).items()}
