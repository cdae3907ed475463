"""The rule that every reading must pass: all of the input is accounted for.

Each cell of the input is part of the game, or is named in a note, or is the reason for a refusal.
The readers only say which cells they used. What is left over is worked out here, so a reader
cannot lose anything by forgetting to mention it.
"""

import re
from collections.abc import Collection

from gamekit.core.errors import GameError, quoted
from gamekit.core.prose import listed
from gamekit.formats.table.cells import is_pair
from gamekit.formats.table.grid import Document, Entry, Row, place_of, span_of, text_of
from gamekit.formats.table.headers import is_number
from gamekit.formats.table.payoff_rows import payoffs_in, pieces_in

MAX_NAMED = 20  # lines that get a note each; one more note gives the span of the rest
_SPREADSHEET_ERROR = re.compile(r"#[¡¿]?[^\W_a-z][^\sa-z]+[?!]|#N/[ABD]|#NV|Err:\d{3}|#{4,}")


def refuse_error_cells(document: Document) -> None:
    """What a spreadsheet shows for a formula that failed is neither a name nor a payoff."""
    for entry in (entry for row in document.rows for entry in row):
        if _SPREADSHEET_ERROR.fullmatch(entry.text) and not entry.in_quotes:
            raise GameError(
                f"{entry.place} is a spreadsheet's error. A spreadsheet takes a payoff such as -D "
                "for a formula: type it as '-D, with the apostrophe"
            )


def refuse_other_payoffs(
    document: Document, used: Collection[Entry], tables: list[list[Row]], letters: Collection[str]
) -> None:
    """Whatever is not in a table or its names must not look like payoffs, even as a title.

    One line is judged by how well it would fit the table, and two or more by their pieces. A line
    that starts with a LaTeX command is markup, whatever numbers it has.
    """
    unused = ([e for e in row if e not in used] for row in document.rows)
    rest = [row for row in unused if row and not _is_command(row[0])]
    fitting = [row for row in rest if _would_fit(row, tables[0], letters)]
    one_column = len(tables[0][0]) == 1 and not is_pair(tables[0][0][0])  # as in "up 3"
    numeric = [
        row
        for row in rest
        if payoffs_in(pieces_in(row), letters) or (one_column and row[1:] and is_number(row[-1]))
    ]
    if fitting or len(numeric) > 1:
        raise _unplaced(fitting or numeric, rest, tables)


def notes_on_the_rest(document: Document, used: Collection[Entry]) -> list[str]:
    """A note for each line, or part of one, that is nowhere in the game."""
    left = []
    for row in document.rows:
        if rest := [entry for entry in row if entry not in used]:
            left.append((rest, "Line" if len(rest) == len(row) else "Part of line"))
    left += [(row, "A comment in line") for row in document.comments]
    left.sort(key=lambda pair: pair[0][0].line)
    notes = [
        f"{what} {row[0].line} was left out: {quoted(text_of(row), 120)}."
        for row, what in left[:MAX_NAMED]
    ]
    if more := [row[0].line for row, _ in left[MAX_NAMED:]]:
        notes.append(f"So were {len(more):,} more, from line {more[0]} to line {more[-1]}.")
    return notes


def _is_command(entry: Entry) -> bool:
    return bool(re.match(r"\\(?![dt]?frac)[A-Za-z]", entry.text))


def _would_fit(row: Row, table: list[Row], letters: Collection[str]) -> bool:
    pieces = pieces_in(row)
    if sum(map(is_number, row)) > max(1, len(row) / 2):
        return True
    alike = is_pair(row[-1]) == is_pair(table[0][0])
    numbers = pieces and all(map(is_number, pieces))
    if numbers and (len(pieces) > 1 or (alike and len(table[0]) == 1)):
        return True
    return alike and payoffs_in(row, letters, max(2, len(table[0]))) > 0


def _unplaced(misfits: list[Row], rest: list[Row], tables: list[list[Row]]) -> GameError:
    """Other unused lines are cited if they are next to a misfit, or hold numbers themselves."""
    first, *_ = misfits
    table = min(tables, key=lambda table: abs(table[0][0].line - first[0].line))
    near = {row[0].line + step for row in misfits for step in (-1, 0, 1)}
    others = [
        f"line {row[0].line}"
        for row in rest
        if row != first and (row[0].line in near or any(map(is_number, pieces_in(row))))
    ]
    also = f". Nor does {listed(others[:6], 'or')}" if others else ""
    return GameError(
        f"{place_of(first)} looks like payoffs, but does not fit {span_of(table)}{also}"
    )
