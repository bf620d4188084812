"""Solving one table: its header says whether it holds counts, ratios or cases."""

from collections.abc import Mapping, Sequence
from typing import Any

from f1tutor.errors import InputError, Option, excerpt, unknown
from f1tutor.solver.crossed import role_of
from f1tutor.solver.files.account import SAMPLE
from f1tutor.solver.files.counts import solve_counts, solve_gains
from f1tutor.solver.files.one_row import has_mixed_facts, solve_facts, solve_reported
from f1tutor.solver.files.rates import has_rates, solve_rates, solve_ratios
from f1tutor.solver.files.ratios import is_in_doubt
from f1tutor.solver.mixed_sheets.captions import AVERAGES
from f1tutor.solver.mixed_sheets.unread import refuse_unread_data
from f1tutor.solver.reports.rows import summary_of
from f1tutor.solver.reports.solve_report import is_report, solve_counted_classes, solve_report
from f1tutor.solver.solve import SIZES
from f1tutor.solver.solved import Claimed
from f1tutor.solver.spellings import CASES, COUNTS
from f1tutor.tables.headers import folded
from f1tutor.tables.sheets import (
    Sheet,
    with_rows,
)


def has_cases(sheet: Sheet) -> bool:
    """Whether a row is one case. Any TP or FP beside it then only marks it with a 0 or a 1."""
    # Beside a recall, a column headed P is a precision and not a probability.
    outputs = {*sheet.places.get("scores", ()), *sheet.places.get("predictions", ())}
    outputs -= {*sheet.places.get("precision", ())}
    if "labels" not in sheet:
        return False
    labels = {*sheet.grid.columns[sheet.places["labels"][0]][:SAMPLE]} - {""}
    is_ranking = "rank" in sheet and len(labels) <= 2 and len(labels) < len(sheet)
    if not (outputs or is_ranking) or {"precision", "recall"} <= {*map(folded, labels)}:
        return False
    marks = [sheet.grid.columns[sheet.places[x][0]][:SAMPLE] for x in COUNTS if x in sheet]
    return len(marks) < 2 or all(
        label.casefold() in ("", "0", "1", "true", "false") for cells in marks for label in cells
    )


def solve_measures(
    sheet: Sheet, inputs: Mapping[str, Any], unread: Sequence[str] = ()
) -> Claimed | None:
    """A table of counts or ratios. Without TP, FP and FN, precision and recall serve."""
    if twice := [x for x in inputs if x in SIZES and x in sheet]:
        raise InputError(Option(twice[0]), f" cannot be given: {sheet.name} has that column.")
    has_ratios = "recall" in sheet and "precision" in sheet
    counts = COUNTS.keys() & sheet.places
    has_counts = counts >= {"tp", "fp", "fn"}
    rates = [x for x in ("precision", "recall", "specificity", "fpr") if x in sheet]
    for rate in rates if "recall" in rates and not has_counts else ():
        if is_in_doubt(sheet, rate):
            columns = sheet.called(sheet.places[rate])
            raise InputError(f"{sheet.name} has the {columns}. Keep one set of figures.")
    if has_mixed_facts(sheet, inputs):
        if not counts:
            refuse_unread_data(sheet, unread)
        return solve_facts(sheet, inputs)
    if has_counts and not inputs and _has_an_average(sheet):
        return solve_counted_classes(sheet)
    if has_counts or (len(counts) >= 2 and not has_ratios):
        return solve_counts(sheet, inputs)
    if "tp" in sheet and "flagged" in sheet and not has_ratios:
        return solve_gains(sheet, inputs)
    if is_report(sheet):
        return solve_report(sheet, inputs)
    if has_ratios:
        refuse_unread_data(sheet, unread)
        return (solve_ratios if len(sheet) > 1 else solve_reported)(sheet, inputs)
    return solve_rates(sheet, inputs) if has_rates(sheet) and len(sheet) > 1 else None


def _has_an_average(sheet: Sheet) -> bool:
    """A row such as Macro avg, with no counts, shows that the others are classes and not rivals."""
    uncounted = [index for index, tp in enumerate(sheet.cells("tp")) if not tp]
    cells = (column[index] for column in sheet.grid.columns for index in uncounted[-4:])
    return any(summary_of(cell) in AVERAGES for cell in cells)


def solve_rows_of_cases(
    sheet: Sheet, columns: Mapping[str, str], inputs: Mapping[str, Any]
) -> Claimed:
    sheet = with_labels(sheet)
    if any(column in sheet for column in CASES):
        with_rows(sheet)
        from f1tutor.solver.files.listed import solve_listed  # it loads NumPy

        return solve_listed(sheet, columns, inputs)
    raise InputError(
        f"{sheet.name} has too few known headings: its header reads "
        f"{excerpt(', '.join(sheet.header))}. Head the columns TP, FP and FN; precision and "
        "recall; or label and score, or give those last headings in ",
        Option("labels"),
        " and ",
        Option("scores"),
        ". A confusion matrix needs its classes across the top and down the side.",
    )


def with_labels(sheet: Sheet) -> Sheet:
    """A heading such as actual_disease says that it holds the labels, if no usual one does."""
    if "labels" in sheet:
        return sheet
    known = {place for places in sheet.places.values() for place in places}
    headings = [
        x for at, x in enumerate(sheet.header) if at not in known and role_of(x) == "actual"
    ]
    return (
        Sheet(sheet.name, sheet.grid, {**sheet.wanted, "labels": headings}) if headings else sheet
    )


def having(sheet: Sheet, columns: Mapping[str, str]) -> Sheet:
    """The sheet, if it has each heading that the user named."""
    for column, heading in columns.items():
        if column not in sheet and (column, folded(heading)) != ("weights", "none"):
            raise unknown("column", heading, filter(None, sheet.header))
    return sheet
