"""Reading the things that students type: formulas, conditions, lists, actions, cells and mixes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from gamekit.exact.errors import GameError, quoted
from gamekit.exact.prose import joined
from gamekit.exact.reader import Letters
from gamekit.exact.relations import read_condition
from gamekit.exact.values import exact
from gamekit.games.game import Cell, Game
from gamekit.games.labels import position
from gamekit.games.mix import Mix, pure_mix

_NONE = {"none", "no", "nothing", "neither", "never", "there is none", "there are none"}
_NAMED = re.compile(r"^\s*[^\W\d]\w*\*?\s*(\([^()=]*\))?\s*=(?!=)")  # p = ..., E2(H) = ...
_FILLER = re.compile(r"^(?:play|rows?|columns?|square|move)\s+|['’]s$", re.I)
_EXTREME = re.compile(r"\b(max|min)\s*(?=\()")
_LABELLED = re.compile(r"(?:[Pp]\((.+)\)|(.+?))\s*[:=]([^:=]+)")  # A: 1/3, A = 1/3, P(A) = 1/3
MOST_COMPARED = 6


def says_none(given: Any) -> bool:
    if isinstance(given, str):
        return given.strip(" .!").lower() in _NONE
    return isinstance(given, list | tuple | set) and not given


def read_value(given: Any, letters: Letters) -> sympy.Expr:
    """A number, or a formula in these letters. A leading `p =` is ignored."""
    if isinstance(given, str):
        given = _NAMED.sub("", given)
    return exact(given, letters, new_letters=False)


def read_when(given: Any, letters: Letters) -> Boolean:
    """A condition, "always" or "never". It may open with "if", and hold one max() or min()."""
    if says_none(given) or str(given).strip(" .").lower() == "always":
        return sympy.false if says_none(given) else sympy.true
    if isinstance(given, str):
        given = re.sub(r"^\s*(if|when|for)\s+(?=\S)", "", given, flags=re.I)
        if found := _EXTREME.search(given):
            return _by_cases(given, found, letters)
    return read_condition(given, letters, new_letters=False)


def _by_cases(text: str, found: re.Match[str], letters: Letters) -> Boolean:
    """A condition on a max or a min: it holds for whichever formula is the largest or least."""
    before, rest = text[: found.start()], text[found.end() :]
    end = _closing(rest) + 1
    options, beats = read_items(rest[:end]), sympy.Ge if found[1] == "max" else sympy.Le
    if not 1 <= len(options) <= MOST_COMPARED:
        raise GameError(f"{found[1]} needs up to {MOST_COMPARED} formulas, in brackets")
    values = [read_value(option, letters) for option in options]
    cases = (
        read_condition(f"{before}({option}){rest[end:]}", letters, new_letters=False)
        & sympy.And(*(beats(value, other) for other in values))
        for option, value in zip(options, values)
    )
    return sympy.Or(*cases)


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
    return 0 < _closing(text) == len(text) - 1


def _closing(text: str) -> int:
    """Where the opening bracket is closed, or -1."""
    depth = 0
    for n, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if depth == 0:
            return n
    return -1


def read_action(given: Any, labels: Sequence[str]) -> int:
    """The position of an action, from its name or a short form that fits no other.

    Capitals matter only if they tell two actions apart.
    """
    text = str(given).strip()
    fitting = [text] if text in labels else _fitting(text, labels)
    return position(fitting[0] if len(fitting) == 1 else text, labels, "one of the choices")


def _fitting(text: str, labels: Sequence[str]) -> list[str]:
    """The labels that the text could stand for, by the closest kind of match that has any."""
    bare = _FILLER.sub("", text.strip(" .!'\"")).casefold()
    words = set(re.split(r"[\s-]+", bare))
    wordy = all(word.isalpha() for word in words)
    matches = (
        lambda label: label == text.casefold(),
        lambda label: label == bare,
        lambda label: wordy and label.startswith(bare),
        lambda label: wordy and len(bare) > 3 and words <= set(label.split()),
    )
    found = ([label for label in labels if match(label.casefold())] for match in matches)
    return next(filter(None, found), [])


def read_actions(given: Any, labels: Sequence[str]) -> list[int]:
    """Some different actions, or "none"."""
    if _names_one(given, labels):
        return [read_action(given, labels)]
    items = [] if says_none(given) else read_items(given)
    words = [
        word
        for item in items
        for word in ([item] if _names_one(item, labels) else _FILLER.sub("", str(item)).split())
    ]
    return sorted({read_action(word, labels) for word in words})


def _names_one(given: Any, labels: Sequence[str]) -> bool:
    return str(given).strip().casefold() in map(str.casefold, labels)


def read_cells(given: Any, game: Game) -> list[Cell]:
    """Cells written as "(A, C), (B, D)", or "none"."""
    if says_none(given):
        return []
    if isinstance(given, str):
        given = re.sub(r"\)\s*(?:(?:&|or)\s*)?\(", "), (", given)
    items = read_items(given)
    if len(items) == len(game.players) and all(_is_one_part(item, game) for item in items):
        items = [items]
    cells = set()
    for item in items:
        parts = read_items(item)
        parts = _parts_of(str(parts[0]), game) if len(parts) == 1 else parts
        if len(parts) != len(game.players):
            raise GameError(f"{quoted(item)} does not name one action for each player")
        cells.add(tuple(_own_action(part, game, n) for n, part in enumerate(parts)))
    return sorted(cells)


def _is_one_part(item: Any, game: Game) -> bool:
    """Whether this is one player's part of a cell, and not a whole cell."""
    if any(_names_one(item, own) for own in game.actions):
        return True
    return len(read_items(item)) == 1 and len(_parts_of(str(item), game)) == 1


def _parts_of(text: str, game: Game) -> list[str]:
    """The actions in a cell with no commas, as in "B D" or "BD"."""
    if len(game.players) == 2:
        rows, columns = game.actions
        cuts = ([text[: len(row)], text[len(row) :]] for row in rows)
        fits = [cut for cut in cuts if all(map(_names_one, cut, (rows, columns)))]
        if fits and all(cut == fits[0] for cut in fits):
            return fits[0]
    return text.split()


def _own_action(given: Any, game: Game, player: int) -> int:
    labels = game.actions[player]
    try:
        return read_action(given, labels)
    except GameError:
        whose = f"one of {game.players[player]}'s actions"
        raise GameError(f"{quoted(given)} is not {whose}, which are {', '.join(labels)}") from None


def read_chances(given: Any, labels: Sequence[str], letters: Letters) -> Mix:
    """A would-be mix, not yet checked: an action, probabilities in order, or named ones."""
    if isinstance(given, str) and _names_one(given, labels):
        return pure_mix(labels, read_action(given, labels))
    items = [] if isinstance(given, Mapping) else read_items(given)
    if pairs := list(given.items()) if isinstance(given, Mapping) else _labelled(items, labels):
        named = {read_action(str(key).strip("'\" "), labels): value for key, value in pairs}
        if len(named) < len(pairs):
            raise GameError("an action is named twice")
        items = [named.get(n, 0) for n in range(len(labels))]
    elif len(items) == 1 and isinstance(items[0], str):
        items = items[0].split()
    if len(items) != len(labels):
        raise GameError(f"there should be a probability for each of {', '.join(labels)}")
    return Mix(labels, [read_value(item, letters) for item in items])


def _labelled(items: list[Any], labels: Sequence[str]) -> list[tuple[str, str]]:
    """Each probability with its action. Names that are not actions, as in p1 = 1/3, give none."""
    found = [m for item in items if (m := _LABELLED.fullmatch(str(item)[:1_000]))]
    pairs = [(match[1] or match[2], match[3]) for match in found]
    colons = all(":" in str(item) for item in items)
    actions = all(len(_fitting(name.strip(), labels)) == 1 for name, _ in pairs)
    return pairs if len(pairs) == len(items) and (colons or actions) else []


def typed(value: Any) -> str:
    """A formula, a condition or a mix, as a student would type it."""
    return str(joined(value.probabilities if isinstance(value, Mix) else [value]))
