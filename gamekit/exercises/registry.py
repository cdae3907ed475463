"""Finding one of the course's exercises by name."""

import pkgutil
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from gamekit.exact.errors import GameError, quoted
from gamekit.exercises import course
from gamekit.exercises.question import Question

Make = Callable[[Any], Question]


class Entry(NamedTuple):
    make: Make
    default: Callable[[], Any]


_ENTRIES: dict[str, Entry] = {}


def register(name: str, default: Callable[[], Any] = lambda: None) -> Callable[[Make], Make]:
    """Register a function from a game to a question. `name` is "lesson/exercise"."""

    def keep(make: Make) -> Make:
        _ENTRIES[name] = Entry(make, default)
        return make

    return keep


@cache
def entries() -> dict[str, Entry]:
    for module in pkgutil.iter_modules(course.__path__):
        import_module(f"{course.__name__}.{module.name}")
    return _ENTRIES


def exercise(name: str, game: Any = None) -> Question:
    """One of the course's exercises. Given a game, its check, hint and solution follow it."""
    if not isinstance(name, str) or name not in entries():
        near = get_close_matches(str(name), entries(), n=3, cutoff=0.4)
        advice = f" Did you mean {' or '.join(near)}?" if near else ""
        raise GameError(f"there is no exercise {quoted(name)}.{advice}")
    entry = entries()[name]
    question = entry.make(entry.default() if game is None else game)
    question.name = name
    return question
