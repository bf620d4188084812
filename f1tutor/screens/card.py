"""The practice card: one `Practice`, with its menus, hints and solution."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from f1tutor.catalogue import topic
from f1tutor.catalogue.examples import EXAMPLES
from f1tutor.errors import InputError
from f1tutor.problems.registry import KINDS
from f1tutor.render.html import as_html
from f1tutor.screens.screen import Event, Screen, error_alert
from f1tutor.screens.view import TOP, Note, View, macros
from f1tutor.study.device import ON_SITE
from f1tutor.study.practice import Bookmark, NothingToRetry, Practice
from f1tutor.study.syllabus import course
from f1tutor.study.work import Work

BUTTONS = {
    "check": "Check",
    "hint": "Hint",
    "solution": "Show solution",
    "next": "Next problem",
    "retry": "Retry my mistakes",
}
LEVELS = {1: "1: guided", 2: "2: exam style", 3: "3: with a twist"}
# A phone has no arrow keys, and its number pad may have no Enter.
GO_ON = "Go on to the next problem." if ON_SITE else "Press Enter to go on."
CLOCK_RUNS = "A mock exam is under way, and its clock is running. " + (
    "Go back to it under Exam." if ON_SITE else "Go back to it with f1tutor.exam()."
)
OTHER_KEYS = "" if ON_SITE else " The arrow keys and the space bar work too."


class PracticeCard(Screen):
    title = "Practice"

    def __init__(
        self,
        kind_or_id: str | None = None,
        level: int | None = None,
        view: View | None = None,
        quick: bool = False,
        placement: bool = False,
        bookmark: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(view or View())
        with self.showing_errors():
            try:
                first = bookmark["problem"] if bookmark else kind_or_id
                self.practice = Practice(first, level, quick=quick)
                if bookmark:
                    self.practice.take_up(Bookmark(**bookmark))
                if placement:
                    self.practice.place()
            except InputError:
                self.practice = Practice(quick=quick)  # the card still works, under the message
                raise
            finally:
                self.show_problem()
            if self.practice.progress.is_sitting_a_paper:
                self.view.html["alert"] = macros("shared").alert(CLOCK_RUNS)

    def respond(self, event: Event) -> None:
        if event.action == "tick":  # whether progress is being saved may have changed
            self.show_work(self.view.status)
            return
        self.view.html["refusal"] = ""
        if event.action == "resume":
            self.practice.resume(Bookmark(**json.loads(event.value)))
            self.show_problem()
        elif event.action == "visit":  # a link to a kind or a problem
            self.practice.quick = False
            self.practice.choose(event.value)
            self.show_problem()
        elif event.action == "input":
            self.practice.quick = "quick" in event.values
            self.turn_to(event.values["kind"], event.values["level"])
        elif event.action == "open":
            self.open(event.values["problem"].strip())
        elif event.action == "check":
            self.practice.check(event.values)
            self.show_work(self.summary())
        elif event.action == "hint":
            self.show_hint(event.field, event.values)
        elif event.action == "solution":
            self.show_solution()
        elif event.action == "next":
            self.practice.next()
            self.show_problem()
        elif event.action == "place":
            self.practice.place()
            self.show_problem()
        elif event.action == "retry":
            self.retry()

    def turn_to(self, kind: str, level: str = "") -> None:
        self.practice.choose(kind or None, int(level) if level else None)
        self.show_problem()

    def open(self, problem_id: str) -> None:
        """A refusal stands by the box, and leaves the problem and its answers as they are."""
        try:
            self.practice.open(problem_id)
        except InputError as error:
            self.view.html["refusal"] = error_alert(error)
        else:
            self.show_problem()

    def retry(self, mistake: str | None = None) -> None:
        try:
            self.practice.retry(mistake)
        except NothingToRetry as nothing:
            self.show_work(str(nothing))
        else:
            self.show_problem(is_retry=True)

    def show_problem(self, is_retry: bool = False) -> None:
        view, problem = self.view, self.practice.problem
        sheet = view.new_sheet("Your answers")
        # A link can lead to a kind that the course leaves out.
        kinds = {name: KINDS[name].title for name in [*course(), topic(problem)]}
        examples = {name: x for name, x in EXAMPLES.items() if x.kind in kinds}
        kinds |= {f"example-{name}": f"Example: {x.title}" for name, x in examples.items()}
        # The menus leave the choice to the tutor, or else they name the problem on show.
        kind = problem.kind if self.practice.kind or is_retry else None
        level = problem.level if self.practice.level or is_retry else None
        if problem.id in kinds:
            kind, level = problem.id, self.practice.level
        quick = self.practice.quick
        view.html["menus"] = macros("card").menus(kind, level, quick, sheet, kinds, LEVELS)
        view.html["opener"] = macros("card").opener(sheet)
        if self.practice.recap:
            view.html["question"] = ""
            view.html["fields"] = macros("card").recap(self.practice.round, sheet)
        else:
            view.html["question"] = macros("card").question(self.practice)
            view.html["fields"] = macros("form").answers(problem.parts, sheet)
        view.html["solution"], view.scroll = "", TOP
        is_marked = any(work.verdict for work in self.practice.work.values())
        self.show_work(self.summary() if is_marked and not self.practice.recap else "")

    def show_work(self, status: str = "") -> None:
        boxes = {} if self.practice.recap else self.practice.work
        self.view.notes = {name: note(work) for name, work in boxes.items()}
        self.view.offer(buttons(self.practice))
        self.view.status = status
        self.view.bookmark = self.practice.bookmark._asdict()
        self.view.html["score"] = macros("card").score(self.practice)

    def show_hint(self, name: str | None, answers: Mapping[str, str]) -> None:
        if work := self.practice.hint(name, answers):
            self.show_work(f"Hint {work.hints} of {len(work.all_hints)}: {work.part.label}")
        else:
            self.show_work(self.summary())

    def show_solution(self) -> None:
        self.practice.reveal()
        self.show_work("The solution is below.")
        solution = partial(macros("shared").solution, self.practice.problem, "Solution")
        self.view.illustrate("solution", solution)
        self.view.scroll = ".f1-solution"

    def summary(self) -> str:
        work = self.practice.work.values()
        if self.practice.is_complete and self.practice.round:
            return f"All right. {GO_ON}"
        if self.practice.is_complete:
            return "Every part is right. Read the solution, or go on to the next problem."
        if not any(part.typed.strip() for part in work):
            if all(x.part.options for x in work):
                return f"Choose an answer first.{OTHER_KEYS}"
            return "Type an answer first. Fractions and sums such as 2*12/97 work too."
        right = sum(part.is_correct for part in work)
        return f"{right} of {len(work)} parts right." if len(work) > 1 else ""


def buttons(practice: Practice) -> dict[str, str]:
    """Enter presses the first, so in a round it moves on once all is right."""
    if practice.recap:
        onward = "Start a quick round" if practice.quick else "Go on to practice"
        return {"next": onward, "retry": BUTTONS["retry"]}
    offered = dict(BUTTONS)
    if practice.round and practice.is_complete:
        offered = {action: BUTTONS[action] for action in ("next", "solution", "retry")}
    if practice.is_newcomer and not (practice.round and practice.round.is_placement):
        offered["place"] = "Placement round"
    return offered


def note(work: Work) -> Note:
    hints = as_html(work.shown_hints) if work.hints else ""
    if work.verdict is None or work.verdict.status == "blank":
        return Note(html=hints)
    return Note(work.typed, work.verdict.status, work.verdict.message, hints)
