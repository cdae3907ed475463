"""The lines of an input that say something about the game, such as "assume: R > 0"."""

import re
from collections.abc import Sequence

from gamekit.core.errors import GameError, quoted
from gamekit.formats.table.grid import SETTING, Document, Row, place_of
from gamekit.formats.table.headers import name_in

FORMAT = 1  # of the text and CSV files that `write` makes
_RELATION = re.compile(r"[<>=≤≥≠∈]|\bin [\[(]")
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}

Settings = dict[str, list[str]]


def settings_in(document: Document) -> tuple[Settings, Document]:
    """The values of each setting, and the rest of the document."""
    settings: Settings = {}

    def others(rows: Sequence[Row], separator: str) -> list[Row]:
        return [row for row in rows if not _take(row, separator, settings)]

    grids = [
        grid._replace(above=others(grid.above, " "), rows=others(grid.rows, grid.separator))
        for grid in document.grids
    ]
    rest = document._replace(grids=grids, below=others(document.below, " "))
    for version in settings.get("format", ()):
        _check_format(version)
    return settings, rest


def says_symmetric(settings: Settings, asked: bool) -> bool:
    answers = {_ANSWERS[word.lower()] for word in settings.get("symmetric", ())}
    if False in answers and (asked or True in answers):
        raise GameError('it says "symmetric: no", but it is also said to be symmetric')
    return asked or True in answers


def _take(row: Row, separator: str, settings: Settings) -> bool:
    """Add the row to the settings, if it is one."""
    head, *rest = (entry.text for entry in row)
    if re.match(r"(?i)assume\b(?!\s*:)", head) and _RELATION.search(" ".join([head, *rest])):
        head = f"assume:{head[6:]}"
    if row[0].in_quotes or not (found := SETTING.match(head)):
        return False
    key = found[1].lower()
    values = list(filter(None, [head[found.end() :], *map(name_in, row[1:])]))
    if key != "players":
        values = [(" " if separator == " " else ", ").join(values)]
    elif len(values) != 2:
        values = re.split(r"\s*(?:,| and | vs\.? )\s*", " ".join(values))
    if key == "players" and (len(values) != 2 or values != settings.get(key, values)):
        raise GameError(
            f'{place_of(row)} must name the two players, once, as in "players: Ann, Bob"'
        )
    if key == "symmetric" and values[0].lower() not in _ANSWERS:
        if not re.fullmatch(r"\w*", values[0]):
            return False  # a title, or a row with this name
        raise GameError(f'{place_of(row)} must be "symmetric: yes" or "symmetric: no"')
    settings[key] = values if key == "players" else [*settings.get(key, ()), *values]
    return True


def _check_format(version: str) -> None:
    found = re.fullmatch(r"gamekit ([0-9]{1,9})", version)
    if not found or int(found[1]) > FORMAT:
        raise GameError(
            f"its format is {quoted(version)}, but this gamekit reads up to format {FORMAT}: "
            f"upgrade gamekit"
        )
