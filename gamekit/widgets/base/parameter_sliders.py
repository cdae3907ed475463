"""A slider for each parameter of a game."""

from collections.abc import Mapping
from typing import Any

import sympy

from gamekit.core.parsing.coerce import to_exact
from gamekit.exact.parameter_ranges import ParameterRange, parameter_ranges
from gamekit.exact.parameters import ParameterValues, read_values, region_of
from gamekit.normal_form.game import Game
from gamekit.widgets.base.controls import slider_over


class ParameterSliders:
    """`start` gives first values by name, and is ignored where it does not fit the game."""

    def __init__(
        self,
        game: Game,
        start: Mapping[str, Any] | None = None,
        spans: Mapping[sympy.Symbol, ParameterRange] | None = None,
    ) -> None:
        self.game = game
        self.spans = parameter_ranges(region_of(game)) if spans is None else spans
        first = {letter: span.start for letter, span in self.spans.items()}
        wished = {x: to_exact((start or {}).get(x.name, value)) for x, value in first.items()}
        fits = all(value in self.spans[x].stops for x, value in wished.items())
        first = wished if fits and game.assume.xreplace(wished) == sympy.true else first
        self.controls = {
            x.name: slider_over(x.name, s.stops, first[x]) for x, s in self.spans.items()
        }

    def point(self, values: Mapping[str, Any]) -> ParameterValues:
        """The parameters' values among all the controls', refused if they break the assumptions."""
        own = {name: values[name] for name in self.controls}
        return read_values(own, tuple(self.spans), self.game.assume)[0]
