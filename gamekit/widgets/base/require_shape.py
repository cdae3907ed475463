"""Checking that a game fits a widget."""

from collections.abc import Callable
from typing import Any

from gamekit.core.errors import GameError
from gamekit.normal_form.game import Game, as_game, require_numbers, require_two_players

MAX_ACTIONS = 8


def require_shape(
    game: Any,
    default: Callable[[], Game],
    *,
    rows: int | None = None,
    columns: int | None = None,
    zero_sum: bool = False,
    parameters: bool = False,
) -> Game:
    """The game, or the default one, if it has the shape and kind asked for."""
    game = default() if game is None else as_game(game)
    require_two_players(game, "this widget")
    if not parameters:
        require_numbers(game, "this widget")
    for wanted, size, name in zip((rows, columns), game.shape, ("rows", "columns")):
        if size != (wanted or min(size, MAX_ACTIONS)):
            need = wanted or f"at most {MAX_ACTIONS}"
            raise GameError(f"this widget needs {need} {name}, not {size}: try gk.explore(game)")
    if zero_sum and not game.is_zero_sum:
        raise GameError("this widget needs a zero-sum game: try gk.explore(game)")
    return game
