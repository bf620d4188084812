"""Solving a printout. Every line is read, or named as not used."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any, NamedTuple

from f1tutor.errors import InputError
from f1tutor.solver.assumptions import SECOND_IS_POSITIVE
from f1tutor.solver.crossed import Crossed
from f1tutor.solver.files.account import account_for_lines, leave_the_rest
from f1tutor.solver.files.matrix import solve_crossed
from f1tutor.solver.forms.models import MAX_MODELS, side_by_side
from f1tutor.solver.mixed_sheets.around import joined, with_claims_in_lines, without_misfits
from f1tutor.solver.mixed_sheets.claims import is_right
from f1tutor.solver.printouts.bracketed import read_bracketed, read_headed_square, read_square
from f1tutor.solver.printouts.caret import read_caret
from f1tutor.solver.printouts.crosstab import read_crosstab
from f1tutor.solver.printouts.headings import headings_of
from f1tutor.solver.printouts.printout import Printout
from f1tutor.solver.printouts.report_text import (
    HEADINGS,
    ReportRows,
    literal,
    read_report,
    read_report_dict,
)
from f1tutor.solver.printouts.stata import read_stata
from f1tutor.solver.printouts.tally import read_tally
from f1tutor.solver.printouts.weka import read_weka
from f1tutor.solver.reports.claims import checkable
from f1tutor.solver.reports.rows import report_names, summary_of
from f1tutor.solver.reports.solve_report import report_claims, solve_report, without_nan_averages
from f1tutor.solver.solved import Claimed, Solved
from f1tutor.solver.spellings import CLAIMS, SUPPORT
from f1tutor.solver.working import size_of
from f1tutor.tables.sheets import Sheet, reading

ROUNDING = 0.00501  # of a ratio that is printed to two places
LONGEST_PRINTOUT = 300_000  # bytes
# caret holds R's table, so it comes before the reader of that.
READERS = (
    read_weka,
    read_caret,
    read_stata,
    read_bracketed,
    read_tally,
    read_crosstab,
    read_square,
    read_headed_square,
)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # as a terminal's log keeps it
_NUMPY_NUMBER = re.compile(r"np\.\w+\(([-+\w.]*)\)")
_R_TEXT = re.compile(r'^\[1\] "([^"]*)"\s*$')
_KNITTED = re.compile(r"^\s*(##|#>|#(?= |$)) ?")  # output, in R Markdown or as a comment


class Evaluation(NamedTuple):
    """One report or matrix of the several that a text may hold."""

    problem: Solved
    claims: dict[str, str]
    lines: Collection[int]


def printed_lines(text: str) -> list[str]:
    """A notebook shows text that was not printed in quotes, with \\n for each line's end."""
    unquoted = literal(text)
    text = _COLOUR.sub("", unquoted if isinstance(unquoted, str) else text)
    text = _NUMPY_NUMBER.sub(r"\1", text)
    lines = unicodedata.normalize("NFC", text).replace("\xa0", " ").splitlines()
    lines = [_R_TEXT.sub(r"\1", _KNITTED.sub("", line)) for line in lines]
    for place in reversed(range(1, len(lines))):
        if lines[place].lstrip().startswith(("= ", "≈ ")):  # working goes on from the line above
            lines[place - 1 : place + 1] = f"{lines[place - 1]} {lines[place].strip()}", ""
    return lines


def solve_printout(lines: list[str], name: str, inputs: Mapping[str, Any]) -> Claimed | None:
    """The problem and its claims, if the text has the layout of a printout."""
    with reading(name):
        reports = list(read_report(lines)) or list(read_report_dict(lines))
        matrices = next((found for read in READERS if (found := list(read(lines)))), [])
        if reports and "actual" not in inputs:
            sheets = [_as_sheet(name, report) for report in reports]
            are_theirs = len(matrices) == len(sheets) and all(map(_gives_recalls, matrices, sheets))
            matrices = [x._replace(matrix=x.matrix._replace(fixed="rows")) for x in matrices]
            matrices = matrices if are_theirs else []
        if max(len(reports), len(matrices)) > MAX_MODELS:
            raise InputError(f"it holds over {MAX_MODELS} reports or matrices. Keep fewer.")
        if reports and matrices and len(reports) != len(matrices):
            raise InputError("its reports and matrices do not pair up. Give one of each at a time.")
    each = [
        _from_matrix(name, matrix, reports[place] if reports else None, inputs)
        for place, matrix in enumerate(matrices)
    ] or [Evaluation(*solve_report(_as_sheet(name, x), inputs), x.lines) for x in reports]
    if not each:
        return None
    used = {place for evaluation in each for place in evaluation.lines}
    lines = list(lines)
    for report in reports:
        if report.beside is not None:
            lines[min(report.lines)] = report.beside
            used.remove(min(report.lines))
    problem, claims, _ = each[0]
    if len(each) == 1 and reports:  # a program makes no slips, so a misfit is of another model
        around = with_claims_in_lines(problem, lines, used)
        return joined(claims, without_misfits(around, partial(is_right, problem)))
    if len(each) == 1 and not claims:
        return with_claims_in_lines(problem, lines, used)
    if len(each) > 1:
        headings = headings_of(lines, [min(evaluation.lines) for evaluation in each], used)
        problem, claims = side_by_side(dict(zip(headings, (x[:2] for x in each), strict=True)))
        used.update(headings.values())
    account_for_lines(problem, lines, used)
    return problem, claims


def _gives_recalls(printout: Printout, report: Sheet) -> bool:
    """Whether its rows have the report's supports and recalls, as its own matrix's do."""
    rows = zip(report_names(report)[0], *map(report.cells, ("support", "recall")), strict=True)
    printed = [(size_of(n), size_of(recall)) for row, n, recall in rows if not summary_of(row)]
    cells = [[size_of(str(cell)) for cell in row] for row in printout.matrix.cells]
    return (printout.matrix.is_nameless and len(cells) == len(printed)) and all(
        sum(row) == support and abs(row[at] - recall * support) <= ROUNDING * support
        for at, (row, (support, recall)) in enumerate(zip(cells, printed, strict=True))
    )


def _from_matrix(
    name: str, printout: Printout, report: ReportRows | None, inputs: Mapping[str, Any]
) -> Evaluation:
    inputs = {"positive": printout.positive, **inputs}
    if report and printout.matrix.is_nameless:
        problem = _under_its_names(name, _as_sheet(name, report), printout.matrix, inputs)
    else:
        problem = solve_crossed(name, printout.matrix, inputs)
    claimed, used = {**printout.claims}, {*printout.lines}
    for remark in printout.unchecked:
        problem.leave_unchecked(remark)
    if report:
        sheet = _as_sheet(name, report)
        claimed |= without_nan_averages(problem, sheet, report_claims(sheet))
        used.update(report.lines)
        leave_the_rest(problem, sheet, range(1 + len(HEADINGS)))
    return Evaluation(problem, checkable(problem, claimed), used)


def _under_its_names(
    name: str, report: Sheet, matrix: Crossed, inputs: Mapping[str, Any]
) -> Solved:
    """scikit-learn prints a report's classes in the order of its matrix."""
    classes = [row for row in report_names(report)[0] if not summary_of(row)]
    is_by_number = str(inputs["positive"]) in matrix.down
    if is_by_number or len(classes) != len(matrix.down) or {*classes} == {*matrix.down}:
        return solve_crossed(name, matrix, inputs)
    named = matrix._replace(down=classes, across=classes, is_nameless=False)
    if len(classes) > 2 or inputs["positive"] is not None:
        return solve_crossed(name, named, inputs)
    first, second = classes
    problem = solve_crossed(name, named, {**inputs, "positive": second})
    problem.assumed.append(SECOND_IS_POSITIVE._replace(taken=second, other=first))
    return problem


def _as_sheet(name: str, report: ReportRows) -> Sheet:
    return Sheet(name, report.grid, CLAIMS | SUPPORT)
