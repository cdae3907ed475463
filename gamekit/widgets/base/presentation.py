"""A widget alone on a projector: covered until it is revealed, with a way to reset it."""

from typing import Any

import ipywidgets

from gamekit.widgets.base.controls import button
from gamekit.widgets.base.panel import Panel

KEYS = "Space: reveal · R: reset · ↑ ↓: pick a control · ← →: move it · Enter: press it"


class Stage(ipywidgets.VBox):
    def __init__(self, panel: Panel, footer: str = "", covered: bool = True) -> None:
        """`footer` is HTML."""
        self.panel, self._covered_at_first = panel, covered
        self.reveal = ipywidgets.Button(button_style="primary").add_class("gk-reveal")
        self.reset = button("Reset", self._reset).add_class("gk-reset")
        self.reveal.on_click(lambda _: self._cover(not self.covered))
        bar = ipywidgets.HBox([self.reveal, self.reset, ipywidgets.HTML(f"{KEYS} · {footer}")])
        super().__init__([panel, bar.add_class("gk-bar")])
        self.add_class("gk-stage")
        panel.show_game()
        self._cover(covered)

    def _cover(self, covered: bool) -> None:
        self.covered = covered
        self.reveal.description = "Reveal" if covered else "Hide"
        (self.add_class if covered else self.remove_class)("gk-covered")

    def _reset(self) -> None:
        self._cover(self._covered_at_first)
        self.panel.reset()


def index_page(html: str) -> Any:
    return ipywidgets.VBox([ipywidgets.HTML(html)]).add_class("gk-stage").add_class("gk-index")
