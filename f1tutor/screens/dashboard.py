"""The progress dashboard. It is plain HTML, so that it opens without waiting for matplotlib."""

from f1tutor.problems.registry import KINDS
from f1tutor.screens.hub import Hub
from f1tutor.screens.screen import Event
from f1tutor.screens.view import macros
from f1tutor.study.mastery import MASTERED
from f1tutor.study.summary import WELCOME, Summary
from f1tutor.study.syllabus import CORE, EVERYTHING, TOPICS, course, topics_on_offer
from f1tutor.wording import short_date

EXAMS_SHOWN = 5
PAGE = macros("dashboard", mastered=MASTERED, welcome=WELCOME, short_date=short_date)


class Dashboard(Hub):
    title = "Your progress"

    def __init__(self) -> None:
        super().__init__()
        with self.showing_errors():
            self.act(Event("refresh"))

    def act(self, event: Event) -> None:
        if event.action == "tick" and self.summary.is_current():
            return
        if event.action == "topic":
            self.toggle(event.value)
        self.summary: Summary = Summary(self.progress)
        exams = self.summary.exams[-EXAMS_SHOWN:]
        kinds = {name: KINDS[name] for name in course(self.summary.topics)}
        topics = {EVERYTHING: "The whole course"} | {x: TOPICS[x] for x in topics_on_offer()}
        self.view.html["panel"] = PAGE.page(self.summary, exams, kinds, topics)

    def toggle(self, topic: str) -> None:
        """The core stays, whatever else is dropped."""
        chosen = {*self.progress.topics} & {*topics_on_offer()}
        self.progress.keep_to([CORE, *(chosen ^ {topic})])
