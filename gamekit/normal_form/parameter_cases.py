"""Splitting the values of a game's letters by which equilibria hold there.

Take a point that no case covers yet, and see which equilibria hold at it. The points where exactly
those hold are the next case. So cases cannot overlap or be empty, and they end by covering all.

Two formulas for a player's mix can agree on a boundary. That joins their equilibria into one
component, so such a boundary is a case of its own.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

import sympy

from gamekit.core.progress_bar import progress
from gamekit.exact.parameter_region import Region
from gamekit.exact.sign_conditions import Formula, all_of, any_of, atoms, negated, strict, to_sympy
from gamekit.exact.simplify_condition import given_signs, shortened
from gamekit.normal_form.equilibrium import Case, Cases, Equilibria, Equilibrium, Solution
from gamekit.normal_form.game import region_of
from gamekit.normal_form.nash_components import where_equal

MAX_CASES = 250


def split_into_cases(solution: Solution) -> Cases:
    game = solution.game
    if not game.parameters:
        return Cases([Case(sympy.true, solution.equilibria, _solution=solution)])
    region = region_of(game)
    conditions = [region.formula(e.condition) for e in solution]
    polys = dict.fromkeys(atom.poly for condition in conditions for atom in atoms(condition))
    found: list[tuple[list[bool], Formula]] = []
    left: Formula = True
    with progress(None, "Finding cases") as bar:
        while len(found) < MAX_CASES and (start := _somewhere_in(region, left)):
            signs = region.signs_at_a_point(start, polys)
            holds = [given_signs(condition, signs) is True for condition in conditions]
            exactly = all_of(c if held else negated(c) for c, held in zip(conditions, holds))
            for same in _coincidences(region, [e for e, held in zip(solution, holds) if held]):
                if region.satisfiable(all_of([exactly, same])):
                    at = region.signs_at_a_point(start, {atom.poly for atom in atoms(same)})
                    exactly = all_of([exactly, same if given_signs(same, at) else negated(same)])
            found.append((holds, shortened(region, exactly)))
            left = negated(any_of(where for _, where in found))
            bar.update()
    cases = [
        Case(
            to_sympy(where),
            Equilibria(e for e, held in zip(solution, holds) if held),
            on_boundary=region.has_empty_interior(where),
            _solution=solution,
        )
        for holds, where in found
    ]
    cases.sort(key=lambda case: (case.on_boundary, _place(region, case)))
    if region.satisfiable(left) is not False:
        cases.append(Case(to_sympy(left), Equilibria(), decided=False, _solution=solution))
    return Cases(cases)


def _coincidences(region: Region, equilibria: Sequence[Equilibrium]) -> Iterator[Formula]:
    """For each two formulas for one player's mix, when they are the same mix."""
    for mixes in zip(*(e.strategies for e in equilibria)):
        for first, second in combinations(dict.fromkeys(mixes), 2):
            if first.support == second.support:
                yield where_equal(region, first, second)


def _somewhere_in(region: Region, left: Formula) -> Formula:
    """What is left, off its boundaries if that can be done; False if nothing is."""
    return next((part for part in (strict(left), left) if region.satisfiable(part)), False)


def _place(region: Region, case: Case) -> tuple[object, ...]:
    """Cases run from small values of the leading letter to large ones."""
    point = region.example(case.condition) or {}
    values = [value if n == 0 else -value for n, value in enumerate(point.values())]
    return not point, values, str(case.condition)
