"""Telling a table's payoffs from its labels, its players' names and its title.

Where the layout leaves room for doubt, the game gets a note that says how it was read. These
guesses are not to be added to: `accounting` answers for whatever they leave out, and a new form
of input gets a reader of its own.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, field

from gamekit.core.errors import GameError
from gamekit.formats.table.cells import could_all_be_decimals, is_pair
from gamekit.formats.table.grid import SETTING, Entry, Row, place_of
from gamekit.formats.xlsx import revived

_NUMERIC = r"[\d\s.,;%$*/−–+\-¼-¾⅐-⅞]+|[-−–+]?[\d.]+[eE][-+]?\d+"
_FORMULA = r"[-−–(\d\\][\w+\-−–*/^().{}\\ ]*|\w[\w ()]*[*/^+][\w+\-−*/^(). ]+|\w ?[-−] ?\w+"


@dataclass
class TableLayout:
    """Every name is kept with the cells that it came from, so that none goes missing unseen."""

    table: list[Row] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)
    row_cells: list[Row] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    header: Row = field(default_factory=list)
    players: list[str] = field(default_factory=lambda: ["", ""])
    player_cells: Row = field(default_factory=list)
    above: list[Row] = field(default_factory=list)  # lines that could be a title
    notes: list[str] = field(default_factory=list)

    def name_rows(self, cells: list[Row]) -> None:
        self.row_cells, self.rows = cells, list(map(words_of, cells))

    def name_player(self, player: int, cells: Row) -> None:
        self.players[player] = words_of(_once(cells))
        self.player_cells += cells

    def name_columns(self, header: Row) -> None:
        self.header, self.columns = header, list(map(name_in, header))

    def check_widths(self) -> None:
        width = len(self.columns) or max(1, *map(len, self.table))
        n = next((n for n, row in enumerate(self.table) if len(row) != width), None)
        if n is None:
            return
        line = [*(self.row_cells[n] if self.row_cells else ()), *self.table[n]]
        row, name = self.table[n], f"row {self.rows[n] if self.rows else n + 1}"
        full = self.header or max(self.table, key=len) or line
        compare = f"compare {place_of(line)} with {place_of(full)}"
        if len(row) > width:
            raise GameError(f"{name} has more cells than there are columns: {compare}")
        filled = {entry.column for entry in row}
        gaps = [k for k, entry in enumerate(full) if entry.name and entry.column not in filled]
        gap = gaps[0] if len(gaps) == width - len(row) else len(row)
        column = self.columns[gap] if self.columns else gap + 1
        raise GameError(f"{name} lacks a cell for column {column}: {compare}")


def name_in(entry: Entry) -> str:
    if entry.in_quotes:
        return entry.text
    guarded = entry.text[:1] == "'" and SETTING.match(entry.text[1:])
    return entry.text[1:] if guarded else revived(entry.text)


def is_word(entry: Entry) -> bool:
    """Whether this could be a name: it is not plainly a number or a formula."""
    return entry.in_quotes or not re.fullmatch(f"{_NUMERIC}|{_FORMULA}", entry.text)


def is_number(entry: Entry) -> bool:
    return not is_word(entry) and any(map(str.isdigit, entry.text))


def is_letter(entry: Entry) -> bool:
    return bool(re.fullmatch(r"[^\W\d]\d?", entry.text)) and not entry.in_quotes


def words_of(row: Row) -> str:
    return " ".join(map(name_in, row))


def _once(row: Row) -> Row:
    """A merged cell is often saved as the same text in each of its columns."""
    return row[:1] if len({entry.text for entry in row}) == 1 else row


class HeaderDetector(ABC):
    """`letters` are names that are known to be parameters."""

    def __init__(
        self, rows: list[Row], separator: str, decimal: str, letters: Collection[str]
    ) -> None:
        self.rows, self.separator, self.decimal, self.letters = rows, separator, decimal, letters
        self.found = TableLayout()

    def find(self) -> TableLayout:
        first, last = self._span()
        above, body, found = self.rows[:first], self.rows[first : last + 1], self.found
        self._split(above, body)
        found.check_widths()
        over_columns = above and (found.players[0] or (found.columns and above[-1][0].column > 0))
        if over_columns and not found.players[1]:
            found.name_player(1, above.pop())
        found.above = above
        self._note_other_readings()
        return found

    @abstractmethod
    def _span(self) -> tuple[int, int]:
        """The first and last rows of payoffs."""

    @abstractmethod
    def _split(self, above: list[Row], body: list[Row]) -> None:
        """Fill in the table and its names, taking the header off `above`."""

    def _note_other_readings(self) -> None:
        found = self.found
        from_a_spreadsheet = self.separator in (";", "\t", "sheet")
        if from_a_spreadsheet and self.decimal != "," and could_all_be_decimals(found.table):
            found.notes.append(
                f"Cells such as {found.table[0][0].text} were read as pairs of payoffs. "
                'If they are decimals, ask for decimal commas (decimal="," or --decimal-comma).'
            )
        bare = not (found.rows or found.columns or is_pair(found.table[0][0], self.decimal))
        if self.separator in ",;" and len(found.table[0]) == 2 and bare:
            found.notes.append(
                f'Each "{self.separator}" was read as the start of a new column. '
                "For one column of pairs, write each in brackets."
            )

    def _take_rows(self, above: list[Row], body: list[Row], leads: list[int]) -> None:
        """Split off each row's name, and the row player's name from beside it."""
        self.found.table = [row[lead:] for row, lead in zip(body, leads)]
        names = [row[:lead] for row, lead in zip(body, leads)]
        if not any(names):
            return
        if not all(names):
            named, bare = next(filter(None, names))[0], body[names.index([])]
            raise GameError(f"{named.place} looks like a row's name, but {place_of(bare)} has none")
        beside = [words_of(own[:-1]) for own in names if len(own) > 1]
        indented = any(len(own) == 1 and (own[0].column > 0 or len(above) > 1) for own in names)
        if len(set(beside)) == 1 and (self.separator != " " or (len(beside) == 1 and indented)):
            self.found.players[0] = beside[0]
            self.found.player_cells += [entry for own in names for entry in own[:-1]]
            names = [own[-1:] for own in names]
        self.found.name_rows(names)
        if all(name.endswith(":") for name in self.found.rows):
            self.found.rows = [name[:-1] for name in self.found.rows]

    def _is_caption(self, line: Row) -> bool:
        """Whether a line at the margin is one phrase, such as "Ann", "Game 1" or a comment."""
        numbered = len(line) == 2 and is_word(line[0]) and is_number(line[1])
        phrase = len(line) == 1 or (numbered and self.separator == " ")
        return line[0].column == 0 and (phrase or line[0].text[0] == "#")

    def _take_header(self, above: list[Row]) -> None:
        """The line above the payoffs names the columns, unless it is plainly a title."""
        found, spaced = self.found, self.separator == " "
        width = max(map(len, found.table))
        header_is_higher = len(above) > 1 and len(above[-2]) == width > 1
        if found.rows and header_is_higher and self._is_caption(above[-1]):
            found.name_player(0, above.pop())  # the row player, on a line below the header
        if not above or (not found.rows and width > 1 and self._is_caption(above[-1])):
            return
        line = above[-1]
        corner = line[: len(line) - width] if found.rows and len(line) > width else []
        if corner and all(corner[-1].column < row[0].column for row in found.table if row):
            names = re.split(r"\s*[/\\]\s*", words_of(corner))
            at_margin = not spaced or line[0].column == 0
            if len(names) == 2 and all(names):
                found.players, line = list(names), line[-width:]
                found.player_cells = list(corner)
            elif len(corner) <= 1 + bool(found.players[0]) and at_margin:
                line = line[-width:]
        over_payoffs = found.rows and len(line) > 1 and (line[0].column > 0 or not spaced)
        if len(line) == width or over_payoffs:
            found.name_columns(line)
            above.pop()
