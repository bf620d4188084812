"""The other names that exams use, and putting the tutor's own sentences into them.

Everything is written once, with precision, recall, threshold and false positives and negatives.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from f1tutor.wording import capitalised, listed


class Synonym(NamedTuple):
    name: str
    usual: str
    symbol: str = ""  # the usual one, which gives way to the name
    in_full: str = ""  # what the name is short for

    @property
    def introduced(self) -> str:
        return f"{self.in_full} ({self.name})" if self.in_full else self.name

    def is_in(self, text: str) -> bool:
        name = self.in_full or self.name
        return self.name in text or name[1:] in text  # with either case of first letter

    def would_change(self, text: str) -> bool:
        could = self.usual[1:] in text or bool(self.symbol and self.symbol in text)  # far quicker
        return could and bool(mentions(self).search(text))


SYNONYMS = {
    synonym.name: synonym
    for synonym in (
        Synonym("sensitivity", "recall", "R"),
        Synonym("TPR", "recall", "R", "true positive rate"),
        Synonym("PPV", "precision", "P", "positive predictive value"),
        Synonym("cutoff", "threshold"),
        Synonym("Type I error", "false positive"),
        Synonym("Type II error", "false negative"),
    )
}
TRACES = [trace for x in SYNONYMS.values() for trace in (x.usual[1:], x.symbol) if trace]
COULD_CHANGE = re.compile("|".join(dict.fromkeys(TRACES)))
CLINICAL = ("sensitivity", "PPV", "cutoff")
STATISTICAL = (*CLINICAL, "Type I error", "Type II error")
# The vocabularies that suit each field. The general ones suit any story.
FIELDS: dict[str, Sequence[tuple[str, ...]]] = {
    "general": ((), (), ("TPR",), ("TPR", "PPV", "cutoff"), STATISTICAL),
    "medicine": (CLINICAL, CLINICAL, STATISTICAL),
    "retrieval": ((), ("cutoff",)),
}
# Names of their own. A question that uses one keeps to precision and recall throughout.
SET_PHRASES = re.compile(
    r"(?:[Aa]verage |[Ii]nterpolated |R-)precision"
    r"|[Pp]recision(?:[-–]recall|@| at (?:k|rank|\d+)\b)"
)
# R and P are also the signs of the rand and the pula.
CURRENCY_NAMED = r"amounts in [RP]\b|Cost \([RP]\b"
LEFT_ALONE = rf"{SET_PHRASES.pattern}|{CURRENCY_NAMED}|Recall that|“[^”]*”"
UNWRITTEN_TIMES = re.compile(r"(?<=[\d)²])(?=(?:PR|P|R)\b)|(?<=[\d)²]P)(?=R\b)")
OPENS_SENTENCE = re.compile(r"(?:^|[.?!] )$")
WANTS_ARTICLE = re.compile(r"(?:^|[.?!:,] |\b(?:[Ff]ind|and|that) )$")


@lru_cache
def mentions(synonym: Synonym) -> re.Pattern[str]:
    """The usual word, with any plural and any symbol in brackets, or the symbol alone."""
    first, rest, symbol = synonym.usual[0], synonym.usual[1:], synonym.symbol
    word = rf"\b(?P<word>[{first}{first.upper()}]{rest})(?P<plural>s)?\b"
    alone = rf"\b{symbol}\b(?![-($]|\u00a0\d)"  # R$50 is an amount
    return re.compile(rf"{word}(?: \({symbol}\))?|{alone}" if symbol else word)


@lru_cache
def mentions_or_kept(synonym: Synonym) -> re.Pattern[str]:
    return re.compile(f"(?P<kept>{LEFT_ALONE})|{mentions(synonym).pattern}")


class Vocabulary(NamedTuple):
    """The synonyms that one problem keeps to. Calling it puts a text into them."""

    names: tuple[str, ...] = ()

    def __call__(self, text: str) -> str:
        return renamed(text, self.names) if self.names else text

    def in_question(self, text: str, earlier: str = "") -> str:
        """A sentence of a statement, which spells out an abbreviation where it first comes."""
        known = Vocabulary(tuple(x for x in self.names if f"({x})" in earlier))
        return renamed(known(text), self.names, "the ") if self.names else text

    def in_label(self, text: str) -> str:
        return renamed(text, self.names, "") if self.names else text

    def in_formula(self, symbol: str) -> str:
        # The space keeps it from opening a sentence.
        return renamed(f" {symbol}", self.names)[1:] if self.names else symbol

    def spelt_out(self, text: str, question: str) -> str:
        """The text, and what any abbreviation in it stands for that the question never uses."""
        short = (SYNONYMS[name] for name in self.names if SYNONYMS[name].in_full and name in text)
        unmet = (x for x in short if not (x.is_in(question) or x.would_change(question)))
        return text + "".join(f" {x.name} is the {x.in_full}." for x in unmet)

    def other_names(self, question: str, solution: str) -> str:
        """The other names for what the question mentions, and the solution's rates and synonyms."""
        mentioned = (
            x.usual
            for x in SYNONYMS.values()
            if x.would_change(question)
            or x.is_in(question)
            or ((x.symbol or x.name in self.names) and x.would_change(solution))
        )
        sentences = []
        for usual in dict.fromkeys(mentioned):
            synonyms = [x for x in SYNONYMS.values() if x.usual == usual]
            in_use = (x for x in synonyms if x.name in self.names or x.is_in(question))
            used = next((x.introduced for x in in_use), usual)
            others = [x for x in (usual, *(x.introduced for x in synonyms)) if x != used]
            symbol = synonyms[0].symbol
            if symbol and used == usual:  # the working that follows uses it
                used += f" ({symbol})"
            article = "" if symbol else "a "
            sentence = f"{article}{used} is also called {article}{listed(others, 'or')}."
            sentences.append(capitalised(sentence))
        return " ".join(sentences)


USUAL = Vocabulary()


@lru_cache(maxsize=4096)
def renamed(text: str, names: tuple[str, ...], article: str | None = None) -> str:
    """With an `article`, even an empty one, an abbreviation is spelled out once."""
    if not COULD_CHANGE.search(text):  # as with most cells of a table
        return text
    synonyms = [SYNONYMS[name] for name in names]
    if any(synonym.symbol for synonym in synonyms):
        text = UNWRITTEN_TIMES.sub(" × ", text)
    for synonym in synonyms:
        if not synonym.is_in(text) and synonym.would_change(text):  # with both, it is about names
            text = with_synonym(text, synonym, article)
    return text


def with_synonym(text: str, synonym: Synonym, article: str | None) -> str:
    def replacement(match: re.Match[str]) -> str:
        nonlocal article
        if match["kept"]:
            return match[0]
        name, before = synonym.name, text[max(0, match.start() - 6) : match.start()]
        is_bracketed = text.startswith(" (", match.end())  # two pairs of brackets read badly
        if match["plural"]:
            name = f"{name[:-1]}ies" if name.endswith("y") else f"{name}s"
        elif match["word"] and synonym.in_full and article is not None and not is_bracketed:
            name = article * bool(WANTS_ARTICLE.search(before)) + synonym.introduced
            article = None
        is_capital = match[0][0].isupper() if match["word"] else OPENS_SENTENCE.search(before)
        return capitalised(name) if is_capital else name

    return mentions_or_kept(synonym).sub(replacement, text)


@lru_cache(maxsize=256)  # a class's variants are told in the same few stories
def suited(wanted: tuple[str, ...], question: str, fixed: str) -> Vocabulary:
    """Those of the `wanted` names that this question can take without a change to `fixed`.

    A question that is written with a synonym has chosen its words, and the rest follows it.
    """
    synonyms = [x for x in SYNONYMS.values() if x.is_in(question)]
    if synonyms:
        synonyms = [x for x in synonyms if not x.would_change(question)]
    else:
        synonyms = [SYNONYMS[name] for name in wanted]
    if synonyms and SET_PHRASES.search(question):
        synonyms = [x for x in synonyms if not x.symbol]
    if any(x.symbol and x.would_change(fixed) for x in synonyms):
        synonyms = [x for x in synonyms if not x.symbol]
    return Vocabulary(tuple(x.name for x in synonyms if not x.would_change(fixed)))
