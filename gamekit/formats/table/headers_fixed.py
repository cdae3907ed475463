"""Layouts that need no guessing, because the form of the input says where the names are."""

from gamekit.core.errors import GameError
from gamekit.formats.table.grid import Row, place_of
from gamekit.formats.table.headers import TableLayout


def written_layout(rows: list[Row]) -> TableLayout:
    """A file from `write`: the first row and column are names, whatever they look like."""
    start = next((n for n, row in enumerate(rows) if row[0].column > 0), 0)
    header, *body = rows[start:]
    if not body:
        raise GameError(f"the table has no rows beneath {place_of(header)}")
    layout = TableLayout([row[1:] for row in body], above=rows[:start])
    layout.name_rows([row[:1] for row in body])
    layout.name_columns(header)
    layout.check_widths()
    return layout


def bare_layout(rows: list[Row]) -> TableLayout:
    """A matrix: every cell is a payoff."""
    layout = TableLayout(rows)
    layout.check_widths()
    return layout


def sized_layout(rows: list[Row], shape: tuple[int, int]) -> TableLayout:
    """A table whose size is stated. Names, if it has any, are in the row above and in column 0."""
    height, width = shape
    header, body = (rows[0], rows[1:]) if len(rows) == height + 1 else ([], rows)
    layout = TableLayout([[entry for entry in row if entry.column > 0] for row in body])
    if named := any(row[0].column == 0 for row in body):
        layout.name_rows([row[:1] for row in body])
    layout.name_columns([entry for entry in header if entry.column > 0])
    odd = [row for row in rows if sum(entry.column > 0 for entry in row) != width]
    odd += [row for row in body if named and row[0].column > 0]
    if odd or len(body) != height:
        problem = f"see {place_of(odd[0])}" if odd else f"it has {len(rows)} rows in all"
        raise GameError(f"the table is said to be {height} by {width}, but is not: {problem}")
    return layout
