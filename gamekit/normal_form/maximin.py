"""Security levels, which look only at one player's payoffs u.

    maximin = max over the player's a, of min over the others' b, of u(a, b)
    minimax = min over the others' b, of max over the player's a, of u(a, b)

Maximin <= minimax. If both sides may mix, the others as one, they are equal (von Neumann, 1928),
and one linear program finds both. For the minimax search of a tree, see `expectiminimax`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import sympy

from gamekit.core.errors import GameError
from gamekit.core.prose import Prose
from gamekit.core.repr_mixins import RichRepr
from gamekit.core.steps import HasSteps, Steps
from gamekit.exact.parameter_region import Region
from gamekit.exact.parameters import region_of
from gamekit.normal_form.best_response import when_best
from gamekit.normal_form.game import (
    Game,
    GameLike,
    as_game,
    payoff_matrix,
    player_number,
)
from gamekit.normal_form.mixed_strategy import Mix, pure_mix
from gamekit.normal_form.nash import solve_normal_form
from gamekit.normal_form.steps.maximin import SecuritySteps
from gamekit.normal_form.zero_sum_lp import Saddle, saddle_point

_DEPENDS = "the answer depends on the values of the letters: choose some with game.subs"


@dataclass(frozen=True, repr=False)
class Security(HasSteps, RichRepr):
    """A maximin with the player's safest strategy, or a minimax with the others' harshest one."""

    value: sympy.Expr
    strategy: Mix
    summary: Prose
    _explain: Callable[["Security"], Steps] = field(compare=False)


def maximin(game: GameLike, player: int | str = 0, mixed: bool = False) -> Security:
    """The most that the player can guarantee, whatever the others do.

    >>> game = gk.catalog.minimax_gap()
    >>> gk.maximin(game).value, gk.maximin(game, mixed=True).value
    (-1, -1/3)
    """
    game = as_game(game)
    player, region = player_number(game, player), region_of(game)
    rows, steps = payoff_matrix(game, player), SecuritySteps(game, player, is_maximin=True)
    if mixed:
        value, safest, harshest = _saddle(game, rows)
        return _mixed(steps, value, safest, harshest)
    worst = [argmin(region, row) for row in rows]  # where in each row
    chosen = argmax(region, [row[n] for row, n in zip(rows, worst)])
    return _pure(steps, rows[chosen][worst[chosen]], chosen, worst)


def minimax(game: GameLike, player: int | str = 0, mixed: bool = False) -> Security:
    """The least that the others can hold the player to, however well the player responds.

    This is a security level. To search a tree or a board by minimax, use `gk.expectiminimax`.

    >>> gk.minimax(gk.catalog.minimax_gap()).value
    0
    """
    game = as_game(game)
    player, region = player_number(game, player), region_of(game)
    rows, steps = payoff_matrix(game, player), SecuritySteps(game, player, is_maximin=False)
    if mixed:
        value, safest, harshest = _saddle(game, rows)
        return _mixed(steps, value, harshest, safest)
    columns = list(zip(*rows))
    best = [argmax(region, column) for column in columns]  # where in each column
    chosen = argmin(region, [column[n] for column, n in zip(columns, best)])
    return _pure(steps, columns[chosen][best[chosen]], chosen, best)


def argmax(region: Region, values: Sequence[sympy.Expr]) -> int:
    """The position of a value that is the largest, whatever the parameters are."""
    for n, when in enumerate(when_best(region, values)):
        if region.valid(when):
            return n
    raise GameError(_DEPENDS)


def argmin(region: Region, values: Sequence[sympy.Expr]) -> int:
    return argmax(region, [-value for value in values])


def _saddle(game: Game, rows: Sequence[Sequence[sympy.Expr]]) -> Saddle:
    if all(value.is_Rational for row in rows for value in row):
        return saddle_point(rows)
    for found in solve_normal_form(Game.zero_sum(rows, assume=game.assume)):
        if not found.on_boundary and found.condition is sympy.true:
            return Saddle(found.payoffs[0], *(list(mix.probabilities) for mix in found.strategies))
    raise GameError(_DEPENDS)


def _pure(steps: SecuritySteps, value: sympy.Expr, chosen: int, answers: list[int]) -> Security:
    strategy = pure_mix(steps.choices, chosen)
    verdict = steps.verdict(value, strategy)
    return Security(value, strategy, verdict, lambda _: steps.comparison(answers, verdict))


def _mixed(
    steps: SecuritySteps, value: sympy.Expr, first: list[sympy.Expr], second: list[sympy.Expr]
) -> Security:
    strategy, answer = Mix(steps.choices, first), Mix(steps.answers, second)
    summary = steps.verdict(value, strategy) + steps.caveat
    return Security(value, strategy, summary, lambda _: steps.program(value, strategy, answer))
