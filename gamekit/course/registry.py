"""Finding one of the course's exercises by name."""

import pkgutil
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache, partial
from importlib import import_module
from typing import Any, NamedTuple

from gamekit.ask.answer_parsing.names import Names
from gamekit.ask.question import Feedback, Question
from gamekit.core.errors import GameError, quoted
from gamekit.course import exercises
from gamekit.course.progress import record_solved
from gamekit.normal_form.game import Game, as_game, restricted

Make = Callable[[Any], Question]


class Entry(NamedTuple):
    """`make` gives a question that its own prompt states in full, as homework needs.

    A lesson states the question in its prose, which can name actions or ask for more. `in_lesson`
    judges what the lesson asks.
    """

    make: Make
    default: Callable[[], Any]
    in_lesson: Make


_ENTRIES: dict[str, Entry] = {}


def register(
    name: str,
    default: Callable[[], Any] = lambda: None,
    *,
    by_name: bool = False,
    in_lesson: Make | None = None,
) -> Callable[[Make], Make]:
    """Register a function from a game to a question. `name` is "lesson/exercise".

    Set `by_name` if the function picks by position an action that the lesson calls by its name.
    """

    def keep(make: Make) -> Make:
        def reordered(game: Any) -> Question:
            return make(_ordered_like(default(), as_game(game)))

        _ENTRIES[name] = Entry(make, default, in_lesson or (reordered if by_name else make))
        return make

    return keep


def _ordered_like(model: Game, game: Game) -> Game:
    """The game, with each action that the model also has in the place that it has there."""
    orders = [list(range(size)) for size in game.shape]
    for order, wanted, own in zip(orders, model.actions, game.actions):
        for place, found in enumerate(map(Names(own).whole, wanted[: len(own)])):
            if found is not None:
                order[order.index(found)], order[place] = order[place], found
    return game if all(order == sorted(order) for order in orders) else restricted(game, orders)


@cache
def entries() -> dict[str, Entry]:
    for module in pkgutil.iter_modules(exercises.__path__):
        import_module(f"{exercises.__name__}.{module.name}")
    return _ENTRIES


def exercise(name: str, game: Any = None) -> Question:
    """One of the course's exercises. Given a game, its check, hint and solution follow it."""
    if not isinstance(name, str) or name not in entries():
        near = get_close_matches(str(name), entries(), n=3, cutoff=0.4)
        advice = f" Did you mean {' or '.join(near)}?" if near else ""
        raise GameError(f"there is no exercise {quoted(name)}.{advice}")
    entry = entries()[name]
    question = entry.in_lesson(entry.default() if game is None else game)
    question.name, question.on_check = name, partial(_record, name)
    return question


def _record(name: str, feedback: Feedback) -> None:
    if feedback.correct:
        record_solved(name)
