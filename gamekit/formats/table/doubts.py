"""Notes on lines that were used in the game, but that could have been meant otherwise."""

import re
from collections.abc import Iterator
from itertools import takewhile

from gamekit.core.errors import quoted
from gamekit.formats.table.cells import is_pair
from gamekit.formats.table.grid import Grid, place_of, text_of
from gamekit.formats.table.headers import TableLayout, is_number
from gamekit.formats.table.payoff_rows import breaks_in, could_be_payoff


def notes_on_doubts(grid: Grid, layout: TableLayout) -> list[str]:
    return [note for doubt in _DOUBTS for note in doubt(grid, layout)]


def _gaps(grid: Grid, layout: TableLayout) -> Iterator[str]:
    for row in (layout.table[n] for n in breaks_in(layout.table, grid)[:3]):
        yield f"Despite the gap above it, {place_of(row)} was read as a row of the same table."


def _other_header(grid: Grid, layout: TableLayout) -> Iterator[str]:
    """Another line above the payoffs has a different word for each column."""
    header, (first, *_) = layout.header, layout.table
    taken = f"were read from {place_of(header)}" if header else "were not found"
    margin = min(1, header[0].column) if header else 1
    for row in takewhile(lambda row: first[0] not in row, grid.rows):
        fits = len({entry.text for entry in row}) == len(row) == len(first) > 1
        if fits and row[0].column >= margin and row[-1] not in header and not is_number(row[-1]):
            yield f"The columns' names {taken}. They could have been {place_of(row)}."


def _names_like_payoffs(grid: Grid, layout: TableLayout) -> Iterator[str]:
    """Only the line above shows that the first column holds names, and it may be a title."""
    if not (layout.header and layout.row_cells) or is_pair(layout.table[0][0]):
        return
    names = [own[-1] for own in layout.row_cells]
    if all(could_be_payoff(name, ()) and not name.text.isupper() for name in names):
        yield (
            f"The first column was read as the rows' names, and {place_of(layout.header)} as the "
            "columns' names."
        )


def _odd_name(grid: Grid, layout: TableLayout) -> Iterator[str]:
    """Only one row's name ends in a number, which may be a payoff too many."""
    numbers = [own[-1] for own in layout.row_cells if is_number(own[-1])]
    if len(numbers) == 1 < len(layout.row_cells):
        yield f"{numbers[0].place} was read as part of the row's name, and not as a payoff."


def _player_beside(grid: Grid, layout: TableLayout) -> Iterator[str]:
    """The rows' names are out of line, so the word before one of them may be a slip."""
    if layout.players[0] and len({own[-1].column for own in layout.row_cells}) > 1:
        names = quoted(", ".join(layout.rows), 80)
        yield f"{quoted(layout.players[0])} was read as a player, whose actions are {names}."


def _title_like_payoffs(grid: Grid, layout: TableLayout) -> Iterator[str]:
    for row in layout.above[-1:]:
        if sum(could_be_payoff(entry, ()) for entry in row) > max(1, len(row) / 2):
            yield f"{place_of(row)} was not read as a row of the table."


def _products(grid: Grid, layout: TableLayout) -> Iterator[str]:
    """If the columns were split in the wrong places, two payoffs can pass for their product."""
    cells = (entry for row in layout.table for entry in row) if grid.separator != "&" else ()
    if spaced := next((e for e in cells if re.fullmatch(r"[\w.-]+( [^\W\d]\d?)+", e.text)), None):
        yield f"{spaced.place} was read as one payoff, a product."


def _size_line(grid: Grid, layout: TableLayout) -> Iterator[str]:
    height, size = len(layout.table), text_of(grid.rows[0])
    if height % 2 and height > 3 and size == f"{height // 2} 2":
        yield (
            f"The line {quoted(size)} was read as payoffs. If it is the size of two matrices, put "
            "an empty line after it."
        )


def _rounding(grid: Grid, layout: TableLayout) -> Iterator[str]:
    cells = (entry for row in layout.table for entry in row) if grid.separator == "[" else ()
    if rounded := next((entry for entry in cells if re.search(r"\.\d{8}$", entry.text)), None):
        yield (
            f"NumPy prints 8 decimal places, so {rounded.place} may have been rounded. It was "
            "read as it stands."
        )


_DOUBTS = (
    _gaps,
    _other_header,
    _names_like_payoffs,
    _odd_name,
    _player_beside,
    _title_like_payoffs,
    _products,
    _size_line,
    _rounding,
)
