"""Games that look the same from both seats, whose tables need give only one player's payoffs."""

from typing import Any

from gamekit.core.errors import GameError, quoted
from gamekit.normal_form.game import Game, payoff_at, profile_name, profiles_of, rebuilt


def symmetric_game(game: Game, note: str) -> Game:
    """The symmetric game in which the row player has this game's payoffs."""
    order = _matching_columns(game)
    table = [[row[j] for j in order] for row in game.payoffs[0]]
    actions = [game.actions[0], [game.actions[1][j] for j in order]]
    return rebuilt(game, [table, list(zip(*table))], actions=actions, notes=[*game.notes, note])


def checked(game: Any) -> Game:
    """A game that gives both players' payoffs, if it is as symmetric as it is said to be."""
    if not isinstance(game, Game) or len(game.players) != 2:
        raise GameError("only a table for two players can be read as symmetric")
    order = _matching_columns(game)
    for i, k in profiles_of(game):
        cell, mirror = (i, order[k]), (k, order[i])
        if (own := payoff_at(game, 0, cell)) != (other := payoff_at(game, 1, mirror)):
            raise GameError(
                f"it is said to be symmetric, but {game.players[0]} gets {own} at "
                f"{profile_name(game, cell)} and {game.players[1]} gets {other} at "
                f"{profile_name(game, mirror)}"
            )
    return game


def shares_its_actions(game: Game) -> bool:
    rows, columns = ({name.casefold() for name in own} for own in game.actions)
    return rows == columns and len(rows) == game.shape[0] == game.shape[1]


def _matching_columns(game: Game) -> list[int]:
    """For each row, the column that is the same action: by name, or else by position."""
    if game.shape[0] != game.shape[1]:
        height, width = game.shape
        problem = f"a symmetric game needs a square table, not {height} by {width}."
        raise GameError(" ".join([problem, *game.notes]).rstrip("."))
    rows, columns = ([name.casefold() for name in own] for own in game.actions)
    if shares_its_actions(game):
        return list(map(columns.index, rows))
    for n, name in enumerate(rows):
        if name != columns[n] and name in columns:
            raise GameError(
                f"a symmetric game has the same actions for both players, but "
                f"{quoted(game.actions[0][n])} is row {n + 1} and column {columns.index(name) + 1}"
                ", and the other names differ"
            )
    return list(range(len(rows)))
