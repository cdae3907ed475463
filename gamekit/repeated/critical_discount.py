"""Conditions solved for delta, the first letter of their region: `delta >= (T - R)/(T - P)`."""

import sympy
from sympy.logic.boolalg import Boolean

from gamekit.exact.parameter_region import Region
from gamekit.exact.sign_conditions import (
    NEGATIVE,
    POSITIVE,
    RELATIONS,
    ZERO,
    Atom,
    Formula,
    Join,
    to_sympy,
)


def solved_for_delta(region: Region, formula: Formula) -> Boolean:
    """The formula, with delta alone on the left wherever the sign of the divisor is known."""
    if isinstance(formula, Join):
        parts = (solved_for_delta(region, part) for part in formula.parts)
        return (sympy.And if formula.every else sympy.Or)(*parts)
    if isinstance(formula, bool) or formula.poly.degree(0) != 1:
        return to_sympy(formula)
    delta = region.ring.gens[0]
    slope = formula.poly.diff(delta)
    bound, signs = slope * delta - formula.poly, formula.signs
    if region.valid(Atom(slope, NEGATIVE)):
        flipped = signs & ZERO | (POSITIVE if signs & NEGATIVE else 0) | signs // POSITIVE
        slope, bound, signs = -slope, -bound, flipped
    elif not region.valid(Atom(slope, POSITIVE)):
        return to_sympy(formula)
    return RELATIONS[signs](region.symbols[0], bound.as_expr() / slope.as_expr(), evaluate=False)


def turning_points(condition: Boolean, delta: sympy.Symbol) -> list[sympy.Expr]:
    """The values between 0 and 1 at which a comparison in delta alone is an equality."""
    if condition.free_symbols != {delta}:
        return []
    sides = (sympy.Poly(part.lhs - part.rhs, delta) for part in condition.atoms(sympy.Rel))
    return sorted({root for side in sides for root in side.real_roots() if 0 < root < 1})
