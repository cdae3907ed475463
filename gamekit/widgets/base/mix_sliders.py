"""Setting a mix of several actions: a slider for how many tickets each has in a hat."""

from collections.abc import Mapping, Sequence
from typing import Any

from gamekit.core.errors import GameError
from gamekit.exact.polynomials import clear_denominators, ring_of
from gamekit.normal_form.mixed_strategy import Mix
from gamekit.widgets.base.controls import slider_over

MOST = 10


class MixSliders:
    """The controls are named `prefix` + action. They can land on the mix `target`."""

    def __init__(
        self,
        actions: Sequence[str],
        start: Sequence[int],
        prefix: str = "",
        target: Mix | None = None,
    ) -> None:
        needed = clear_denominators([target.probabilities], ring_of([]))[0][0] if target else []
        extra = [n for n in needed if n > MOST]
        self.actions = actions
        self.controls = {
            prefix + action: slider_over(action, [*range(MOST + 1), *extra], count)
            for action, count in zip(actions, start)
        }

    def mix(self, values: Mapping[str, Any]) -> Mix:
        counts = [values[name] for name in self.controls]
        if not any(counts):
            raise GameError("Give at least one action a ticket.")
        return Mix(self.actions, [count / sum(counts) for count in counts])
