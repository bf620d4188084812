"""The pieces that the HTML quiz, solutions, feedback and the class report share."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from f1tutor.marking.numbers import LONGEST
from f1tutor.quiz.papers import Question, Student
from f1tutor.render.html import as_html, as_page, escape


@cache
def asset(name: str) -> str:
    return (Path(__file__).with_name("assets") / name).read_text(encoding="utf-8")


def page(title: str, body: str, *sheets: str) -> str:
    return as_page(title, body, "".join(map(asset, ("page.css", *sheets))))


def facts(*pairs: tuple[str, str]) -> str:
    items = (
        f"<div><dt>{name}</dt><dd dir=auto>{escape(value)}</dd></div>" for name, value in pairs
    )
    return f'<dl class="facts">{"".join(items)}</dl>'


def whose(student: Student) -> list[tuple[str, str]]:
    if student.name in ("", student.id):
        return [("Student", student.id)]
    return [("Name", student.name), ("Student", student.id)]


def problem_section(question: Question, badge: str, rest: str) -> str:
    return (
        f'<section class="card"><header><h2>{escape(question.heading)}</h2>'
        f'<span class="badge">{badge}</span></header>'
        f"{as_html(question.problem.statement)}{rest}</section>"
    )


def typed(text: str) -> str:
    shown = text if len(text) <= LONGEST else text[:LONGEST] + "…"
    return f'<bdi class="typed">{escape(shown)}</bdi>'


def worked_solution(question: Question, figures: bool) -> str:
    return (
        "<details open><summary>Worked solution</summary>"
        f"{as_html(question.problem.solution.blocks, figures)}</details>"
    )


def grid(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table whose cells are already HTML. The first of each row names it."""
    top = "".join(f'<th scope="col">{cell}</th>' for cell in header)
    body = "".join(
        f'<tr><th scope="row">{name}</th><td>{"</td><td>".join(cells)}</td></tr>'
        for name, *cells in rows
    )
    return (
        f'<div class="grid" tabindex="0"><table><thead><tr>{top}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )
