"""Conditions on the signs of polynomials, joined by and and or."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

import sympy
from sympy.logic.boolalg import Boolean
from sympy.polys.rings import PolyRing

from gamekit.exact.polynomials import Poly, as_numer_denom, factors

# A set of signs is a bit mask.
NEGATIVE, ZERO, POSITIVE = 1, 2, 4
NONZERO, AT_LEAST_ZERO, ANY = NEGATIVE | POSITIVE, ZERO | POSITIVE, 7

RELATIONS = {1: sympy.Lt, 2: sympy.Eq, 3: sympy.Le, 4: sympy.Gt, 5: sympy.Ne, 6: sympy.Ge}
_SIGNS = {relation: signs for signs, relation in RELATIONS.items()}


class Atom(NamedTuple):
    """An irreducible polynomial has one of these signs."""

    poly: Poly
    signs: int


class Join(NamedTuple):
    """All of the parts hold (`every`), or at least one does."""

    every: bool
    parts: "tuple[Atom | Join, ...]"


Formula: TypeAlias = bool | Atom | Join


def all_of(parts: Iterable[Formula]) -> Formula:
    return _join(True, parts)


def any_of(parts: Iterable[Formula]) -> Formula:
    return _join(False, parts)


def _join(every: bool, parts: Iterable[Formula]) -> Formula:
    signs: dict[Poly, int] = {}
    others: dict[Join, None] = {}
    for part in parts:
        if isinstance(part, bool):
            if part != every:
                return part
            continue
        for piece in part.parts if isinstance(part, Join) and part.every == every else (part,):
            if isinstance(piece, Join):
                others[piece] = None
                continue
            old = signs.get(piece.poly, piece.signs)
            signs[piece.poly] = new = old & piece.signs if every else old | piece.signs
            if new in (0, ANY):
                return not every
    kept: tuple[Atom | Join, ...] = (*(Atom(*item) for item in signs.items()), *others)
    return every if not kept else kept[0] if len(kept) == 1 else Join(every, kept)


def evaluated(
    formula: Formula, of_atom: Callable[[Atom], Any], every: Any = all, some: Any = any
) -> Any:
    """The formula with `of_atom` for each atom, and `every` and `some` for "and" and "or"."""
    if isinstance(formula, Join):
        parts = (evaluated(part, of_atom, every, some) for part in formula.parts)
        return every(parts) if formula.every else some(parts)
    return formula if isinstance(formula, bool) else of_atom(formula)


def negated(formula: Formula) -> Formula:
    if isinstance(formula, bool):
        return not formula
    if isinstance(formula, Atom):
        return Atom(formula.poly, ANY ^ formula.signs)
    return _join(not formula.every, map(negated, formula.parts))


def strict(formula: Formula) -> Formula:
    """The formula with < and > for <= and >=, and with no equality allowed."""
    return evaluated(
        formula, lambda a: a.signs != ZERO and Atom(a.poly, a.signs & NONZERO), all_of, any_of
    )


def atoms(formula: Formula) -> Iterator[Atom]:
    if isinstance(formula, Atom):
        yield formula
    elif isinstance(formula, Join):
        for part in formula.parts:
            yield from atoms(part)


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, Join) and formula.every else (formula,)


def sign_of(number: object) -> int:
    return ZERO if number == 0 else POSITIVE if number > 0 else NEGATIVE  # type: ignore[operator]


def product_has_sign(constant: int, powers: list[tuple[Poly, int]], signs: int) -> Formula:
    """When constant * f1**k1 * f2**k2 * ... has one of `signs`."""
    if not powers or constant == 0:
        return bool(sign_of(constant) & signs)
    if signs in (ZERO, NONZERO):
        vanishes = any_of(Atom(poly, ZERO) for poly, _ in powers)
        return vanishes if signs == ZERO else negated(vanishes)
    (poly, power), *rest = powers
    ways = {POSITIVE: product_has_sign(constant, rest, signs), ZERO: bool(signs & ZERO)}
    ways[NEGATIVE] = product_has_sign(constant * (-1) ** power, rest, signs)
    return any_of(all_of([Atom(poly, sign), then]) for sign, then in ways.items())


def ratio_has_sign(numerator: Poly, denominator: Poly, signs: int) -> Formula:
    """When numerator/denominator has one of `signs`, supposing that denominator is not zero."""
    (above, upper), (below, lower) = factors(numerator), factors(denominator)
    powers = dict(upper)
    for poly, power in lower:
        powers[poly] = (powers.get(poly, 0) + power) % 2
    cancelled = {poly for poly, _ in lower if not powers[poly] or signs in (ZERO, NONZERO)}
    kept = [item for item in powers.items() if item[0] not in cancelled]
    return product_has_sign(above * below, kept, signs)


def from_sympy(condition: Boolean, ring: PolyRing) -> Formula:
    """A sympy condition as signs. A comparison is false where it would divide by zero."""
    if condition in (sympy.true, sympy.false):
        return bool(condition)
    if isinstance(condition, sympy.Rel):
        numerator, denominator = as_numer_denom(condition.lhs - condition.rhs, ring)
        defined = ratio_has_sign(denominator, ring.one, NONZERO)
        return all_of([defined, ratio_has_sign(numerator, denominator, _SIGNS[type(condition)])])
    parts = [from_sympy(part, ring) for part in condition.args]
    if isinstance(condition, sympy.Not):
        return negated(parts[0])
    return _join(isinstance(condition, sympy.And), parts)


def to_sympy(formula: Formula) -> Boolean:
    """The condition as a teacher writes it: `V < C` rather than `V - C < 0`."""
    if isinstance(formula, bool):
        return sympy.true if formula else sympy.false
    if isinstance(formula, Join):
        return (sympy.And if formula.every else sympy.Or)(*map(to_sympy, formula.parts))
    poly = formula.poly
    left = poly.ring.from_dict({m: c for m, c in poly.items() if c > 0 and any(m)})
    right = (left - poly).as_expr()
    if len(left) == 1 and right.is_number:
        left, right = left.monic(), right / int(left.LC)
    return RELATIONS[formula.signs](left.as_expr(), right, evaluate=False)
