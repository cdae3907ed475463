"""A round-robin tournament in the manner of Axelrod's, in which a move may come out wrong.

Each strategy plays a match against each. In every round both choose from the moves so far, and with
probability `noise` a choice is replaced by another action. A strategy's score is its mean payoff a
round, over its opponents and the repetitions.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np
from numpy.random import Generator

from gamekit.core.confidence_interval import Estimate, estimate
from gamekit.core.errors import GameError
from gamekit.core.parsing.coerce import Exact, fraction, probability_argument, whole_number
from gamekit.core.progress_bar import progress
from gamekit.core.repr_mixins import HasPicture
from gamekit.normal_form.game import Game, Profile, payoffs_at, require_numbers
from gamekit.repeated.entrants import Entrant, Player, Players, Withdrawn, entrant_of, read_entrants
from gamekit.repeated.examples import give_or_take
from gamekit.repeated.game import RepeatedLike, as_repeated
from gamekit.repeated.strategies import NAMED

MAX_ROUNDS = 10_000
MAX_MOVES = 200_000_000


@dataclass(frozen=True, repr=False)
class Match(HasPicture):
    """Two strategies' moves, round by round. `slips` has the (round, player) of each accident."""

    stage: Game
    names: tuple[str, ...]
    cells: tuple[Profile, ...]
    slips: tuple[tuple[int, int], ...]

    @property
    def moves(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(self.stage.actions[n][c[n]] for c in self.cells) for n in (0, 1))

    @property
    def totals(self) -> tuple[Fraction, ...]:
        paid = [(payoffs_at(self.stage, cell), n) for cell, n in Counter(self.cells).items()]
        return tuple(sum((fraction(x[who]) * n for x, n in paid), Fraction(0)) for who in (0, 1))


@dataclass(frozen=True, repr=False)
class Tournament(HasPicture):
    """`results[a, b]` has a's mean payoff a round against b, for each repetition."""

    names: tuple[str, ...]
    results: Mapping[tuple[str, str], tuple[Fraction, ...]]
    withdrawn: Mapping[str, str]  # why each function that failed was taken out
    rounds: int
    noise: Fraction

    def _by_repetition(self, name: str) -> list[Fraction]:
        others = [self.results[name, other] for other in self.names if other != name]
        return [sum(scores, Fraction(0)) / len(others) for scores in zip(*others)]

    @cached_property
    def scores(self) -> dict[str, Fraction]:
        """Each one's mean payoff a round, best first. Its match with itself does not count."""
        each = {name: self._by_repetition(name) for name in self.names}
        means = {name: sum(own, Fraction(0)) / len(own) for name, own in each.items()}
        return dict(sorted(means.items(), key=lambda item: -item[1]))

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        """The scores with their intervals, best first."""
        return {name: estimate(map(float, self._by_repetition(name))) for name in self.scores}


def _played(
    stage: Game, pair: Sequence[Entrant], rounds: int, noise: float, rng: Generator
) -> Match:
    draws = rng.random((rounds, 2))
    slips = {(t, who): draws[t, who] / noise for t, who in np.argwhere(draws < noise).tolist()}
    row, column = (entrant.fresh() for entrant in pair)
    rows: list[int] = []
    columns: list[int] = []
    for t in range(rounds):
        a, b = row(rows, columns), column(columns, rows)
        rows.append(_slipped(a, stage.shape[0], slips[t, 0]) if (t, 0) in slips else a)
        columns.append(_slipped(b, stage.shape[1], slips[t, 1]) if (t, 1) in slips else b)
    return Match(stage, tuple(e.name for e in pair), tuple(zip(rows, columns)), tuple(slips))


def _slipped(meant: int, actions: int, draw: float) -> int:
    """Any action but the one that was meant, each as likely as the next."""
    return (meant + 1 + int(draw * (actions - 1))) % actions


def play_match(
    game: RepeatedLike,
    first: Player,
    second: Player,
    rounds: int = 10,
    noise: Exact = 0,
    seed: int = 0,
) -> Match:
    """One match. With probability `noise`, a move is replaced by another.

    >>> gk.play_match(gk.catalog.give_or_take(), "tit for tat", "alternator", rounds=3).moves
    (('give', 'give', 'take'), ('give', 'take', 'give'))
    """
    repeated = as_repeated(game)
    require_numbers(repeated.stage, "a match")
    rounds = whole_number(rounds, "rounds", 1, MAX_ROUNDS)
    pair = entrant_of(repeated, first), entrant_of(repeated, second, seat=1)
    rng = np.random.default_rng(whole_number(seed, "seed", 0))
    slip = float(probability_argument(noise, "noise"))
    try:
        return _played(repeated.stage, pair, rounds, slip, rng)
    except Withdrawn as failure:
        raise GameError(f"{failure.name} could not play: {failure}") from None


def tournament(
    game: RepeatedLike | None = None,
    strategies: Players | None = None,
    rounds: int = 200,
    noise: Exact = 0,
    repetitions: int = 10,
    seed: int = 0,
) -> Tournament:
    """Each strategy meets each. A strategy is a name, an automaton or a function.

    A function is given two lists, its own moves so far and the other's, and returns its move. One
    that raises an error or never returns is withdrawn, and the result says why.

    >>> gk.tournament(strategies=["always defect", "tit for tat", "grim trigger"]).estimates
    {'tit for tat': 5.50 ± 0.00, 'grim trigger': 5.50 ± 0.00, 'always defect': 1.05 ± 0.00}
    """
    repeated = as_repeated(give_or_take() if game is None else game)
    stage = repeated.stage
    require_numbers(stage, "a tournament")
    if stage.payoffs[1] != tuple(zip(*stage.payoffs[0])):
        raise GameError("a tournament needs a symmetric game, so that the seat does not matter")
    strategies = list(NAMED) if strategies is None else strategies
    seats = [read_entrants(repeated, strategies, seat) for seat in (0, 1)]
    rounds = whole_number(rounds, "rounds", 1, MAX_ROUNDS)
    slip = probability_argument(noise, "noise")
    pairs = list(combinations_with_replacement(range(len(seats[0])), 2))
    whole_number(repetitions, "repetitions", 1, max(1, MAX_MOVES // (len(pairs) * (rounds + 100))))
    whole_number(seed, "seed", 0)
    results: dict[tuple[str, str], tuple[Fraction, ...]] = {}
    withdrawn: dict[str, str] = {}
    for i, j in progress(pairs, "Playing"):
        pair = seats[0][i], seats[1][j]
        a, b = (entrant.name for entrant in pair)
        if a in withdrawn or b in withdrawn:
            continue
        rng = np.random.default_rng([seed, i, j])  # so a newcomer changes no other match
        try:
            totals = [
                _played(stage, pair, rounds, float(slip), rng).totals for _ in range(repetitions)
            ]
        except Withdrawn as failure:
            other = "itself" if a == b else b if failure.name == a else a
            withdrawn[failure.name] = f"against {other}, {failure}"
            continue
        results[b, a], results[a, b] = (tuple(t[n] / rounds for t in totals) for n in (1, 0))
    names = tuple(entrant.name for entrant in seats[0])
    return without_entrants(Tournament(names, results, withdrawn, rounds, slip), withdrawn)


def without_entrants(result: Tournament, absent: Collection[str]) -> Tournament:
    """The tournament as if these had never entered."""
    names = tuple(name for name in result.names if name not in absent)
    if len(names) < 2:
        why = "".join(f". {who} was withdrawn: {cause}" for who, cause in result.withdrawn.items())
        raise GameError(f"a tournament needs two strategies that can play{why}")
    kept = {pair: scores for pair, scores in result.results.items() if set(pair) <= set(names)}
    return replace(result, names=names, results=kept)
