"""The mock exam's screen. Until the hand-in, no state holds an id, a key or a verdict."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from f1tutor.algebra.values import two_places
from f1tutor.screens.card import LEVELS
from f1tutor.screens.hub import Hub
from f1tutor.screens.screen import Event
from f1tutor.screens.view import TOP, Note, macros
from f1tutor.study.exam.marks import comment
from f1tutor.study.exam.paper import MINUTES_EACH, PROBLEMS, Plan
from f1tutor.study.exam.sitting import RULES, Exam
from f1tutor.study.questions import OPTIONS
from f1tutor.study.storage.papers import MockPaper
from f1tutor.study.syllabus import titles

FORM = macros("form")
PAGES = macros("exam", rules=RULES, minutes_each=MINUTES_EACH)
MARKS = macros("marks", comment=comment, points=two_places)
CONFIRMING = {"cancel": "Keep working", "confirm": "Yes, hand it in"}
WARNING = "Hand in now? You cannot change your answers afterwards."


class AnswerForm(NamedTuple):
    """A problem's form that has been on the page, and the text that it last reported."""

    exam: Exam
    place: int
    typed: dict[str, str]


class ExamRoom(Hub):
    """Three pages in turn: the cover, the paper and the marks."""

    title = "The mock exam"

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self.plan = plan
        self.forms: dict[str, AnswerForm] = {}  # by sheet
        self.confirming = False
        self.on_show: tuple[MockPaper, str] | None = None  # the marks page's paper and notice
        with self.showing_errors():
            self.exam = Exam.latest(self.progress)
            if self.exam and not self.exam.paper.seen:
                self.show(self.exam)
            else:
                self.show_cover()

    def accepts(self, event: Event) -> bool:
        """While the kernel is busy, a student can press Next and go on typing in the old form."""
        return super().accepts(event) or (event.action == "input" and event.sheet in self.forms)

    def respond(self, event: Event) -> None:
        if event.action == "input" and event.sheet in self.forms:
            self.take_typing(self.forms[event.sheet], event)
            event = Event("tick", at=event.at)
        super().respond(event)

    def moment_of(self, event: Event) -> float:
        now = self.progress.clock()
        return now if event.at is None else min(event.at, now)

    def take_typing(self, form: AnswerForm, event: Event) -> None:
        # Only the edit, or this view would undo what another view of the paper has saved.
        changed = [name for name, text in event.values.items() if text != form.typed[name]]
        edited = [event.field] if event.field else changed
        form.typed.update(event.values)
        form.exam.answer(form.place, {n: form.typed[n] for n in edited}, self.moment_of(event))
        self.view.heard, self.confirming = event.at, False

    def act(self, event: Event) -> None:
        exam = self.exam
        if event.action == "start":
            self.start(event.values)
        elif event.action == "cover":
            self.show_cover()
        elif exam and event.action in ("marks", "back"):
            self.show(exam)
        elif exam and self.view.sheet in self.forms:
            self.work(exam, event)
        elif exam and self.on_show and event.action == "tick":
            exam.watch_clock()
            # Answers typed in time can still come in, and a locked file can come free.
            if (exam.paper, self.progress.notice) != self.on_show:
                self.show_marks(exam)

    def start(self, settings: Mapping[str, str]) -> None:
        minutes = float(settings["minutes"]) if settings["minutes"] else None
        problems, level = int(settings["problems"]), int(settings["level"])
        choices = int(settings.get("choices") or 0)
        self.plan = Plan(problems, minutes, level, self.plan.kinds, choices)
        self.exam = Exam.start(self.progress, self.plan)
        self.show(self.exam)

    def work(self, exam: Exam, event: Event) -> None:
        moment, place = self.moment_of(event), exam.place
        if event.action == "go":
            exam.go_to(int(event.value), moment)
        elif event.action in ("next", "previous"):
            exam.go_to(place + (1 if event.action == "next" else -1), moment)
        elif event.action == "flag":
            exam.toggle_flag(place, moment)
        elif event.action == "confirm":
            exam.hand_in(moment)
        else:
            exam.watch_clock(moment)
        if event.action != "tick":
            self.confirming = event.action == "hand-in"
        # Events come in order, so until one is from after the end, more answers may be queued.
        if exam.is_over and moment >= exam.paper.end:
            self.show_marks(exam)
            is_handed_in_elsewhere = event.action == "tick" and exam.paper.end < exam.paper.deadline
            self.view.scroll = None if is_handed_in_elsewhere else TOP
        elif exam.place != place:
            self.show_problem(exam)
        else:
            self.show_state(exam)

    def show_cover(self) -> None:
        plan, self.on_show = self.plan, None
        topics = "" if plan.kinds else titles(self.progress.topics)
        self.view.html["panel"] = PAGES.cover(self.progress.notice, topics)
        counts = {n: n for n in sorted({3, PROBLEMS, 10, 15, plan.problems})}
        times = {n: f"{n:g} minutes" for n in sorted({15, 30, 45, 60, 90, 120, plan.minutes or 15})}
        sheet = self.view.new_sheet("Mock exam")
        styles = {n: f"Multiple choice, {n} options" for n in sorted({OPTIONS, plan.choices} - {0})}
        self.view.html["fields"] = PAGES.menus(plan, sheet, counts, times, LEVELS, styles)
        last = {"marks": "See my last paper"} if self.exam else {}
        self.view.offer({"start": "Start the exam", **last})

    def show(self, exam: Exam) -> None:
        self.confirming = False
        if exam.is_over:
            self.show_marks(exam)
            self.view.scroll = TOP
        else:
            self.show_problem(exam)

    def show_problem(self, exam: Exam) -> None:
        problem, typed = exam.problems[exam.place], exam.typed(exam.place)
        sheet = self.view.new_sheet("Mock exam")
        self.forms[sheet] = AnswerForm(exam, exam.place, typed)
        self.view.html["question"] = PAGES.question(exam.place + 1, problem)
        self.view.html["fields"] = FORM.answers(problem.parts, sheet, typed, live=True)
        self.view.scroll = TOP
        self.show_state(exam)

    def show_state(self, exam: Exam) -> None:
        view = self.view
        view.html["panel"] = PAGES.header(exam, exam.place, self.progress.notice)
        view.offer(CONFIRMING if self.confirming else buttons(exam))
        view.status = f"{exam.loose_ends} {WARNING}" if self.confirming else ""
        # The notes hold the saved text, which a reloaded page or a second view needs.
        view.notes = {name: Note(text) for name, text in exam.typed(exam.place).items()}
        view.seconds, view.now = exam.seconds_left, self.progress.clock()

    def show_marks(self, exam: Exam) -> None:
        marks, notice = exam.marks(), self.progress.notice
        self.on_show, self.view.now = (exam.paper, notice), 0
        self.view.clear()
        self.view.illustrate("panel", partial(MARKS.page, marks, notice))


def buttons(exam: Exam) -> dict[str, str]:
    is_last = exam.place == len(exam.problems) - 1
    onward = {"hand-in": "Hand in"} if is_last else {"next": "Next problem"}
    back = {"previous": "Previous"} if exam.place else {}
    flag = "Remove the flag" if exam.place in exam.paper.flagged else "Flag for review"
    return onward | back | {"flag": flag, "hand-in": "Hand in"}
