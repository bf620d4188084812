"""How each question worked: its difficulty, its discrimination, and the options that drew picks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import atanh, sqrt, tanh
from statistics import correlation
from string import ascii_uppercase as ALPHABET
from typing import NamedTuple, TypeAlias

from f1tutor.marking.choices import find_option
from f1tutor.marking.multiple_choice import picked
from f1tutor.marking.numbers import LONGEST
from f1tutor.problems.parts import NumberChoice, Part
from f1tutor.quiz.grading.awards import Award, AwardedPaper, AwardedPart
from f1tutor.subject.mistakes import MISTAKES

# The band of a part's bar in which each verdict is counted. Any other is "empty".
BANDS = {"correct": "right", "carried": "partly", "imprecise": "partly", "wrong": "wrong"}
FEWEST_STUDENTS = 20  # with fewer, a correlation is uncertain by over 0.45 either way
WEAK = 0.2
Z_95 = 1.96

# What an option stands for, which is alike on papers whose numbers and letters are not: whether it
# is the key, and the mistakes that give it.
Meaning: TypeAlias = tuple[bool, tuple[str, ...]]


class Discrimination(NamedTuple):
    """The correlation of a question's points with the rest of the paper's, and its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def is_doubtful(self) -> bool:
        return self.high < WEAK


def discrimination(scores: Sequence[float], rests: Sequence[float]) -> Discrimination | None:
    """None if the class is too small, or if all its students did alike."""
    if len(scores) < FEWEST_STUDENTS or len(set(scores)) == 1 or len(set(rests)) == 1:
        return None
    value = correlation(scores, rests)
    middle, margin = atanh(max(-0.999999, min(value, 0.999999))), Z_95 / sqrt(len(scores) - 3)
    return Discrimination(value, tanh(middle - margin), tanh(middle + margin))


class AskedPart(NamedTuple):
    """A part as a student saw it, with its own name and that of its term."""

    name: str
    label: str
    term: str


class PartTally:
    """What the students who were asked one part did with it."""

    def __init__(self) -> None:
        self.bands: Counter[str] = Counter()
        self.points: dict[int, Fraction] = {}  # by the student's turn in the class
        self.void: set[int] = set()  # the turns of those for whom it does not count
        self.printed: set[int] = set()  # its numbers on papers that are all choices
        self.offered: Counter[Meaning] = Counter()
        self.chosen: Counter[Meaning] = Counter()
        self.picks: dict[str, tuple[Part, Counter[str]]] = {}  # by shared version

    def add(self, answer: AwardedPart, turn: int, version: str) -> None:
        part = answer.part
        self.bands[band(answer)] += 1
        self.points[turn] = unadjusted(answer.award)
        if part.options and answer.verdict:
            meanings, option = meanings_of(part), option_picked(answer)
            self.offered.update(set(meanings.values()))
            self.chosen.update([meanings[option]] if option else [])
            if version:
                self.picks.setdefault(version, (part, Counter()))[1][option] += 1


class OptionRow(NamedTuple):
    title: str
    is_key: bool
    chosen: int
    offered: int  # to so many students


class PrintedOption(NamedTuple):
    letter: str
    text: str
    is_key: bool
    mistakes: str
    chosen: int


class VersionRow(NamedTuple):
    version: str
    label: str
    options: list[PrintedOption]
    blank: int  # those who picked nothing


class PartRow(NamedTuple):
    label: str  # whole, as some student saw it
    alike: int  # other parts, or other wordings of it, that share the row
    printed: list[int]
    bands: Counter[str]
    students: int
    voided: int
    discrimination: Discrimination | None
    options: list[OptionRow]
    versions: list[VersionRow]


class ProblemTally:
    """How those who had one kind, in one place of the paper, did on it."""

    def __init__(self, heading: str, totals: Sequence[Fraction]) -> None:
        self.heading = heading
        self.totals = totals  # each student's points for all the parts that count
        self.awards: dict[int, Award] = {}  # by the student's turn in the class
        self.parts: defaultdict[AskedPart, PartTally] = defaultdict(PartTally)

    @property
    def voided(self) -> int:
        return sum(award.is_void for award in self.awards.values())

    @property
    def marked(self) -> dict[int, Award]:
        return {turn: award for turn, award in self.awards.items() if award.unmarked < award.worth}

    @property
    def written_discrimination(self) -> Discrimination | None:
        marks = {turn: award for turn, award in self.marked.items() if not award.is_void}
        rests = [float(self.totals[turn]) for turn in marks]
        return discrimination([float(award.points) for award in marks.values()], rests)

    def rows(self) -> list[PartRow]:
        """A row for each part that everyone was asked, and one for the other parts of each term.

        Students have different thresholds, so F1 at 0.40 and F1 at 0.55 share a row.
        """
        asked: Counter[str] = Counter()
        for part, tally in self.parts.items():
            asked[part.name] += tally.bands.total()
        pools: defaultdict[tuple[str, str], dict[AskedPart, PartTally]] = defaultdict(dict)
        for part, tally in self.parts.items():
            is_common = asked[part.name] == len(self.awards)
            pools[part.term, part.name if is_common else ""][part] = tally
        return list(map(self.row_for, pools.values()))

    def row_for(self, pool: Mapping[AskedPart, PartTally]) -> PartRow:
        tallies = pool.values()
        points: defaultdict[int, Fraction] = defaultdict(Fraction)
        rests: dict[int, Fraction] = {}
        for tally in tallies:
            for turn, earned in tally.points.items():
                points[turn] += earned
                # Void points are not in the total, so cannot be taken out of it.
                rests[turn] = rests.get(turn, self.totals[turn]) - earned * (turn not in tally.void)
        versions = (pair for tally in tallies for pair in tally.picks.items())
        return PartRow(
            max(pool, key=lambda part: pool[part].bands.total()).label,
            len(pool) - 1,
            sorted({number for tally in tallies for number in tally.printed}),
            sum((tally.bands for tally in tallies), Counter()),
            len(points),
            len({turn for tally in tallies for turn in tally.void}),
            discrimination(list(map(float, points.values())), list(map(float, rests.values()))),
            option_rows(tallies),
            [
                VersionRow(version, part.label, printed_options(part, picks), picks[""])
                for version, (part, picks) in sorted(versions, key=lambda pair: int(pair[0]))
            ],
        )


class QuestionTallies:
    """Papers may have different kinds in one place, and each kind is then tallied apart."""

    def __init__(self) -> None:
        self.totals: list[Fraction] = []
        self.problems: dict[tuple[int, str], ProblemTally] = {}

    def add(self, paper: AwardedPaper, version: str) -> None:
        turn = len(self.totals)
        self.totals.append(Fraction(0))
        numbers = paper.names.numbers
        for question, answers, award in paper.questions:
            place = question.number, question.problem.kind
            problem = self.problems.setdefault(place, ProblemTally(question.heading, self.totals))
            problem.awards[turn] = award
            for answer in answers:
                part = answer.part
                tally = problem.parts[AskedPart(part.name, part.label, part.quantity.term.name)]
                tally.add(answer, turn, version)
                if award.is_void or answer.award.is_void:
                    tally.void.add(turn)
                else:
                    self.totals[turn] += unadjusted(answer.award)
                if numbers:
                    tally.printed.add(numbers[question.number, part])

    def in_order(self) -> list[ProblemTally]:
        return [self.problems[place] for place in sorted(self.problems)]


def band(answer: AwardedPart) -> str:
    if answer.verdict:
        return BANDS.get(answer.verdict.status, "empty")
    share = answer.award.share
    return "right" if share == 1 else "partly" if share else "wrong"


def unadjusted(award: Award) -> Fraction:
    return award.changes[0].before if award.changes else award.points


def option_picked(answer: AwardedPart) -> str:
    """The option, however it was typed, or nothing for a blank or an unreadable answer."""
    part, typed = answer.part, answer.typed
    if typed in part.options:
        return typed
    if isinstance(part, NumberChoice):
        return picked(part.quantity, typed, part.options) or ""
    return find_option(str(part.meant(typed))[:LONGEST], part.quantity.options) or ""


def meanings_of(part: Part) -> dict[str, Meaning]:
    behind = defaultdict(list)
    for mistake, option in part.mistakes.items():
        behind[option].append(mistake)
    return {option: (option in part.accepted, tuple(behind[option])) for option in part.options}


def titles(mistakes: Iterable[str]) -> str:
    return " / ".join(MISTAKES[mistake].title for mistake in mistakes)


def option_rows(tallies: Iterable[PartTally]) -> list[OptionRow]:
    """The key, then the named mistakes from the commonest, then the other wrong options."""
    offered: Counter[Meaning] = Counter()
    chosen: Counter[Meaning] = Counter()
    for tally in tallies:
        offered += tally.offered
        chosen += tally.chosen
    rows = [
        OptionRow(titles(mistakes), is_key, chosen[is_key, mistakes], count)
        for (is_key, mistakes), count in offered.items()
    ]
    return sorted(rows, key=lambda row: (not row.is_key, not row.title, -row.chosen, row.title))


def printed_options(part: Part, picks: Counter[str]) -> list[PrintedOption]:
    return [
        PrintedOption(letter, option, is_key, titles(mistakes), picks[option])
        for letter, (option, (is_key, mistakes)) in zip(
            ALPHABET, meanings_of(part).items(), strict=False
        )
    ]
