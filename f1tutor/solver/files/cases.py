"""A file with one case a row: its label, and each model's score or predicted class."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from f1tutor.errors import InputError, Option, excerpt
from f1tutor.scores.columns import as_labels
from f1tutor.scores.labels import (
    OBVIOUS,
    Labels,
    RowError,
    label_key,
    positive_class,
    read_labels,
    read_scores,
)
from f1tutor.solver.files.account import SAMPLE, account_for
from f1tutor.solver.files.labels import labels_at, refuse_totals
from f1tutor.solver.files.opposites import with_plain_positive
from f1tutor.solver.files.scores import (
    are_all_likely,
    holds_scores,
    is_confidence,
    numbers_at,
    sampled_numbers,
    threshold_for,
)
from f1tutor.solver.files.weights import weights_place
from f1tutor.solver.forms.models import MAX_MODELS, compare_models
from f1tutor.solver.solve import solve
from f1tutor.solver.solved import Solved
from f1tutor.solver.spellings import CLAIMS, OF_MODEL
from f1tutor.tables.sheets import Sheet
from f1tutor.wording import one_line, quoted

# What stands before a class in the heading of its probability: prob_1, .pred_yes, P(spam).
_OF_CLASS = re.compile(r"^\.?(y_)?(prob(a|ability)?|pred|score|p)[\s_.(]*(class[\s_]*)?", re.I)
POLES = ("negative", "neg"), ("positive", "pos")


class Outputs(NamedTuple):
    """What a model says of each case: its "scores" or "predictions", in this column."""

    holds: str
    place: int


def solve_cases(sheet: Sheet, named: Collection[str], inputs: Mapping[str, Any]) -> Solved:
    """Labels with scores; or with predictions, if those are all there is or were asked for."""
    with by_its_row(sheet):
        place, labels = _actual_classes(sheet)
        inputs = with_plain_positive(inputs, labels.classes)
        models = _models(sheet, labels, named, inputs.get("positive"))
        beside = [outputs.place for outputs in models.values()]
        holds = next(iter(models.values())).holds
        if holds == "predictions" and "threshold" in inputs:
            raise _without_scores(sheet, beside)
        groups = _model_names(sheet) if len(models) == 1 else []
        used = [place, *beside, *groups]
        weighing = weights_place(sheet, used, named)
        shared = {"labels": labels, **inputs}
        if weighing is not None:
            shared["weights"] = numbers_at(sheet, weighing)
        each = {name: _with_outputs(sheet, x, shared) for name, x in models.items()}
        if groups:
            each = _by_model(labels_at(sheet, groups[0]), *each.values())
        if len(each) > 1 and isinstance(inputs.get("threshold"), list | tuple):
            each = {
                f"{name} at {typed}": {**given, "threshold": cut}
                for name, given in each.items()
                for typed, cut in zip(inputs["threshold"], given.get("threshold", ()), strict=False)
            } or each
        problem = compare_models({name: solve(**given) for name, given in each.items()})
    if holds == "scores" and "scores" not in named and "threshold" not in inputs:
        problem.tip = _tip_on_predictions(sheet, used)
    problem.note(
        f"The labels are the {sheet.called([place])}, and the {holds} the {sheet.called(beside)}."
    )
    if len({len(given["labels"].codes) for given in each.values()}) > 1:
        problem.note("Take care: the models have different numbers of cases.")
    if weighing is not None:
        problem.note(f"Each row counts as many times as {quoted(sheet.header[weighing])} says.")
        used.append(weighing)
    measures = {place for part in CLAIMS for place in sheet.places.get(part, ())}
    if claimed := [place for place in sheet.spare_places(used) if place in measures]:
        problem.leave_unchecked(f"Not checked: the {sheet.called(claimed)}.")
    account_for(problem, sheet, [*used, *claimed])
    return problem


def _without_scores(sheet: Sheet, predicted: list[int]) -> InputError:
    return InputError(
        Option("threshold"),
        f" needs scores, but {sheet.name} is read by the predicted classes in the "
        f"{sheet.called(predicted)}. Leave it out. Or if a column scores the positive class, and "
        "is not just each prediction's confidence, give its heading in ",
        Option("scores"),
        ".",
    )


def _tip_on_predictions(sheet: Sheet, used: list[int]) -> list[str | Option]:
    """Scores win over predictions, which may be what the user came to measure."""
    spare = (x for x in sheet.spare_places(used) if x in sheet.places.get("predictions", ()))
    for place in (x for x in spare if not holds_scores(sheet, x)):
        aim = f"To measure the predictions in the {sheet.called([place])} instead of the scores"
        return [f"{aim}, give its heading in ", Option("predictions"), "."]
    return []


def one_models_scores(
    sheet: Sheet, named: Collection[str], positive_among: Callable[[list[Any]], object]
) -> tuple[Labels, Any, list[int]]:
    """The labels and scores of a file with nothing else to say of its cases, and their places."""
    with by_its_row(sheet):
        place, labels = _actual_classes(sheet)
        first, *others = _models(sheet, labels, named, positive_among(labels.classes)).values()
        if others or first.holds != "scores":
            first = Outputs("scores", sheet.only_place("scores", Option("scores")))
        if _model_names(sheet):
            raise InputError(f"{sheet.name} has rows for several models. Keep those of one.")
        if (weighing := weights_place(sheet, [place, first.place], named)) is not None:
            cause = f"{sheet.name} weighs its rows by the {sheet.called([weighing])}."
            raise InputError(f"{cause} Give one case a row, or none for ", Option("weights"), ".")
        return labels, read_scores(numbers_at(sheet, first.place)), [place, first.place]


@contextmanager
def by_its_row(sheet: Sheet) -> Iterator[None]:
    """Name a bad value by its row in the file."""
    try:
        yield
    except RowError as error:
        raise InputError(f"{sheet.row_called(error.index)}: {error.fault}") from None


def _actual_classes(sheet: Sheet) -> tuple[int, Labels]:
    place = sheet.only_place("labels", Option("labels"))
    refuse_totals(sheet, place)
    return place, labels_at(sheet, place)


def _with_outputs(sheet: Sheet, outputs: Outputs, shared: Mapping[str, Any]) -> dict[str, Any]:
    if outputs.holds == "predictions":
        return {**shared, "predictions": labels_at(sheet, outputs.place, shared["labels"])}
    given = {**shared, "scores": numbers_at(sheet, outputs.place)}
    if "threshold" in given:
        given["threshold"] = threshold_for(
            sheet, outputs.place, given["scores"], given["threshold"]
        )
    return given


def _models(
    sheet: Sheet, labels: Labels, named: Collection[str], positive: object
) -> dict[str, Outputs]:
    """Each model's column. A lone model has no name."""
    if given := next((x for x in ("scores", "predictions") if x in named), None):
        return {"": Outputs(given, sheet.only_place(given, Option(given)))}
    keys = [label_key(name) for name in labels.classes]
    owners = [
        label_key(x if label_key(x) in keys else _OF_CLASS.sub("", x).removesuffix(")"))
        for x in sheet.header
    ]
    for pair in (x for x in OBVIOUS if set(x) == set(keys)):  # prob_negative, beside 0 and 1
        poles = {word: label_key(x) for words, x in zip(POLES, pair, strict=True) for word in words}
        owners = [poles.get(str(owner), owner) for owner in owners]
    owners[sheet.place("labels")] = ""  # or under `true` they would score the class True
    if len(keys) == 2 and set(keys) <= set(owners):
        first, second = (sampled_numbers(sheet, owners.index(key)) for key in keys)
        if first and all(abs(a + b - 1) < 0.02 for a, b in zip(first, second, strict=False)):
            place = owners.index(label_key(positive_class(labels.classes, positive)))
            return {"": Outputs("scores", place)}
    unowned = [place for place, owner in enumerate(owners) if owner not in keys]
    if models := _named_in_headings(sheet, unowned, can_score=len(keys) <= 2):
        return models
    if "predictions" in sheet and _goes_by_predictions(sheet, len(keys)):
        return {"": _predicted(sheet, sheet.only_place("predictions", Option("predictions")))}
    place = sheet.only_place("scores", Option("scores"))
    if owners[place] in keys and owners[place] != label_key(
        positive_class(labels.classes, positive)
    ):
        cause = f"{sheet.name}: {excerpt(sheet.header[place])} scores the negative class."
        raise InputError(cause, " Change ", Option("scores"), " or ", Option("positive"), ".")
    return {"": Outputs("scores", place)}


def _predicted(sheet: Sheet, place: int) -> Outputs:
    """Probabilities are often saved under the heading y_pred."""
    scored = holds_scores(sheet, place) and not holds_scores(sheet, sheet.place("labels"))
    return Outputs("scores" if scored else "predictions", place)


def _goes_by_predictions(sheet: Sheet, classes: int) -> bool:
    # Beside predictions of three classes or more, a score can only be the winner's confidence.
    if "scores" not in sheet or classes > 2:
        return True
    place = sheet.only_place("scores", Option("scores"))
    if min(sampled_numbers(sheet, place), default=0) < 0.5:
        return False
    if not are_all_likely(scores := numbers_at(sheet, place)):
        return False
    predicted = read_labels(as_labels(sheet.grid.columns[sheet.place("predictions")]), "prediction")
    return is_confidence(sheet.header[place], scores, predicted)


def _named_in_headings(sheet: Sheet, places: list[int], can_score: bool) -> dict[str, Outputs]:
    """Columns such as tree_proba and knn_proba. Beside a plain `score`, they are only features."""
    plain = {*sheet.places.get("scores", ()), *sheet.places.get("predictions", ())}
    # Score (tree) and Score (knn) both answer to their first word.
    if plain and (len(plain) == 1 or not all("(" in sheet.header[place] for place in plain)):
        return {}
    found: dict[str, dict[str, Outputs]] = {"scores": {}, "predictions": {}}
    for place in places:
        for holds, pattern in OF_MODEL.items():
            if match := pattern.fullmatch(sheet.header[place][:100]):
                outputs = Outputs(holds, place) if holds == "scores" else _predicted(sheet, place)
                name = one_line(match["before"] or match["after"])
                taken = name in found[outputs.holds]
                found[outputs.holds][one_line(match[0]) if taken else name] = outputs
                break
    scored, predicted = found.values()
    return scored if can_score and len(scored) >= len(predicted) else predicted


def _model_names(sheet: Sheet) -> list[int]:
    """A column that names the model in each row, where their cases are stacked."""
    for place in sheet.places.get("whose", ()):
        cells = sheet.grid.columns[place]
        if len(set(cells[:SAMPLE])) <= MAX_MODELS and "" not in cells[:SAMPLE]:
            names = read_labels(as_labels(cells), "model")
            sizes = {int(names.matching(name).sum()) for name in names.classes}
            if len(names.classes) > 1 and sizes != {1}:
                return [place]
    return []


def _by_model(models: Labels, given: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    each = {}
    for name in models.classes:
        own, rows = dict(given), models.matching(name)
        for column in {"labels", "predictions"} & own.keys():
            own[column] = Labels(own[column].classes, own[column].codes[rows])
        for column in {"scores", "weights"} & own.keys():
            own[column] = own[column][rows]
        each[one_line(name)] = own
    return each
