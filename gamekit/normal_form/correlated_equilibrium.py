"""Correlated equilibrium (Aumann, 1974).

A referee draws a cell at random and tells each player only their own action. The lottery is an
equilibrium if obeying is always a best reply to what the advice reveals. Those conditions are
linear in the probabilities, so the best lottery is a linear program.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import prod
from operator import mul
from typing import Any

import sympy

from gamekit.core.errors import GameError
from gamekit.core.prose import applied, equation, joined, say
from gamekit.core.repr_mixins import RichRepr
from gamekit.core.steps import Step, Steps
from gamekit.exact.polynomials import clear_denominators, ring_of
from gamekit.exact.simplex import maximise
from gamekit.normal_form.game import (
    Game,
    Profile,
    as_game,
    payoff_at,
    payoffs_at,
    profiles_of,
    require_numbers,
)
from gamekit.normal_form.payoff_arrays import flattened, nested
from gamekit.normal_form.pure_nash import profile_in_words
from gamekit.normal_form.steps.indifference import actions_of, name_of

MAX_CELLS = 400
MAX_ACTIONS = 40  # all the players together


@dataclass(frozen=True, repr=False)
class Correlated(RichRepr):
    """A lottery over cells that everyone obeys. `probabilities` is indexed like a payoff array."""

    game: Game
    probabilities: tuple[Any, ...]
    payoffs: tuple[sympy.Expr, ...]
    steps: Steps


def correlated(game: Game) -> Correlated:
    """The correlated equilibrium with the best total; among those, the best for the worst off."""
    signals = CorrelatedPolytope(as_game(game))
    lottery = signals.fairest(signals.best([1] * len(signals.game.players)))
    game, payoffs = signals.game, signals.payoffs(lottery)
    drawn = {cell: p for cell, p in zip(profiles_of(game), lottery) if p}
    steps = [
        Step(
            say("A referee draws a cell, and tells each player only their own action."),
            tuple(
                say("{} with probability {}", profile_in_words(game, c), p)
                for c, p in drawn.items()
            ),
        ),
        *_obedience(game, drawn),
        Step(
            say(
                "Everyone obeys, and the payoffs {} add up to {}. The conditions for obeying are "
                "linear, and a linear program shows that no lottery that meets them gives more.",
                joined(payoffs, " and "),
                sympy.Add(*payoffs),
            )
        ),
    ]
    return Correlated(game, nested(lottery, game.shape), payoffs, Steps(steps))


def drawn_cells(result: Correlated) -> dict[Profile, sympy.Expr]:
    """The cells that can be drawn, and their probabilities."""
    _, lottery = flattened(result.probabilities, len(result.game.players))
    return {cell: p for cell, p in zip(profiles_of(result.game), lottery) if p}


class CorrelatedPolytope:
    """All of a game's correlated equilibria, as the constraints of a linear program."""

    def __init__(self, game: Game) -> None:
        require_numbers(game, "a correlated equilibrium")
        if prod(game.shape) > MAX_CELLS or sum(game.shape) > MAX_ACTIONS:
            raise GameError(
                f"a correlated equilibrium goes up to {MAX_CELLS} cells and {MAX_ACTIONS} actions "
                "in all. Shrink the game with gk.eliminate_dominated first"
            )
        self.game, cells = game, list(profiles_of(game))
        self.values = list(zip(*(payoffs_at(game, cell) for cell in cells)))
        self.whole = clear_denominators(self.values, ring_of([]))[0]
        self.temptations = []
        for player, own in enumerate(self.whole):
            value = dict(zip(cells, own))
            for told, instead in permutations(range(game.shape[player]), 2):
                self.temptations.append(
                    [
                        (c[player] == told) * (value[_with(c, player, instead)] - value[c])
                        for c in cells
                    ]
                )

    def best(self, weights: Sequence[int]) -> list[sympy.Expr]:
        """The lottery that maximises this weighted sum of the players' payoffs."""
        gains = [sum(map(mul, weights, cell)) for cell in zip(*self.whole)]
        # With every gain positive, "at most 1 in all" is met exactly.
        return self._solve([gain - min(gains) + 1 for gain in gains], self.temptations, 0)

    def fairest(self, lottery: list[sympy.Expr]) -> list[sympy.Expr]:
        """Of the lotteries with as large a total as this, one with the largest least payoff."""
        totals = list(map(sum, zip(*self.whole)))
        target, floor = sum(map(mul, totals, lottery), sympy.S.Zero), min(map(min, self.whole))
        rows = [[*row, 0] for row in self.temptations]
        rows.append([*(target.p - target.q * total for total in totals), 0])
        rows += [[*(floor - 1 - value for value in own), 1] for own in self.whole]
        return self._solve([0] * len(totals) + [1], rows, 1)

    def payoffs(self, lottery: list[sympy.Expr]) -> tuple[sympy.Expr, ...]:
        return tuple(sympy.Add(*map(mul, own, lottery)) for own in self.values)

    def _solve(self, gains: list[int], rows: list[list[int]], extra: int) -> list[sympy.Expr]:
        size = len(gains) - extra
        best = maximise(gains, [*rows, [1] * size + [0] * extra], [0] * len(rows) + [1])
        return [sympy.Rational(p) for p in best.point[:size]]


def _with(cell: Profile, player: int, action: int) -> Profile:
    return (*cell[:player], action, *cell[player + 1 :])


def after_advice(
    game: Game, lottery: dict[Profile, sympy.Expr], player: int, told: int
) -> list[sympy.Expr]:
    """What each of the player's actions is worth once told one; empty if they never are."""
    cells = {cell: p for cell, p in lottery.items() if cell[player] == told and p}
    return [
        sympy.Add(
            *(p * payoff_at(game, player, _with(c, player, action)) for c, p in cells.items())
        )
        / sympy.Add(*cells.values())
        for action in range(game.shape[player] if cells else 0)
    ]


def _obedience(game: Game, lottery: dict[Profile, sympy.Expr]) -> Iterator[Step]:
    for player, labels in enumerate(game.actions):
        for told in range(len(labels)):
            if worth := after_advice(game, lottery, player, told):
                advice = actions_of(game, player, [told])
                lines = (equation(applied("E", a, player + 1), v) for a, v in zip(labels, worth))
                sentence = say(
                    "Told to play {}, {} can do no better.", advice, name_of(game, player)
                )
                yield Step(sentence, (joined(lines),))
