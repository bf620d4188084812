"""Cases with answers round them, as a table on a mixed sheet or as typed lists."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from f1tutor.marking.choices import find_option
from f1tutor.solver.files.account import claims_in
from f1tutor.solver.files.row_names import check_length, row_names
from f1tutor.solver.files.turned import TurnedSheet
from f1tutor.solver.mixed_sheets.around import (
    COSTS,
    MOST_AROUND,
    cells_beyond,
    joined,
    with_claims,
    with_claims_in_lines,
    with_settings,
    without_misfits,
)
from f1tutor.solver.mixed_sheets.captioned import Captioned
from f1tutor.solver.mixed_sheets.cells import FilledCells
from f1tutor.solver.mixed_sheets.patches import MixedSheet, Patch, thresholds_in
from f1tutor.solver.reports.claims import checkable
from f1tutor.solver.solved import Claimed, Solved
from f1tutor.solver.spellings import COUNTS, wanted_in_file
from f1tutor.tables.sheets import Sheet

_OF_RELEVANT = re.compile(r"\d.{0,80}relevant|relevant.{0,80}\d", re.IGNORECASE)
AREAS = ("auc", "average_precision")


class SolvedCases(NamedTuple):
    problem: Solved
    beside: dict[str, str]  # the claims in the table of cases
    around: Captioned  # all else, but for the settings that were used
    lacks_total: bool  # it is a ranking, and may not list every relevant item

    def with_claims(self, claims: dict[str, str]) -> Claimed:
        from f1tutor.solver.files.listed import without_doubted_totals

        if self.lacks_total:
            unread = (" ".join(texts) for _, texts in self.around.unread())
            may_be_told = any(map(_OF_RELEVANT.search, unread))
            claims = without_doubted_totals(self.problem, claims, may_be_told)
        return joined(self.beside, (self.problem, claims))


def from_cases(
    sheet: MixedSheet, patch: Patch, columns: Mapping[str, str], inputs: Mapping[str, Any]
) -> Claimed | None:
    outside = sheet.outside(patch)
    if not (patch.is_turned or (len(outside) <= MOST_AROUND and Captioned(outside, {}).figures)):
        return None
    grid = patch.grid(sheet.cells, sheet.whole)
    cases = (TurnedSheet if patch.is_turned else Sheet)(sheet.name, grid, wanted_in_file(columns))
    cuts = thresholds_in(outside) if "scores" in cases and "threshold" not in inputs else None
    if cuts:
        table = Sheet(sheet.name, cuts.grid(sheet.cells, sheet.whole), wanted_in_file({}))
        check_length(table)
        outside, inputs = sheet.outside(patch, cuts), {**inputs, "threshold": row_names(table)[0]}
    solved = _solved(cases, outside, columns, inputs)
    if cuts:
        solved.beside.update(_claims_at_thresholds(table, solved.problem))
    rows = range(patch.columns[0], patch.columns[-1] + 1) if patch.is_turned else patch.rows
    around = with_claims(solved.problem, solved.around, solved.around.figures, rows)
    if cuts:  # outside the table, a bare F1 may be at any threshold
        around = without_misfits(around, lambda name, _: "@" in name or name in AREAS)
    return solved.with_claims(around[1])


def from_lists(
    cases: Sheet,
    lines: list[str],
    used: set[int],
    columns: Mapping[str, str],
    inputs: Mapping[str, Any],
) -> Claimed:
    outside = cells_beyond(lines, used)
    solved = _solved(cases, outside, columns, inputs)
    settings = outside.keys() - solved.around.cells.keys()
    return solved.with_claims(with_claims_in_lines(solved.problem, lines, used, settings)[1])


def _solved(
    cases: Sheet, outside: FilledCells, columns: Mapping[str, str], inputs: Mapping[str, Any]
) -> SolvedCases:
    from f1tutor.solver.files.listed import solve_listed  # it loads NumPy

    is_ranking = "rank" in cases and "scores" not in cases and "predictions" not in cases
    own = ["positives"] if is_ranking else ["threshold"] * ("scores" in cases)
    rest, inputs = with_settings(outside, inputs, ("positive", *COSTS, *own))
    around, named = Captioned(rest, {}), [*columns]
    # A precision is of predictions, so those are meant, whatever scores stand beside them.
    is_of_scores = "threshold" in inputs or all(x.caption.measure in AREAS for x in around.figures)
    if "predictions" in cases and not is_of_scores:
        named.append("predictions")
    problem, beside = solve_listed(cases, named, inputs)
    has_total = "positives" in inputs or any(name.startswith("recall@") for name in beside)
    return SolvedCases(problem, beside, around, is_ranking and not has_total)


def _claims_at_thresholds(table: Sheet, problem: Solved) -> dict[str, str]:
    """The problem names a threshold by its value, and a lone one not at all."""
    typed, used = row_names(table)
    rows = {x.partition("@")[2] for x in problem.key if x.startswith("f1@")}
    names = [find_option(cut, [*rows]) or cut for cut in typed] if len(typed) > 1 else [""]
    counts = {
        f"{count}@{name}".removesuffix("@"): cell
        for count in COUNTS
        if count in table
        for name, cell in zip(names, table.cells(count), strict=True)
    }
    used += [table.place(count) for count in COUNTS if count in table]
    return checkable(problem, counts) | claims_in(table, problem, names, used)
