"""`f1tutor practice`: a view of one `Practice` in the terminal."""

import sys
from contextlib import suppress

import click

from f1tutor.catalogue import is_kind
from f1tutor.cli.output import print_blocks, print_verdict, say
from f1tutor.render.blocks import Heading, Paragraph
from f1tutor.study.practice import Practice, Work

HELP = "Type an answer, or: hint, solution, next, quit. An empty line skips the part."


@click.command()
@click.argument("kind_or_id", required=False)
@click.option("--level", type=int, help="1 (guided), 2 (exam style) or 3 (a twist).")
def practice(kind_or_id: str | None, level: int | None) -> None:
    """Practise in the terminal. An id runs that one problem."""
    run = Practice(kind_or_id, level)
    endless = not kind_or_id or is_kind(kind_or_id)
    with suppress(EOFError):
        while True:
            if work_through(run) != "next":
                offer_solution(run, endless)
            if not endless:
                break
            run.next()
    say(f"\n{run.score}.")


def read_line(prompt: str) -> str:
    """Quitting is the same as the end of the input."""
    line = input(prompt).strip()
    if not sys.stdin.isatty():
        say(line[:200])
    if line.casefold() in ("quit", "exit", "q"):
        raise EOFError
    return line


def work_through(run: Practice) -> str | None:
    """A line for each part, then again for those that were wrong. Returns any way out taken."""
    problem = run.problem
    print_blocks([Heading(problem.title), *problem.statement])
    say(f"Problem id: {problem.id}\n{HELP}\n")
    waiting = list(run.work.values())
    while waiting:
        for work in waiting:
            if command := ask(run, work):
                return command
        waiting = [work for work in waiting if work.typed and not work.is_correct]
        if waiting:
            say("\nTry these again, or press Enter to leave one.")
    return None


def ask(run: Practice, work: Work) -> str | None:
    while True:
        line = read_line(f"{work.part.prompt}: ")
        command = line.casefold()
        if command in ("hint", "?"):
            run.hint(work.part.name)
            print_blocks(work.shown_hints[-1:])
        elif command == "solution":
            show_solution(run)
            return command
        elif command == "next":
            return command
        else:
            run.check({work.part.name: line})
            if not line or work.verdict is None:
                return None
            print_verdict(work.verdict)
            if work.verdict.is_attempt:
                return None


def show_solution(run: Practice) -> None:
    run.reveal()
    print_blocks([Paragraph(" "), *run.problem.solution.blocks])


def offer_solution(run: Practice, endless: bool) -> None:
    if not endless:
        if not run.is_complete and not run.revealed:
            show_solution(run)
        return
    say(f"\n{run.score}.")
    while read_line("Enter for the next problem, or: solution, quit. ").casefold() == "solution":
        show_solution(run)
    say()
