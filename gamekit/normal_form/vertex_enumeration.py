"""Every extreme equilibrium of a numeric two-player game, from the corners of two polytopes.

With positive payoffs, Row's mixes are the points of {x >= 0 : x B <= 1}, scaled to sum to 1, and a
tight constraint marks one of Column's best replies; likewise for Column with A. Two corners make an
equilibrium when every action is either unused or a best reply.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import gcd

from gamekit.exact.polytope_vertices import vertices
from gamekit.normal_form.indifference_equations import equal_payoffs

Table = Sequence[Sequence[int]]  # one player's payoffs: own action, then the other's


def extreme_equilibria(row: Table, column: Table) -> Iterator[tuple[list[int], list[int]]]:
    """Each as two lists of weights, in proportion to the probabilities."""
    m, n = len(row), len(column)
    xs, ys = vertices(made_positive(column)), vertices(made_positive(row))
    # Each of Column's corners, with its bits in the order of Row's: rows first, then columns.
    turned = {y >> n | (y & (1 << n) - 1) << m: y for y in ys}
    x_weights, y_weights = cache(partial(_weights, column)), cache(partial(_weights, row))
    for x, y in _covering_pairs(xs, list(turned), m, n):
        yield x_weights(x), y_weights(turned[y])


def _covering_pairs(xs: set[int], ys: list[int], m: int, n: int) -> Iterator[tuple[int, int]]:
    """The pairs of masks that between them have a bit for every action."""
    everything = (1 << m + n) - 1
    if max(map(int.bit_count, xs)) == m and max(map(int.bit_count, ys)) == n:  # no ties
        yield from ((everything ^ y, y) for y in ys if everything ^ y in xs)
        return
    having = [int("".join("01"[y >> k & 1] for y in reversed(ys)), 2) for k in range(m + n)]
    for x in xs:
        partners = (1 << len(ys)) - 1
        for missing in _bits(everything ^ x):
            partners &= having[missing]
        yield from ((x, ys[k]) for k in _bits(partners))


def _weights(other: Table, corner: int) -> list[int]:
    """The mix at a corner solves the indifference equations for the replies that it ties."""
    size = len(other[0])
    support = [i for i in range(size) if not corner >> i & 1]
    tops = dict(zip(support, equal_payoffs(other, support, list(_bits(corner >> size))).tops))
    return [abs(tops.get(i, 0)) for i in range(size)]


def made_positive(table: Table) -> list[list[int]]:
    """Small positive payoffs with the same best replies."""
    floors = [min(column) for column in zip(*table)]
    raised = [[value - floor for value, floor in zip(row, floors)] for row in table]
    unit = gcd(*(value for row in raised for value in row)) or 1
    return [[value // unit + 1 for value in row] for row in raised]


def _bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
