"""Buttons for a game in play, whose value is the state of that game."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

import ipywidgets
import traitlets

from gamekit.widgets.base.controls import plain


class MoveButtons(ipywidgets.Box):
    """A click on a button replaces the state by `advance(state, key)`.

    `allowed` gives the keys that can be clicked in a state, and `caption` a button's text.
    With `columns`, the buttons form a grid.
    """

    value = traitlets.Any()

    def __init__(
        self,
        keys: Iterable[Any],
        state: Any,
        advance: Callable[[Any, Any], Any],
        allowed: Callable[[Any], Collection[Any]] | None = None,
        caption: Callable[[Any, Any], str] = lambda state, key: str(key),
        columns: int | None = None,
    ) -> None:
        self._advance, self._allowed, self._caption = advance, allowed, caption
        square = {"min_width": "0", "width": "46px", "height": "40px"} if columns else {}
        self.buttons = {key: ipywidgets.Button(layout=square) for key in keys}
        for key, button in self.buttons.items():
            button.on_click(lambda _, key=key: self._click(key))
        width = f"{52 * columns}px" if columns else None
        super().__init__(list(self.buttons.values()), layout={"width": width})
        self.add_class("gk-row")
        self.observe(self._dress, "value")
        self.value = state

    def _can(self, key: Any) -> bool:
        return self._allowed is None or key in self._allowed(self.value)

    def _click(self, key: Any) -> None:
        if self._can(key):  # a quick second click can arrive before its button is greyed out
            self.value = self._advance(self.value, key)

    def _dress(self, _change: Any) -> None:
        for key, button in self.buttons.items():
            button.description = plain(self._caption(self.value, key))
            button.disabled = not self._can(key)


def button(label: str, action: Callable[[], object]) -> Any:
    control = ipywidgets.Button(description=label)
    control.on_click(lambda _: action())
    return control
