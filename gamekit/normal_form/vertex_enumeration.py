"""Vertex enumeration: every extreme equilibrium of a numeric two-player game.

With positive payoffs A and B, Row's mixes are the points of {x >= 0 : xB <= 1}, scaled to sum to 1,
and Column's those of {y >= 0 : Ay <= 1}. Label a point with each own action that it does not use,
and with each of the other player's best responses to it, which are the tight constraints. Leave out
the origins. A pair of vertices is an equilibrium when it is completely labelled: every action is
unused or is best. Below, a vertex is its labels as a bit mask, the rows first and then the columns.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import gcd

from gamekit.exact.polytope_vertices import vertices
from gamekit.normal_form.indifference_equations import equal_payoffs

PayoffMatrix = Sequence[Sequence[int]]  # one player's payoffs: own action, then the other's


def completely_labelled(xs: set[int], ys: list[int], m: int, n: int) -> Iterator[tuple[int, int]]:
    """The plain version: try every pair of vertices."""
    everything = (1 << m + n) - 1
    return ((x, y) for x in xs for y in ys if x | y == everything)


def extreme_equilibria(
    row: PayoffMatrix, column: PayoffMatrix
) -> Iterator[tuple[list[int], list[int]]]:
    """Each as two lists of weights, in proportion to the probabilities."""
    m, n = len(row), len(column)
    xs, ys = vertices(made_positive(column)), vertices(made_positive(row))
    relabelled = {y >> n | (y & (1 << n) - 1) << m: y for y in ys}  # swap the two groups of bits
    x_weights, y_weights = cache(partial(_weights, column)), cache(partial(_weights, row))
    for x, y in completely_labelled_fast(xs, list(relabelled), m, n):
        yield x_weights(x), y_weights(relabelled[y])


def completely_labelled_fast(
    xs: set[int], ys: list[int], m: int, n: int
) -> Iterator[tuple[int, int]]:
    """The same pairs, found by looking up the vertices that have the labels which x lacks."""
    everything = (1 << m + n) - 1
    if max(map(int.bit_count, xs)) == m and max(map(int.bit_count, ys)) == n:  # nondegenerate
        yield from ((everything ^ y, y) for y in ys if everything ^ y in xs)
        return
    # having[k] has a bit for each of the ys that has label k.
    having = [int("".join("01"[y >> k & 1] for y in reversed(ys)), 2) for k in range(m + n)]
    for x in xs:
        partners = (1 << len(ys)) - 1
        for missing in _bits(everything ^ x):
            partners &= having[missing]
        yield from ((x, ys[k]) for k in _bits(partners))


def _weights(other: PayoffMatrix, vertex: int) -> list[int]:
    """The mix at a vertex solves the indifference equations for the responses that it ties."""
    size = len(other[0])
    support = [i for i in range(size) if not vertex >> i & 1]
    numerators = dict(
        zip(support, equal_payoffs(other, support, list(_bits(vertex >> size))).numerators)
    )
    return [abs(numerators.get(i, 0)) for i in range(size)]


def made_positive(table: PayoffMatrix) -> list[list[int]]:
    """Small positive payoffs with the same best responses."""
    floors = [min(column) for column in zip(*table)]
    raised = [[value - floor for value, floor in zip(row, floors)] for row in table]
    unit = gcd(*(value for row in raised for value in row)) or 1
    return [[value // unit + 1 for value in row] for row in raised]


def _bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
