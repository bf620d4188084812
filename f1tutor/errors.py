"""The one error that bad input raises, and help with wording it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Option(NamedTuple):
    """A setting that a message names, by its Python keyword."""

    keyword: str
    is_switch: bool = False  # it is only ever turned on

    def in_python(self) -> str:
        return f"{self.keyword}=True" if self.is_switch else self.keyword


class InputError(ValueError):
    """Something that the user supplied cannot be used. The message says what to change.

    Give the message in pieces to name options, or to wrap another error and keep its options:
    `InputError("Give ", Option("cost_fn"), " as well.")`, `InputError(f"{path}: ", error)`.
    """

    def __str__(self) -> str:
        return self._joined(Option.in_python)

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows in place of a traceback, as the fault is not in any code."""
        return [f"InputError: {self}"]

    def worded(self, name_of_option: Callable[[str], str]) -> str:
        """The message, with each option called what the user sees: a flag, say, or a box."""
        return self._joined(lambda option: name_of_option(option.keyword))

    def _joined(self, name: Callable[[Option], str]) -> str:
        def text(piece: object) -> str:
            if isinstance(piece, Option):
                return name(piece)
            return piece._joined(name) if isinstance(piece, InputError) else str(piece)

        return "".join(map(text, self.args))


class WrongFile(InputError):
    """The message says only what is wrong with a file, as its use decides what to do about it."""


def options(keywords: Iterable[str]) -> list[str | Option]:
    """The pieces of a message that lists these options: a, b and c."""
    pieces: list[str | Option] = [piece for name in keywords for piece in (", ", Option(name))]
    pieces[-2] = " and "
    return pieces[1:]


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
