"""`parse_game` and `read`: a game from text or a file, in whatever form it comes."""

import datetime
import re
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from gamekit.exact.errors import GameError, at, quoted
from gamekit.exact.values import exact
from gamekit.formats.decoding import MAX_BYTES, check_length, cleaned, decoded
from gamekit.formats.gambit import read_efg, read_nfg
from gamekit.formats.grid import Grid, row_of
from gamekit.formats.settings import game_in
from gamekit.formats.splitting import grids_of
from gamekit.formats.spreadsheets import first_sheet
from gamekit.games.game import Game


def parse_game(text: str, *, assume: Any = None, decimal: str = ".") -> Any:
    """A game from a table as it was typed or pasted, or from the text of a Gambit file.

    A cell is two payoffs, such as 3,5 or (R, 0), or one for a zero-sum game. With decimal=",",
    3,5 is three and a half. Anything that the reader had to decide is in the game's `notes`.
    """
    if not isinstance(text, str):
        raise GameError(
            f"parse_game takes text, not {quoted(type(text).__name__)}: use gk.read or gk.Game"
        )
    _check_decimal(decimal)
    check_length(len(text))
    text = cleaned(text)
    if gambit := re.match(r"\s*(NFG|EFG)\s+\d", text):
        return read_nfg(text) if gambit[1] == "NFG" else read_efg(text)
    readings: list[Game] = []
    errors = []
    for grid in grids_of(text):
        try:
            readings.append(game_in(grid, assume, decimal, []))
        except GameError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    if readings[0].payoffs != readings[-1].payoffs:
        raise GameError(
            "the spaces leave it unclear where the names end and the payoffs begin. "
            "Put quotes round any name with a space in it, or use tabs"
        )
    return max(
        readings,
        key=lambda game: (
            not game.title
            or len(readings) == 1
            or game.title == readings[0].title == readings[-1].title
        ),
    )


def read(path: str | PathLike[str], *, assume: Any = None, decimal: str = ".") -> Any:
    """A game from a file: text, CSV, Markdown, LaTeX, xlsx or .nfg. An .efg file gives a tree."""
    if not isinstance(path, str | PathLike):
        raise GameError(f"read takes the name of a file, not {quoted(path)}")
    with at(quoted(path, 200)):
        try:
            with Path(path).expanduser().open("rb") as file:
                return from_stream(file, assume=assume, decimal=decimal)
        except GameError:
            raise
        except (OSError, ValueError) as error:
            advice = (
                ". For a table that is typed out, use gk.parse_game" if "\n" in str(path) else ""
            )
            raise GameError(f"{getattr(error, 'strerror', None) or error}{advice}") from None


def from_stream(file: BinaryIO, *, assume: Any = None, decimal: str = ".") -> Any:
    """The form is judged from the contents, and not from a name."""
    data = file.read(MAX_BYTES + 1)
    check_length(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise GameError("it is in an old Office format, or has a password. Save it as xlsx or CSV")
    if not data.startswith(b"PK\x03\x04"):
        return parse_game(decoded(data), assume=assume, decimal=decimal)
    _check_decimal(decimal)
    values, sheet = first_sheet(data)
    rows = (
        row_of(list(map(_as_typed, row)), line, named=True) for line, row in enumerate(values, 1)
    )
    notes = [f"Only the sheet {quoted(sheet)} was read."] if sheet else []
    return game_in(Grid([row for row in rows if row], "sheet"), assume, decimal, notes)


def _as_typed(value: Any) -> str:
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        return str(exact(value))
    return "" if value is None else repr(value) if isinstance(value, bool) else str(value)


def _check_decimal(decimal: str) -> None:
    if decimal not in (".", ","):
        raise GameError(f'decimal must be "." or ",", not {quoted(decimal)}')
