"""Correlated equilibrium (Aumann, 1974).

A referee draws a profile s with probability P(s), and tells each player only their own action. That
is an equilibrium if obeying is always a best response. For each player, and actions a and b:

    sum over the s that tell them a, of P(s) (u(s with b in place of a) - u(s)) <= 0

These incentive constraints are linear in P, so the best lottery is a linear program.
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
    GameLike,
    Profile,
    as_game,
    payoff_at,
    payoffs_at,
    profiles_of,
    require_numbers,
)
from gamekit.normal_form.payoff_arrays import flattened, nested
from gamekit.normal_form.steps.phrases import actions_of, name_of, profile_in_words

MAX_CELLS = 400
MAX_ACTIONS = 40  # all the players together


@dataclass(frozen=True, repr=False)
class Correlated(RichRepr):
    """A lottery over cells that everyone obeys. `probabilities` is indexed like a payoff array."""

    game: Game
    probabilities: tuple[Any, ...]
    payoffs: tuple[sympy.Expr, ...]
    steps: Steps


def incentive_constraints(game: Game, payoffs: list[list[int]]) -> Iterator[list[int]]:
    """The coefficients of each constraint. `payoffs` has each player's, profile by profile."""
    profiles = list(profiles_of(game))
    for player, own in enumerate(payoffs):
        u = dict(zip(profiles, own))
        for a, b in permutations(range(game.shape[player]), 2):
            yield [u[_with(s, player, b)] - u[s] if s[player] == a else 0 for s in profiles]


def correlated(game: GameLike) -> Correlated:
    """The correlated equilibrium with the best total; among those, the best for the worst off.

    >>> gk.correlated(gk.catalog.football_or_shopping()).payoffs
    (3/2, 3/2)
    """
    polytope = CorrelatedPolytope(as_game(game))
    lottery = polytope.fairest(polytope.best([1] * len(polytope.game.players)))
    game, payoffs = polytope.game, polytope.payoffs(lottery)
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
        self.constraints = list(incentive_constraints(game, self.whole))

    def best(self, weights: Sequence[int]) -> list[sympy.Expr]:
        """The lottery that maximises this weighted sum of the players' payoffs."""
        objective = [sum(map(mul, weights, cell)) for cell in zip(*self.whole)]
        # With every gain positive, "at most 1 in all" is met exactly.
        return self._solve([gain - min(objective) + 1 for gain in objective], self.constraints, 0)

    def fairest(self, lottery: list[sympy.Expr]) -> list[sympy.Expr]:
        """Of the lotteries with as large a total as this, one with the largest least payoff."""
        totals = list(map(sum, zip(*self.whole)))
        target, floor = sum(map(mul, totals, lottery), sympy.S.Zero), min(map(min, self.whole))
        # One more variable, the least payoff, is maximised. The total must reach target, p/q.
        rows = [[*row, 0] for row in self.constraints]
        rows.append([*(target.p - target.q * total for total in totals), 0])
        rows += [[*(floor - 1 - value for value in own), 1] for own in self.whole]
        return self._solve([0] * len(totals) + [1], rows, 1)

    def payoffs(self, lottery: list[sympy.Expr]) -> tuple[sympy.Expr, ...]:
        return tuple(sympy.Add(*map(mul, own, lottery)) for own in self.values)

    def _solve(self, objective: list[int], rows: list[list[int]], extra: int) -> list[sympy.Expr]:
        size = len(objective) - extra
        best = maximise(objective, [*rows, [1] * size + [0] * extra], [0] * len(rows) + [1])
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
