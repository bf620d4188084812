"""The HTML quiz, solutions, feedback and class report, from the templates folder."""

from f1tutor.algebra.values import two_places
from f1tutor.marking.numbers import LONGEST
from f1tutor.quiz.papers import HOW_TO_TYPE, is_typed, points_text
from f1tutor.quiz.written import WRITTEN
from f1tutor.render.pages import templates
from f1tutor.wording import counted

TEMPLATES = templates("f1tutor.quiz")
TEMPLATES.filters.update(points=points_text, two_places=two_places, counted=counted)
TEMPLATES.globals.update(
    HOW_TO_TYPE=HOW_TO_TYPE, LONGEST=LONGEST, WRITTEN=WRITTEN, is_typed=is_typed
)


def page(template: str, **values: object) -> str:
    return TEMPLATES.get_template(template).render(values)


def feedback_piece(macro: str, *values: object) -> object:
    """What one macro writes."""
    return getattr(TEMPLATES.get_template("feedback-pieces.html").module, macro)(*values)
