"""Stochastic policy iteration, after Poole and Mackworth, Artificial Intelligence, chapter 14.

Counts P[s, a] and values Q[s, a] start at 1. An action is chosen in proportion to its count. After
reward r, next state s' and next action a', Q[s, a] moves towards r + discount * Q[s', a'] by a step
of 10/(9 + k), where k counts the visits to (s, a). The action with the highest Q in s then has 1
added to its count.
"""

from dataclasses import dataclass

import numpy as np

from gamekit.core.errors import GameError, quoted
from gamekit.core.parsing.coerce import probability_argument
from gamekit.learning.agent import Agent, LearnerSpec, Transition, highest, sample, total
from gamekit.learning.environment import Array, VectorEnv

TARGETS = ("sarsa", "expected", "max")


@dataclass(frozen=True, kw_only=True)
class PolicyIteration(LearnerSpec):
    """A learner that sees only its own actions and rewards.

    `decay` is variant (i): the counts are multiplied by 1 - decay before 1 is added.
    `epsilon` is variant (ii): it is added to the best action's probability, and taken from the
    others in proportion to theirs. `target` values the next state by the next action's Q ("sarsa"),
    the policy's average Q ("expected") or the highest Q ("max", which is Q-learning).
    """

    decay: float = 0.0
    epsilon: float | None = None
    discount: float = 0.0
    target: str = "sarsa"

    def __post_init__(self) -> None:
        vars(self).update(
            decay=float(probability_argument(self.decay, "decay")),
            epsilon=None
            if self.epsilon is None
            else float(probability_argument(self.epsilon, "epsilon")),
            discount=float(probability_argument(self.discount, "discount", below_one=True)),
            target=str(self.target).strip().lower(),
        )
        if self.target not in TARGETS:
            raise GameError(
                f"{quoted(self.target)} is not a target: choose from {', '.join(TARGETS)}"
            )
        if self.decay and self.epsilon is not None:
            raise GameError("decay and epsilon are two different variants: give only one")

    @property
    def name(self) -> str:
        name = f"decay {self.decay:g}" if self.decay else "counts"
        name = name if self.epsilon is None else f"epsilon {self.epsilon:g}"
        if self.discount or self.target != "sarsa":
            return f"{name}, {self.target}, discount {self.discount:g}"
        return name

    def agent(self, arena: VectorEnv, player: int, runs: int) -> Agent:
        return PolicyIterator(self, arena, player, runs)


VARIANTS = (
    PolicyIteration(),
    PolicyIteration(decay=0.01),
    PolicyIteration(epsilon=0.01),
    PolicyIteration(epsilon=0.001),
)


class PolicyIterator(Agent):
    def __init__(self, settings: PolicyIteration, arena: VectorEnv, player: int, runs: int) -> None:
        super().__init__(arena, player, runs)
        self.settings = settings
        self.counts = self.table(1.0 if settings.epsilon is None else 1 / self.actions)
        self.values, self.visits = self.table(1.0), self.table(0.0)

    def weights(self, place: Array) -> Array:
        return self.counts.take(place, axis=1)

    def step(self, turn: Transition) -> Array:
        here, there = self.place(turn.state), self.place(turn.next_state)
        next_action = sample(self.weights(there), turn.choice_draw)
        target = turn.reward
        if self.settings.discount:
            target = target + self.settings.discount * self.worth(there, next_action)

        tried = turn.action * self.places + here
        visits, value = self.visits.take(tried) + 1, self.values.take(tried)
        self.visits.put(tried, visits)
        self.values.put(tried, value + 10 / (9 + visits) * (target - value))

        best = sample(highest(self.values.take(here, axis=1)), turn.tie_draw)
        self.favour(here, best * self.places + here)
        return next_action

    def worth(self, there: Array, next_action: Array) -> Array:
        """What the next state is taken to be worth. The three targets differ in nothing else."""
        if self.settings.target == "sarsa":
            return self.values.take(next_action * self.places + there)
        values = self.values.take(there, axis=1)
        if self.settings.target == "expected":
            return total(self.policy(there) * values)
        return values.max(axis=0)

    def favour(self, here: Array, best: Array) -> None:
        """Make the best action more likely."""
        if self.settings.epsilon is None:
            if self.settings.decay:
                self.scale(here, 1 - self.settings.decay)
            self.counts.put(best, self.counts.take(best) + 1)
            return
        self.counts.put(best, 0.0)
        others = total(self.weights(here))
        left = np.maximum(others - self.settings.epsilon, 0.0)
        self.scale(here, left / (others + (others == 0)))
        self.counts.put(best, 1 - left)

    def scale(self, here: Array, factor: Array) -> None:
        if self.arena.states == 1:  # every place is being visited
            self.counts *= factor
        else:
            self.counts[:, here] = self.weights(here) * factor
