"""What a row of adjustments says, and whether it may take the place of the one that is kept."""

import re
from fractions import Fraction

from f1tutor.algebra.numerals import readings
from f1tutor.algebra.values import two_places
from f1tutor.errors import InputError, excerpt
from f1tutor.quiz.grading.adjustments import Action, Adjustment
from f1tutor.tables.writing import unguarded
from f1tutor.wording import one_line, quoted

LONGEST_COMMENT = 5_000
FORMS = "Write 2 or -0.5 to add, set 3 to replace, a percentage such as -10%, void or withdraw."


def check_remark(adjustment: Adjustment, earlier: Adjustment | None, points: str) -> None:
    """A row replaces a written answer's mark, and one that was meant to add to it must not."""
    if not (earlier and earlier.is_a_mark and adjustment.action == "add") or adjustment.answer_code:
        return
    if earlier.answer_code or (points[0] in "+-−" and adjustment.row != earlier.row):
        raise InputError(
            f"{adjustment.target} already has the mark {earlier.written.lstrip('+')}, which "
            f"{excerpt(points)} could add to or replace. Write set and the new mark."
        )


def as_remarked(adjustment: Adjustment, earlier: Adjustment | None) -> Adjustment:
    """Naming the sheet of marks again does not undo a mark that was set since."""
    if not earlier:
        return adjustment
    if adjustment.answer_code:
        return earlier if earlier.overrules == adjustment.row else adjustment
    return adjustment._replace(overrules=earlier.row if earlier.answer_code else earlier.overrules)


def check(adjustment: Adjustment, earlier: Adjustment | None) -> None:
    target = adjustment.target
    if adjustment.action == "void" and not target.problem:
        raise InputError("a whole paper cannot be void. Name a problem, or write set 100%.")
    if adjustment.action == "comment" and earlier and earlier.written:
        raise InputError(
            f"its points are blank, but {target} already has {earlier.written}. Repeat that to "
            "keep it, or write 0 or withdraw."
        )
    if earlier and is_unrelated(adjustment, earlier):
        raise InputError(
            f"{target} already has {earlier.written}, for {quoted(earlier.comment)}, which this "
            "row would end. To replace it, repeat that comment. To keep both, give their sum with "
            "that comment, or give this row to a problem or a part."
        )
    if not (adjustment.written or adjustment.comment):
        raise InputError("it has neither points nor a comment. Give one, or delete the row.")


def is_unrelated(adjustment: Adjustment, earlier: Adjustment) -> bool:
    """A late penalty and a regrade both fall on the whole paper, and neither corrects the other."""
    if adjustment.target.problem or not adjustment.action == earlier.action == "add":
        return False
    is_opposed = earlier.amount * adjustment.amount < 0
    is_unlike = is_opposed or earlier.is_percent != adjustment.is_percent
    return is_unlike and bool(adjustment.amount) and earlier.comment not in ("", adjustment.comment)


def meaning(points: str, worth: Fraction) -> tuple[Action, Fraction, bool]:
    """What a points cell says. A spreadsheet drops the sign of +1, so 1 must mean the same."""
    if points in ("", "void"):
        return "void" if points else "comment", Fraction(0), False
    written = re.sub(r"^set( to)?\s*", "", points)
    action: Action = "add" if written == points else "set"
    is_percent = written.endswith("%")
    amounts = {Fraction(text.rstrip("% ")) for text in readings(written).values()}
    if not amounts:
        raise InputError(f"the points {excerpt(points)} cannot be read. {FORMS}")
    # Feedback shows 10/6 as 1.67, so that must pass for full marks.
    most = Fraction(100) if is_percent else max(worth, Fraction(two_places(worth)))
    fitting = [x for x in amounts if (0 if action == "set" else -most) <= x <= most]
    if not fitting:
        limit = "100%" if is_percent else two_places(worth)
        raise InputError(f"{excerpt(points)} is out of range: marks there run from 0 to {limit}.")
    if len(fitting) > 1:
        raise InputError(f"the mark in {points} could be for decimals or for thousands.")
    return action, fitting[0], is_percent


def comment_in(cell: str) -> str:
    if len(cell) > LONGEST_COMMENT:
        raise InputError(f"its comment is over {LONGEST_COMMENT:,} characters. Shorten it.")
    return "\n".join(map(one_line, unguarded(cell).splitlines()))
