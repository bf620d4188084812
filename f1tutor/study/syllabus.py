"""The order in which a student meets the kinds, with each one's topic and prerequisites."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from f1tutor.errors import unknown
from f1tutor.problems.registry import KINDS
from f1tutor.wording import listed

CORE = "core"  # part of every student's course
EVERYTHING = "all"
TOPICS = {
    CORE: "The core",
    "measures": "Choosing a measure",
    "prevalence": "Prevalence and screening",
    "costs": "Costs and limits",
    "curves": "Thresholds and curves",
    "ranking": "Retrieval and lift",
    "averages": "Averages",
    "reporting": "Reporting",
    "other": "Other kinds",
}


class Placing(NamedTuple):
    """Where a kind stands. The defaults are for one that was registered from outside."""

    topic: str = "other"
    needs: tuple[str, ...] = ("confusion-matrix",)


# A prerequisite is in the core or in the same topic, so that any choice of topics is complete.
SYLLABUS = {
    "confusion-matrix": Placing(CORE, ()),
    "harmonic-mean": Placing(CORE),
    "zero-denominator": Placing(CORE, ("harmonic-mean",)),
    "threshold-comparison": Placing(CORE, ("harmonic-mean",)),
    "score-cutoff": Placing(CORE, ("threshold-comparison",)),
    "threshold-direction": Placing("curves", ("score-cutoff",)),
    "metric-choice": Placing("measures"),
    "missing-cell": Placing("prevalence"),
    "screening-test": Placing("prevalence"),
    "prevalence-shift": Placing("prevalence", ("screening-test", "harmonic-mean")),
    "trivial-baseline": Placing("measures", ("zero-denominator",)),
    "cost-comparison": Placing("costs", ("threshold-comparison",)),
    "intervention-cost": Placing("costs", ("cost-comparison",)),
    "expected-value": Placing("costs", ("cost-comparison",)),
    "feasibility-selection": Placing("costs", ("threshold-comparison",)),
    "f-beta": Placing("measures", ("metric-choice", "harmonic-mean")),
    "class-swap": Placing("measures", ("harmonic-mean",)),
    "chance-agreement": Placing("measures", ("trivial-baseline",)),
    "multiclass-average": Placing("averages", ("harmonic-mean",)),
    "fold-average": Placing("averages", ("harmonic-mean",)),
    "read-a-curve": Placing("curves", ("threshold-direction",)),
    "curve-areas": Placing("curves", ("read-a-curve", "score-cutoff")),
    "what-changes": Placing("curves", ("curve-areas",)),
    "ranked-retrieval": Placing("ranking", ("score-cutoff",)),
    "lift-and-gain": Placing("ranking", ("score-cutoff",)),
    "validation-and-test": Placing("reporting", ("threshold-comparison",)),
    "report-audit": Placing("reporting", ("validation-and-test",)),
}


TAUGHT: list[str] = []  # the topics of an instructor's site. With none, the course has them all


def placing(kind: str) -> Placing:
    return SYLLABUS.get(kind, Placing())


def groundwork(kind: str) -> set[str]:
    """Its prerequisites, and theirs in turn."""
    return {x for need in placing(kind).needs for x in (need, *groundwork(need))}


def course(topics: Collection[str] = ()) -> list[str]:
    """The kinds of the core and those topics, in teaching order. With no topics, every kind."""
    kinds = [kind for kind in dict.fromkeys([*SYLLABUS, *KINDS]) if kind in KINDS]
    return [kind for kind in kinds if is_among(kind, topics) and is_among(kind, TAUGHT)]


def is_among(kind: str, topics: Collection[str]) -> bool:
    return not topics or placing(kind).topic in (CORE, *topics)


def topics_on_offer() -> list[str]:
    """Those that have a kind."""
    taught = {placing(kind).topic for kind in course()}
    return [topic for topic in TOPICS if topic in taught]


def titles(topics: Iterable[str]) -> str:
    return listed(f"“{TOPICS[topic]}”" for topic in topics)


def find_topics(names: str | Iterable[str]) -> list[str]:
    """The topics that a student named, with the core. "all" gives none, which is no limit."""
    given = names.replace(",", " ").split() if isinstance(names, str) else names
    wanted, offered = [str(name).strip().casefold() for name in given], topics_on_offer()
    for name in wanted:
        if name not in (*offered, EVERYTHING):
            raise unknown("topic", name, [*offered, EVERYTHING])
    if not wanted or EVERYTHING in wanted:
        return []
    return [topic for topic in offered if topic in (CORE, *wanted)]
