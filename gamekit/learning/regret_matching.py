"""Regret matching (Hart and Mas-Colell, 2000): play what you most wish that you had played.

After rounds (a1, b1), ..., (at, bt) of own and others' actions, the regret for an action a is

    R(a) = [u(a, b1) - u(a1, b1)] + ... + [u(a, bt) - u(at, bt)].

Play a with probability in proportion to max(R(a), 0), or evenly if no regret is positive. This is
the unconditional form. If both players of a zero-sum game use it, average play nears equilibrium.

`plain_weights` is the plain version. `RegretMatching` keeps R as a running total, in many runs.
"""

from dataclasses import dataclass

import numpy as np

from gamekit.learning.agent import Agent, LearnerSpec, Transition, total
from gamekit.learning.environment import Array, VectorEnv


def plain_weights(u: list[list[float]], history: list[tuple[int, int]]) -> list[float]:
    """Weights for the next action, after rounds of (own, other's b) that paid u[own][b]."""
    regrets = [max(sum(row[b] - u[own][b] for own, b in history), 0) for row in u]
    return regrets if any(regrets) else [1] * len(u)


@dataclass(frozen=True)
class RegretMatching(LearnerSpec):
    """Play each action in proportion to its regret: how much more it would have earned so far.

    In a game with states it keeps regrets for each state, and looks no further than the round.

    >>> gk.learn(gk.catalog.matching_pennies(), gk.RegretMatching(), 1000, 20).distance().mean < 0.1
    True
    """

    name = "regret matching"

    def agent(self, arena: VectorEnv, player: int, runs: int) -> Agent:
        return self._Agent(arena, player, runs)

    class _Agent(Agent):
        def __init__(self, arena: VectorEnv, player: int, runs: int) -> None:
            super().__init__(arena, player, runs)
            self.regrets = self.table(0.0)  # a row for each action, a column for each run and state

        def weights(self, place: Array) -> Array:
            positive = np.maximum(self.regrets.take(place, axis=1), 0.0)
            return positive + (total(positive) == 0)  # 1 each, where none is positive

        def step(self, seen: Transition) -> Array:
            earned = self.mean_rewards.take(seen.entry)
            self.regrets[:, self.place(seen.state)] += self.counterfactual_payoffs(seen) - earned
            return self.choose(seen.next_state, seen.choice_draw)
