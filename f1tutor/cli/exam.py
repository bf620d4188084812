"""`f1tutor exam`: the mock exam in the terminal."""

import re
import threading
from contextlib import suppress

import click

from f1tutor.algebra.values import two_places
from f1tutor.cli.output import closed, print_blocks, print_verdict, say
from f1tutor.cli.practice import PICKING, read_line, topics_option, warn
from f1tutor.cli.scoping import currency_option, kinds_from_option, run_in_currency
from f1tutor.errors import InputError
from f1tutor.render.blocks import Bullets, Heading, Paragraph
from f1tutor.study.exam.marks import Marks, clock_face, comment
from f1tutor.study.exam.paper import MINUTES_EACH, PROBLEMS, Plan
from f1tutor.study.exam.sitting import RULES, Exam
from f1tutor.study.storage.progress import saved_progress
from f1tutor.study.syllabus import titles

HELP = (
    "Type an answer, or: next, back, go N, flag, clear, list, hand in, quit. "
    "An empty line leaves the part as it is."
)
HAND_IN = ("hand in", "handin", "submit")


@click.command()
@click.option("--problems", type=int, default=PROBLEMS, show_default=True, help="How many.")
@click.option("--minutes", type=float, help=f"The time allowed: {MINUTES_EACH} a problem if unset.")
@click.option("--level", type=int, default=2, help="1 (guided), 2 (exam style) or 3 (a twist).")
@click.option("--kinds", default="", metavar="A,B", help="Draw from these kinds only.")
@click.option("--choices", type=int, default=0, metavar="N", help="Multiple choice: N options.")
@topics_option
@currency_option
@kinds_from_option
@click.option("--last", is_flag=True, help="Show the marks of the last paper again.")
def exam(
    problems: int,
    minutes: float | None,
    level: int,
    kinds: str,
    choices: int,
    topics: str | None,
    currency: str | None,
    last: bool,
) -> None:
    """Sit a timed mock exam, or resume the one under way."""
    plan, progress = Plan(problems, minutes, level, kinds, choices), saved_progress()
    progress.keep_to(topics)
    run_in_currency(progress.currency(currency))
    paper = Exam.latest(progress)
    if last and not (paper and paper.is_over):
        raise InputError("There are no marks to show yet. `f1tutor exam` sits or resumes a paper.")
    if paper is None or (paper.paper.seen and not last):
        paper = Exam.start(progress, plan)
        print_blocks([Heading("Mock exam"), Paragraph(RULES)])
        if progress.topics and not plan.kinds:
            print_blocks([Paragraph(f"It keeps to your topics: {titles(progress.topics)}.")])
    elif not paper.is_over:
        say("Resuming the paper that you began earlier.\n")
    try:
        Sitting(paper).run()
    finally:  # after Ctrl-C too
        if not paper.is_over and not progress.notice:
            left = clock_face(paper.seconds_left)
            say(f"\nYour answers are saved. The clock is still running, with {left} left.")
            say("`f1tutor exam` resumes the paper.")
    if paper.is_over:
        print_marks(paper.marks())
    warn(progress)


class Sitting:
    def __init__(self, exam: Exam) -> None:
        self.exam = exam

    def run(self) -> None:
        # The prompt blocks, so another thread hands the paper in on time.
        alarm = threading.Timer(self.exam.seconds_left + 0.05, self.call_time)
        if not self.exam.is_over:
            alarm.start()
        try:
            with suppress(EOFError):
                while not self.exam.is_over:
                    self.obey(self.work_through())
        finally:
            alarm.cancel()

    def call_time(self) -> None:
        self.exam.watch_clock()
        if self.exam.is_over:
            say("\nTime is up, and your paper is handed in. Press Enter for your marks.")

    def read(self, prompt: str) -> str:
        warn(self.exam.progress)
        line = read_line(f"[{clock_face(self.exam.seconds_left)}] {prompt}")
        self.exam.watch_clock()
        if self.exam.is_over:
            raise EOFError
        return line

    def work_through(self) -> str:
        """Asks for each part of the current problem, and returns where to go from there."""
        exam, place = self.exam, self.exam.place
        problem = exam.problems[place]
        title = f"Problem {place + 1} of {len(exam.problems)}: {problem.title}"
        how = f"{PICKING} {HELP}" if problem.choices else HELP
        print_blocks([Heading(title), *problem.statement, Paragraph(how)])
        for part in problem.parts:
            while True:
                saved = exam.paper.answers[place].get(part.name)
                prompt = f"{part.prompt} [{saved}]" if saved else part.prompt
                line = self.read(f"{closed(prompt, ':')} ")
                command = " ".join(line.casefold().split())
                if command in ("next", "back", *HAND_IN) or self.place_named(command) is not None:
                    return command
                if not line or not self.aside(command, place):
                    break
            if line:
                exam.answer(place, {part.name: "" if command == "clear" else line})
                if cause := exam.unreadable(place).get(part.name):
                    say(f"  {cause} To mend it, type: go {place + 1}")
        return "next"

    def aside(self, command: str, place: int) -> bool:
        """Deals with a line that is neither an answer nor a move, if it is one."""
        if command == "flag":
            self.exam.toggle_flag(place)
            say("  Flagged." if place in self.exam.paper.flagged else "  Flag removed.")
        elif command == "list":
            self.print_contents()
        elif command in ("hint", "solution"):
            say("  An exam has no hints. The solutions come when you hand it in.")
        elif command in ("help", "?"):
            print_blocks([Paragraph(HELP)])
        elif re.match(r"go\b", command):
            say(f"  Type go and a problem's number, from 1 to {len(self.exam.problems)}.")
        else:
            return False
        return True

    def place_named(self, command: str) -> int | None:
        match = re.fullmatch("go ?(?:to )?([0-9]{1,3})", command)
        return int(match[1]) - 1 if match and 0 < int(match[1]) <= len(self.exam.problems) else None

    def obey(self, command: str) -> None:
        exam, here = self.exam, self.exam.place
        say()
        if command in HAND_IN or (command == "next" and here == len(exam.problems) - 1):
            command = self.offer_hand_in()
        moves = {"next": here + 1, "back": here - 1}
        if (place := moves.get(command, self.place_named(command))) is not None:
            exam.go_to(place)

    def offer_hand_in(self) -> str:
        self.print_contents()
        while True:
            reply = self.read(f"{self.exam.loose_ends} Hand in? (yes / no / go N): ").casefold()
            if reply in ("yes", "y", *HAND_IN):
                self.exam.hand_in()
            elif reply not in ("no", "n") and self.place_named(reply) is None:
                continue
            say()
            return reply

    def print_contents(self) -> None:
        exam = self.exam
        for place, problem in enumerate(exam.problems):
            done = f"{exam.answered(place)} of {len(problem.parts)} answered"
            flag = ", flagged" if place in exam.paper.flagged else ""
            say(f"  {place + 1}. {closed(problem.title, ':')} {done}{flag}")


def print_marks(marks: Marks) -> None:
    """The score comes last, so that it is what stays on the screen."""
    for number, (problem, typed, verdicts, earned) in enumerate(marks.scripts, 1):
        title = Heading(f"Problem {number}: {problem.title} ({two_places(earned)} of 1)")
        print_blocks([title, Paragraph(f"Problem id: {problem.id}"), *problem.statement])
        for part in problem.parts:
            verdict = verdicts[part.name]
            asked = part.prompt if problem.choices else part.label
            say(f"{closed(asked, ':')} {typed[part.name]}")
            print_verdict(verdict.status, comment(part, verdict))
        say()
        print_blocks(problem.solution.blocks)
    revise = [f"{mistake.title}. {mistake.remedy}" for mistake in marks.mistakes]
    revise += [f"{closed(x.title, ':')} `f1tutor practice {x.name}`" for x in marks.weak_kinds]
    score = Paragraph(f"Score: {marks.score} ({marks.percent}%). {marks.timing}")
    advice = Bullets(revise) if revise else Paragraph(marks.otherwise)
    print_blocks([Heading("Your marks"), score, Heading("What to revise"), advice])
