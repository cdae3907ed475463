"""`write`: a game as text, CSV or .nfg, in a form that reads back whole."""

import csv
import json
import re
from io import StringIO
from os import PathLike
from pathlib import Path
from typing import Any

import sympy

from gamekit.exact.errors import GameError, at, quoted
from gamekit.exact.prose import prose
from gamekit.formats.atomic import write_atomically
from gamekit.formats.gambit import nfg_text
from gamekit.formats.grid import SETTING
from gamekit.formats.reading import parse_game
from gamekit.formats.settings import FORMAT
from gamekit.formats.spreadsheets import inert
from gamekit.games.game import Game, as_game, rebuilt
from gamekit.games.parameters import sign_facts


def write(game: Game, path: str | PathLike[str]) -> None:
    """Save a game as .txt, .csv or Gambit's .nfg. On any failure, the file is left as it was."""
    game = as_game(game)
    if not isinstance(path, str | PathLike):
        raise GameError(f"write takes the name of a file, not {quoted(path)}")
    target = Path(path).expanduser()
    writers = {".txt": plain_text, ".csv": csv_text, ".nfg": nfg_text}
    with at(f"cannot write {quoted(path, 200)}"):
        if (suffix := target.suffix.lower()) not in writers:
            raise GameError("the name must end in .txt, .csv or .nfg")
        if suffix != ".nfg" and len(game.players) != 2:
            raise GameError("a game for three or more players needs .nfg")
        game = with_plain_letters(game)
        text = writers[suffix](game)
        with at("it would not read back"):
            if parse_game(text) != game:
                raise GameError("rename any letter that could be read as something else")
        try:
            # Excel needs the byte-order mark to know that a CSV file is UTF-8.
            data = text.encode("utf-8-sig" if suffix == ".csv" and not text.isascii() else "utf-8")
            write_atomically(target.resolve(), data)
        except (OSError, ValueError) as error:
            raise GameError(getattr(error, "strerror", None) or str(error)) from None


def with_plain_letters(game: Game) -> Game:
    """The same game, with what its symbols assume of themselves moved into `assume`."""
    plain = {symbol: sympy.Symbol(symbol.name) for symbol in game.parameters}
    if all(old == new for old, new in plain.items()):
        return game
    if whole := [symbol for symbol in plain if symbol.is_integer]:
        raise GameError(f"a file cannot say that {whole[0]} is a whole number")
    assume = [clause.xreplace(plain) for clause in (game.assume, *sign_facts(plain))]
    payoffs = [[[value.xreplace(plain) for value in row] for row in own] for own in game.payoffs]
    return rebuilt(game, payoffs, assume=assume)


def cell_texts(game: Game) -> list[list[str]]:
    return [[f"({prose(a)}, {prose(b)})" for a, b in zip(*rows)] for rows in zip(*game.payoffs)]


def _lines(game: Game, name: Any) -> tuple[list[list[str]], list[list[str]]]:
    """The table, and the settings that go beneath it. `name` makes a user's text safe."""
    rows, columns = game.actions
    table = [
        ["", *map(name, columns)],
        *([name(r), *cells] for r, cells in zip(rows, cell_texts(game))),
    ]
    assume = "" if game.assume is sympy.true else str(prose(game.assume))
    texts = [
        ("assume", assume),
        ("title", game.title),
        ("source", game.source),
        *(("note", n) for n in game.notes),
    ]
    settings = [[f"{key}:", name(" ".join(text.split()))] for key, text in texts if text.strip()]
    return table, [
        ["players:", *map(name, game.players)],
        *settings,
        ["format:", f"gamekit {FORMAT}"],
    ]


def plain_text(game: Game) -> str:
    def name(text: str) -> str:
        return text if re.fullmatch(r"\w+", text) else json.dumps(text, ensure_ascii=False)

    table, settings = _lines(game, name)
    widths = [max(map(len, column)) for column in zip(*table)]
    lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in table]
    return "\n".join([*lines, "", *map(" ".join, settings), ""])


def csv_text(game: Game) -> str:
    table, settings = _lines(game, lambda text: f"'{text}" if SETTING.match(text) else inert(text))
    csv.writer(written := StringIO()).writerows([*table, [], *settings])
    return written.getvalue()
