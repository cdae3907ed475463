"""`write`: a game as text, CSV, .nfg or .efg, in a form that reads back whole."""

import csv
import json
import re
import warnings
from io import StringIO
from os import PathLike
from pathlib import Path
from typing import Any

import sympy

from gamekit.core.atomic_write import write_atomically
from gamekit.core.errors import GameError, at, quoted
from gamekit.core.prose import prose
from gamekit.exact.parameters import sign_facts
from gamekit.extensive_form.tree import Node, Tree, as_tree
from gamekit.formats.encodings import cleaned
from gamekit.formats.read_game import parse_game
from gamekit.formats.table.grid import SETTING
from gamekit.formats.table.settings import FORMAT
from gamekit.formats.write_gambit import efg_text, nfg_text
from gamekit.formats.xlsx import inert
from gamekit.normal_form.game import Game, as_game, rebuilt

_OF_A_TREE = (
    "This is a tree's table, with an action for each plan. The order of moves is not in it."
)


def write(game: Game | Tree | Node, path: str | PathLike[str]) -> None:
    """Save a table as .txt, .csv or Gambit's .nfg, or a tree as Gambit's .efg.

    A tree in any of the other three is saved as its table, with a warning. On any failure, the
    file is left as it was.

    >>> gk.write(gk.catalog.entry_game(), "entry.efg")
    >>> gk.read("entry.efg").players
    ('Newcomer', 'Owner')
    """
    if not isinstance(path, str | PathLike):
        raise GameError(f"write takes the name of a file, not {quoted(path)}")
    target, is_tree = Path(path).expanduser(), isinstance(game, Tree | Node)
    suffix = target.suffix.lower()
    with at(f"cannot write {quoted(path, 200)}"):
        if suffix not in (*_TABLE_WRITERS, ".efg"):
            raise GameError("the name must end in .txt, .csv or .nfg, or for a tree in .efg")
        text = _tree_text(game) if suffix == ".efg" else _table_text(game, suffix)
        try:
            # Excel needs the byte-order mark to know that a CSV file is UTF-8.
            data = text.encode("utf-8-sig" if suffix == ".csv" and not text.isascii() else "utf-8")
            write_atomically(target.resolve(), data)
        except (OSError, ValueError) as error:
            raise GameError(getattr(error, "strerror", None) or str(error)) from None
    if is_tree and suffix != ".efg":
        warnings.warn(
            f"{quoted(path, 200)} holds the tree's table, not the tree. To keep the tree, write "
            "an .efg file. To save the table with no warning, write tree.to_game().",
            stacklevel=2,
        )


def _tree_text(tree: Any) -> str:
    if not isinstance(tree, Tree | Node):
        raise GameError(".efg is for a tree. Save a table as .txt, .csv or .nfg")
    text = efg_text(as_tree(tree))
    with at("it would not read back"):
        if efg_text(as_tree(parse_game(text))) != cleaned(text):
            raise GameError("rename any moves, sets or players that differ only in their spaces")
    return text


def _table_text(given: Any, suffix: str) -> str:
    game = as_game(given)
    if suffix != ".nfg" and len(game.players) != 2:
        raise GameError("a game for three or more players needs .nfg")
    if isinstance(given, Tree | Node):
        game = rebuilt(game, game.payoffs, notes=[*game.notes, _OF_A_TREE])
    game = _with_plain_symbols(game)
    text = _TABLE_WRITERS[suffix](game)
    with at("it would not read back"):
        if parse_game(text) != game:
            raise GameError("rename any letter that could be read as something else")
    return text


def _with_plain_symbols(game: Game) -> Game:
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
    body = ([name(row), *cells] for row, cells in zip(rows, cell_texts(game)))
    table = [["", *map(name, columns)], *body]
    assume = "" if game.assume is sympy.true else str(prose(game.assume))
    texts = [("assume", assume), ("title", game.title), ("source", game.source)]
    texts += [("note", note) for note in game.notes]
    settings = [[f"{key}:", name(" ".join(text.split()))] for key, text in texts if text.strip()]
    players, version = ["players:", *map(name, game.players)], ["format:", f"gamekit {FORMAT}"]
    return table, [players, *settings, version]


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


_TABLE_WRITERS = {".txt": plain_text, ".csv": csv_text, ".nfg": nfg_text}
