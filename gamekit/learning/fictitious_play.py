"""Two learners that know their own payoff table, and ask what each action would have paid.

Fictitious play is Brown's (1951), and regret matching is Hart and Mas-Colell's (2000). In a game
with states each keeps a separate record for each state, and looks no further than the round.
"""

from dataclasses import dataclass

import numpy as np

from gamekit.learning.agent import Agent, LearnerSpec, Transition, highest, total
from gamekit.learning.environment import Array, VectorEnv


class _ScoreKeeper(Agent):
    def __init__(self, arena: VectorEnv, player: int, runs: int) -> None:
        super().__init__(arena, player, runs)
        self.scores = self.table(0.0)

    def add(self, turn: Transition, scores: Array) -> Array:
        self.scores[:, self.place(turn.state)] += scores
        return self.choose(turn.next_state, turn.choice_draw)


class FictitiousPlayer(_ScoreKeeper):
    def weights(self, place: Array) -> Array:
        return highest(self.scores.take(place, axis=1))

    def step(self, turn: Transition) -> Array:
        return self.add(turn, self.counterfactual_payoffs(turn))


class RegretMatcher(_ScoreKeeper):
    def weights(self, place: Array) -> Array:
        regrets = np.maximum(self.scores.take(place, axis=1), 0.0)
        return regrets + (total(regrets) == 0)

    def step(self, turn: Transition) -> Array:
        return self.add(
            turn, self.counterfactual_payoffs(turn) - self._mean_rewards.take(turn.entry)
        )


@dataclass(frozen=True)
class FictitiousPlay(LearnerSpec):
    """Play a best reply to everything the others have done so far. Ties are broken at random."""

    @property
    def name(self) -> str:
        return "fictitious play"

    def agent(self, arena: VectorEnv, player: int, runs: int) -> Agent:
        return FictitiousPlayer(arena, player, runs)


@dataclass(frozen=True)
class RegretMatching(LearnerSpec):
    """Play each action in proportion to how much more it would have earned, had it been used."""

    @property
    def name(self) -> str:
        return "regret matching"

    def agent(self, arena: VectorEnv, player: int, runs: int) -> Agent:
        return RegretMatcher(arena, player, runs)
