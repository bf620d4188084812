"""`f1tutor practice`: a view of one `Practice` in the terminal."""

import sys
from functools import cache

import click

from f1tutor.catalogue import is_kind
from f1tutor.cli.output import closed, print_blocks, print_verdict, prompted, say
from f1tutor.cli.scoping import currency_option, kinds_from_option, run_in_currency
from f1tutor.errors import InputError
from f1tutor.problems.parts import NumberChoice
from f1tutor.render.blocks import Heading, Paragraph
from f1tutor.study.practice import NothingToRetry, Practice
from f1tutor.study.rounds import Round
from f1tutor.study.storage.progress import Progress, saved_progress
from f1tutor.study.work import Work

MOVES = ("next", "retry", "placement")
HELP = "Type an answer, or: hint, solution, next, retry, quit. Enter alone skips a part."
UNFINISHED = "Enter to stop here, or: solution. "
LATER = "This part comes round again, and you can ask for a hint then."
PICKING = "Pick an option by its value, or by its letter if it has one."
TO_PLACE = "For a placement round, type: placement"

topics_option = click.option(
    "--topics", metavar="A,B", help="Keep to these topics from now on, or to 'all' again."
)


@click.command()
@click.argument("kind_or_id", required=False)
@click.option("--level", type=int, help="1 (guided), 2 (exam style) or 3 (a twist).")
@click.option("--retry", is_flag=True, help="Retry your mistakes, with fresh numbers.")
@click.option("--quick", is_flag=True, help="Ten questions of one to three boxes.")
@click.option("--placement", is_flag=True, help="First find what you can skip.")
@topics_option
@currency_option
@kinds_from_option
def practice(
    kind_or_id: str | None,
    level: int | None,
    retry: bool,
    quick: bool,
    placement: bool,
    topics: str | None,
    currency: str | None,
) -> None:
    """Practise in the terminal. With no kind, the tutor chooses; an id runs that one problem."""
    if retry and (kind_or_id or level):
        raise InputError("--retry chooses the kind and the level itself. Leave them out.")
    if placement and (kind_or_id or level or retry):
        raise InputError("--placement chooses its own questions. Give no kind, level or --retry.")
    saved_progress().keep_to(topics)
    run_in_currency(saved_progress().currency(currency))
    run = Practice(kind_or_id, level, quick=quick)
    if placement:
        run.place()
    endless = not kind_or_id or is_kind(kind_or_id)
    retry = retry and retried(run)
    try:
        while True:
            if run.round and run.recap:
                close_round(run.round)
                run.next()
            command = work_through(run)
            if command not in MOVES and not (run.round and run.is_complete):
                command = offer_solution(run, endless)
            if command == "placement":
                endless, retry = True, False
                run.place()
                continue
            if command == "retry" or (retry and retried(run)):
                continue
            if not endless:
                break
            retry = False
            run.next()
    except EOFError:
        pass
    finally:  # after Ctrl-C too
        say(f"\n{run.score}.")


def close_round(finished: Round) -> None:
    assert finished.recap
    headline, lines = finished.recap
    title = Heading(f"{finished.title}: {headline}")
    print_blocks([title, *(Paragraph(text, lead) for lead, text in lines)])
    read_line("Enter to go on practising, or: quit. ")
    say()


def retried(run: Practice) -> bool:
    """Moves on to a problem with an old trap in it, if there is one."""
    try:
        run.retry()
    except NothingToRetry as nothing:
        say(f"{nothing}\n")
        return False
    return True


def warn(progress: Progress) -> None:
    if progress.notice:
        warn_once(progress.notice)


@cache
def warn_once(notice: str) -> None:
    say(notice, err=True)


def read_line(prompt: str) -> str:
    """Quitting is the same as the end of the input."""
    line = prompted(prompt).strip()
    if not sys.stdin.isatty():
        say(line[:200])
    if line.casefold() in ("quit", "exit", "q"):
        raise EOFError
    return line


def work_through(run: Practice) -> str | None:
    """A line for each part, then again for those that were wrong. Returns any way out taken."""
    problem = run.problem
    warn(run.progress)
    reason = Paragraph(run.reason, run.position and f"{run.position}.")
    print_blocks([reason, Heading(problem.title), *problem.statement])
    say(f"Problem id: {problem.id}\n{HELP}")
    if any(isinstance(part, NumberChoice) for part in problem.parts):
        say(PICKING)
    if run.is_opening:
        say(TO_PLACE)
    say()
    waiting = list(run.work.values())
    while waiting:
        for work in waiting:
            if command := ask(run, work):
                return command
        waiting = [work for work in waiting if work.typed and not work.is_correct]
        if waiting:
            say("\nTry these again, or press Enter to leave one.")
    if run.round:
        say()
    return None


def ask(run: Practice, work: Work) -> str | None:
    while True:
        line = read_line(f"{closed(work.part.prompt, ':')} ")
        command = line.casefold()
        if command in ("hint", "?"):
            run.hint(work.part.name)
            print_blocks(work.shown_hints[-1:])
        elif command == "help":
            say(HELP)
        elif command == "solution":
            show_solution(run)
            return command
        elif command in MOVES:
            if command != "retry" or retried(run):
                return command
        else:
            newly_diagnosed = run.check({work.part.name: line})
            warn(run.progress)
            if line:
                print_mark(work)
            for other in newly_diagnosed:
                if other is not work:
                    print_mark(other, f"  {other.part.label}, which you gave as {other.typed}: ")
            if not line or (work.verdict and work.verdict.is_attempt):
                return None


def print_mark(work: Work, opening: str = "  ") -> None:
    if verdict := work.verdict:
        # The next prompt is for another part, so "try again" would mislead.
        if verdict.is_unexplained:
            verdict = verdict._replace(detail=LATER)
        print_verdict(verdict.status, verdict.message, opening)


def show_solution(run: Practice) -> None:
    run.reveal()
    print_blocks([Paragraph(" "), *run.problem.solution.blocks])


def offer_solution(run: Practice, endless: bool) -> str:
    """Close a problem with the chance to read its solution, and return the last line typed."""
    if not endless:
        is_open = not (run.is_complete or run.revealed)
        if is_open and read_line(UNFINISHED).casefold() == "solution":
            show_solution(run)
        return ""
    say(f"\n{run.score}.")
    prompt = "Enter for the next problem, or: solution, retry, quit. "
    while True:
        command = read_line(prompt).casefold()
        if command == "solution":
            show_solution(run)
        elif command != "retry" or retried(run):
            say()
            return command
