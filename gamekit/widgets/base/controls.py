"""Controls whose whole state is their `.value`, so that a widget's view can be a pure function."""

from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets
import traitlets

from gamekit.core.errors import GameError, quoted
from gamekit.core.parsing.coerce import to_exact

_FULL_LABEL = {"description_width": "initial"}


def plain(label: str) -> str:
    """A control's label that MathJax will leave alone."""
    return label.replace("$", "＄").replace("\\", "\\\u200b")


class Slider(ipywidgets.SelectionSlider):
    """A slider over exact numbers."""


def slider_over(label: str, stops: Iterable[Any], value: Any) -> Slider:
    options = sorted({to_exact(stop) for stop in (*stops, value)})
    control = Slider(
        options=[(str(stop).replace("-", "−"), stop) for stop in options],
        value=to_exact(value),
        description=plain(label),
        style=_FULL_LABEL,
    )
    control.add_class("gk-slider")
    return control


def slider(
    label: str, low: Any, high: Any, step: Any, value: Any, also: Iterable[Any] = ()
) -> Slider:
    """Even steps from `low` to `high`. `also` adds stops, so that it can land on an answer."""
    low, high, step = to_exact(low), to_exact(high), to_exact(step)
    stops = [low + n * step for n in range(int((high - low) / step) + 1)]
    return slider_over(label, [*stops, *(x for x in also if low <= to_exact(x) <= high)], value)


def align_labels(controls: Iterable[Any]) -> None:
    """Give the sliders' labels one width, so that their tracks line up."""
    sliders = [control for control in controls if isinstance(control, Slider)]
    longest = max((len(control.description) for control in sliders), default=0)
    for control in sliders:
        control.style.description_width = f"{0.8 + 0.55 * longest:.1f}em"


def choice(label: str, options: Any, value: Any = None) -> Any:
    """Buttons of which one is down. `options` is a list of names, or of (name, value) pairs."""
    control = ipywidgets.ToggleButtons(options=options, description=plain(label), style=_FULL_LABEL)
    if value is not None:
        control.value = value
    return control


def tick(label: str, value: bool = False) -> Any:
    return ipywidgets.Checkbox(
        value, description=plain(label), indent=False, layout={"width": "auto"}
    )


def row(*widgets: Any) -> Any:
    """Controls side by side."""
    box = ipywidgets.HBox(widgets)
    box.add_class("gk-row")
    return box


class Clicks(ipywidgets.HBox):
    """Buttons whose value is the tuple of every click so far.

    `buttons` maps each label to what a click on it adds, or to a function that gives that.
    """

    value = traitlets.Tuple()

    def __init__(self, buttons: Mapping[str, Any], restart: str = "Start again") -> None:
        self.buttons = {label: ipywidgets.Button(description=label) for label in buttons}
        for label, click in buttons.items():
            self.buttons[label].on_click(lambda _, click=click: self._add(click))
        self.buttons[restart] = ipywidgets.Button(description=restart)
        self.buttons[restart].on_click(lambda _: self.set_trait("value", ()))
        super().__init__(list(self.buttons.values()))
        self.add_class("gk-row")

    def _add(self, click: Any) -> None:
        self.value = (*self.value, click() if callable(click) else click)


def set_control(control: Any, value: Any) -> None:
    try:
        control.value = to_exact(value) if isinstance(control, Slider) else value
    except traitlets.TraitError:
        raise GameError(f"this control cannot be set to {quoted(value)}") from None
