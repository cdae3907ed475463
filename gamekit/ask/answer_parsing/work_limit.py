"""A limit on the algebra that one answer can cause, counted so that every machine agrees.

Cancelling and factoring cost about as much as a polynomial has room for terms: the product, over
its letters, of one more than the highest power. Deciding signs also grows with degree and digits.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from math import prod
from typing import Any, NamedTuple

import sympy
from sympy.polys.rings import PolyRing

from gamekit.core.errors import GameError
from gamekit.exact.polynomials import Poly, as_numer_denom, ring_of

ALGEBRA = 40  # for a whole answer, in units of the room that one formula has
FACTORING = 4


class PolynomialSize(NamedTuple):
    room: int
    degree: int
    digits: int


SMALL = PolynomialSize(room=250, degree=8, digits=24)  # any answer may be this big in lowest terms


def _size(polys: Iterable[Poly]) -> PolynomialSize:
    sizes = [
        PolynomialSize(
            prod(power + 1 for power in poly.degrees()),
            max(map(sum, poly)),
            max(map(abs, poly.values())).bit_length() * 3 // 10,
        )
        for poly in polys
        if poly
    ]
    return PolynomialSize(*map(max, zip(PolynomialSize(1, 0, 0), *sizes)))


class WorkLimit:
    """`model` gives the formulas of a right answer. It is called only if an answer is large."""

    def __init__(self, model: Callable[[], Iterable[Any]]) -> None:
        self._model, self._algebra, self._factoring = model, 0, 0

    @cached_property
    def _allowed(self) -> tuple[PolynomialSize, int]:
        formulas = [sympy.S.One, *(f for f in self._model() if f is not None)]
        ring = ring_of(list({s for f in formulas for s in f.free_symbols}) or [sympy.Dummy()])
        own = _size(poly for formula in formulas for poly in as_numer_denom(formula, ring))
        return PolynomialSize(*(max(a, 2 * b) for a, b in zip(SMALL, own))), len(formulas)

    def lowest_terms(self, formula: sympy.Expr, ring: PolyRing) -> tuple[Poly, Poly]:
        """As `as_numer_denom`, but refused unless it is quick to find and small enough to judge."""
        value = self._evaluated(formula, ring.to_field())
        size = _size([value.numer, value.denom])
        self._factoring += size.room
        self._require(
            lambda most, formulas: (
                all(a <= b for a, b in zip(size, most))
                and self._factoring <= (FACTORING + formulas) * most.room
            )
        )
        return value.numer, value.denom

    def _evaluated(self, formula: sympy.Expr, field: Any) -> Any:
        if formula.is_Atom:
            return field(formula)
        if formula.is_Pow:
            base = self._evaluated(formula.base, field)
            if formula.exp < 0 and not base:
                raise GameError("it divides by zero")
            parts = [base if formula.exp > 0 else 1 / base] * abs(int(formula.exp))
        else:
            parts = [self._evaluated(part, field) for part in formula.args]
        total = parts[0]
        for part in parts[1:]:
            self._spend(total, part, adding=formula.is_Add)
            total = total + part if formula.is_Add else total * part
        return total

    def _spend(self, a: Any, b: Any, adding: bool) -> None:
        """Count one sum or product of fractions, before it is done."""
        pairs = [(a.numer, b.denom), (b.numer, a.denom)] if adding else [(a.numer, b.numer)]
        powers = [
            [m + n for m, n in zip(first.degrees(), second.degrees())]
            for first, second in (*pairs, (a.denom, b.denom))
            if first and second
        ]
        digits = _size([a.numer, a.denom, b.numer, b.denom]).digits
        self._algebra += prod(max(own) + 1 for own in zip(*powers)) * (1 + digits // 10) ** 2
        self._require(lambda most, formulas: self._algebra <= ALGEBRA * formulas * most.room)

    def _require(self, fits: Callable[[PolynomialSize, int], bool]) -> None:
        if not fits(SMALL, 1) and not fits(*self._allowed):
            raise GameError("it is too large for this question, so simplify it first")
