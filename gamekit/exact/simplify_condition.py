"""Rewriting a condition in few words, leaving out whatever the region already gives.

Take a point where the condition holds, and note each polynomial's sign there. Forget every sign
that the condition can do without. Repeat from a point not yet covered. The result is an "or" of
"and"s that is proved equal to the original throughout the region.
"""

from sympy.logic.boolalg import Boolean

from gamekit.exact.parameter_region import Region
from gamekit.exact.polynomials import Poly
from gamekit.exact.sign_conditions import (
    ANY,
    NEGATIVE,
    POSITIVE,
    ZERO,
    Atom,
    Formula,
    all_of,
    any_of,
    atoms,
    conjuncts,
    evaluated,
    negated,
    to_sympy,
)

MAX_ALTERNATIVES = 24


def readable(region: Region, condition: Boolean | Formula) -> Boolean:
    """The condition in a short form, as a sympy Boolean."""
    return to_sympy(shortened(region, region.formula(condition)))


def shortened(region: Region, formula: Formula) -> Formula:
    if region.satisfiable(formula) is False:
        return False
    return all_of(_cover(region, group) for group in _independent_groups(formula))


def _independent_groups(formula: Formula) -> list[Formula]:
    """The formula as an "and" of parts that share no letter."""
    groups: list[tuple[set[int], list[Formula]]] = []
    for part in conjuncts(formula):
        used = {n for atom in atoms(part) for n, power in enumerate(atom.poly.degrees()) if power}
        members = [part]
        for group in [group for group in groups if group[0] & used]:
            groups.remove(group)
            used, members = used | group[0], group[1] + members
        groups.append((used, members))
    return [all_of(members) for _, members in groups]


def _cover(region: Region, formula: Formula) -> Formula:
    if region.valid(formula):
        return True
    polys = sorted({atom.poly for atom in atoms(formula)}, key=_hardest_first)
    outside = negated(formula)
    cover: list[Formula] = []
    while found := region.satisfiable(left := all_of([formula, negated(any_of(cover))])):
        if len(cover) == MAX_ALTERNATIVES:
            return formula
        cover.append(_widened(region, region.signs_at_a_point(left, polys), outside))
    if found is None:
        return formula
    for part in list(cover):
        others = [other for other in cover if other is not part]
        if others and region.satisfiable(all_of([part, negated(any_of(others))])) is False:
            cover = others
    return any_of(cover)


def _widened(region: Region, signs: dict[Poly, int], outside: Formula) -> Formula:
    """Allow more and more signs, for as long as that lets in no point from `outside`."""

    def allow(poly: Poly, wider: int) -> None:
        trial = signs | {poly: wider}
        if wider == signs[poly]:
            return
        if region.satisfiable(all_of([_cube(trial), given_signs(outside, trial)])) is False:
            signs[poly] = wider

    for poly in signs:
        allow(poly, ANY)
    for poly in signs:
        for sign in (ZERO, POSITIVE, NEGATIVE):
            allow(poly, signs[poly] | sign)
    for poly in signs:
        allow(poly, ANY)
    return _cube(signs)


def _cube(signs: dict[Poly, int]) -> Formula:
    return all_of(Atom(poly, allowed) for poly, allowed in signs.items() if allowed != ANY)


def given_signs(formula: Formula, signs: dict[Poly, int]) -> Formula:
    """What is left of the formula once these signs are known."""

    def left(atom: Atom) -> Formula:
        known = signs[atom.poly]
        return False if not known & atom.signs else atom if known & ~atom.signs else True

    return evaluated(formula, left, all_of, any_of)


def _hardest_first(poly: Poly) -> tuple[int, int, str]:
    return -max(map(sum, poly.monoms())), -len(poly), str(poly)
