"""Matrices that stand within other text, as in "A = [[1, 2], [3, 4]]", and the lines round them."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from gamekit.core.errors import GameError, quoted
from gamekit.formats.table.grid import SETTING, Document, Grid, Row, row_of

MAX_TABLES = 50
_ARITHMETIC_BEFORE = re.compile(
    r"=[^=,;:]*[^\s=,;:(][ (]*$|(?<!-)[-−+*/] *$|\\(?:[dt]?frac|cdot)\S*$"
)
_ARITHMETIC_AFTER = re.compile(r"[ )]*(?:[\^'*/@+]|\.\w|[-−] *\d|\\(?:cdot|times|top)\b)")


class EmbeddedTable(NamedTuple):
    start: int
    end: int
    grid: Grid


def document_around(
    text: str, tables: Iterable[EmbeddedTable], plain: Callable[[str], str]
) -> Document:
    """`plain` takes the markup off a line of the text outside the tables."""
    grids: list[Grid] = []
    place, line = 0, 1
    for start, end, grid in tables:
        if len(grids) == MAX_TABLES:
            raise GameError(f"it is too big: the limit is {MAX_TABLES} tables")
        before, after = text[place:start], text[end : end + 200]
        if not grid.rows:
            raise GameError(f"the table in line {line + before.count(chr(10))} is empty")
        _refuse_arithmetic(
            plain(before.rpartition("\n")[2][-200:]), plain(after.split("\n")[0]), grid
        )
        grids.append(grid._replace(above=_lines(before, line, plain)))
        place, line = end, line + text.count("\n", place, end)
    return Document(grids, _lines(text[place:], line, plain))


def _refuse_arithmetic(before: str, after: str, grid: Grid) -> None:
    """To leave out a factor, a sign or a transpose would be to read another game."""
    if found := _ARITHMETIC_BEFORE.search(before.strip()) or _ARITHMETIC_AFTER.match(after):
        words = before if found.string != after else after
        raise GameError(
            f"{quoted(words)} does arithmetic on the matrix in line {grid.rows[0][0].line}. "
            "Write out the result"
        )


def _lines(text: str, first: int, plain: Callable[[str], str]) -> list[Row]:
    """A setting is kept as it was typed. Punctuation alone is not a line."""
    rows = []
    for number, line in enumerate(text.split("\n"), start=first):
        words = line if SETTING.match(line) else plain(line).lstrip(" \t,;.")
        if re.search(r"\w", words):
            rows.append(row_of(words.split(), number))
    return rows
