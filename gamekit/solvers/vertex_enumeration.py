"""Every extreme equilibrium of a numeric two-player game, from the corners of two polytopes.

With positive payoffs, Row's mixes are the points of {x >= 0 : x B <= 1}, scaled to sum to 1, and a
tight constraint marks one of Column's best replies; likewise for Column with A. Two corners make an
equilibrium when every action that either uses is a best reply to the other.
"""

from collections.abc import Iterator, Sequence
from math import comb, gcd
from typing import NamedTuple

from gamekit.exact.progress import progress
from gamekit.exact.tableau import Tableau

Table = Sequence[Sequence[int]]  # one player's payoffs: own action, then the other's


class Corner(NamedTuple):
    used: int  # bit mask of own actions
    best: int  # bit mask of the other player's best replies
    basic: list[int]
    values: list[int]

    def weights(self, count: int) -> list[int]:
        value = dict(zip(self.basic, self.values))
        return [value.get(action, 0) for action in range(count)]


def extreme_equilibria(row: Table, column: Table) -> Iterator[tuple[list[int], list[int]]]:
    """Each as two lists of weights, in proportion to the probabilities."""
    m, n = len(row), len(column)
    xs, ys = corners(column), corners(row)
    uses = [_mask([y.used >> j & 1 for y in ys]) for j in range(n)]
    rewards = [_mask([y.best >> i & 1 for y in ys]) for i in range(m)]
    everyone = (1 << len(ys)) - 1
    for x in xs:
        partners = everyone
        for i in _bits(x.used):
            partners &= rewards[i]
        for j in _bits(~x.best & (1 << n) - 1) if partners else ():
            partners &= ~uses[j]
        for k in _bits(partners):
            yield x.weights(m), ys[k].weights(n)


def corners(other: Table) -> list[Corner]:
    """The corner mixes against a player with this table, by a search of neighbouring corners."""
    start = Tableau.at_origin(made_positive(other), [1] * len(other))
    n, m = len(start.free), len(start.basic)
    origin = (1 << n) - 1
    seen, found = {origin}, {}
    waiting: list[tuple[Tableau, int, int, int]] = []
    tableau, free = start, origin
    bar = progress(None, "Visiting corners") if most_corners(m, n) > 20_000 else None
    while True:
        for entering, variable in enumerate(tableau.free):
            row = tableau.blocking_row(entering)
            neighbour = free ^ 1 << variable ^ 1 << tableau.basic[row]
            if neighbour not in seen:
                seen.add(neighbour)
                waiting.append((tableau, row, entering, neighbour))
        if not waiting:
            break
        parent, row, entering, free = waiting.pop()
        tableau, zero = parent.pivoted(row, entering), free
        if 0 in tableau.values:
            zero += sum(1 << v for v, value in zip(tableau.basic, tableau.values) if not value)
        found[zero] = Corner(~zero & origin, zero >> n, tableau.basic, tableau.values)
        if bar is not None:
            bar.update()
    if bar is not None:
        bar.close()
    return list(found.values())


def made_positive(table: Table) -> list[list[int]]:
    """Small positive payoffs with the same best replies."""
    floors = [min(column) for column in zip(*table)]
    raised = [[value - floor for value, floor in zip(row, floors)] for row in table]
    unit = gcd(*(value for row in raised for value in row)) or 1
    return [[value // unit + 1 for value in row] for row in raised]


def most_corners(m: int, n: int) -> int:
    """The most corners that either polytope of an m by n game can have (McMullen's bound)."""
    return max(
        comb(m + n - (d + 1) // 2, d // 2) + comb(m + n - d // 2 - 1, (d - 1) // 2) for d in (m, n)
    )


def _mask(bits: list[int]) -> int:
    return int("".join(map(str, reversed(bits))), 2)


def _bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
