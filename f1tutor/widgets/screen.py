"""What every notebook view shares: the theme, a saved-output fallback, and visible errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets

from f1tutor.errors import InputError
from f1tutor.render.html import style


def asset(name: str) -> str:
    """The text of a script or style sheet that ships beside the widgets."""
    return files("f1tutor.widgets").joinpath("assets", name).read_text(encoding="utf-8")


class Backstage(anywidget.AnyWidget):
    """A screen's unseen helper in the browser: it holds the theme, and does the scrolling."""

    _esm = asset("screen.js")
    css = traitlets.Unicode(style() + asset("theme.css")).tag(sync=True)


class Screen(ipywidgets.VBox):  # type: ignore[misc]
    """A themed panel. Build its widgets once and reuse them: closed ones stay alive."""

    def __init__(self, title: str, *children: ipywidgets.Widget) -> None:
        self.title = title
        self.alert = ipywidgets.HTML()
        self.backstage = Backstage(layout={"display": "none"})
        super().__init__([self.backstage, self.alert, *children])
        self.add_class("f1tutor")

    def __repr__(self) -> str:
        # A saved notebook shows this in place of the widget, so it is the same on every run.
        return f"{self.title}: run this cell to use it (Shift+Enter)."

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return {**super()._repr_mimebundle_(**options), "text/plain": repr(self)}

    def scroll_to(self, selector: str = "") -> None:
        """Brings the start of that element into view or, with none, the top of the screen."""
        self.backstage.send({"selector": selector})

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """JupyterLab hides errors raised in callbacks, so the panel shows them itself."""
        self.alert.value = ""
        try:
            yield
        except Exception as error:
            expected = isinstance(error, InputError)
            text = str(error) if expected else f"Something went wrong: {error!r}"
            self.alert.value = f'<p class="f1-alert" role="alert">{escape(text)}</p>'
