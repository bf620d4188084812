"""The next visit's first card, which the page keeps and shows while Python loads."""

import json
from typing import Any

from f1tutor.screens.card import PracticeCard
from f1tutor.study.scheduler import Step, next_step
from f1tutor.study.storage.progress import Progress


class NextVisit:
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.revision: object = None  # of the progress that the card was chosen for
        self.step: Step | None = None
        self.card: dict[str, Any] = {}

    @property
    def is_planned(self) -> bool:
        return self.revision == self.progress.revision

    def plan(self) -> str:
        """The card's state as JSON, or null if it would rest on work that is not being saved."""
        self.revision = self.progress.revision
        with self.progress.history() as history:
            step = next_step(history, self.progress.today)
            is_met = self.step and history.outcome_of(self.card["bookmark"]["problem"])
        if self.progress.notice:
            return json.dumps(None)
        if step != self.step or is_met:  # setting a trap is too slow to do after every check
            *_, self.card = PracticeCard().states()
            self.card["html"].pop("alert", "")  # an exam that is running may be over by then
            self.step = step
        return json.dumps(self.card)
