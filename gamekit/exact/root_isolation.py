"""Deciding sign conditions on one parameter that runs from 0 up to 1, by isolating roots.

No polynomial changes sign between neighbouring roots, so it is enough to try each root and one
point in each gap. Unlike z3 this never gives up, and a high degree costs it little.
"""

from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import sympy

from gamekit.core.parsing.coerce import fraction
from gamekit.exact.parameter_region import Region
from gamekit.exact.polynomials import Poly
from gamekit.exact.sign_conditions import ZERO, Atom, Formula, all_of, atoms, evaluated, sign_of


class UnitInterval(Region):
    """The region 0 <= letter < 1."""

    def __init__(self, letter: sympy.Symbol) -> None:
        super().__init__([letter], sympy.And(letter >= 0, letter < 1))

    @cached_property
    def _decider(self) -> Any:
        return _RootDecider(self.given)


class _Root(NamedTuple):
    """The only root of an irreducible polynomial from `low` to `high`."""

    low: Fraction
    high: Fraction
    poly: Poly

    def halved(self) -> "_Root":
        middle = (self.low + self.high) / 2
        same = _sign(self.poly, middle) == _sign(self.poly, self.low)
        return self._replace(low=middle) if same else self._replace(high=middle)

    def sign(self, other: Poly) -> int:
        """The sign of another irreducible polynomial at this root."""
        if other == self.poly:
            return ZERO
        [root] = [r for r in _apart([self, *_roots(other)]) if r.poly == self.poly]
        return _sign(other, root.low)


class _RootDecider(NamedTuple):
    given: Formula

    def find(self, formula: Formula) -> Any:
        formula = all_of([self.given, formula])
        polys = dict.fromkeys(atom.poly for atom in atoms(formula))
        roots = _apart([root for poly in polys for root in _roots(poly)])
        for below, above in pairwise(roots):  # 0 and 1 are among them, from `given`
            if _holds(formula, x := _simple_between(below.high, above.low)):
                return (x,)
        for root in roots:
            if _holds(formula, root.low, root.poly):
                return (root.low,) if root.low == root.high else root.sign
        return False


@lru_cache(maxsize=5_000)
def _roots(poly: Poly) -> tuple[_Root, ...]:
    if poly.degree() == 1:
        root = Fraction(-int(poly(0)), int(poly.LC))
        return (_Root(root, root, poly),) if 0 <= root <= 1 else ()
    dense = sympy.Poly(poly.to_dense(), sympy.Dummy())
    found = dense.intervals(inf=0, sup=1, sqf=True, fast=True)  # or it counts up to a large root
    roots = [_Root(fraction(low), fraction(high), poly) for low, high in found]
    for _ in range(16):  # narrow ones seldom overlap
        roots = [root.halved() for root in roots]
    return tuple(roots)


def _apart(roots: list[_Root]) -> list[_Root]:
    """The roots in order, narrowed until no two touch."""
    while True:
        roots = sorted(roots, key=lambda root: root.low)
        touching = [n for n, (a, b) in enumerate(pairwise(roots)) if a.high >= b.low]
        if not touching:
            return roots
        for n in touching:
            roots[n], roots[n + 1] = roots[n].halved(), roots[n + 1].halved()


def _simple_between(low: Fraction, high: Fraction) -> Fraction:
    middle, largest = (low + high) / 2, 2
    while not low < middle.limit_denominator(largest) < high:
        largest *= 4
    return middle.limit_denominator(largest)


@lru_cache(maxsize=50_000)
def _sign(poly: Poly, x: Fraction) -> int:
    numerator, denominator, degree = x.numerator, x.denominator, poly.degree()
    return sign_of(sum(c * numerator**k * denominator ** (degree - k) for (k,), c in poly.items()))


def _holds(formula: Formula, x: Fraction, vanishing: Poly = None) -> bool:
    def holds(atom: Atom) -> bool:
        vanishes = vanishing is not None and atom.poly == vanishing
        return bool((ZERO if vanishes else _sign(atom.poly, x)) & atom.signs)

    return evaluated(formula, holds)
