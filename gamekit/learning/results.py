"""What an experiment in learning gives back. Arrays of paths are [time, run, ...]."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gamekit.core.confidence_interval import Estimate, estimate
from gamekit.core.errors import GameError, quoted
from gamekit.core.labels import index_of
from gamekit.core.parsing.coerce import Exact, probability_argument
from gamekit.core.repr_mixins import HasPicture
from gamekit.learning.environment import Array, VectorEnv
from gamekit.learning.exploitability import deviation_gains, discounted_gains
from gamekit.learning.markov_game import MarkovGame
from gamekit.normal_form.game import Game

MAX_DISCOUNT = 0.99


@dataclass(frozen=True, repr=False, eq=False)
class Learning(HasPicture):
    """Many independent runs of the same learners. A tuple has an array for each player."""

    names: tuple[str, ...]
    seed: int
    times: Array  # the rounds after which the paths were noted; the last is the end
    policy_paths: tuple[Array, ...]  # [time, run, action]: the mix for the next round
    average_paths: tuple[Array, ...]  # [time, run, action]: each action's share of play so far
    payoff_paths: Array  # [time, run, player]: the mean payoff so far
    late_payoffs: Array  # [run, player]: the mean payoff over the last fifth of the rounds
    policies: tuple[Array, ...]  # [run, state, action], at the end
    values: tuple[Array, ...]  # [run, state, action]: Q at the end, or None if there is none
    arena: VectorEnv = field(repr=False)

    @property
    def game(self) -> Game | MarkovGame:
        return self.arena.game

    @property
    def rounds(self) -> int:
        return int(self.times[-1])

    @property
    def runs(self) -> int:
        return len(self.late_payoffs)

    @property
    def frequencies(self) -> tuple[Array, ...]:
        """For each player, [run, action]: the share of rounds in which it was played."""
        return tuple(path[-1] for path in self.average_paths)

    @property
    def mean_payoffs(self) -> Array:
        """[run, player]"""
        return self.payoff_paths[-1]

    def payoff(self, player: int | str = 0, late: bool = False) -> Estimate:
        """A player's mean payoff a round, with its interval."""
        who = index_of(player, self.game.players, "a player")
        return estimate((self.late_payoffs if late else self.mean_payoffs)[:, who])

    def gain_paths(self, of: str = "average") -> Array:
        """[time, run, player]: the gain from deviating from the "average" play or the "policy"."""
        paths = self._paths(of)
        return np.array([deviation_gains(self.arena, mixes) for mixes in zip(*paths)])

    def gains(self, of: str = "average", discount: Exact = 0.9) -> Array:
        """[run, player]: the gains at the end. `discount` counts only if there are states."""
        if self.arena.states == 1 or of != "policy":
            return deviation_gains(self.arena, [path[-1] for path in self._paths(of)])
        if (weight := float(probability_argument(discount, "discount"))) > MAX_DISCOUNT:
            raise GameError(f"discount may be at most {MAX_DISCOUNT} here")
        return discounted_gains(self.arena, self.policies, weight)

    def distance(self, of: str = "average", discount: Exact = 0.9) -> Estimate:
        """Exploitability: the most that any one player could gain by deviating."""
        return estimate(self.gains(of, discount).max(axis=1))

    def _paths(self, of: str) -> tuple[Array, ...]:
        if of not in ("average", "policy"):
            raise GameError(f'choose "average" or "policy", not {quoted(of)}')
        if self.arena.states > 1:
            raise GameError('in a game with states, only gains("policy") can be worked out')
        return self.average_paths if of == "average" else self.policy_paths


@dataclass(frozen=True, repr=False, eq=False)
class League(HasPicture, Mapping[tuple[str, str], Learning]):
    """Learners that have met in pairs. `league[row's name, column's name]` is one meeting."""

    names: tuple[str, ...]
    meetings: dict[tuple[str, str], Learning]

    def __getitem__(self, pair: Any) -> Learning:
        row, column = pair if isinstance(pair, tuple) and len(pair) == 2 else (pair, pair)
        row, column = (self.names[index_of(n, self.names, "a learner")] for n in (row, column))
        if (row, column) not in self.meetings:
            raise GameError(f"{row} did not meet {column}: each met only itself")
        return self.meetings[row, column]

    def __contains__(self, pair: object) -> bool:
        return pair in self.meetings

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return iter(self.meetings)

    def __len__(self) -> int:
        return len(self.meetings)

    @property
    def first(self) -> Learning:
        return next(iter(self.meetings.values()))

    def earnings(self, name: str, player: int | str = 0, late: bool = False) -> Array:
        """[run]: what a learner earned in one seat, averaged over the opponents that it met."""
        who = index_of(player, self.first.game.players, "a player")
        name = self.names[index_of(name, self.names, "a learner")]
        met = [result for pair, result in self.meetings.items() if pair[who] == name]
        return sum((r.late_payoffs if late else r.mean_payoffs)[:, who] for r in met) / len(met)

    def payoff(self, name: str, player: int | str = 0, late: bool = False) -> Estimate:
        return estimate(self.earnings(name, player, late))

    def lead(self, name: str, over: str, player: int | str = 0, late: bool = False) -> Estimate:
        """How much more one learner earned than another. An interval with 0 in it shows nothing."""
        return estimate(self.earnings(name, player, late) - self.earnings(over, player, late))

    def distances(self) -> "Distances":
        """A table of each meeting's exploitability at the end."""
        return Distances(self)


@dataclass(frozen=True, repr=False, eq=False)
class Distances(HasPicture):
    league: League
