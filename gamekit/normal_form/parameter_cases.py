"""Splitting the values of a game's parameters by which equilibria hold there.

Take a point that no case covers yet, and see which equilibria hold at it. The points where exactly
those hold are the next case. So cases cannot overlap or be empty, and they end by covering all.

Two formulas for a player's mix can agree on a boundary. That joins their equilibria into one
component, so such a boundary is a case of its own.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import sympy
from sympy.logic.boolalg import Boolean

from gamekit.core.progress_bar import progress
from gamekit.exact.parameter_region import Region
from gamekit.exact.parameters import region_of
from gamekit.exact.sign_conditions import Formula, all_of, any_of, atoms, negated, strict, to_sympy
from gamekit.exact.simplify_condition import given_signs, shortened
from gamekit.normal_form.game import Game
from gamekit.normal_form.nash_components import Link, where_equal

MAX_CASES = 250


class Split(NamedTuple):
    condition: Boolean
    members: list[int]  # the equilibria that hold there, by position
    on_boundary: bool = False
    decided: bool = True


def split_into_cases(game: Game, equilibria: Sequence[tuple[Link, Boolean]]) -> list[Split]:
    """The cases, from each equilibrium's strategies and condition."""
    if not game.parameters:
        return [Split(sympy.true, list(range(len(equilibria))))]
    region = region_of(game)
    conditions = [region.formula(condition) for _, condition in equilibria]
    polys = dict.fromkeys(atom.poly for condition in conditions for atom in atoms(condition))
    found: list[tuple[list[int], Formula]] = []
    left: Formula = True
    with progress(None, "Finding cases") as bar:
        while len(found) < MAX_CASES and (start := _somewhere_in(region, left)):
            signs = region.signs_at_a_point(start, polys)
            held = [n for n, c in enumerate(conditions) if given_signs(c, signs) is True]
            exactly = all_of(c if n in held else negated(c) for n, c in enumerate(conditions))
            for same in _coincidences(region, [equilibria[n][0] for n in held]):
                if region.satisfiable(all_of([exactly, same])):
                    at = region.signs_at_a_point(start, {atom.poly for atom in atoms(same)})
                    exactly = all_of([exactly, same if given_signs(same, at) else negated(same)])
            found.append((held, shortened(region, exactly)))
            left = negated(any_of(where for _, where in found))
            bar.update()
    cases = [
        Split(to_sympy(where), held, region.has_empty_interior(where)) for held, where in found
    ]
    cases.sort(key=lambda case: (case.on_boundary, _place(region, case)))
    if region.satisfiable(left) is not False:
        cases.append(Split(to_sympy(left), [], decided=False))
    return cases


def _coincidences(region: Region, equilibria: Sequence[Link]) -> Iterator[Formula]:
    """For each two formulas for one player's mix, when they are the same mix."""
    for mixes in zip(*equilibria):
        for first, second in combinations(dict.fromkeys(mixes), 2):
            if first.support == second.support:
                yield where_equal(region, first, second)


def _somewhere_in(region: Region, left: Formula) -> Formula:
    """What is left, off its boundaries if that can be done; False if nothing is."""
    return next((part for part in (strict(left), left) if region.satisfiable(part)), False)


def _place(region: Region, case: Split) -> tuple[object, ...]:
    """Cases run from small values of the leading parameter to large ones."""
    point = region.example(case.condition) or {}
    values = [value if n == 0 else -value for n, value in enumerate(point.values())]
    return not point, values, str(case.condition)
