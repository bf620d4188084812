"""A file that lists cases, or else results by their rank and whether each is relevant."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from f1tutor.errors import InputError, Option
from f1tutor.scores.labels import positive_class
from f1tutor.solver.files.account import claims_in
from f1tutor.solver.files.cases import by_its_row, solve_cases
from f1tutor.solver.files.labels import labels_at
from f1tutor.solver.files.ratios import as_typed
from f1tutor.solver.files.scores import numbers_at
from f1tutor.solver.judging import findings
from f1tutor.solver.solve import solve
from f1tutor.solver.solved import Claimed, Solved
from f1tutor.tables.sheets import Sheet
from f1tutor.wording import listed

BY_TOTAL = ("recall", "f1", "fn", "fnr", "average_precision")
UNLISTED = "as some relevant items may not be listed."
GIVE_TOTAL: list[str | Option] = ["Give the number of relevant items in ", Option("positives"), "."]
WHOLE = re.compile(r"1([.,]0*)?|100([.,]0*)? ?%")


def solve_listed(sheet: Sheet, named: Collection[str], inputs: Mapping[str, Any]) -> Claimed:
    if "rank" in sheet and "scores" not in sheet and "predictions" not in sheet:
        return solve_ranked(sheet, inputs)
    return solve_cases(sheet, named, inputs), {}


def solve_ranked(sheet: Sheet, inputs: Mapping[str, Any]) -> Claimed:
    """A measure beside a result is a claim about the list down to there."""
    place, beside = sheet.only_place("labels", Option("labels")), sheet.place("rank")
    ranks = numbers_at(sheet, beside)
    if sorted(ranks.tolist()) not in (list(range(x, len(ranks) + x)) for x in (0, 1)):
        raise InputError(f"{sheet.name} skips a rank, or has a rank twice. Give one whole list.")
    with by_its_row(sheet):
        labels = labels_at(sheet, place)
    by_letter = next((x for x in labels.classes if str(x).casefold() == "r"), None)
    relevant = labels.matching(positive_class(labels.classes, inputs.get("positive", by_letter)))
    marks = ["R" if is_relevant else "N" for is_relevant in relevant[ranks.argsort()]]
    problem = solve(ranking=marks, **{**inputs, "positive": None})
    problem.note(f"The {sheet.called([place])} says which results are relevant.")
    used = [place, beside]
    finds_all = "recall" in sheet and any(map(WHOLE.fullmatch, as_typed(sheet, "recall")))
    doubted = [sheet.place(x) for x in BY_TOTAL if x in sheet]
    if doubted and not finds_all and "positives" not in inputs:
        problem.leave_unchecked(f"Not checked: the {sheet.called(doubted)}, {UNLISTED}")
        problem.tip = GIVE_TOTAL
        used += doubted
    names = [str(int(rank) + 1) for rank in ranks - ranks.min()]
    return problem, claims_in(sheet, problem, names, used)


def without_doubted_totals(
    problem: Solved, claims: dict[str, str], may_be_told: bool
) -> dict[str, str]:
    """A claim that seems wrong, or an unread line, may count relevant items that are not listed."""
    turning = {x: claims[x] for x in claims if x.partition("@")[0] in BY_TOTAL}
    doubted = [x.part.name for x in findings(problem, turning) if may_be_told or not x.is_right]
    if doubted:
        problem.leave_unchecked(f"Not checked: {listed(doubted)}, {UNLISTED}")
        problem.tip = GIVE_TOTAL
    return {name: claim for name, claim in claims.items() if name not in doubted}
