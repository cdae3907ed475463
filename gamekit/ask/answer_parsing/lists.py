"""Reading lists, and refusing an answer that is longer than anyone types."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from numbers import Rational
from typing import Any

import sympy

from gamekit.core.errors import GameError
from gamekit.core.parsing.brackets import is_bracketed, split_outside_brackets
from gamekit.core.parsing.tokenizer import MAX_DIGITS

MAX_CHARACTERS = 5_000
MAX_NESTING = 5

_BETWEEN = re.compile(r"[,;\n]|\band\b")
_SEMICOLON = re.compile(r"[;\n]|\band\b|,\s")
_SPACE = re.compile(r"\s+")


def bounded(given: Any) -> Any:
    """The answer, with any iterable in it as a list. One that is too long is refused."""
    left = MAX_CHARACTERS

    def copy(part: Any, depth: int) -> Any:
        nonlocal left
        left -= len(part) if isinstance(part, str) else 1
        if left < 0 or depth > MAX_NESTING:
            raise GameError(f"an answer may have at most {MAX_CHARACTERS:,} characters")
        if isinstance(part, Rational | sympy.Basic):
            numbers = part.atoms(sympy.Rational) if isinstance(part, sympy.Basic) else [part]
            if any(abs(int(n.numerator)) + int(n.denominator) > 10**MAX_DIGITS for n in numbers):
                raise GameError(f"it is too large: a number may have {MAX_DIGITS:,} digits")
        if isinstance(part, Mapping):
            return dict(zip(map(str, copy(list(part), depth)), copy(list(part.values()), depth)))
        if isinstance(part, str):
            return part.replace("\frac", r"\frac")  # Python makes a space of that first letter
        if not isinstance(part, Iterable):
            return part
        if getattr(part, "ndim", 1) == 0:  # a numpy array of one number
            return part.item()  # type: ignore[attr-defined]
        items = [copy(item, depth + 1) for item in islice(part, MAX_CHARACTERS)]
        return tuple(items) if isinstance(part, tuple) else items

    return copy(given, 0)


def read_items(given: Any, names: Sequence[str] = ()) -> list[Any]:
    """A list, or text with commas, semicolons or "and" between its items. `names` stay whole."""
    if not isinstance(given, str):
        return list(given) if isinstance(given, Iterable) else [given]
    return _split(given, _BETWEEN, names)


def read_list(given: Any, count: int) -> list[Any] | None:
    """Exactly `count` items. Spaces may part them, and then a comma may be a decimal point."""
    ways = [read_items(given)]
    if isinstance(given, str):
        ways += [_split(given, separator) for separator in (_SEMICOLON, _SPACE)]
    elif len(ways[0]) == 1 and isinstance(ways[0][0], str):
        return read_list(ways[0][0], count)
    fitting = (way for way in ways if len(way) == count)
    return next((way for way in fitting if not str(way[0]).endswith(",")), None)


def _split(text: str, separator: re.Pattern[str], names: Sequence[str] = ()) -> list[str]:
    text = text.strip()
    parts = split_outside_brackets(text[1:-1] if is_bracketed(text) else text, separator, names)
    return [part.strip(" \t'\"") for part in parts if part.strip()]
