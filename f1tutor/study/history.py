"""Everything that is derived from the log. New rows cost only their own problem and kind."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter, itemgetter

from f1tutor.problems.registry import KINDS
from f1tutor.study.mastery import Standing
from f1tutor.study.outcomes import Outcome, outcome, whole_id
from f1tutor.study.storage.log import Attempt, LogRow
from f1tutor.study.syllabus import TAUGHT, TOPICS, course

by_time = attrgetter("time")
row_time, row_problem = itemgetter(0), itemgetter(1)


class History:
    def __init__(self) -> None:
        self.rows: dict[str, list[LogRow]] = defaultdict(list)  # by whole problem's id
        self._choices: list[LogRow] = []  # of topics and of the currency
        self._outcomes: dict[str, dict[str, Outcome]] = defaultdict(dict)  # by kind, then id
        self._standings: dict[str, Standing] = {}
        self._unjudged: dict[str, list[LogRow]] = {}  # marking needs no outcomes, so they can wait

    def add(self, attempts: Iterable[LogRow]) -> None:
        """Take in more of the log, in any order: an import brings older rows."""
        touched = {}
        for form, run in groupby(attempts, row_problem):
            if problem := whole_id(form):
                rows = touched[problem] = self.rows[problem]
                rows += run
            else:
                self._choices += run
        for rows in touched.values():
            rows.sort(key=row_time)
        self._unjudged |= touched

    def _judge(self) -> None:
        for problem, rows in self._unjudged.items():
            found = outcome(rows)
            self._outcomes[found.kind][problem] = found
            self._standings.pop(found.kind, None)
        self._unjudged = {}

    @property
    def topics(self) -> list[str]:
        """Those that the student last chose to keep to. None means the whole course."""
        names = self.last_chosen("topics").split()
        return [topic for topic in TOPICS if topic in names and topic in (TAUGHT or TOPICS)]

    def last_chosen(self, setting: str) -> str:
        rows = (Attempt(*row) for row in sorted(self._choices, key=row_time))
        return ["", *(row.typed for row in rows if row.verdict == setting)][-1]

    def outcome_of(self, problem_id: str) -> Outcome | None:
        rows = self.rows.get(whole_id(problem_id))
        return outcome(rows) if rows else None

    def outcomes(self) -> list[Outcome]:
        """How each problem went, oldest first."""
        self._judge()
        return sorted((o for kind in self._outcomes.values() for o in kind.values()), key=by_time)

    def standing(self, kind: str) -> Standing:
        self._judge()
        if kind not in self._standings:
            outcomes = sorted(self._outcomes[kind].values(), key=by_time)
            self._standings[kind] = Standing(KINDS[kind], outcomes)
        return self._standings[kind]

    def standings(self) -> list[Standing]:
        """How far the student has come in each kind of their topics, in course order."""
        return list(map(self.standing, course(self.topics)))
