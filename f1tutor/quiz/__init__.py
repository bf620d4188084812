"""Quiz sets for instructors: `new` writes the settings, `build` the papers, `grade` the marks."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["answer_sheet", "build", "grade", "new"]

if TYPE_CHECKING:
    from f1tutor.quiz.answer_sheets import answer_sheet
    from f1tutor.quiz.building import build
    from f1tutor.quiz.grading import grade
    from f1tutor.quiz.settings import new
else:
    # Building should not wait for the code that grades to load.
    _HOMES = {
        "new": "settings",
        "build": "building",
        "answer_sheet": "answer_sheets",
        "grade": "grading",
    }

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
