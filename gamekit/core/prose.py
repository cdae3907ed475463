"""Sentences with formulas in them, written once and shown as text, HTML or LaTeX.

    say("{} plays {} with probability {}.", player, action, equation(p, R / (R + 2 * D)))

The template is the kit's own. Whatever fills it stays data: a string is always plain text.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from string import Formatter
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean, BooleanAtom

from gamekit.core.printing import printed
from gamekit.core.repr_mixins import RichRepr

_RELATIONS = {"<": "<", ">": ">", "=": "=", "<=": r"\le", ">=": r"\ge", "!=": r"\ne"}


@dataclass(frozen=True)
class Math:
    """A piece of mathematics. Both forms are trusted, so neither may hold a user's raw text."""

    text: str
    latex: str


@dataclass(frozen=True)
class Styled:
    """Words in a player's colour, or made "strong", "marked" (underlined) or "struck" out."""

    body: "Prose"
    player: int | None = None
    look: str = ""


@dataclass(frozen=True, repr=False)
class Prose(RichRepr):
    parts: tuple[str | Math | Styled, ...] = ()

    def __str__(self) -> str:
        return "".join(map(_plain, self.parts))

    def __add__(self, other: Any) -> "Prose":
        return joined([self, other], "")

    def __bool__(self) -> bool:
        return bool(self.parts)


def _plain(part: str | Math | Styled) -> str:
    if isinstance(part, Styled):
        return f"{part.body}*" if part.look == "marked" else str(part.body)
    return part.text if isinstance(part, Math) else part


def prose(value: Any) -> Prose:
    """Anything that can stand in a sentence: text, a number, a formula, a condition, a mix."""
    if isinstance(value, Prose):
        return value
    if isinstance(value, str | Math | Styled):
        return Prose((value,) if value != "" else ())
    if isinstance(value, int | Fraction):
        value = sympy.Rational(value)
    if isinstance(value, sympy.Expr):
        return Prose((Math(*printed(value)),))
    if isinstance(value, Boolean):
        return _condition(value)
    return value.in_words()


def say(template: str, *values: Any, **named: Any) -> Prose:
    """Fill the `{}` and `{name}` gaps of a template."""
    pieces: list[Any] = []
    unnamed = iter(values)
    for words, gap, _, _ in Formatter().parse(template):
        pieces += [words] if gap is None else [words, named[gap] if gap else next(unnamed)]
    return joined(pieces, "")


def joined(items: Iterable[Any], between: Any = ", ") -> Prose:
    """The items in a row. Pieces of mathematics that touch become one formula."""
    parts: list[str | Math | Styled] = []
    for n, item in enumerate(items):
        for part in (*(prose(between).parts if n else ()), *prose(item).parts):
            if isinstance(part, Math) and parts and isinstance(last := parts[-1], Math):
                parts[-1] = Math(last.text + part.text, f"{last.latex} {part.latex}")
            else:
                parts.append(part)
    return Prose(tuple(parts))


def listed(items: Iterable[Any], word: str = "and") -> Prose:
    """A, B and C."""
    *most, last = list(items) or ["nothing"]
    return joined([joined(most), last], f" {word} ") if most else prose(last)


def counted(n: int, noun: str, plural: str = "") -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def styled(value: Any, player: int | None = None, look: str = "") -> Prose:
    return Prose((Styled(prose(value), player, look),))


def strong(value: Any) -> Prose:
    return styled(value, look="strong")


def relation(sign: str) -> Math:
    return Math(f" {sign} ", _RELATIONS[sign])


def equation(*sides: Any, sign: str = "=") -> Prose:
    """a = b = c, without a side that would only repeat the one before."""
    parts = [prose(side) for side in sides]
    kept = parts[:2] + [b for a, b in pairwise(parts[1:]) if str(a) != str(b)]
    return joined(kept, relation(sign))


def applied(name: str, label: str, below: int | None = None) -> Prose:
    """A function of an action, such as E2(hawk). An unusual label is kept out of the LaTeX."""
    head = Math(name, name) if below is None else Math(f"{name}{below}", f"{name}_{{{below}}}")
    simple = re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9 ]*", label)
    inside = Math(label, rf"\text{{{label}}}") if simple else label
    return joined([head, Math("(", "("), inside, Math(")", ")")], "")


def bracketed(value: sympy.Expr) -> Prose:
    """A factor of a product, in brackets if it needs them."""
    if (value.is_Integer and value >= 0) or value.is_Symbol:
        return prose(value)
    text, latex = printed(value)
    bare = not value.is_Add and not value.could_extract_minus_sign()
    return prose(Math(f"({text})", latex if bare else rf"\left({latex}\right)"))


def weighted_sum(weights: Iterable[sympy.Expr], values: Iterable[sympy.Expr]) -> Prose:
    """weight * value + weight * value + ..., left unsimplified as on a blackboard."""
    terms = (joined(map(bracketed, pair), Math("*", r"\cdot")) for pair in zip(weights, values))
    return joined(terms, Math(" + ", "+"))


def values_given(point: dict[Any, Any]) -> Prose:
    """R = 2 and D = 1."""
    return listed(equation(letter, value) for letter, value in point.items())


def _condition(condition: Boolean, nested: bool = False) -> Prose:
    if isinstance(condition, BooleanAtom):
        return prose("always" if condition else "never")
    if isinstance(condition, sympy.Rel):
        return equation(*condition.args, sign=condition.rel_op.replace("==", "="))
    if isinstance(condition, sympy.Not):
        return _condition(condition.to_nnf(simplify=False), nested)
    parts = sorted(condition.args, key=lambda part: (not part.is_Relational, str(part)))
    if isinstance(condition, sympy.Or):
        words = joined((_condition(part, True) for part in parts), " or ")
        return say("({})", words) if nested else words
    pieces = _chained(parts)
    return say("({})" if nested and len(pieces) > 1 else "{}", joined(pieces, " and "))


def _chained(parts: list[Boolean]) -> list[Prose]:
    """The parts of an "and", with a > 0 and a < 1 written as 0 < a < 1."""
    pieces, parts = [], list(parts)
    while parts:
        first = parts.pop(0)
        second = next((part for part in parts if _bound_both_ways(first, part)), None)
        if second is None:
            pieces.append(_condition(first, True))
            continue
        parts.remove(second)
        low, high = (first, second) if ">" in first.rel_op else (second, first)
        pieces.append(_condition(low.reversed) + relation(high.rel_op) + high.rhs)
    return pieces


def _bound_both_ways(first: Boolean, second: Boolean) -> bool:
    if not (first.is_Relational and second.is_Relational and first.lhs == second.lhs):
        return False
    return {first.rel_op[0], second.rel_op[0]} == {"<", ">"}
