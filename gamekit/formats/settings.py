"""A game from a grid: its settings, such as "assume: R > 0", and then its table."""

import re
from typing import Any

from gamekit.exact.errors import GameError, quoted
from gamekit.exact.relations import pieces_of
from gamekit.exact.values import letters_of
from gamekit.formats.cells import game_of
from gamekit.formats.decoding import check_cells
from gamekit.formats.grid import SETTING, Grid, Row
from gamekit.formats.layout import Layout, name_in
from gamekit.formats.pair_layout import PairFinder
from gamekit.formats.single_layout import SingleFinder
from gamekit.games.game import Game
from gamekit.games.labels import default_actions, default_players

FORMAT = 1  # of the text and CSV files that `write` makes


def game_in(grid: Grid, assume: Any, decimal: str, notes: list[str]) -> Game:
    check_cells(sum(len(row) - 1 for row in grid.rows[1:]))
    settings, rows = _settings(grid)
    if not rows:
        raise GameError("there is no table in it")
    assumed = [*settings.get("assume", ()), *([] if assume is None else [assume])]
    if "format" in settings:
        layout = _as_written(rows, settings["format"][0])
    else:
        given = rows, grid.separator, decimal, set(letters_of(pieces_of(assumed)))
        pairs = PairFinder(*given)
        layout = (pairs if pairs.paired else SingleFinder(*given)).find()
    usual = default_actions((len(layout.table), len(layout.table[0])))
    players = [name or default for name, default in zip(layout.players, default_players(2))]
    return game_of(
        layout.table,
        decimal,
        actions=[layout.rows or usual[0], layout.columns or usual[1]],
        players=settings.get("players", players),
        assume=assumed[0] if len(assumed) == 1 else assumed,
        title=" ".join(settings.get("title", ())) or layout.title,
        source=" ".join(settings.get("source", ())),
        notes=list(dict.fromkeys([*notes, *settings.get("note", ()), *layout.notes])),
    )


def _settings(grid: Grid) -> tuple[dict[str, list[str]], list[Row]]:
    """The values of each setting, and the other rows."""
    settings: dict[str, list[str]] = {}
    rows, between = [], " " if grid.separator == " " else ", "
    for row in grid.rows:
        head, *rest = (entry.text for entry in row)
        if re.match(r"(?i)assume\b(?!\s*:)", head) and re.search("[<>=≤≥≠]", head + "".join(rest)):
            head = f"assume:{head[6:]}"
        if row[0].in_quotes or not (found := SETTING.match(head)):
            rows.append(row)
            continue
        key, values = (
            found[1].lower(),
            list(filter(None, [head[found.end() :], *map(name_in, row[1:])])),
        )
        if key != "players":
            values = [between.join(values)]
        elif len(values) != 2:
            values = re.split(r"\s*(?:,| and | vs\.? )\s*", " ".join(values))
        settings.setdefault(key, []).extend(values)
    return settings, rows


def _as_written(rows: list[Row], version: str) -> Layout:
    """A file from `write`: the first row and column are names, whatever they look like."""
    found = re.fullmatch(r"gamekit ([0-9]{1,9})", version)
    if not found or int(found[1]) > FORMAT:
        raise GameError(
            f"its format is {quoted(version)}, but this gamekit reads up to format {FORMAT}: "
            f"upgrade gamekit"
        )
    start = next((n for n, row in enumerate(rows) if row[0].column > 0), 0)
    header, *body = rows[start:]
    if not body:
        raise GameError("the table has no rows")
    layout = Layout([row[1:] for row in body], [name_in(row[0]) for row in body])
    layout.title = " ".join(entry.text for row in rows[:start] for entry in row)
    layout.name_columns(header)
    layout.check_widths()
    return layout
