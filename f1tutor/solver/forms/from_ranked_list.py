"""A ranked list of results, each relevant or not, which may leave relevant items unretrieved."""

import re
from collections.abc import Iterable
from fractions import Fraction
from math import inf

from f1tutor.algebra.expressions import Counted
from f1tutor.algebra.quantities import WHOLE
from f1tutor.errors import InputError, Option, excerpt
from f1tutor.problems.givens import Givens
from f1tutor.render.blocks import Block, Heading, Paragraph, steps
from f1tutor.solver.forms.measured import figure_of, measured, without_tn
from f1tutor.solver.measures import Conditions
from f1tutor.solver.ranking import measures_table
from f1tutor.solver.solved import Section, Solved, stated
from f1tutor.subject import metrics, terms
from f1tutor.subject.ranks import RankedList

LONGEST_LIST = 1000
ALL_RETRIEVED = "With no total to go by, every relevant item is taken to be in the ranking."
SHOWN_RANKS = 25
RELEVANT = {"r", "1", "+", "y", "t", "yes", "true", "relevant"}
NOT_RELEVANT = {"n", "0", "-", "f", "no", "false", "nr", "irrelevant"}


def from_ranked_list(ranking: object, wanted: object, givens: Givens, positive: object) -> Solved:
    """With `wanted`, the relevant items by name, the ranking is a list of names."""
    if positive is not None and str(positive).strip().casefold() not in RELEVANT:
        raise InputError(
            "The relevant results are the positives. Leave out ", Option("positive"), "."
        )
    marks = _marks(ranking) if wanted is None else _marks_by_name(ranking, wanted, givens)
    hits, conditions = sum(marks), Conditions.given(givens)
    relevant = int(givens.get("positives", hits))
    if relevant < hits:
        raise InputError(Option("positives"), f" is below the {hits} relevant items listed.")
    if givens.get("flagged", len(marks)) != len(marks):
        raise InputError(Option("flagged"), f" differs from the {len(marks)} results listed.")
    if givens.get("cases", inf) < (seen := len(marks) + relevant - hits):
        raise InputError(Option("cases"), f" is below the {seen} items retrieved or relevant.")

    results = RankedList(marks, terms.POSITIVES.given(relevant))
    tops = [results.top(rank) for rank in range(1, len(marks) + 1)]
    rows = [[metrics.precision(c), metrics.recall(c), metrics.f1(c)] for c in tops]
    whole = results.top(len(marks), WHOLE)
    if "cases" in givens:
        whole = whole._replace(tn=terms.TN(Counted(int(givens["cases"]) - seen)))
    average, r_precision = results.average_precision(), results.r_precision()
    measures = conditions.measures(whole)
    working: list[Block] = [Heading("Down the ranking"), measures_table("Rank", rows[:SHOWN_RANKS])]
    for quantity in (average, r_precision):
        working += [Paragraph(quantity.term.method), *steps(quantity)]
    assumed = [] if "positives" in givens else [Paragraph(ALL_RETRIEVED)]
    ranked = Section(
        parts=[*(quantity for row in rows for quantity in row), average, r_precision],
        main=[average, r_precision],
        answer=[
            Paragraph(f"{stated(average, 'AP')} and {stated(r_precision, 'R-precision')}."),
            *assumed,
        ],
        working=[*working, figure_of(measures, whole)],
    )
    letters = " ".join("R" if is_relevant else "N" for is_relevant in marks)
    told = f"The results, best first, are {letters}. Relevant items in all: {relevant:,}."
    counted = f"Over the whole list, TP = {hits}, FP = {whole.fp.shown} and FN = {whole.fn.shown}."
    return Solved(
        "Metrics from a ranked list",
        givens,
        Paragraph("The positive class is “relevant” (R). A case is flagged when it is retrieved."),
        [Paragraph(told)],
        Section(
            parts=[cell for cell in whole if cell is not None],
            working=[Heading("Working"), Paragraph(counted)],
        ),
        measured(whole, measures),
        ranked,
        withheld=without_tn(whole),
    )


def _marks_by_name(ranking: object, wanted: object, givens: Givens) -> list[bool]:
    """With no ranking, the results go by their ranks. Adds the number of relevant items."""
    relevant = _names(wanted, "relevant")
    if ranking is not None:
        results = _names(ranking, "ranking")
        if len(results) == 1 or set(results) <= RELEVANT | NOT_RELEVANT:
            advice = " takes names, from a ranking of names. Give a number of relevant items in "
            raise InputError(Option("relevant"), advice, Option("positives"), ".")
    elif 1 <= givens.get("flagged", 0) <= LONGEST_LIST:
        results = [str(rank) for rank in range(1, int(givens["flagged"]) + 1)]
        relevant = [re.sub(r"(?<=\d)(st|nd|rd|th)$", "", rank) for rank in relevant]
        if strays := [rank for rank in relevant if rank not in results]:
            raise InputError(f"{excerpt(strays[0])} is not a rank from 1 to {len(results)}.")
    else:
        advice = f", or how many there are, up to {LONGEST_LIST:,}, in "
        raise InputError("Give the results in ", Option("ranking"), advice, Option("flagged"), ".")
    if givens.setdefault("positives", Fraction(len(set(relevant)))) < len(set(relevant)):
        raise InputError(Option("positives"), f" is below the {len(relevant)} relevant items.")
    return [result in relevant for result in results]


def _names(items: object, option: str) -> list[str]:
    """Items from a list, or from text such as {d1, d5}."""
    if isinstance(items, str):
        items = re.findall(r"[^\s,;{}\[\]]+", items)
    names = [str(x).strip().casefold() for x in items] if isinstance(items, Iterable) else []
    if not 1 <= len(set(names)) == len(names) <= LONGEST_LIST:
        raise InputError("Give ", Option(option), f" as 1 to {LONGEST_LIST:,} different names.")
    return names


def _marks(ranking: object) -> list[bool]:
    """Whether each result is relevant, from RNRRN, "1, 0, 1" or a list."""
    if isinstance(ranking, str):
        words = re.findall(r"[^\s,;]+", ranking.casefold())
        are_marks = len(words) > 1 and set(words) <= RELEVANT | NOT_RELEVANT
        ranking = words if are_marks else "".join(words)
    marks = [str(x).strip().casefold() for x in ranking] if isinstance(ranking, Iterable) else []
    if not 1 <= len(marks) <= LONGEST_LIST:
        raise InputError("Give ", Option("ranking"), f" as 1 to {LONGEST_LIST:,} results: RNRRN.")
    for rank, mark in enumerate(marks, 1):
        if mark not in RELEVANT | NOT_RELEVANT:
            raise InputError(f"Rank {rank} is {excerpt(mark)}. Mark each result R or N, or 1 or 0.")
    return [mark in RELEVANT for mark in marks]
