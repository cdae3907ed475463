"""Reading the things that students type: formulas, lists, actions, cells and mixes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import sympy

from gamekit.exact.errors import GameError, quoted
from gamekit.exact.prose import joined
from gamekit.exact.reader import Letters
from gamekit.exact.values import exact
from gamekit.games.game import Cell, Game
from gamekit.games.labels import position
from gamekit.games.mix import Mix, pure_mix

_NONE = {"none", "no", "nothing", "neither", "never", "there is none", "there are none"}
_NAMED = re.compile(r"^\s*[^\W\d]\w*\*?\s*(\([^()=]*\))?\s*=(?!=)")  # p = ..., E2(H) = ...


def says_none(given: Any) -> bool:
    if isinstance(given, str):
        return given.strip(" .!").lower() in _NONE
    return isinstance(given, list | tuple | set) and not given


def read_value(given: Any, letters: Letters) -> sympy.Expr:
    """A number, or a formula in these letters. A leading `p =` is ignored."""
    if isinstance(given, str):
        given = _NAMED.sub("", given)
    return exact(given, letters, new_letters=False)


def read_items(given: Any) -> list[Any]:
    """A list, or text with commas, semicolons or "and" between its items."""
    if not isinstance(given, str):
        return list(given) if isinstance(given, Iterable) else [given]
    text = given.strip()
    if re.fullmatch(r"\[.*\]|\{.*\}", text, re.S) or _one_bracket(text):
        text = text[1:-1]
    items, start = [], 0
    for match in re.finditer(r"[,;\n]|\band\b", text[:10_000]):
        if text.count("(", 0, match.start()) == text.count(")", 0, match.start()):
            items.append(text[start : match.start()])
            start = match.end()
    return [item.strip(" \t'\"") for item in (*items, text[start:]) if item.strip()]


def _one_bracket(text: str) -> bool:
    """Whether the first bracket is closed by the last character."""
    depth = 0
    for n, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if depth == 0:
            return 0 < n == len(text) - 1
    return False


def read_action(given: Any, labels: Sequence[str]) -> int:
    """The position of an action. Capitals matter only if they tell two actions apart."""
    text = str(given).strip()
    alike = [label for label in labels if label.casefold() == text.casefold()]
    return position(alike[0] if len(alike) == 1 else text, labels, "one of the choices")


def read_actions(given: Any, labels: Sequence[str]) -> list[int]:
    """Some different actions, or "none"."""
    if _names_one(given, labels):
        return [read_action(given, labels)]
    items = [] if says_none(given) else read_items(given)
    words = [
        w for item in items for w in ([item] if _names_one(item, labels) else str(item).split())
    ]
    return sorted({read_action(word, labels) for word in words})


def _names_one(given: Any, labels: Sequence[str]) -> bool:
    return str(given).strip().casefold() in map(str.casefold, labels)


def read_cells(given: Any, game: Game) -> list[Cell]:
    """Cells written as "(A, C), (B, D)", or "none"."""
    if says_none(given):
        return []
    if isinstance(given, str):
        given = re.sub(r"\)\s*\(", "), (", given)
    items = read_items(given)
    if len(items) == len(game.players) and all(map(_names_one, items, game.actions)):
        items = [items]
    cells = set()
    for item in items:
        parts = read_items(item)
        parts = str(parts[0]).split() if len(parts) == 1 else parts
        if len(parts) != len(game.players):
            raise GameError(f"{quoted(item)} does not name one action for each player")
        cells.add(tuple(map(read_action, parts, game.actions)))
    return sorted(cells)


def read_chances(given: Any, labels: Sequence[str], letters: Letters) -> Mix:
    """A would-be mix, not yet checked: an action, probabilities in order, or named ones."""
    if isinstance(given, str) and _names_one(given, labels):
        return pure_mix(labels, read_action(given, labels))
    items = [] if isinstance(given, Mapping) else read_items(given)
    if items and all(isinstance(item, str) and ":" in item for item in items):
        given = dict(item.rsplit(":", 1) for item in items)
    if isinstance(given, Mapping):
        named = {read_action(str(key).strip("'\" "), labels): value for key, value in given.items()}
        items = [named.get(n, 0) for n in range(len(labels))]
    elif len(items) == 1 and isinstance(items[0], str):
        items = items[0].split()
    if len(items) != len(labels):
        raise GameError(f"there should be a probability for each of {', '.join(labels)}")
    return Mix(labels, [read_value(item, letters) for item in items])


def typed(value: Any) -> str:
    """A formula, a condition or a mix, as a student would type it."""
    return str(joined(value.probabilities if isinstance(value, Mix) else [value]))
