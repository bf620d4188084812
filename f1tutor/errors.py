"""The one error that bad input raises, and help with wording it."""

from collections.abc import Iterable


class InputError(ValueError):
    """Something that the user supplied cannot be used. The message says what to change."""


def excerpt(value: object, limit: int = 60) -> str:
    """A user's value, quoted and cut short enough for a one-line message."""
    text = str(value)
    return repr(text if len(text) <= limit else text[:limit] + "...")


def unknown(what: str, given: object, choices: Iterable[str]) -> InputError:
    """The error for a name that is not among the choices. It offers the nearest one."""
    from difflib import get_close_matches

    typed = str(given)[:100].casefold()
    by_spelling = {choice.casefold(): choice for choice in choices}
    holding = [spelling for spelling in by_spelling if typed and typed in spelling]
    close = get_close_matches(typed, holding or by_spelling, n=1, cutoff=0 if holding else 0.5)
    nearest = close or get_close_matches(typed, by_spelling, n=1, cutoff=0)
    wording = " Did you mean {!r}?" if close else " The nearest is {!r}."
    offer = wording.format(by_spelling[nearest[0]]) if nearest else ""
    return InputError(f"Unknown {what} {excerpt(given)}.{offer}")
