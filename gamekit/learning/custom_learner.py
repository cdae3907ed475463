"""A learner written for one run at a time, in plain Python. Each run gets a copy of its own."""

import math
from collections.abc import Hashable, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np

from gamekit.core.errors import GameError, quoted
from gamekit.core.step_limit import FunctionFailed, call_guarded
from gamekit.learning.agent import Agent, LearnerSpec, Transition
from gamekit.learning.environment import Array, VectorEnv


class Experience(NamedTuple):
    """One round, as a `Learner` is told it. In a table game the state is always None."""

    state: Hashable
    action: str
    reward: float
    next_state: Hashable
    others: tuple[str, ...]  # what the other players did


class Learner(LearnerSpec):
    """Subclass this to write a learner of your own.

    Leave the dice to `gk.learn`, and the same seed will always give the same result.

    >>> class Stubborn(gk.Learner):
    ...     def start(self, actions):
    ...         self.earned = {action: 1 for action in actions}
    ...     def policy(self, state):
    ...         return self.earned
    ...     def update(self, seen):
    ...         self.earned[seen.action] += seen.reward
    >>> gk.learn(gk.catalog.give_or_take(), Stubborn(), rounds=10, runs=2).names
    ('Stubborn', 'Stubborn')
    """

    @property
    def name(self) -> str:
        return vars(self).get("name", type(self).__name__)

    @name.setter
    def name(self, name: str) -> None:
        vars(self)["name"] = name

    def start(self, actions: tuple[str, ...]) -> None:
        """Called once before a run, with the names of this player's actions."""

    def policy(self, state: Hashable) -> Any:
        """An action, or a dict or list of weights: each action's chance is in proportion.

        It is also asked for the record, so it should not change the learner.
        """
        raise NotImplementedError("a learner needs a method policy(self, state)")

    def update(self, seen: Experience) -> None:
        """Called after each round."""

    def agent(self, arena: VectorEnv, player: int, runs: int) -> Agent:
        return _Copies(self, arena, player, runs)


class _Copies(Agent):
    def __init__(self, learner: Learner, arena: VectorEnv, player: int, runs: int) -> None:
        super().__init__(arena, player, runs)
        self.name, self.labels = str(learner.name), arena.game.actions[player]
        self.state_names = getattr(arena.game, "states", (None,))
        self.rounds = 0
        try:
            self.copies = [deepcopy(learner) for _ in range(runs)]
        except TypeError as error:
            raise GameError(f"{self.name} cannot be copied for each run: {error}") from None
        for copy in self.copies:
            self._call(copy, "start", self.labels)

    def _call(self, copy: Learner, method: str, argument: Any) -> Any:
        try:
            return call_guarded(getattr(copy, method), argument)
        except FunctionFailed as failure:
            raise GameError(f"{self._blame(method)} {failure}") from None

    def _blame(self, method: str) -> str:
        return f"in round {self.rounds + 1:,}, {self.name}.{method}"

    def weights(self, place: Array) -> Array:
        asked = (divmod(n, self.arena.states) for n in place.tolist())
        given = [self._call(self.copies[run], "policy", self.state_names[s]) for run, s in asked]
        return np.array([self._read(one) for one in given]).T

    def _read(self, given: Any) -> list[float]:
        named = {given: 1} if isinstance(given, str) else given
        known = isinstance(named, Mapping) and all(key in self.labels for key in named)
        try:
            weights = [
                float(x) for x in ([named.get(a, 0) for a in self.labels] if known else named)
            ]
        except (TypeError, ValueError, OverflowError):
            weights = []
        if len(weights) != len(self.labels) or (isinstance(named, Mapping) and not known):
            problem = f"return one of {', '.join(self.labels)}, or a weight for each"
        elif min(weights) < 0 or not 0 < sum(weights) < math.inf:
            problem = "weights must be finite, none negative and not all zero"
        else:
            return weights
        raise GameError(f"{self._blame('policy')} returned {quoted(given, 60)}: {problem}")

    def step(self, seen: Transition) -> Array:
        joint: Array = np.unravel_index(seen.entry, (self.arena.states, *self.arena.shape))[1:]
        played = [[own[n] for n in row] for own, row in zip(self.arena.game.actions, joint)]
        mine, names = played.pop(self.player), self.state_names
        for copy, state, action, reward, after, others in zip(
            self.copies, seen.state, mine, seen.reward.tolist(), seen.next_state, zip(*played)
        ):
            experience = Experience(names[state], action, reward, names[after], others)
            self._call(copy, "update", experience)
        self.rounds += 1
        return self.choose(seen.next_state, seen.choice_draw)
