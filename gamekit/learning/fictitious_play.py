"""Fictitious play (Brown, 1951): a best response to all that the others have done so far.

After rounds in which the others played b1, ..., bt, each action a has the score

    S(a) = u(a, b1) + ... + u(a, bt),

which is t times its payoff against their empirical mix. Play an action with the highest score. If
both players of a zero-sum game do so, their empirical mixes approach equilibrium (Robinson, 1951).

`plain_weights` is the plain version. `FictitiousPlay` keeps S as a running total, in many runs.
"""

from dataclasses import dataclass

from gamekit.learning.agent import Agent, LearnerSpec, Transition
from gamekit.learning.environment import Array, VectorEnv


def plain_weights(u: list[list[float]], history: list[tuple[int, int]]) -> list[float]:
    """Weights for the next action, after rounds of (own a, other's b) that paid u[a][b]."""
    scores = [sum(row[b] for _, b in history) for row in u]
    return [1 if score == max(scores) else 0 for score in scores]


@dataclass(frozen=True)
class FictitiousPlay(LearnerSpec):
    """Play a best response to everything the others have done so far. Ties are broken at random.

    In a game with states it keeps scores for each state, and looks no further than the round.

    >>> gk.learn(gk.catalog.matching_pennies(), gk.FictitiousPlay(), 1000, 20).distance().mean < 0.1
    True
    """

    name = "fictitious play"

    def agent(self, arena: VectorEnv, player: int, runs: int) -> Agent:
        return self._Agent(arena, player, runs)

    class _Agent(Agent):
        def __init__(self, arena: VectorEnv, player: int, runs: int) -> None:
            super().__init__(arena, player, runs)
            self.scores = self.table(0.0)  # a row for each action, a column for each run and state

        def weights(self, place: Array) -> Array:
            scores = self.scores.take(place, axis=1)
            return (scores == scores.max(axis=0)).astype(float)

        def step(self, seen: Transition) -> Array:
            self.scores[:, self.place(seen.state)] += self.counterfactual_payoffs(seen)
            return self.choose(seen.next_state, seen.choice_draw)
