"""Stochastic policy iteration, after Poole and Mackworth, Artificial Intelligence, chapter 14.

Counts P[s, a] and values Q[s, a] start at 1. An action is chosen in proportion to its count. After
reward r, next state s2 and next action a2, on the k-th try of a in s,

    Q[s, a] += 10/(9 + k) * (r + discount * Q[s2, a2] - Q[s, a]),

and the action with the highest Q in s has 1 added to its count.

`PlainLearner` is the plain version, for one run. `PolicyIteration` does the same in many at once.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from gamekit.core.errors import GameError, quoted
from gamekit.core.parsing.coerce import probability_argument
from gamekit.learning.agent import Agent, LearnerSpec, Transition, sample, total
from gamekit.learning.environment import Array, VectorEnv

TARGETS = ("sarsa", "expected", "max")


class PlainLearner:
    def __init__(self, actions: int, settings: "PolicyIteration") -> None:
        first = 1.0 if settings.epsilon is None else 1 / actions
        self.P: dict[Any, list[float]] = defaultdict(lambda: [first] * actions)
        self.Q: dict[Any, list[float]] = defaultdict(lambda: [1.0] * actions)
        self.k, self.settings = Counter[Any](), settings

    def learn(self, s: Any, a: int, r: float, s2: Any, a2: int, uniform: float) -> None:
        P, Q, k, settings = self.P, self.Q, self.k, self.settings
        if settings.target == "sarsa":
            future = Q[s2][a2]
        elif settings.target == "expected":
            future = sum(p / sum(P[s2]) * q for p, q in zip(P[s2], Q[s2]))
        else:
            future = max(Q[s2])
        k[s, a] += 1
        Q[s][a] += 10 / (9 + k[s, a]) * (r + settings.discount * future - Q[s][a])

        highest = max(Q[s])
        tied = [n for n, q in enumerate(Q[s]) if q == highest]
        best = tied[int(uniform * len(tied))]
        if settings.epsilon is None:
            if settings.decay:
                P[s] = [count * (1 - settings.decay) for count in P[s]]
            P[s][best] += 1
        else:
            others = sum(p for n, p in enumerate(P[s]) if n != best)
            left = max(others - settings.epsilon, 0.0)
            P[s] = [p * (left / others) if others else 0.0 for p in P[s]]
            P[s][best] = 1 - left


@dataclass(frozen=True, kw_only=True)
class PolicyIteration(LearnerSpec):
    """Poole and Mackworth's stochastic policy iteration, which sees only its actions and rewards.

    For Howard's policy iteration, which solves a known MDP, see `repeated.best_response_mdp`.
    The plain version of this one is `PlainLearner`, in this module.

    `decay` is variant (i): the counts are multiplied by 1 - decay before 1 is added.
    `epsilon` is variant (ii): it is added to the best action's probability, and taken from the
    others in proportion to theirs. `target` values the next state by the next action's Q ("sarsa"),
    the policy's average Q ("expected") or the highest Q ("max", which is Q-learning).

    >>> gk.learn(gk.catalog.give_or_take(), gk.PolicyIteration(decay=0.01), 100, 5).names
    ('decay 0.01', 'decay 0.01')
    """

    decay: float = 0.0
    epsilon: float | None = None
    discount: float = 0.0
    target: str = "sarsa"

    class _Agent(Agent):
        """P, Q and k have a row for each action, and a column for each run and state."""

        def __init__(self, settings: "PolicyIteration", arena: VectorEnv, player: int, runs: int):
            super().__init__(arena, player, runs)
            self.P = self.table(1.0 if settings.epsilon is None else 1 / self.actions)
            self.Q, self.k, self.settings = self.table(1.0), self.table(0.0), settings

        def weights(self, place: Array) -> Array:
            return self.P.take(place, axis=1)

        def step(self, seen: Transition) -> Array:
            s, s2 = self.place(seen.state), self.place(seen.next_state)
            a2 = sample(self.weights(s2), seen.choice_draw)
            target = seen.reward
            if self.settings.discount:
                target = target + self.settings.discount * self.future(s2, a2)

            tried = seen.action * self.places + s
            k, q = self.k.take(tried) + 1, self.Q.take(tried)
            self.k.put(tried, k)
            self.Q.put(tried, q + 10 / (9 + k) * (target - q))  # the step falls from 1

            values = self.Q.take(s, axis=1)
            best = sample((values == values.max(axis=0)).astype(float), seen.tie_draw)
            self.favour(s, best * self.places + s)
            return a2

        def future(self, s2: Array, a2: Array) -> Array:
            """What the next state is taken to be worth. The targets differ in nothing else."""
            if self.settings.target == "sarsa":
                return self.Q.take(a2 * self.places + s2)
            if self.settings.target == "expected":
                return total(self.policy(s2) * self.Q.take(s2, axis=1))
            return self.Q.take(s2, axis=1).max(axis=0)

        def favour(self, s: Array, best: Array) -> None:
            """Make the best action more likely."""
            if self.settings.epsilon is None:
                if self.settings.decay:
                    self.scale(s, 1 - self.settings.decay)
                self.P.put(best, self.P.take(best) + 1)
            else:
                self.P.put(best, 0.0)
                others = total(self.weights(s))
                left = np.maximum(others - self.settings.epsilon, 0.0)
                self.scale(s, left / (others + (others == 0)))
                self.P.put(best, 1 - left)

        def scale(self, s: Array, factor: Array) -> None:
            if self.arena.states == 1:  # every column is being visited
                self.P *= factor
            else:
                self.P[:, s] = self.weights(s) * factor

    def agent(self, arena: VectorEnv, player: int, runs: int) -> Agent:
        return self._Agent(self, arena, player, runs)

    def __post_init__(self) -> None:
        checked = vars(self)
        checked["decay"] = float(probability_argument(self.decay, "decay"))
        if self.epsilon is not None:
            checked["epsilon"] = float(probability_argument(self.epsilon, "epsilon"))
        checked["discount"] = float(probability_argument(self.discount, "discount", below_one=True))
        checked["target"] = target = str(self.target).strip().lower()
        if target not in TARGETS:
            raise GameError(f"{quoted(target)} is not a target: choose from {', '.join(TARGETS)}")
        if self.decay and self.epsilon is not None:
            raise GameError("decay and epsilon are two different variants: give only one")

    @property
    def name(self) -> str:
        name = f"decay {self.decay:g}" if self.decay else "counts"
        name = name if self.epsilon is None else f"epsilon {self.epsilon:g}"
        if self.discount or self.target != "sarsa":
            return f"{name}, {self.target}, discount {self.discount:g}"
        return name


VARIANTS = (
    PolicyIteration(),
    PolicyIteration(decay=0.01),
    PolicyIteration(epsilon=0.01),
    PolicyIteration(epsilon=0.001),
)
