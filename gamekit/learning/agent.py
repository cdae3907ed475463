"""What the built-in learners share. An agent is one learner in one seat, in many runs at once.

A table such as Q has a row for each action and a column for each *place*: a run in a state.
Only sums, products and comparisons are used, so a seed gives the same result on every machine.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gamekit.learning.environment import Array, VectorEnv


class Transition(NamedTuple):
    """One round as one player met it, with a value for each run."""

    state: Array
    action: Array
    reward: Array
    next_state: Array
    entry: Array  # the state and everybody's actions, as the arena numbers them
    choice_draw: Array  # uniform, for choosing the next action
    tie_draw: Array  # uniform, for breaking ties


class Agent(ABC):
    Q: Array = None  # the action values, for an agent that keeps them

    def __init__(self, arena: VectorEnv, player: int, runs: int) -> None:
        self.arena, self.player, self.runs = arena, player, runs
        self.actions, self.places = arena.shape[player], arena.states * runs
        self._first_places = np.arange(runs) * arena.states
        self.mean_rewards = arena.mean_rewards[player]

    def place(self, state: Array) -> Array:
        return self._first_places + state

    def table(self, start: float) -> Array:
        return np.full((self.actions, self.places), start)

    @abstractmethod
    def weights(self, place: Array) -> Array:
        """[action, place]: numbers in proportion to the probability of each action."""

    @abstractmethod
    def step(self, seen: Transition) -> Array:
        """Learn from a round, and return the next action."""

    def choose(self, state: Array, draw: Array) -> Array:
        return sample(self.weights(self.place(state)), draw)

    def policy(self, place: Array) -> Array:
        weights = self.weights(place)
        return weights / total(weights)

    def counterfactual_payoffs(self, seen: Transition) -> Array:
        """[action, run]: what each action would have paid against what the others did."""
        change = np.arange(self.actions)[:, None] - seen.action
        return self.mean_rewards.take(seen.entry + change * self.arena.stride(self.player))


class LearnerSpec(ABC):
    """A way of learning, with its settings. It holds no experience, so it can be used again."""

    @property
    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def agent(self, arena: VectorEnv, player: int, runs: int) -> Agent: ...


def total(rows: Array) -> Array:
    """The sum of the rows, in a fixed order. numpy's own order may change between versions."""
    return sum(rows[1:], rows[0])


def sample(weights: Array, draw: Array) -> Array:
    """For each column, a row chosen with probability in proportion to its weight."""
    so_far = [weights[0]]
    for row in weights[1:]:
        so_far.append(so_far[-1] + row)
    target = draw * so_far.pop()
    chosen = np.zeros(len(draw), np.intp)
    for partial in so_far:
        chosen += partial <= target
    return chosen


@dataclass(frozen=True)
class Moment:
    """An action's Q, its number of tries and its reward; the next state's Q values and counts."""

    old: int
    visits: int
    reward: int
    discount: Any
    values: Sequence[int]
    counts: Sequence[int]
