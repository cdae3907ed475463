"""The sandbox: `explore`, with ways to bring a game in and to change its size."""

from io import BytesIO
from string import ascii_uppercase
from typing import Any

import ipywidgets

from gamekit.exact.errors import GameError, at
from gamekit.formats.reading import from_stream, parse_game
from gamekit.games import catalog
from gamekit.games.game import Game, as_game, rebuilt, restricted
from gamekit.games.named import catalog_games
from gamekit.widgets.controls import row
from gamekit.widgets.exploring import Explorer
from gamekit.widgets.workbench import MOST_EDITABLE, Workbench, is_editable


def sandbox(game: Any = None) -> Explorer:
    """Type, paste, upload or pick any game, and explore it."""
    return Explorer(catalog.hawk_dove() if game is None else as_game(game), _tools)


def _tools(bench: Workbench) -> tuple[list[Any], list[Any]]:
    def button(label: str, action: Any) -> Any:
        made = ipywidgets.Button(description=label)
        made.on_click(lambda _: bench.attempt(action))
        return made

    def pick() -> None:
        name, picker.value = picker.value, None
        if name:
            bench.load(catalog_games()[name])

    def take_upload() -> None:
        files, upload.value = upload.value, ()
        for file in files:
            with at(file["name"]):
                bench.load(from_stream(BytesIO(file["content"])))

    names = [("Pick from the catalog…", None), *((name, name) for name in catalog_games())]
    picker = ipywidgets.Dropdown(options=names, layout={"width": "auto"})
    upload = ipywidgets.FileUpload(description="Upload a file", icon="", layout={"width": "auto"})
    pasted = ipywidgets.Textarea(
        placeholder="Paste a table here, such as\n3,3  0,5\n5,0  1,1",
        rows=3,
        layout={"flex": "1 1 12em"},
    )
    picker.observe(lambda _: bench.attempt(pick), "value")
    upload.observe(lambda _: bench.attempt(take_upload), "value")
    use = button("Use this table", lambda: bench.load(parse_game(pasted.value)))
    sizes = [
        button(
            f"{verb} {what}",
            lambda n=n, change=change: bench.load(change(_editable(bench), n), bench.value.values),
        )
        for n, what in enumerate(("row", "column"))
        for verb, change in (("Add", _grown), ("Remove", _shrunk))
    ]
    return [row(picker, upload), row(pasted, use)], [row(*sizes)]


def _editable(bench: Workbench) -> Game:
    if not is_editable(bench.value.game):
        raise GameError(
            f"Only a table for two players, up to {MOST_EDITABLE} by {MOST_EDITABLE}, can be "
            f"resized."
        )
    return bench.value.game


def _grown(game: Game, player: int) -> Game:
    """The game with one more action for the player, paying 0."""
    if game.shape[player] == MOST_EDITABLE:
        raise GameError(
            f"The editor goes up to {MOST_EDITABLE} by {MOST_EDITABLE}. Paste or upload a bigger "
            f"table."
        )
    taken = {action for own in game.actions for action in own}
    actions = [list(own) for own in game.actions]
    actions[player].append(next(label for label in ascii_uppercase if label not in taken))
    rows, columns = map(len, actions)
    payoffs = [
        [[*line, 0][:columns] for line in (*own, [0] * columns)][:rows] for own in game.payoffs
    ]
    return rebuilt(game, payoffs, actions=actions, title="", source="")


def _shrunk(game: Game, player: int) -> Game:
    """The game without the player's last action."""
    if game.shape[player] == 1:
        raise GameError("Each player needs at least one action.")
    smaller = restricted(game, [range(size - (n == player)) for n, size in enumerate(game.shape)])
    return rebuilt(smaller, smaller.payoffs, title="", source="")
