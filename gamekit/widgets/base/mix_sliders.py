"""Sliders that set a mix."""

from collections.abc import Mapping, Sequence
from typing import Any

from gamekit.core.errors import GameError
from gamekit.dispatch import solve
from gamekit.exact.polynomials import clear_denominators, ring_of
from gamekit.normal_form.game import Game
from gamekit.normal_form.mixed_strategy import Mix
from gamekit.widgets.base.controls import slider, slider_over

MAX_TICKETS = 10


class MixSliders:
    """A slider of tickets for each action, named `prefix` + action. They can land on `target`."""

    def __init__(
        self,
        actions: Sequence[str],
        start: Sequence[int],
        prefix: str = "",
        target: Mix | None = None,
    ) -> None:
        needed = clear_denominators([target.probabilities], ring_of([]))[0][0] if target else []
        extra = [n for n in needed if n > MAX_TICKETS]
        self.actions = actions
        self.controls = {
            prefix + action: slider_over(action, [*range(MAX_TICKETS + 1), *extra], count)
            for action, count in zip(actions, start)
        }

    def mix(self, values: Mapping[str, Any]) -> Mix:
        counts = [values[name] for name in self.controls]
        if not any(counts):
            raise GameError("Give at least one action a ticket.")
        return Mix(self.actions, [count / sum(counts) for count in counts])


def probability_sliders(game: Game) -> dict[str, Any]:
    """p and q for a 2 by 2 game, each able to land on every equilibrium."""
    found, sliders = solve(game), {}
    for n, (letter, start) in enumerate([("p", "1/4"), ("q", "17/20")]):
        answers = [e.strategies[n].probabilities[0] for e in found]
        sliders[letter] = slider(letter, 0, 1, "1/20", start, answers)
    return sliders
