"""What the words beside a number say that it is."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from f1tutor.solver.spellings import AREA_NAMES, COUNTS, PART_NAMES, ROW_NAMES, beta_in
from f1tutor.solver.working import unnumbered
from f1tutor.tables.headers import folded

MEASURES = (
    PART_NAMES
    | AREA_NAMES
    | {folded(spelling): count for count in COUNTS for spelling in COUNTS[count]}
)
SETTINGS = {
    folded(spelling): option
    for option, spellings in {
        "positive": "positive class, positive label, pos label, success class",
        "threshold": ", ".join(ROW_NAMES["threshold"]),
        "cost_fp": "cost FP, cost false positive, FP cost, false positive cost",
        "cost_fn": "cost FN, cost false negative, FN cost, false negative cost",
    }.items()
    for spelling in spellings.split(",")
}
_ALL_RELEVANT = re.compile(r"\btotal\b.*\brelevant|relevant\b.*\b(total|collection|in all)", re.I)
_AT_RANK = re.compile(r"(\w+) ?@ ?(\d+)")
AVERAGES = ("macro", "weighted", "micro")
LONGEST = 8  # words
LONGEST_LABEL = 3  # words. More are a clause
# These tell one figure from no other.
PLAIN_WORD = re.compile(
    r"(metric|measure|statistic|value|result|answer|score|count|formula|calculation|solution)s?"
    r"|working|summary|performance|evaluation|confusion|matrix|class|overall|so|hence|therefore|the|my|for|of|at|and"
)


class Caption(NamedTuple):
    measure: str
    of: str  # its other words, such as a class, "macro" or "test"
    is_percent: bool = False


@lru_cache(maxsize=1024)
def caption_of(text: str) -> Caption | None:
    """For `Recall (sensitivity)`, `Macro F1`, `eval_f1` or `Precision = TP/(TP + FP) =`."""
    name = unnumbered(text).partition("=")[0]
    words = words_in(name)
    if len(words) > LONGEST or _is_formula(name):
        return None
    if (ranked := _AT_RANK.fullmatch(name.strip())) and (found := caption_of(ranked[1])):
        return found._replace(of=ranked[2])
    measure, rest = _measure_among(words)
    while measure and (other := _measure_among(rest))[0] == measure:
        rest = other[1]
    if measure and MEASURES.get(folded("".join(rest))) == measure:  # a short name, as in (P)
        rest = []
    return Caption(measure, telling(" ".join(rest)), "%" in name) if measure else None


def captions_of(names: Iterable[str], subject: str = "") -> Iterator[Caption | None]:
    """What a sentence says of whose a figure is goes for those after it too."""
    for name in names:
        caption = caption_of(name)
        if caption and caption.of in AVERAGES:  # which may be said of just the one
            yield caption
            continue
        if caption:
            subject = caption.of or subject
        elif len(words_in(name)) > LONGEST_LABEL:
            subject = telling(name)
        yield caption and caption._replace(of=subject)


def _measure_among(words: list[str]) -> tuple[str, list[str]]:
    """The longest name, and the other words. A short one, such as P, must stand alone."""
    for size in range(len(words), 0, -1):
        for start in range(len(words) - size + 1):
            name = "".join(words[start : start + size])
            measure = MEASURES.get(folded(name)) or (beta_in(name) and f"f{beta_in(name)}")
            if measure and (len(name) > 1 or len(words) == 1):
                return measure, words[:start] + words[start + size :]
    return "", words


def _is_formula(text: str) -> bool:
    return bool(re.search(r"[/×*+] ?[(\w]", text)) and not _joins_names(text)


def _joins_names(text: str) -> bool:
    """Whether a slash only joins two names of one measure, as in Recall/Sensitivity."""
    measures = {MEASURES.get(folded(name.partition("(")[0])) for name in text.split("/")}
    return len(measures) == 1 and None not in measures


def setting_in(text: str) -> str:
    """The option that a caption such as `Cost per FP` names, if any."""
    if _ALL_RELEVANT.search(text[:60]):
        return "positives"
    return SETTINGS.get(folded(re.sub(r"\b(of|per|an?|each)\b", "", text[:60])), "")


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:\.\d+)?", normalize("NFKC", text).casefold())


def telling(text: str) -> str:
    """The words that may say what a figure is of."""
    return " ".join(word for word in words_in(text) if not PLAIN_WORD.fullmatch(word))
