"""`f1tutor quiz new`, `preview`, `build`, `add`, `sheet`, `grade` and `term`."""

import gc
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from f1tutor import quiz as quizzes
from f1tutor.cli.output import flag, print_blocks, say
from f1tutor.quiz.formats import FORMATS
from f1tutor.quiz.summary import JobSummary, OnProgress, OptionNotice
from f1tutor.wording import one_line

PATH = click.Path(path_type=Path)
FORCE = click.option("--force", is_flag=True, help="Replace the file if it exists.")
LARGE_PRINT = click.option(
    "--large-print",
    multiple=True,
    metavar="WHO",
    help="A student's id or name. It can be repeated.",
)
KINDS = click.option(
    "--kinds", multiple=True, metavar="A,B", help="With no file: one problem of each."
)
LEVEL = click.option(
    "--level", type=int, help="With no file: 1 (guided), 2 (exam style) or 3 (a twist)."
)
USUAL_FILE = "quiz.toml"  # which `preview` reads unasked, and `build` does not
QUIET_SECONDS = 0.3  # a job that ends sooner needs no progress bar


@click.group()
@click.pass_context
def quiz(context: click.Context) -> None:
    """Build a different quiz for each student, and grade it."""
    context.call_on_close(gc.freeze)  # or Python searches every object for garbage as it exits
    # Left to itself, a kill or a closed terminal would leave a folder of keys behind.
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
            context.call_on_close(partial(signal.signal, number, signal.SIG_DFL))


@quiz.command()
@click.argument("path", type=PATH, default=USUAL_FILE, metavar="[QUIZ.toml]")
@FORCE
def new(path: Path, force: bool) -> None:
    """Write a commented quiz file to edit."""
    quizzes.new(path, force=force)
    say(f"Wrote {path}. Edit it, then run:")
    say(f"  f1tutor quiz preview {path}")
    say(f"  f1tutor quiz build {path} --roster roster.csv --format pdf,html --out my-quiz")


@quiz.command()
@click.argument("settings", type=PATH, required=False, metavar="[QUIZ.toml]")
@KINDS
@LEVEL
@click.option("--seed", help="The same seed gives the same sample. Random unless given.")
def preview(settings: Path | None, kinds: tuple[str, ...], **options: Any) -> None:
    """Show a sample paper and its key, with its pages and minutes. Writes nothing."""
    print_blocks(quizzes.preview(settings, kinds=kinds or None, **options).blocks)


@quiz.command()
@click.argument("settings", type=PATH, required=False, metavar="[QUIZ.toml]")
@click.option("--out", type=PATH, required=True, metavar="DIR", help="A new folder to build in.")
@KINDS
@LEVEL
@click.option("--title", help="The title of the papers.")
@click.option("--versions", type=int, metavar="N", help="Papers 1 to N, which a roster shares.")
@click.option("--roster", type=PATH, metavar="FILE", help="A paper for each student (CSV or XLSX).")
@click.option("--encoding", metavar="NAME", help="The roster's encoding, if it is guessed wrongly.")
@click.option("--seed", help="The same seed gives the same quizzes. Random unless given.")
@click.option(
    "--format",
    "formats",
    multiple=True,
    metavar="A,B",
    help=f"Any of {', '.join(FORMATS)}. The default is html, or pdf for shared versions.",
)
@click.option("--figures", is_flag=True, help="Put figures in the solutions. Much slower.")
@LARGE_PRINT
def build(out: Path, settings: Path | None, kinds: tuple[str, ...], **options: Any) -> None:
    """Write the papers, their keys and their worked solutions."""
    options["formats"] = options["formats"] or None
    with progress_bar("Building") as progress:
        built = quizzes.build(out, settings, kinds=kinds or None, progress=progress, **options)
    print_summary(built)
    if not (settings or kinds or options["level"]) and Path(USUAL_FILE).is_file():
        say(
            f"These are the default problems. To build {USUAL_FILE}, name it.",
            fg="yellow",
            err=True,
        )


@quiz.command()
@click.argument("folder", type=PATH, metavar="DIR")
@click.option("--roster", type=PATH, metavar="FILE", help="The newcomers, or the whole class.")
@click.option("--students", "--student", multiple=True, metavar="ID", help="In place of a roster.")
@click.option("--redraw", is_flag=True, help="Replace the papers that those students have.")
@click.option(
    "--problems", "--problem", type=int, multiple=True, metavar="N", help="Redraw only this one."
)
@click.option("--encoding", metavar="NAME", help="The roster's encoding, if it is guessed wrongly.")
@click.option("--format", "formats", multiple=True, metavar="A,B", help="If not those built.")
@LARGE_PRINT
def add(folder: Path, **options: Any) -> None:
    """Add late joiners, make-ups or a redrawn problem to a built quiz."""
    with progress_bar("Adding") as progress:
        added = quizzes.add(folder, progress=progress, **options)
    print_summary(added)


@quiz.command()
@click.argument("folder", type=PATH, metavar="DIR")
@click.option("--out", type=PATH, default="answer-sheet.xlsx", help="A new CSV or XLSX file.")
@click.option("--letters", is_flag=True, help="One row for each student, for multiple choice.")
@FORCE
def sheet(folder: Path, out: Path, **options: bool) -> None:
    """Write an empty sheet to type answers into. PDF and Markdown builds come with one."""
    say(f"Wrote {quizzes.answer_sheet(folder, out, warn=say, **options)}.")


@quiz.command()
@click.argument("folder", type=PATH, metavar="DIR")
@click.argument("answers", type=PATH, nargs=-1)
@click.option("--out", type=PATH, default="grades.csv", help="The grades, as CSV or XLSX.")
@click.option(
    "--adjust",
    type=PATH,
    multiple=True,
    metavar="FILE",
    help="Method marks, penalties, comments and void questions. They are kept with the quiz.",
)
@click.option("--encoding", metavar="NAME", help="That of CSV files, if it is guessed wrongly.")
@click.option("--gradebook", metavar="canvas|moodle", help="Use the columns that it imports.")
@click.option(
    "--replace",
    "--force",
    is_flag=True,
    help="Move aside an edited grades file, or leave a file out of a gradebook.",
)
def grade(folder: Path, answers: tuple[Path, ...], out: Path, **options: Any) -> None:
    """Mark what students handed in, and report on the class.

    ANSWERS are a download from Moodle or Canvas, notebooks, saved answers, folders or zips of
    them, and markers' or scanners' sheets, each by name. Writes the grades, a class report and
    feedback for each student. A student whose grade would be in doubt is held, and you are told
    what to do. With no ANSWERS, those of the last grading are used again.

    \b
    Multiple choice needs only a row a student, or a scanner's column for each question:
      student,version,answers
      001,2,BDAC-A

    \b
    Adjustments are a table such as this, which may also have a column `part`:
      student,problem,points,comment
      001,2,1.5,Adds 1.5 to problem 2
      002,2,set 4,Makes problem 2 earn 4
      003,,-10%,Takes a tenth of full marks off the paper
      all,3,void,Problem 3 counts for nobody
      all,Q7,void,Nor does question 7 of a multiple-choice paper
      004,1,withdraw,Ends an earlier adjustment
    """
    with progress_bar("Grading") as progress:
        graded = quizzes.grade(folder, answers, out, progress=progress, **options)
    print_summary(graded)


@quiz.command()
@click.argument("grades", type=PATH, nargs=-1, required=True)
@click.option("--out", type=PATH, default="term.csv", help="A new CSV or XLSX file.")
@click.option("--absent-as-zero", is_flag=True, help="Count a quiz that a student missed as 0.")
@click.option(
    "--make-up",
    type=(PATH, PATH),
    multiple=True,
    metavar="MISSED TAKEN",
    help="Count the grades in TAKEN for those who have none in MISSED.",
)
@FORCE
def term(grades: tuple[Path, ...], out: Path, **options: Any) -> None:
    """Join several quizzes' grades into one table.

    GRADES are the tables that `grade` wrote. Students are matched by id. A grade that is held,
    missing or not final is named as such, and left out of that student's total.
    """
    print_summary(quizzes.term(grades, out, **options))


@contextmanager
def progress_bar(label: str) -> Iterator[OnProgress | None]:
    started = time.monotonic()
    bar = None  # until the job has proved long

    def advance(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and done < total and time.monotonic() - started > QUIET_SECONDS:
            bar = stack.enter_context(click.progressbar(length=total, label=label, file=sys.stderr))
        if bar is not None:
            bar.update(done - bar.pos)

    with ExitStack() as stack:
        yield advance if sys.stderr.isatty() else None


def print_summary(job: JobSummary) -> None:
    say("\n  ".join(job.summary))
    for notice in job.notices:
        text = notice.worded(flag) if isinstance(notice, OptionNotice) else notice
        # Files' names come from students, and must not steer the terminal.
        say(one_line(text), fg="yellow", err=True)
