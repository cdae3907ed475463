"""Running learners against each other, many runs at once, from a seed.

Each round takes one block of uniform numbers from the generator: for each player a row to choose
an action and a row to break ties, and a last row for the game's own chance moves.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from gamekit.core.errors import GameError, quoted
from gamekit.core.labels import read_labels
from gamekit.core.parsing.coerce import whole_number
from gamekit.core.progress_bar import progress
from gamekit.learning.agent import Agent, LearnerSpec, Transition
from gamekit.learning.environment import Array, VectorEnv, environment_of
from gamekit.learning.markov_game import MarkovGame
from gamekit.learning.results import League, Learning
from gamekit.normal_form.game import GameLike

MAX_ROUNDS = 100_000_000
MAX_NUMBERS = 5_000_000  # in the learners' tables, and again in the paths that are kept
SNAPSHOTS = 200

Learners = Sequence[LearnerSpec] | Mapping[str, LearnerSpec]  # a list, or a dict that names them


def learn(
    game: GameLike | MarkovGame,
    learners: LearnerSpec | Sequence[LearnerSpec],
    rounds: int = 10_000,
    runs: int = 200,
    seed: int = 0,
) -> Learning:
    """Let one learner for each player play `rounds` rounds, starting afresh `runs` times.

    >>> gk.learn(gk.catalog.give_or_take(), gk.FictitiousPlay(), 100, 5).payoff(late=True)
    1.00 ± 0.00
    """
    arena = environment_of(game)
    seats = len(arena.shape)
    specs = _read_learners(learners if isinstance(learners, list | tuple) else [learners] * seats)
    if len(specs) != seats:
        raise GameError(f"give {seats} learners, one for each player, not {len(specs)}")
    names = [str(spec.name) for spec in specs]
    return _experiment(arena, specs, names, [tuple(range(seats))], rounds, runs, seed)[0]


def league(
    game: GameLike | MarkovGame,
    learners: Learners,
    rounds: int = 5_000,
    runs: int = 100,
    seed: int = 0,
    self_play: bool = False,
) -> League:
    """Each learner against each, in both seats; or with `self_play`, only against itself.

    `learners` is a list, or a dict that names them.

    >>> met = gk.league(gk.catalog.give_or_take(), [gk.FictitiousPlay(), gk.RegretMatching()], 50)
    >>> met.payoff("regret matching", late=True)
    1.00 ± 0.00
    """
    arena = environment_of(game)
    if len(arena.shape) != 2:
        raise GameError(f"a league is for two players, and this game has {len(arena.shape)}")
    named = named_learners(learners)
    names, specs = tuple(named), list(named.values())
    pairs = [p for p in product(range(len(names)), repeat=2) if p[0] == p[1] or not self_play]
    results = _experiment(arena, specs, names, pairs, rounds, runs, seed)
    return League(names, {(names[a], names[b]): r for (a, b), r in zip(pairs, results)})


def named_learners(learners: Learners) -> dict[str, LearnerSpec]:
    if not isinstance(learners, Mapping | list | tuple) or not learners:
        raise GameError("give a list of learners, or a dict that names them")
    specs = _read_learners(list(learners.values() if isinstance(learners, Mapping) else learners))
    names = list(learners) if isinstance(learners, Mapping) else [m.name for m in specs]
    return dict(zip(read_labels(names, len(specs), "the learners"), specs))


def _read_learners(given: Sequence[Any]) -> list[LearnerSpec]:
    for one in given:
        if isinstance(one, type) and issubclass(one, LearnerSpec):
            raise GameError(f"add brackets to make a learner, as in {one.__name__}()")
        if not isinstance(one, LearnerSpec):
            raise GameError(
                f"{quoted(one)} is not a learner: use gk.PolicyIteration(), gk.FictitiousPlay(), "
                "gk.RegretMatching() or a subclass of gk.Learner"
            )
    return list(given)


class _Seat:
    """One player in every run. Each learner has an agent for all the runs in which it sits here."""

    def __init__(
        self, arena: VectorEnv, player: int, specs: Sequence[LearnerSpec], who: Array
    ) -> None:
        self.runs, self.actions = len(who), arena.shape[player]
        self.parts: dict[int, tuple[Agent, Any]] = {}
        for n in np.unique(who).tolist():
            own = np.flatnonzero(who == n)
            together = own[-1] - own[0] + 1 == len(own)
            where = slice(own[0], own[-1] + 1) if together else own
            self.parts[n] = specs[n].agent(arena, player, len(own)), where

    def choose(self, state: Array, draw: Array) -> Array:
        actions = np.empty(self.runs, np.intp)
        for agent, own in self.parts.values():
            actions[own] = agent.choose(state[own], draw[own])
        return actions

    def step(self, seen: Transition) -> Array:
        if len(self.parts) == 1:
            [(agent, _)] = self.parts.values()
            return agent.step(seen)
        actions = np.empty(self.runs, np.intp)
        for agent, own in self.parts.values():
            actions[own] = agent.step(Transition(*(part[own] for part in seen)))
        return actions

    def policy(self, state: Array) -> Array:
        mixes = np.empty((self.runs, self.actions))
        for agent, own in self.parts.values():
            mixes[own] = agent.policy(agent.place(state[own])).T
        return mixes

    def tables(self, spec: int, block: slice) -> tuple[Array, Array]:
        """The policy and Q in some of the runs, each as [run, state, action]."""
        agent, own = self.parts[spec]
        runs = np.searchsorted(np.arange(self.runs)[own], np.arange(self.runs)[block])
        places = (runs[:, None] * agent.arena.states + np.arange(agent.arena.states)).ravel()
        shape = len(runs), agent.arena.states, self.actions
        values = None if agent.Q is None else agent.Q[:, places].T.reshape(shape)
        return agent.policy(places).T.reshape(shape), values


class _Log:
    """Running totals, and a fixed number of snapshots of them however long the runs are."""

    def __init__(self, shape: Sequence[int], rounds: int, runs: int) -> None:
        self.times = snapshot_times(rounds, min(SNAPSHOTS, MAX_NUMBERS // (runs * sum(shape))))
        self._slots = {time: n for n, time in enumerate(self.times)}
        self._rounds, self._late = rounds, -(-rounds // 5)
        self._firsts = [np.arange(runs) * size for size in shape]
        self._counts = [np.zeros(runs * size) for size in shape]
        self._earned = np.zeros((len(shape), runs))
        self._early = self._earned.copy()
        self.policies = [np.empty((len(self.times), runs, size)) for size in shape]
        self.averages = [np.empty_like(path) for path in self.policies]
        self.payoffs = np.empty((len(self.times), runs, len(shape)))

    def note(
        self, t: int, actions: Array, rewards: Array, seats: list[_Seat], state: Array
    ) -> None:
        for counts, first, action in zip(self._counts, self._firsts, actions):
            counts[first + action] += 1
        self._earned += rewards
        if t == self._rounds - self._late:
            self._early = self._earned.copy()
        if (slot := self._slots.get(t)) is not None:
            self.payoffs[slot] = self._earned.T / t
            for player, seat in enumerate(seats):
                self.policies[player][slot] = seat.policy(state)
                self.averages[player][slot] = self._counts[player].reshape(seat.runs, -1) / t

    def late_payoffs(self) -> Array:
        return (self._earned - self._early).T / self._late


def snapshot_times(rounds: int, count: int) -> list[int]:
    """At most `count` rounds up to the last, closer together near the start."""
    return sorted({-(-rounds * n * n // count**2) for n in range(1, count + 1)})


def _play(arena: VectorEnv, seats: list[_Seat], log: _Log, rounds: int, seed: int) -> None:
    rng, runs = np.random.default_rng(seed), seats[0].runs
    state = np.zeros(runs, np.intp)
    draws = rng.random((2 * len(seats) + 1, runs))
    actions = [seat.choose(state, draws[2 * n]) for n, seat in enumerate(seats)]
    for t in progress(range(1, rounds + 1), "Learning"):
        rng.random(out=draws)
        entry, rewards, after = arena.step(state, actions, draws[-1])
        chosen = []
        for n, seat in enumerate(seats):
            choice, tie = draws[2 * n], draws[2 * n + 1]
            seen = Transition(state, actions[n], rewards[n], after, entry, choice, tie)
            chosen.append(seat.step(seen))
        log.note(t, actions, rewards, seats, after)
        state, actions = after, chosen


def _experiment(
    arena: VectorEnv,
    specs: Sequence[LearnerSpec],
    names: Sequence[str],
    lineups: Sequence[tuple[int, ...]],
    rounds: int,
    runs: int,
    seed: int,
) -> list[Learning]:
    """`runs` runs of each line-up, which says which learner sits in each seat, all side by side."""
    rounds, seed = whole_number(rounds, "rounds", 1, MAX_ROUNDS), whole_number(seed, "seed", 0)
    most = MAX_NUMBERS // (len(lineups) * arena.states * int(np.prod(arena.shape) + 20))
    runs = whole_number(runs, "runs", 1, max(most, 1))
    who = np.repeat(np.array(lineups), runs, axis=0).T
    seats = [_Seat(arena, player, specs, own) for player, own in enumerate(who)]
    log = _Log(arena.shape, rounds, runs * len(lineups))
    _play(arena, seats, log, rounds, seed)
    results = []
    for n, lineup in enumerate(lineups):
        block = slice(n * runs, (n + 1) * runs)
        policies, values = zip(*(seat.tables(m, block) for seat, m in zip(seats, lineup)))
        results.append(
            Learning(
                tuple(names[m] for m in lineup),
                seed,
                np.array(log.times),
                tuple(path[:, block] for path in log.policies),
                tuple(path[:, block] for path in log.averages),
                log.payoffs[:, block],
                log.late_payoffs()[block],
                policies,
                values,
                arena,
            )
        )
    return results
