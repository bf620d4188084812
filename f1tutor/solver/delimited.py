"""Kept for `quiz.settings`, until that imports `as_utf8` from `sheets`."""

from f1tutor.solver.sheets import as_utf8

__all__ = ["as_utf8"]
