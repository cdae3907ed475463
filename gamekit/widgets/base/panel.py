"""The shell that every widget shares: controls, a pure function of their values, and its output."""

import threading
from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

import ipywidgets

from gamekit.core.errors import GameError, quoted
from gamekit.display import as_html, as_text
from gamekit.display.canvas import PAGE_DPI, Canvas, Picture
from gamekit.display.normal_form.payoff_table import payoff_tables
from gamekit.normal_form.game import Game
from gamekit.widgets.base.controls import align_labels, set_control

_STYLE = f"<style>{files('gamekit.widgets.base').joinpath('panel.css').read_text('utf-8')}</style>"


class View(NamedTuple):
    """What a widget shows for one setting of its controls."""

    sentence: Any  # reads out the state
    picture: Picture | None = None
    details: Any = None  # blocks beneath the sentence, such as a formula or a table


class Panel(ipywidgets.VBox):
    """A live widget. `view` takes each control's value by name and returns a `View`.

    `arranged` is the widgets to show as controls, if not just `controls` one beneath another.
    `game` is a table that the lesson shows above the widget, and that a demo must show itself.
    """

    def __init__(
        self,
        question: str,
        view: Callable[..., View],
        controls: Mapping[str, Any],
        arranged: Sequence[Any] | None = None,
        game: Game | None = None,
    ) -> None:
        self.question, self.view, self.controls = question, view, dict(controls)
        self.error, self._game = "", game
        self._first_values = self.values
        self._canvas, self._paused = Canvas(), False
        self._drawing = threading.RLock()  # a cell and the browser may move it from two threads
        self._image = ipywidgets.Image(format="png").add_class("gk-picture")
        self._sentence = ipywidgets.HTML().add_class("gk-sentence")
        self._details = ipywidgets.HTML().add_class("gk-details")
        self._error = ipywidgets.HTML().add_class("gk-error")
        heading = ipywidgets.HTML(_STYLE + as_html(question)).add_class("gk-question")
        self._inputs = ipywidgets.VBox(list(arranged or controls.values())).add_class("gk-controls")
        outputs = ipywidgets.VBox([self._image, self._sentence, self._details])
        super().__init__([heading, self._inputs, self._error, outputs.add_class("gk-answer")])
        self.add_class("gk-panel")
        align_labels(self.controls.values())
        self._show(view(**self.values))  # a bad argument raises here, where it was given
        for control in self.controls.values():
            control.observe(self.refresh, "value")

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    @property
    def sentence(self) -> str:
        return as_text(self.frame.sentence)

    def move(self, **values: Any) -> None:
        """Set some controls, as a user would, and redraw once."""
        with self._drawing:
            self._paused = True
            try:
                for name, value in values.items():
                    if name not in self.controls:
                        known = ", ".join(self.controls)
                        raise GameError(f"there is no control {quoted(name)}: choose from {known}")
                    set_control(self.controls[name], value)
            finally:
                self._paused = False
                self.refresh()

    def show_game(self) -> None:
        if self._game is not None:
            single = self._game.is_zero_sum
            table = ipywidgets.HTML(as_html(payoff_tables(self._game, single=single), mathml=True))
            self._inputs.children = (table.add_class("gk-game"), *self._inputs.children)

    def reset(self) -> None:
        self.move(**self._first_values)

    def refresh(self, _change: Any = None) -> None:
        """Redraw. An error is put in words, and the last good picture stays."""
        with self._drawing:
            if self._paused:
                return
            try:
                self._show(self.view(**self.values))
                self.show_error("")
            except GameError as error:
                self.show_error(str(error))
            except Exception as error:  # raised from a callback, it would reach nobody
                self.show_error(f"Something went wrong ({type(error).__name__}: {error})")

    def show_error(self, error: str) -> None:
        self.error, self._error.value = error, as_html(error)

    def _show(self, frame: View) -> None:
        sentence, details = (as_html(part, mathml=True) for part in (frame.sentence, frame.details))
        if frame.picture:
            with self._image.hold_sync():
                self._image.value = self._canvas.png(frame.picture)
                width, height = (str(round(x * PAGE_DPI)) for x in frame.picture.size)
                self._image.width, self._image.height = width, height
        self._image.layout.display = None if frame.picture else "none"
        self._sentence.value, self._details.value, self.frame = sentence, details, frame

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live view, with a still picture and the words for readers who have no kernel."""
        bundle = super()._repr_mimebundle_(**options) or {}
        bundle["text/plain"] = repr(self)
        if not self.frame.picture:
            return bundle, {}
        still = {"image/png": bytes(self._image.value)}
        return bundle | still, {"image/png": {"width": int(self._image.width)}}

    def __repr__(self) -> str:
        return as_text([self.frame.sentence, self.frame.details])
