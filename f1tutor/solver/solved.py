"""A problem made from a user's own numbers, and the passages that all such solutions share."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import NamedTuple, TypeAlias

from f1tutor.algebra.quantities import Quantity
from f1tutor.algebra.values import UNDEFINED, Exact
from f1tutor.errors import InputError, Option, excerpt
from f1tutor.marking.agreement import within_half
from f1tutor.marking.choices import as_number, find_option
from f1tutor.marking.numbers import Unreadable, read_number
from f1tutor.problems.givens import Givens
from f1tutor.problems.parts import Part
from f1tutor.problems.problem import Problem, Solution
from f1tutor.render.blocks import Block, Heading, Paragraph, steps
from f1tutor.solver.assumptions import Assumption
from f1tutor.solver.facts.linear import QUOTIENTS
from f1tutor.solver.facts.rounding import Leeway
from f1tutor.solver.measures import Conditions
from f1tutor.solver.spellings import CLAIMS
from f1tutor.subject import metrics
from f1tutor.wording import listed, one_line

AT_LEAST = "A case is flagged when its score is at least the threshold."
AS_PREDICTED = "A case is flagged when it is predicted to be in that class."
EACH_IN_TURN = Paragraph(f"Each class in turn is the positive class. {AS_PREDICTED}")
BY_WEIGHT = "Each case counts as its weight, so every count is a sum of weights."
MISSPELT = 0.7  # likeness. Below it a name is another measure's, as FDR is beside FPR
UNDETERMINED = "these inputs do not determine it."
NEEDS = {
    "cost": "it needs counts and the two costs.",
    "f_beta": "it needs β, with precision and recall.",
    "feasible": "it needs counts and a requirement.",
}


class Section(NamedTuple):
    """What one topic adds to a solution. `main` holds the parts that the working goes through."""

    parts: Sequence[Quantity] = ()
    main: Sequence[Quantity] = ()
    answer: Sequence[Block] = ()
    working: Sequence[Block] = ()
    further: Sequence[Block] = ()


class Solved(Problem):
    """Its solution is each section's answer, then their working, then any further measures.

    `withheld` says why a part is absent, by its name or its measure's. `leeway` says what the
    parts of each row may be, where the inputs were rounded. `again` solves the same inputs with
    other options, such as `beta=2`. `called` gives an option the name that the user sees, and `tip`
    tells of one that would read the inputs another way.
    """

    def __init__(
        self,
        title: str,
        givens: Givens,
        rule: Paragraph,
        data: Sequence[Block],
        *sections: Section,
        withheld: Mapping[str, str] | None = None,
    ) -> None:
        costs = Conditions.given(givens).costs
        even = metrics.break_even_probability(costs) if costs else None
        if even is not None and all(q.name != even.name for x in sections for q in x.parts):
            sections += (
                Section([even], further=[Heading("The threshold from costs"), *steps(even)]),
            )
        whole = Section(*(list(chain(*field)) for field in zip(*sections, strict=True)))
        self.rule, self.data = rule, [*data, *Conditions.given(givens).told()]
        self.answer = [Heading("Answer"), *whole.answer, rule]
        self.working = [Heading("Given"), *self.data, *whole.working]
        self.main = [quantity.name for quantity in whole.main]
        self.withheld = dict(withheld or {})
        self.unchecked: list[str] = []
        self.is_printed = False  # by a program, which may average but makes no slips
        self.leeway: dict[str, Leeway] = {}
        self.again: Callable[..., Solved] | None = None
        self.assumed: list[Assumption] = []
        self.tip: list[str | Option] = []
        self.called: Callable[[str], str] = str
        solution = [*self.answer, *self.working, *whole.further]
        super().__init__(title, givens, [rule, *self.data], whole.parts, solution)

    def part(self, name: str) -> Part:
        if name in self._by_name:
            return self._by_name[name]
        if reason := self.unsettled(str(name)):
            raise InputError(f"There is no {excerpt(name)} to check: {reason}")
        try:
            return self._part_like(name)
        except InputError as error:
            raise InputError(*error.args, " " * bool(self.tip), *self.tip) from None

    def _part_like(self, name: str) -> Part:
        from difflib import get_close_matches  # only a name that is not found needs it

        if "@" not in str(name):
            rows = [x for x in self._by_name if x.startswith(f"{str(name).casefold()}@")]
            if rows and str(name).casefold() not in self.key:
                raise InputError(*self._which(name, rows))
        measure = str(name).partition("@")[0].strip().casefold()[:100]
        if not get_close_matches(measure, self._measures, cutoff=MISSPELT):
            known = f"The measures here are {listed(sorted(self._measures))}."
            raise InputError(f"There is no {excerpt(name)} to check. {known}")
        return super().part(name)

    def _which(self, name: str, rows: list[str]) -> list[str | Option]:
        main = [x for x in rows if x in self.main]
        examples = listed((main or rows)[-3:], "or")  # all three averages, where there are classes
        return [f"Say which {name} is meant, such as {examples}."]

    def unsettled(self, name: str) -> str:
        """Why these inputs cannot settle a part that others could, or nothing if they can."""
        measure = name.partition("@")[0].strip().casefold()
        if name in self._by_name:
            return ""
        if name in self.withheld or measure in self._measures:
            return self.withheld.get(name, "")
        if measure in self.withheld:
            return self.withheld[measure]
        if measure in CLAIMS or measure in QUOTIENTS:
            has_beta = measure == "f_beta" and "beta" in self.givens
            return UNDETERMINED if has_beta else NEEDS.get(measure, UNDETERMINED)
        return ""

    @cached_property
    def _measures(self) -> set[str]:
        return {part.quantity.term.name for part in self.parts}

    def call_options(self, called: Callable[[str], str]) -> None:
        """Name options as the user sees them: by a flag, say, or a box."""
        self.called = called
        if self.tip:
            self.note("".join(called(x.keyword) if isinstance(x, Option) else x for x in self.tip))

    def note(self, text: str) -> None:
        """Add a remark to the end of the answer."""
        rest = self.solution.blocks[len(self.answer) :]
        self.answer.append(Paragraph(text))
        self.solution = Solution([*self.answer, *rest])

    def leave_unchecked(self, remark: str) -> None:
        """Note numbers in the user's file that may be claims, but get no verdict."""
        self.unchecked.append(remark)
        self.note(remark)

    def covering(self, claims: Mapping[str, object]) -> tuple[Problem, Mapping[str, object]]:
        """The problem to check these claims against, and the claims as it names things."""
        restated = {name: unrounded(self.part(name), claim) for name, claim in claims.items()}
        return self, restated


Claimed: TypeAlias = tuple[Solved, dict[str, str]]  # a file's problem, and the answers in the file


def unrounded(part: Part, claim: object) -> object:
    """0.51 may stand for the row 0.5129. Of several such rows, a right one is taken."""
    if not part.options or find_option(str(claim), part.options):
        return claim
    with suppress(Unreadable):
        typed, places = read_number(str(claim))
        if isinstance(typed, Exact) and places and places >= 2:
            for option in (*part.accepted, *part.options):
                number = as_number(option)
                if isinstance(number, Exact) and within_half(typed, number, places):
                    return option
    return claim


def rule(positive: object, flagging: str) -> Paragraph:
    named = "the one whose hits TP counts" if positive is None else f"“{one_line(positive)}”"
    return Paragraph(f"The positive class is {named}. {flagging}")


def stated(quantity: Quantity, called: str = "") -> str:
    """For the middle of a sentence: recall = 0.8, or F1 = 0.8 where it is `called` F1."""
    verb = "is" if quantity.value is UNDEFINED else "="
    return f"{called or quantity.term.noun.lower()} {verb} {quantity.shown}"
