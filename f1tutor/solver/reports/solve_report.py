"""A sheet whose rows are classes, not rivals, and whose averages are claims."""

import math
import re
from collections.abc import Mapping
from typing import Any

from f1tutor.errors import InputError, Option, options
from f1tutor.problems.givens import Givens
from f1tutor.solver import amounts
from f1tutor.solver.files.account import claims_in, leave_the_rest
from f1tutor.solver.files.matrix import refuse_classes
from f1tutor.solver.files.ratios import as_typed
from f1tutor.solver.files.row_names import check_length, row_names
from f1tutor.solver.reports.claims import UNDEFINED_MARK, ZERO, checkable
from f1tutor.solver.reports.from_report import from_hits, from_printed
from f1tutor.solver.reports.printed import ClassRow, Hits, Report
from f1tutor.solver.reports.rows import (
    MEASURES,
    averages_place,
    ends_in_averages,
    report_names,
    summary_of,
)
from f1tutor.solver.solve import solve
from f1tutor.solver.solved import Claimed, Solved
from f1tutor.solver.spellings import ROW_NAMES
from f1tutor.tables.numerals import file_mark, whole_numbers
from f1tutor.tables.sheets import Sheet
from f1tutor.wording import listed, quoted

FINEST = 10  # places; a float printed in full is not exact in its last ones


def is_report(sheet: Sheet) -> bool:
    if "f1" not in sheet and not ("precision" in sheet and "recall" in sheet):
        return False
    averages = averages_place(sheet)
    has_rivals = any(x in sheet and sheet.places[x] != [averages] for x in ROW_NAMES)
    has_supports = "support" in sheet and len(sheet) > 1
    return not has_rivals and (averages is not None or has_supports or ends_in_averages(sheet))


def solve_report(sheet: Sheet, inputs: Mapping[str, Any]) -> Claimed:
    check_length(sheet)
    given = MEASURES if "precision" in sheet and "recall" in sheet else ("f1",)
    report = _read(sheet, given)
    fitting = report.possible_counts()
    hits = fitting[0] if fitting and len(fitting) == 1 else None
    if hits and len(hits) == 2 and report.is_whole and _has_positive(report, inputs):
        problem = _as_matrix(report, hits, inputs)
    elif spare := [name for name in inputs if name not in ("beta", "positive")]:
        fault = " cannot be used: this report does not settle the counts of one positive class."
        raise InputError(*options(spare), fault)
    else:
        beta = {x: amounts.READERS[x](Option(x), inputs[x]) for x in inputs.keys() & {"beta"}}
        givens = Givens(beta)
        problem = from_hits(report, hits, givens) if hits else from_printed(report, givens)
        if "positive" in inputs:
            problem.note("The positive class is not used: each class has its own row.")
    if fitting == []:
        problem.leave_unchecked(
            "No whole counts give these precisions, recalls and supports, so one may be wrong, "
            "or be a 1 printed for 0/0."
        )
    claimed = report_claims(sheet)
    for row in report.classes:
        for measure in given[:2]:  # the inputs are not claims
            claimed.pop(f"{measure}@{row.name}", None)
    names, naming = report_names(sheet)
    if averages_place(sheet) is None and names[-1] in ("weighted avg", "samples avg"):
        problem.note(
            f"The rows have no names. Those from row {sheet.row_numbers[len(report.classes)]} on "
            "are read as scikit-learn's averages, which their figures fit."
        )
    columns = [sheet.place(x) for x in (*MEASURES, "support") if x in sheet]
    leave_the_rest(problem, sheet, [*naming, *columns])
    return problem, checkable(problem, without_nan_averages(problem, sheet, claimed))


def solve_counted_classes(sheet: Sheet) -> Claimed:
    """A row of TP, FP and FN for each class."""
    check_length(sheet)
    names, naming = row_names(sheet)
    kept = [index for index, name in enumerate(names) if not summary_of(name)]
    if not kept:
        raise InputError(f"{sheet.name} has only averages. Give a row for each class as well.")
    places = [sheet.only_place(x, Option(f"{x}_column")) for x in ("tp", "fp", "fn")]
    counts = [whole_numbers(sheet.only_rows(kept), place, file_mark(sheet)) for place in places]
    classes, hits = [], []
    for index, tp, fp, fn in zip(kept, *counts, strict=True):
        classes.append(ClassRow(names[index], {}, tp + fn))
        hits.append(Hits(tp, tp + fp))
    problem = from_hits(Report(classes, FINEST, is_whole=False), hits, Givens({}))
    counted = (name for name, tp in zip(names, sheet.cells("tp"), strict=True) if tp)
    if totals := [quoted(name) for name in counted if summary_of(name)]:
        problem.leave_unchecked(f"Not checked: the counts for {listed(totals)}.")
    return problem, claims_in(
        sheet, problem, [summary_of(x) or x for x in names], [*naming, *places]
    )


def report_claims(sheet: Sheet) -> dict[str, str]:
    """Every ratio in a report, by the name of its part."""
    claims, names = {}, report_names(sheet)[0]
    for measure in (measure for measure in MEASURES if measure in sheet):
        for name, cell in zip(names, as_typed(sheet, measure), strict=True):
            summary = summary_of(name)
            if cell:
                claims[summary if summary == "accuracy" else f"{measure}@{summary or name}"] = cell
    return claims


def without_nan_averages(problem: Solved, sheet: Sheet, claimed: dict[str, str]) -> dict[str, str]:
    """scikit-learn leaves a class that is nan out of its averages, where here it counts as 0."""
    measures = {measure for row in _undefined(sheet) for measure in row}
    left = [x for x in claimed if re.fullmatch(rf"({'|'.join(measures)})@(macro|weighted)", x)]
    if left:
        why = "A class is undefined, which counts as 0 here but is left out of these."
        problem.leave_unchecked(f"Not checked: {listed(left)}. {why}")
    return {name: claim for name, claim in claimed.items() if name not in left}


def _undefined(sheet: Sheet) -> list[set[str]]:
    """Each row's ratios that are 0/0: nan, or blank in a CSV, in a class that has no hits."""
    columns = {x: as_typed(sheet, x) for x in MEASURES if x in sheet}
    found = []
    for index, name in enumerate(report_names(sheet)[0]):
        cells = {measure: column[index] for measure, column in columns.items()}
        gaps = {x for x, cell in cells.items() if not cell or UNDEFINED_MARK.fullmatch(cell)}
        zeros = [cell for cell in cells.values() if ZERO.fullmatch(cell)]
        is_empty = "support" in sheet and ZERO.fullmatch(sheet.cells("support")[index])
        has_no_hits = len(gaps) + len(zeros) == len(cells) and (zeros or is_empty)
        found.append(gaps if has_no_hits and not summary_of(name) else set())
    return found


def _read(sheet: Sheet, given: tuple[str, ...]) -> Report:
    names, undefined = report_names(sheet)[0], _undefined(sheet)
    columns = {x: as_typed(sheet, x) for x in given if x in sheet}
    sizes = sheet.cells("support") if "support" in sheet else []
    classes, places, totals = [], [2], {}
    for index, name in enumerate(names):
        where = f"{sheet.row_called(index)}: the"
        if summary := summary_of(name):
            if sizes and sizes[index] and summary != "accuracy":
                totals[index] = amounts.price(f"{where} support", sizes[index])
            continue
        cells = {
            x: "0" if x in undefined[index] else column[index] for x, column in columns.items()
        }
        # An F1 beside precision and recall is a claim, so it may be any text at all.
        if len(cells) == len(MEASURES) and not re.fullmatch(
            r"0?[.,]\d+|\d\d([.,]\d+)?%", cells["f1"]
        ):
            del cells["f1"]
        ratios = {x: amounts.ratio(f"{where} {x}", cell) for x, cell in cells.items()}
        places += [amounts.places(cell) or 0 for cell in cells.values()]
        support = amounts.price(f"{where} support", sizes[index]) if sizes else None
        classes.append(ClassRow(name, ratios, support))
    if not classes:
        raise InputError(f"{sheet.name} has only averages. Give a row for each class as well.")
    cases = sum(row.support or 0 for row in classes)
    for index, total in totals.items():
        if not math.isclose(total, cases):
            fault = f"the classes' supports add up to {float(cases):g}. Check for a missing row."
            raise sheet.fault("support", index, fault)
    accuracy = report_claims(sheet).get("accuracy", "")
    known = amounts.ratio("accuracy", accuracy) if re.fullmatch(r"0?\.\d+", accuracy) else None
    return Report(classes, min(max(places), FINEST), bool(accuracy), known)


def _has_positive(report: Report, inputs: Mapping[str, Any]) -> bool:
    from f1tutor.scores.labels import OBVIOUS, label_key

    keys = {label_key(row.name) for row in report.classes}
    return bool(inputs.keys() - {"beta"}) or any(keys == set(pair) for pair in OBVIOUS)


def _as_matrix(report: Report, hits: tuple[Hits, ...], inputs: Mapping[str, Any]) -> Solved:
    first, second = hits
    matrix = [[first.tp, second.flagged - second.tp], [first.flagged - first.tp, second.tp]]
    classes = [row.name for row in report.classes]
    refuse_classes(inputs)
    problem = solve(matrix=matrix, classes=classes, **{**inputs, "actual": "rows"})
    problem.note("Only this matrix gives the printed figures.")
    return problem
