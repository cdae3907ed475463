"""Joining extreme equilibria into connected sets (Avis, Rosenberg, Savani and von Stengel, 2010).

Link each of Row's extreme mixes to those of Column's that it is in equilibrium with. The connected
parts of that graph are the components. Its maximal bicliques are their convex blocks, which the
literature calls maximal Nash subsets.
"""

from collections.abc import Sequence

import sympy
from sympy.logic.boolalg import Boolean

from gamekit.exact.parameter_region import Region
from gamekit.exact.parameters import region_of
from gamekit.exact.sign_conditions import ZERO, Formula, all_of, negated
from gamekit.normal_form.game import Game
from gamekit.normal_form.mixed_strategy import Mix

Link = tuple[Mix, ...]  # an extreme equilibrium's strategies
NashSubset = tuple[tuple[Mix, ...], ...]  # some mixes for each player


def connected_sets(
    game: Game, where: Boolean, links: list[Link]
) -> list[tuple[list[int], tuple[NashSubset, ...]]]:
    """Each component's members, by position, and its blocks, where the condition holds."""
    if len(game.players) != 2:
        return [([n], (tuple((mix,) for mix in link),)) for n, link in enumerate(links)]
    if game.parameters:
        region, sides = region_of(game), list(zip(*links))
        links = list(zip(*([_first_equal(region, where, m, side) for m in side] for side in sides)))
    return [(group, _blocks([links[n] for n in group])) for group in _groups(links)]


def where_equal(region: Region, first: Mix, second: Mix) -> Formula:
    gaps = (sympy.Add(a, -b) for a, b in zip(first.probabilities, second.probabilities))
    return all_of(region.has_sign(gap, ZERO) for gap in gaps)


def _first_equal(region: Region, where: Boolean, mix: Mix, mixes: Sequence[Mix]) -> Mix:
    """On a boundary, two different formulas can be one and the same mix."""

    def equal(other: Mix) -> bool:
        differ = negated(where_equal(region, mix, other))
        return region.satisfiable(all_of([region.formula(where), differ])) is False

    return next(m for m in mixes if m == mix or (m.support == mix.support and equal(m)))


def _groups(links: list[Link]) -> list[list[int]]:
    sharing: dict[tuple[int, Mix], list[int]] = {}
    for n, link in enumerate(links):
        for end in enumerate(link):
            sharing.setdefault(end, []).append(n)
    groups: list[list[int]] = []
    placed: set[int] = set()
    for start in range(len(links)):
        found, waiting = set(), {start} - placed
        while waiting:
            found.add(n := waiting.pop())
            waiting |= {k for end in enumerate(links[n]) for k in sharing.pop(end, ())} - found
        if found:
            groups.append(sorted(found))
            placed |= found
    return groups


def _blocks(links: list[Link]) -> tuple[NashSubset, ...]:
    columns = {mix: n for n, mix in enumerate(dict.fromkeys(column for _, column in links))}
    partners: dict[Mix, int] = {}  # bit masks
    for row, column in links:
        partners[row] = partners.get(row, 0) | 1 << columns[column]
    shared: dict[int, None] = {}
    for mask in partners.values():
        shared |= dict.fromkeys([mask, *(mask & other for other in shared)])
    return tuple(
        (
            tuple(row for row, own in partners.items() if own & mask == mask),
            tuple(column for column, n in columns.items() if mask >> n & 1),
        )
        for mask in shared
        if mask
    )
