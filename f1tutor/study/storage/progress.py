"""A student's saved progress. When the file fails, study goes on in memory, with a notice."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from datetime import date
from functools import lru_cache
from pathlib import Path
from threading import RLock

from f1tutor.currency import checked_currency
from f1tutor.errors import InputError
from f1tutor.study.history import History
from f1tutor.study.outcomes import whole_id
from f1tutor.study.storage.log import (
    Attempt,
    Log,
    LogRow,
    Unusable,
    default_path,
    insert,
    last_id,
    row_count,
    select,
    storable,
)
from f1tutor.study.storage.papers import (
    HeldPapers,
    MockPaper,
    load_paper,
    load_papers,
    merge_paper,
    save_paper,
)
from f1tutor.study.storage.written import Edit, edited, load_written, store_written, with_edit
from f1tutor.study.syllabus import find_topics


class Progress:
    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self.log = Log(path)
        self.clock = clock
        self.lock = RLock()  # a notebook's callbacks run on other threads than its cells
        self._unsaved: list[Attempt] = []
        self._unsaved_edits: dict[str, list[Edit]] = {}
        self._held = HeldPapers(path.parent)
        self._read_fault = self._write_fault = ""
        self.keeper_fault = ""  # why the file will not last, if it is only a `Mirror`
        self._forget()

    @property
    def today(self) -> date:
        return date.fromtimestamp(self.clock())

    @property
    def notice(self) -> str:
        """What to tell the student while answers are not being saved."""
        fault = self._read_fault or self._write_fault or self.keeper_fault
        return fault and f"{fault} You can go on, but new answers are not being saved."

    @property
    def revision(self) -> object:
        """Differs whenever what is derived from the progress may have. It is quick to read."""
        with self.lock:
            held = deepcopy(self._held.papers)
            return self.log.stamp(), len(self._unsaved), held, self.notice, self.today

    @contextmanager
    def history(self) -> Iterator[History]:
        """Up to date with every other writer, and steady for the length of the block."""
        with self.lock:
            with suppress(Unusable), self._reading() as database:
                self._catch_up(database)
            for paper in self._held.papers.values():
                self._count_held(paper)
            yield self._history

    def record(self, attempts: Iterable[Attempt]) -> None:
        """Put these on the disk before returning, or else let `notice` say why not."""
        attempts = list(attempts)
        with self.lock:
            with suppress(Unusable):
                with self.writing() as database:
                    insert(database, attempts)
                return
            self._unsaved += attempts
            self._history.add(attempts)

    @property
    def topics(self) -> list[str]:
        with self.history() as history:
            return history.topics

    def keep_to(self, topics: str | Iterable[str] | None) -> None:
        """Remembers the topics of the student's own exam. None leaves them as they are."""
        if topics is not None and (chosen := find_topics(topics)) != self.topics:
            self._choose("topics", " ".join(chosen))

    def currency(self, chosen: str | None = None) -> str | None:
        """Remembers the currency that is `chosen`. Returns the student's latest choice, if any."""
        with self.history() as history:
            latest = history.last_chosen("currency")
        if chosen is not None and checked_currency(chosen) != latest:
            self._choose("currency", latest := checked_currency(chosen))
        with suppress(InputError):  # an imported file may hold anything
            return checked_currency(latest)
        return None

    def _choose(self, setting: str, choice: str) -> None:
        self.record([Attempt(self.clock(), "", "", choice, setting, "", 0, 1, "practice")])

    def written(self, exercise: str) -> str:
        """The latest answer to a lesson's written exercise, or "" if there is none."""
        with self.lock:
            stored = {}
            with suppress(Unusable), self._reading() as database:
                stored = load_written(database)
            return (stored | edited(stored, self._unsaved_edits)).get(exercise, "")

    def save_written(self, exercise: str, text: str, before: str = "") -> None:
        """Put this on the disk in place of `before`, or else let `notice` say why not.

        If the file turns out to hold some other answer, both are kept.
        """
        edit = Edit(storable(before, longest=None), storable(text, longest=None))
        with self.lock:
            self._unsaved_edits[exercise] = with_edit(self._unsaved_edits.get(exercise, []), edit)
            self._save_held()

    def papers(self, started: float | None = None) -> list[MockPaper]:
        """Every mock paper, saved or held, or just the one begun at that moment."""
        with self.lock:
            if self._held.gather():
                self._save_held()
            papers = {}
            with suppress(Unusable), self._reading() as database:
                papers = {paper.started: paper for paper in load_papers(database, started)}
            for paper in self._held.papers.values():
                if started in (None, paper.started):
                    papers[paper.started] = paper.merged(papers.get(paper.started))
            return list(papers.values())

    @property
    def is_sitting_a_paper(self) -> bool:
        return any(paper.is_running(self.clock()) for paper in self.papers())

    def add_paper(self, paper: MockPaper) -> None:
        with self.lock:
            try:
                with self.writing() as database:
                    merge_paper(database, paper)
            except Unusable:
                self._held.hold(paper)

    def change_paper(self, known: MockPaper, change: Callable[[MockPaper], None]) -> MockPaper:
        """Changes the latest copy of a paper. It and its marks are saved together, or held."""
        with self.lock:
            with suppress(Unusable):
                with self.writing() as database:
                    stored = load_paper(database, known.started)
                    paper = stored.merged(known) if stored else deepcopy(known)
                    change(paper)
                    # One that is over and not in the file was put away by a reset.
                    if stored or self.clock() < known.end:
                        save_paper(database, paper, stored)
                return paper
            paper = self._held.papers.get(known.started, known).merged(known)
            change(paper)
            self._held.hold(paper)
            return paper

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that begins with all that earlier ones could not save."""
        with self.lock:
            papers = self._held.gather()
            try:
                with self.log.writing() as database:
                    insert(database, self._unsaved)
                    store_written(database, edited(load_written(database), self._unsaved_edits))
                    for paper in papers.values():
                        merge_paper(database, paper)
                    yield database
            except Unusable as fault:
                self._write_fault = str(fault)
                raise
            self._read_fault = self._write_fault = ""
            self._unsaved_edits = {}
            if self._unsaved or papers:
                self._unsaved = []
                self._held.release()
                self._forget()

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        try:
            with self.log.reading() as database:
                yield database
        except Unusable as fault:
            self._read_fault = str(fault)
            raise
        self._read_fault = ""

    def _save_held(self) -> None:
        with suppress(Unusable), self.writing():
            pass

    def _count_held(self, paper: MockPaper) -> None:
        """A held paper's marks take the place of any that the history has for it."""
        if marks := paper.marked_rows():
            rows = self._history.rows
            for problem in map(whole_id, paper.problems):
                rows[problem] = [row for row in rows[problem] if not paper.owns(row)]
            self._history.add(marks)

    def _forget(self) -> None:
        self._last_id = self._rows_read = 0
        self._last_row: LogRow | None = None
        self._history = History()
        self._history.add(self._unsaved)

    def _catch_up(self, database: sqlite3.Connection) -> None:
        rows, count = select(database, self._last_id), row_count(database)
        new = rows[1:] if self._last_row else rows
        is_replaced = self._last_row is not None and rows[:1] != [self._last_row]
        if is_replaced or self._rows_read + len(new) != count:  # or a paper was marked again
            self._forget()
            rows = new = select(database)
        self._history.add(new)
        if rows:
            self._last_id, self._last_row, self._rows_read = last_id(database), rows[-1], count


def saved_progress() -> Progress:
    """The user's own. Every card in a process shares it, so that the log is read only once."""
    return _progress_at(default_path())


_progress_at = lru_cache(maxsize=4)(Progress)
