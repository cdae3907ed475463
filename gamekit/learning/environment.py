"""A game as arrays of floats, so that many runs can take a step at once."""

from dataclasses import dataclass
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np

from gamekit.core.errors import GameError
from gamekit.learning.markov_game import MarkovGame, Outcome
from gamekit.normal_form.game import Game, as_game, payoffs_at, profiles_of, require_numbers

Array = Any  # of numpy's; in a simulation the last axis is the run

LARGEST_PAYOFF = 10**100


@dataclass(frozen=True)
class VectorEnv:
    """An *entry* is a state and a joint action. A table game is a game with one state."""

    game: Game | MarkovGame
    states: int
    shape: tuple[int, ...]
    cumulative: Array  # [outcome, entry]: the probability of this outcome or an earlier one
    rewards: Array  # [player, outcome, entry]
    successors: Array  # [outcome, entry]

    def stride(self, player: int) -> int:
        """How far apart two entries are that differ by one in this player's action."""
        return prod(self.shape[player + 1 :])

    @property
    def probabilities(self) -> Array:
        return np.diff(self.cumulative, axis=0, prepend=0.0)

    @property
    def mean_rewards(self) -> Array:
        """[player, entry]"""
        return (self.rewards * self.probabilities).sum(axis=1)

    def step(self, state: Array, actions: list[Array], draw: Array) -> tuple[Array, Array, Array]:
        """Each run's entry, each player's reward in it, and its next state."""
        entry = state
        for size, action in zip(self.shape, actions):
            entry = entry * size + action
        if len(self.cumulative) == 1:
            return entry, self.rewards[:, 0].take(entry, axis=1), self.successors[0].take(entry)
        outcome = (self.cumulative[:-1, entry] <= draw).sum(axis=0)
        return entry, self.rewards[:, outcome, entry], self.successors[outcome, entry]


def environment_of(given: Any) -> VectorEnv:
    if isinstance(given, MarkovGame):
        game: Game | MarkovGame = given
        entries: list[Any] = [ways for state in given.outcomes for ways in state]
    else:
        game = table = as_game(given)
        require_numbers(table, "learning")
        certain: Any = 1
        entries = [[Outcome(certain, payoffs_at(table, cell), 0)] for cell in profiles_of(table)]
    if any(abs(x) > LARGEST_PAYOFF for ways in entries for way in ways for x in way.payoffs):
        raise GameError("these payoffs are too large to simulate")
    shape, most = tuple(map(len, game.actions)), max(map(len, entries))
    padded = [[*ways, *[ways[-1]._replace(chance=0)] * (most - len(ways))] for ways in entries]
    return VectorEnv(
        game,
        len(entries) // prod(shape),
        shape,
        np.array([list(accumulate(w.chance for w in ways)) for ways in padded], float).T.copy(),
        np.array([[way.payoffs for way in ways] for ways in padded], float).T.copy(),
        np.array([[way.state for way in ways] for ways in padded], np.intp).T.copy(),
    )
