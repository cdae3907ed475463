"""A zero-sum game as a linear program.

The row player wants the largest v such that some mix x earns at least v against every column.
Once all payoffs are positive, that is the dual of: maximise sum(y) subject to Ay <= 1, y >= 0.
The optimum is 1/v, and the two solutions, scaled to add up to 1, are the two players' mixes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import sympy

from gamekit.core.errors import GameError
from gamekit.exact.polynomials import clear_denominators, ring_of
from gamekit.exact.simplex import maximise

MAX_SHORTER_SIDE = 300


class Saddle(NamedTuple):
    value: sympy.Expr
    rows: list[sympy.Expr]  # probabilities
    columns: list[sympy.Expr]


def saddle_point(table: Sequence[Sequence[sympy.Expr]]) -> Saddle:
    """The value of a numeric zero-sum game, and a best mix for each player."""
    if min(len(table), len(table[0])) > MAX_SHORTER_SIDE:
        raise GameError(
            f"an exact linear program needs one side to have at most {MAX_SHORTER_SIDE} actions. "
            "For an answer in floats, use scipy.optimize.linprog"
        )
    whole, scale = clear_denominators(table, ring_of([]))
    shift = 1 - min(map(min, whole))
    positive = [[value + shift for value in row] for row in whole]
    # The optimum, the primal solution y, and the dual solution x.
    total, columns, rows = maximise([1] * len(table[0]), positive, [1] * len(table))
    return Saddle(
        sympy.Rational((1 / total - shift) / scale),
        [sympy.Rational(weight / total) for weight in rows],
        [sympy.Rational(weight / total) for weight in columns],
    )
