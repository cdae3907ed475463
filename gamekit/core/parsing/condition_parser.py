"""Reading conditions such as `R > 0, D > 0`, `T > R > P > S` and `x in [0, 1)`."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from gamekit.core.errors import GameError, at, quoted
from gamekit.core.parsing.brackets import is_bracketed, split_outside_brackets
from gamekit.core.parsing.coerce import to_exact
from gamekit.core.parsing.formula_parser import SymbolTable
from gamekit.core.parsing.tokenizer import MAX_CHARACTERS

_RELATIONS = {
    spelling: relation
    for relation, spellings in {
        sympy.Le: "<= =< ≤ ⩽",
        sympy.Ge: ">= => ≥ ⩾",
        sympy.Ne: "!= <> ≠",
        sympy.Eq: "== =",
        sympy.Lt: "<",
        sympy.Gt: ">",
    }.items()
    for spelling in spellings.split()
}
_RELATION = re.compile("(" + "|".join(sorted(_RELATIONS, key=len, reverse=True)) + ")")
_COMMA, _OR, _AND = re.compile(r"[,;\n]"), re.compile(r"\bor\b|\|"), re.compile(r"\band\b|&")
_IN = r"(?:\\in|\bin|∈)\s*(?=[\[(])"
_INTERVAL = re.compile(rf"(.+?){_IN}(.+[\])])", re.S)
_ENDLESS = re.compile(r"\s*([-−+]?)\s*(?:inf|infinity|\\infty|oo|∞)\s*", re.I)
_MAX_BRACKETS = 100

Assumptions = str | Boolean | bool | Iterable[str | Boolean] | None  # as in "R > 0, D > 0"
Read = Callable[[Any], sympy.Expr]


def read_condition(given: Any, letters: SymbolTable) -> Boolean:
    """A condition from text, a sympy Boolean, or a list of those, all of which must hold.

    In text, `and` binds tighter than `or`, and a comma is an `and` that binds loosest.
    """
    return condition_from(given, partial(to_exact, letters=letters))


def condition_from(given: Any, read: Read) -> Boolean:
    """As `read_condition`, with `read` for each side of a comparison."""
    if given is None or given is True:
        return sympy.true
    if given is False:
        return sympy.false
    if isinstance(given, str):
        if len(given) > MAX_CHARACTERS:
            raise GameError(f"a condition may have at most {MAX_CHARACTERS:,} characters")
        return _from_text(given, read) if given.strip() else sympy.true
    if isinstance(given, list | tuple | set):
        return sympy.And(*(condition_from(part, read) for part in given))
    if isinstance(given, sympy.Rel):
        return given.func(*map(read, given.args))
    if isinstance(given, sympy.And | sympy.Or | sympy.Not | sympy.logic.boolalg.BooleanAtom):
        return given.func(*(condition_from(part, read) for part in given.args))
    raise GameError(f'{quoted(given)} is not a condition such as "R > 0"')


def _from_text(text: str, read: Read) -> Boolean:
    for separator, join in ((_COMMA, sympy.And), (_OR, sympy.Or), (_AND, sympy.And)):
        parts = split_outside_brackets(text, separator)
        if len(parts) > 1:
            parts = [part for part in parts if part.strip() or separator is not _COMMA]
            return join(*(_from_text(part, read) for part in parts))
    text = text.strip()
    if len(split_outside_brackets(text, _RELATION)) == 1:
        compares = _RELATION.search(text) or re.search(_IN, text)
        if is_bracketed(text) and compares and sum(map(text.count, "([{")) <= _MAX_BRACKETS:
            return _from_text(text[1:-1], read)
        if found := _INTERVAL.fullmatch(text):
            with at(f"in {quoted(text)}"):
                return _within(read(found[1]), found[2], read)
        raise GameError(f'{quoted(text)} compares nothing: write each condition as in "R > 0"')
    pieces = _RELATION.split(text)
    with at(f"in {quoted(text)}"):
        sides = [read(side) for side in pieces[::2]]
    links = zip(sides, pieces[1::2], sides[1:])
    return sympy.And(*(_RELATIONS[sign](left, right) for left, sign, right in links))


def _within(value: sympy.Expr, interval: str, read: Read) -> Boolean:
    ends = split_outside_brackets(interval[1:-1], _COMMA)
    if len(ends) != 2 or not is_bracketed(interval):
        raise GameError("an interval has two ends, as in [0, 1)")
    signs = (">=" if interval[0] == "[" else ">"), ("<=" if interval[-1] == "]" else "<")
    limits = []
    for end, sign in zip(ends, signs):
        if endless := _ENDLESS.fullmatch(end):
            limits.append((endless[1] in ("", "+")) == sign.startswith("<"))
        else:
            limits.append(_RELATIONS[sign](value, read(end)))
    return sympy.And(*limits)


def pieces_of(given: Any) -> Iterable[Any]:
    """The formulas inside a condition that has not been read yet, for finding its letters."""
    if isinstance(given, list | tuple | set):
        return [piece for part in given for piece in pieces_of(part)]
    if isinstance(given, str):
        return re.split(rf"[,;\n|&<>=!≤≥≠⩽⩾]|\band\b|\bor\b|{_IN}", given[:MAX_CHARACTERS])
    return [given]
