"""A table as it was laid out, before anything is known about what its cells mean."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gamekit.core.errors import quoted

# A line that says something about the game, such as "assume: R > 0".
SETTING = re.compile(
    r"\s*#?\s*(assume|title|source|players|note|format|symmetric)\s*:\s*", re.IGNORECASE
)


class Entry(NamedTuple):
    """The text of one cell that is not empty. `column` counts empty cells too, from 0."""

    text: str
    line: int
    column: int
    name: str = ""  # such as "C2", in a spreadsheet
    in_quotes: bool = False
    wraps: bool = False  # whether its text began on an earlier line

    @property
    def place(self) -> str:
        where = f"cell {self.name}" if self.name else f"line {self.line}"
        return f"{quoted(self.text)} in {where}"


Row = list[Entry]


class Grid(NamedTuple):
    rows: list[Row]
    separator: str = ""  # " " if columns were told apart by spaces alone
    above: Sequence[Row] = ()  # the lines before it, where they are known to be no part of it
    shape: tuple[int, int] | None = None  # its rows and columns of payoffs, where they are stated
    in_brackets: bool = False  # as a matrix is, whose cells are all payoffs


class Document(NamedTuple):
    """All of an input: its tables, the lines after the last of them, and its comments."""

    grids: list[Grid]
    below: Sequence[Row] = ()
    comments: Sequence[Row] = ()
    notes: Sequence[str] = ()  # on how it was split into cells

    @property
    def rows(self) -> list[Row]:
        return [*(row for grid in self.grids for row in (*grid.above, *grid.rows)), *self.below]


def text_of(row: Row) -> str:
    return " ".join(entry.text for entry in row)


def place_of(row: Row) -> str:
    return f"{quoted(text_of(row), 80)} in line {row[0].line}"


def span_of(table: Sequence[Row]) -> str:
    lines = lines_from(table[0][0].line, table[-1][0].line)
    return f"the table that starts with {quoted(text_of(table[0]))} in {lines}"


def lines_from(first: int, last: int) -> str:
    return f"line {first}" if first == last else f"lines {first} to {last}"


def row_of(texts: list[str], line: int, named: bool = False) -> Row:
    tidy = (" ".join(text.replace("\u200b", "").split()) for text in texts)
    return [
        Entry(text, line, n, f"{_letters(n)}{line}" if named else "")
        for n, text in enumerate(tidy)
        if text
    ]


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def split_unbracketed(text: str, separator: str) -> list[str]:
    """Split outside brackets. A name such as "a)" may close one that was never opened."""
    parts, depth, start = [], 0, 0
    for match in re.finditer(rf"[(\[{{]|[)\]}}]|{separator}", text):
        depth = max(0, depth + (match[0] in "([{") - (match[0] in ")]}"))
        if depth == 0 and match[0] not in ")]}":
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]]
