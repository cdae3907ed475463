"""The critical discount factor: the value of delta at which a deviation starts or stops paying.

Let R be the reward for cooperating, T the temptation to defect and P the punishment that follows.
Against grim trigger, cooperating earns R/(1 - delta), and defecting earns T + P delta/(1 - delta).
Clear the denominator, and "cooperating earns as much" is linear in delta:

    slope * delta >= bound,    here    (T - P) delta >= T - R,    so    delta >= (T - R)/(T - P).

`critical_discount` is the plain version. `solved_for_delta` divides by the slope in each part of a
condition, where it knows the slope's sign. Delta is the first symbol of the region.
"""

import sympy
from sympy.logic.boolalg import Boolean

from gamekit.exact.parameter_region import Region
from gamekit.exact.sign_conditions import (
    NEGATIVE,
    POSITIVE,
    RELATIONS,
    Atom,
    Formula,
    Join,
    to_sympy,
)


def critical_discount(
    staying: sympy.Expr, deviating: sympy.Expr, delta: sympy.Symbol
) -> sympy.Expr:
    """For two totals that are equal at just one value of delta."""
    [critical] = sympy.solve(staying - deviating, delta)
    return critical


def solved_for_delta(region: Region, formula: Formula) -> Boolean:
    """The formula, with delta alone on the left wherever the sign of the divisor is known."""
    if isinstance(formula, Join):
        parts = (solved_for_delta(region, part) for part in formula.parts)
        return (sympy.And if formula.every else sympy.Or)(*parts)
    if isinstance(formula, bool) or formula.poly.degree(0) != 1:
        return to_sympy(formula)
    slope = formula.poly.diff(region.ring.gens[0])
    bound = slope * region.ring.gens[0] - formula.poly
    delta, compare = region.symbols[0], RELATIONS[formula.signs]
    if region.valid(Atom(slope, NEGATIVE)):  # dividing by it turns the comparison round
        return compare((-bound).as_expr() / (-slope).as_expr(), delta, evaluate=False).reversed
    if region.valid(Atom(slope, POSITIVE)):
        return compare(delta, bound.as_expr() / slope.as_expr(), evaluate=False)
    return to_sympy(formula)


def turning_points(condition: Boolean, delta: sympy.Symbol) -> list[sympy.Expr]:
    """The values between 0 and 1 at which a comparison in delta alone is an equality."""
    if condition.free_symbols != {delta}:
        return []
    sides = (sympy.Poly(part.lhs - part.rhs, delta) for part in condition.atoms(sympy.Rel))
    return sorted({root for side in sides for root in side.real_roots() if 0 < root < 1})
