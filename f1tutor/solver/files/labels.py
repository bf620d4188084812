"""A column of classes, without the things that would only pass for classes."""

import re
from collections.abc import Sequence
from decimal import Decimal

from f1tutor.errors import InputError, excerpt
from f1tutor.scores.columns import as_labels, places_holding
from f1tutor.scores.labels import OBVIOUS, Labels, label_key, read_labels
from f1tutor.solver.files.account import SAMPLE
from f1tutor.solver.ranking import FEW
from f1tutor.solver.spellings import AVERAGES, TOTALS
from f1tutor.tables.headers import folded
from f1tutor.tables.sheets import Sheet
from f1tutor.wording import listed

# A spreadsheet's errors in any language, and what Weka, SAS and SPSS write for a missing value.
_NO_CLASS = re.compile(r"#.*[!?]|#N[/.]?[A-Z]|#+|Err:\d+|[?.]|-{2,}|[–—]")
_BETWEEN_LABELS = re.compile(r"[;,|+\s]+")


def labels_at(sheet: Sheet, place: int, actual: Labels | None = None) -> Labels:
    """The actual classes; or, where those are given, the predicted ones."""
    labels = read_labels(as_labels(sheet.grid.columns[place]), "prediction" if actual else "label")
    for name in labels.classes:
        if _NO_CLASS.fullmatch(str(name)) or _is_filler(name, actual or labels):
            fault = f"{excerpt(name)} marks an error or a missing value, and is not a class."
            index = int(labels.matching(name).argmax())
            raise sheet.fault(place, index, f"{fault} Correct it or remove the row.")
    if sheet.header[place] in labels.classes:
        index = int(labels.matching(sheet.header[place]).argmax())
        if [cells[index] for cells in sheet.grid.columns] == sheet.header:
            raise sheet.fault(place, index, "this row repeats the header. Remove it.")
    if several := _several_labels([*labels.classes, *(actual.classes if actual else ())]):
        fault = f"the cells hold several labels each, as in {excerpt(several)}."
        index = int(labels.matching(several).argmax())
        raise sheet.fault(place, index, f"{fault} Solve one label at a time, as a 0/1 column.")
    if actual:
        _refuse_other_codes(sheet, actual, labels)
    return labels


def _is_filler(name: object, actual: Labels) -> bool:
    """None or a dash is a class only as an actual one among words, as beside Mild and Severe."""
    if name not in ("None", "-"):
        return False
    others = {label_key(other) for other in actual.classes} - {label_key(name)}
    if name == "-" and (others == {"+"} or len(others) < len(actual.classes) <= 2):
        return False  # it is the negative class
    are_codes = all(isinstance(key, Decimal) for key in others)
    is_yes_no = len(others) == 2 and any(others == set(pair) for pair in OBVIOUS)
    is_class = len(others) < len(actual.classes) and not (are_codes or is_yes_no)
    return not is_class


def _several_labels(classes: Sequence[object]) -> str | None:
    """A printed list, or a cell that is made up of other classes."""
    names = [str(name) for name in classes]
    whole = set(names)
    for name in names:
        if re.fullmatch(r"\[.*\]|\{.*\}", name) and _BETWEEN_LABELS.search(name):
            return name
        parts = [part.strip() for part in re.split("[;,|]", name)]
        if len(parts) > 1 and whole.intersection(parts) and not re.fullmatch(r"\d+,0+", name):
            others = {x.strip() for other in whole - {name} for x in re.split("[;,|]", other)}
            if others.issuperset(parts) or "," not in name:
                return name
    return None


def _refuse_other_codes(sheet: Sheet, actual: Labels, predicted: Labels) -> None:
    """Labels 1/2 with predictions 0/1 would pass for three classes."""
    ours, theirs = ({label_key(name) for name in side.classes} for side in (actual, predicted))
    if ours == theirs or len(ours) != len(theirs) or not ours & theirs:
        return
    is_shifted = any(
        {key + step for key in ours if isinstance(key, Decimal)} == theirs for step in (1, -1)
    )
    if is_shifted or len(ours) == 2:
        first, second = (
            listed(sorted(excerpt(name, 20) for name in side.classes), most=FEW)
            for side in (actual, predicted)
        )
        raise InputError(
            f"{sheet.name}: the labels are {first}, but the predictions are {second}. "
            "Use the same codes in both."
        )


def refuse_totals(sheet: Sheet, labels: int) -> None:
    """A sum or a mean under the columns would pass for one more case."""
    classes = (labels, *sheet.places.get("predictions", ()))
    for place, cells in enumerate(sheet.grid.columns):
        words = TOTALS if place in classes else TOTALS | AVERAGES  # "average" is a likely class
        worded = folded(cells[-1]) in words - {"all"} and _is_only_at_end(cells)
        if worded or (place == labels and _ends_in_its_sum(cells)):
            raise sheet.fault(place, -1, "this is a total, not a case. Remove the row.")


def _is_only_at_end(cells: Sequence[str]) -> bool:
    alike = (place for place in places_holding(cells, cells[-1]) if cells[place] == cells[-1])
    return next(alike, len(cells)) >= len(cells) - 1


def _ends_in_its_sum(cells: Sequence[str]) -> bool:
    """Under 0/1 labels, a sum may have no word beside it."""
    if not cells[-1].isdigit() or cells[-1] in ("0", "1", "2") or len(set(cells[:SAMPLE])) > 3:
        return False
    *above, last = cells
    return set(above) == {"0", "1"} and last == str(above.count("1"))
