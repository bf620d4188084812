"""Mounts screens for a page. worker.js passes the page's calls in, and the answers back out."""

import json
import sys
from base64 import b64decode
from collections.abc import Callable, Iterable
from contextlib import chdir
from datetime import date
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from f1tutor.errors import InputError
from f1tutor.screens.card import PracticeCard
from f1tutor.screens.dashboard import Dashboard
from f1tutor.screens.exam import ExamRoom
from f1tutor.screens.screen import Screen
from f1tutor.screens.writing import WritingBox
from f1tutor.site.runtime.next_visit import NextVisit
from f1tutor.site.runtime.understudy import Understudy
from f1tutor.study.exam.paper import Plan
from f1tutor.study.storage.mirror import Mirror
from f1tutor.study.storage.progress import saved_progress
from f1tutor.study.storage.transfer import export_progress, import_progress, reset_progress

REFUSED = "This browser will not store your progress."


def checker(**arguments: Any) -> Screen:
    sys.path_importer_cache.clear()
    if find_spec("numpy") is None:  # worker.js fetches it for this screen alone
        raise InputError("The checker could not be downloaded. Check your connection, and reload.")
    from f1tutor.screens.checker import Checker

    return Checker(**arguments)


# Each has the name of the function that shows it in a notebook.
SCREENS: dict[str, Callable[..., Screen]] = {
    "practice": PracticeCard,
    "progress": Dashboard,
    "exam": lambda **plan: ExamRoom(Plan(**plan)),
    "checker": checker,
    "write": WritingBox,
}


class Host:
    def __init__(self, scratch: Path) -> None:
        self.understudy = Understudy(scratch)
        self.progress = saved_progress()
        self.mirror = Mirror(self.progress)
        self.next_visit = NextVisit(self.progress)
        self.screens: dict[int, Screen] = {}
        self.states: dict[int, dict[str, Any]] = {}  # the latest of each screen, not yet shown
        self.results: list[dict[str, Any]] = []

    def take(self, lasting: memoryview) -> None:
        self.mirror.take(bytes(lasting))

    def run(self, calls: str) -> bytes | None:
        """Makes each call, and holds back the answers. Returns the file to store, if any."""
        for method, *arguments in json.loads(calls):
            try:
                self.results.append({"value": getattr(self, method)(*arguments)})
            except Exception as error:
                expected = isinstance(error, InputError)
                cause = str(error) if expected else f"Something went wrong: {error!r}"
                self.results.append({"error": cause})
        return self.mirror.unkept()

    def answers(self, is_stored: bool) -> str:
        """What to show, now that it is known whether the work was stored."""
        if self.mirror.settle("" if is_stored else REFUSED):
            for place in self.screens:
                self.send(place, {"action": "tick"})
        answers = {"results": self.results, "states": self.states, "isStored": is_stored}
        self.results, self.states = [], {}
        return json.dumps(answers | {"isPlanned": self.next_visit.is_planned})

    def rehearse(self) -> bool:
        """One short step of getting ready for a check. Says whether there may be more."""
        cards = (x for x in self.screens.values() if isinstance(x, PracticeCard))
        return self.understudy.step([card.practice.problem for card in cards if card.view.bookmark])

    def mount(self, place: int, name: str, arguments: dict[str, Any]) -> None:
        self.screens[place] = SCREENS[name](**arguments)
        self.hold(place, self.screens[place].states())

    def send(self, place: int, event: dict[str, Any]) -> None:
        self.hold(place, self.screens[place].handle(event))

    def hold(self, place: int, states: Iterable[dict[str, Any]]) -> None:
        for state in states:
            if state["scroll"] is None and place in self.states:
                state["scroll"] = self.states[place]["scroll"]
            self.states[place] = state

    def export_file(self) -> dict[str, str]:
        with TemporaryDirectory() as folder:
            path = Path(folder, f"f1tutor-progress-{date.today()}.json")
            message = f"Exported as {path.name}. Entries: {export_progress(self.progress, path):,}."
            if self.progress.is_sitting_a_paper:
                message += " The mock exam under way is not in it."
            return {"message": message, "name": path.name, "text": path.read_text("utf-8")}

    def import_file(self, name: str, content: str) -> dict[str, str]:
        """The content is in base64."""
        with TemporaryDirectory() as folder, chdir(folder):  # so that a message gives no folder
            path = Path(Path(name).name)
            path.write_bytes(b64decode(content))
            added, known = import_progress(self.progress, path)
        return {"message": f"Imported {name}. New entries: {added:,}. Already here: {known:,}."}

    def reset(self) -> dict[str, str]:
        backup = reset_progress(self.progress)
        if backup is None:
            return {"message": "There is no progress to reset."}
        for place, screen in list(self.screens.items()):
            if isinstance(screen, PracticeCard):  # its marks and its reason are no longer true
                self.mount(place, "practice", {})
        if backup.suffix != ".json":
            return {"message": "Progress was reset. What was stored was damaged."}
        message = f"Progress was reset. To undo that, import the download {backup.name}."
        return {"message": message, "name": backup.name, "text": backup.read_text("utf-8")}
