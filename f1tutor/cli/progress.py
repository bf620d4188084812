"""`f1tutor progress`, and its `export`, `import` and `reset`."""

from pathlib import Path

import click

from f1tutor.cli.output import closed, print_blocks, print_json, say
from f1tutor.cli.practice import topics_option
from f1tutor.cli.scoping import kinds_from_option
from f1tutor.problems.registry import KINDS
from f1tutor.render.blocks import Block, Bullets, Heading, Paragraph, Table
from f1tutor.study.mastery import MASTERED
from f1tutor.study.storage.progress import saved_progress
from f1tutor.study.storage.transfer import export_progress, import_progress, reset_progress
from f1tutor.study.summary import WELCOME, Summary
from f1tutor.study.syllabus import EVERYTHING, topics_on_offer
from f1tutor.wording import short_date

DAYS_SHOWN = 7
FILE = click.Path(dir_okay=False, path_type=Path)


@click.group(invoke_without_command=True)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@topics_option
@kinds_from_option
@click.pass_context
def progress(context: click.Context, as_json: bool, topics: str | None) -> None:
    """Show what you have mastered and what is due."""
    saved_progress().keep_to(topics)
    if context.invoked_subcommand:
        return
    summary = Summary(saved_progress())
    if summary.notice:
        say(summary.notice, err=True)
    if as_json:
        print_json(summary.to_json())
        return
    report = [Paragraph(WELCOME)] if summary.is_empty else [*mastery(summary), *record(summary)]
    print_blocks([Heading("Your progress"), *report, *what_next(summary)])


def mastery(summary: Summary) -> list[Block]:
    headlines = ". ".join(f"{name}: {figure}" for name, figure in summary.headlines.items())
    longest = max(len(row.stage) for row in summary.kinds)
    rows = [
        (
            row.kind,
            f"[{meter(row.steps)}] {row.stage:{longest}}",
            f"{row.problems:,}",
            str(row.accuracy),
            row.review,
        )
        for row in summary.kinds
    ]
    header = ("Kind", "Mastery".ljust(len(rows[0][1])), "Tried", "Right", "Review")
    return [Paragraph(f"{headlines}."), Table(header, rows)]


def meter(steps: float) -> str:
    """A # for each step, and a + for one that is partly climbed."""
    return ("#" * int(steps) + "+" * bool(steps % 1)).ljust(MASTERED, ".")


def record(summary: Summary) -> list[Block]:
    blocks: list[Block] = []
    if days := summary.recent_days[-DAYS_SHOWN:]:
        rows = [
            (short_date(day), f"{n.parts:,}", f"{n!s:>4} {'#' * (20 * n.right // n.parts):20}")
            for day, n in days
        ]
        header = ("Day", "Parts", "Right first time".ljust(25))
        blocks += [Heading("Accuracy over time"), Table(header, rows)]
    if summary.mistakes:
        items = [
            f"{row.heading}. " + (row.mistake.remedy if row.state == "live" else f"{row.remark}.")
            for row in summary.mistake_rows
        ]
        blocks += [Heading("Commonest mistakes"), Bullets(items)]
    if summary.exams:
        scores = (f"{score}% on {short_date(day)}" for day, score in summary.exams[-DAYS_SHOWN:])
        blocks += [Heading("Mock exams"), Paragraph(f"{', '.join(scores)}.")]
    return blocks


def what_next(summary: Summary) -> list[Block]:
    step = summary.next
    topics = ", ".join([*topics_on_offer(), EVERYTHING])
    commands = [
        "`f1tutor practice` starts there. With `--quick` it sets ten short questions.",
        f"{summary.scope} `--topics A,B` chooses from: {topics}.",
    ]
    if summary.unmended:
        commands.append("`f1tutor practice --retry` retries your mistakes with fresh numbers.")
    if summary.sitting:
        commands.append(f"{summary.sitting} `f1tutor exam` resumes it.")
    lead = closed(f"Up next: {KINDS[step.kind].title}", ".")
    return [Paragraph(step.reason, lead), Bullets(commands)]


@progress.command()
@click.argument("file", type=FILE)
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def export(file: Path, force: bool) -> None:
    """Write all of your progress to a JSON file."""
    rows = export_progress(saved_progress(), file, force)
    say(f"Exported to {file}. Entries: {rows:,}.")
    if any(paper.is_running(saved_progress().clock()) for paper in saved_progress().papers()):
        say("The mock exam under way is not in it. Export again once that is over.")


@progress.command("import")
@click.argument("file", type=FILE)
def import_(file: Path) -> None:
    """Add the progress in an export or a backup. Nothing is counted twice."""
    added, known = import_progress(saved_progress(), file)
    say(f"Imported {file}. New entries: {added:,}. Already here: {known:,}.")


@progress.command()
@click.option("--yes", is_flag=True, help="Do not ask first.")
def reset(yes: bool) -> None:
    """Start again from nothing, keeping a backup."""
    if not yes and not click.confirm("Reset all of your progress? A backup will be kept."):
        say("Nothing was changed.")
    elif (backup := reset_progress(saved_progress())) is None:
        say("There is no progress to reset.")
    elif backup.suffix == ".json":
        say(f'Progress was reset. To undo that:\n  f1tutor progress import "{backup}"')
    else:
        say(f"Progress was reset. The damaged file is kept as {backup}")
