"""Reading conditions such as `R > 0, D > 0` and `T > R > P > S`."""

import re
from collections.abc import Iterable
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from gamekit.exact.errors import GameError, at, quoted
from gamekit.exact.reader import Letters
from gamekit.exact.tokens import MAX_CHARACTERS
from gamekit.exact.values import exact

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


def read_condition(given: Any, letters: Letters, *, new_letters: bool = True) -> Boolean:
    """A condition from text, a sympy Boolean, or a list of those, all of which must hold.

    In text, `and` binds tighter than `or`, and a comma is an `and` that binds loosest.
    """
    if given is None or given is True:
        return sympy.true
    if given is False:
        return sympy.false
    if isinstance(given, str):
        if len(given) > MAX_CHARACTERS:
            raise GameError(f"a condition may have at most {MAX_CHARACTERS:,} characters")
        return _from_text(given, letters, new_letters) if given.strip() else sympy.true
    if isinstance(given, list | tuple | set):
        return sympy.And(*(read_condition(c, letters, new_letters=new_letters) for c in given))
    if isinstance(given, sympy.Rel):
        sides = (exact(side, letters, new_letters=new_letters) for side in given.args)
        return given.func(*sides)
    if isinstance(given, sympy.And | sympy.Or | sympy.Not | sympy.logic.boolalg.BooleanAtom):
        parts = [read_condition(c, letters, new_letters=new_letters) for c in given.args]
        return given.func(*parts)
    raise GameError(f'{quoted(given)} is not a condition such as "R > 0"')


def _from_text(text: str, letters: Letters, new_letters: bool) -> Boolean:
    for separator, join in ((_COMMA, sympy.And), (_OR, sympy.Or), (_AND, sympy.And)):
        parts = _split_outside_brackets(text, separator)
        if len(parts) > 1:
            parts = [part for part in parts if part.strip() or separator is not _COMMA]
            return join(*(_from_text(part, letters, new_letters) for part in parts))
    text = text.strip()
    if len(_split_outside_brackets(text, _RELATION)) == 1:
        if text[:1] + text[-1:] == "()" and text.count("(") <= 100 and _RELATION.search(text):
            return _from_text(text[1:-1], letters, new_letters)
        raise GameError(f'{quoted(text)} compares nothing: write each condition as in "R > 0"')
    pieces = _RELATION.split(text)
    with at(f"in {quoted(text)}"):
        sides = [exact(side, letters, new_letters=new_letters) for side in pieces[::2]]
    links = zip(sides, pieces[1::2], sides[1:])
    return sympy.And(*(_RELATIONS[sign](left, right) for left, sign, right in links))


def _split_outside_brackets(text: str, separator: re.Pattern[str]) -> list[str]:
    parts, start = [], 0
    for match in separator.finditer(text):
        if text.count("(", 0, match.start()) == text.count(")", 0, match.start()):
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]]


def pieces_of(given: Any) -> Iterable[Any]:
    """The formulas inside a condition that has not been read yet, for finding its letters."""
    if isinstance(given, list | tuple | set):
        return [piece for part in given for piece in pieces_of(part)]
    if isinstance(given, str):
        return re.split(r"[,;\n|&<>=!≤≥≠⩽⩾]|\band\b|\bor\b", given[:MAX_CHARACTERS])
    return [given]
