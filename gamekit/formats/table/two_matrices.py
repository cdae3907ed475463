"""A game as two matrices, one for each player: whose each is, and whether they fit together."""

import re
import unicodedata
from collections.abc import Sequence

from gamekit.core.errors import GameError, quoted
from gamekit.formats.table.cells import is_pair
from gamekit.formats.table.grid import Grid, Row, place_of, span_of, text_of
from gamekit.formats.table.headers import TableLayout

_OWNERS = [
    rf"\b(?:{word}|(?:player|firm|p|u|pi)[ _]?\{{?(?:{numbers}))\b"
    rf"|^\W*(?:(?:payoff )?matrix )?[{letters}]\W*$"
    for word, numbers, letters in (("row", "1|i|a|one", "ar"), ("col(?:umn)?", "2|ii|b|two", "bc"))
]
_TRANSPOSED = re.compile(r"(?i)transpos|\^\W*(?:t|top|intercal)\b|ᵀ|\b[A-Z](?:'|\.T)\s*=")


def at_most_two(grids: list[Grid]) -> list[Grid]:
    if len(grids) > 2:
        tables = "; ".join(span_of(grid.rows) for grid in grids[:4]) + ("; …" if grids[4:] else "")
        raise GameError(
            f"there are {len(grids)} tables, and a game is one, or one for each of two players: "
            f"{tables}"
        )
    return grids


def check_fit(first: TableLayout, second: TableLayout, decimal: str) -> None:
    """Two matrices are one game only if they are alike in size and in any names that both have."""
    both = f"{span_of(first.table)} and {span_of(second.table)}"
    for entry in (e for layout in (first, second) for row in layout.table for e in row):
        if is_pair(entry, decimal):
            raise GameError(
                f"{both} are not one matrix for each player, since {entry.place} is a pair. "
                "Keep one of them, or if they are one table, close the gap"
            )
    sizes = [f"{len(layout.table)} by {len(layout.table[0])}" for layout in (first, second)]
    if sizes[0] != sizes[1]:
        raise GameError(
            f"{both} are {sizes[0]} and {sizes[1]}. As the two players' matrices they must be "
            "the same size, with the first player's actions as the rows of both"
        )
    for what in ("rows", "columns"):
        names = getattr(first, what), getattr(second, what)
        if all(names) and _folded(names[0]) != _folded(names[1]):
            given = " and ".join(quoted(", ".join(own), 80) for own in names)
            raise GameError(f"{both} must name their {what} alike, but they have {given}")


def are_swapped(captions: Sequence[Sequence[Row]], players: Sequence[str]) -> bool:
    """Whether the lines above the matrices say that the column player's comes first."""
    for row in (row for lines in captions for row in lines[-1:]):
        if _TRANSPOSED.search(text_of(row)):
            raise GameError(
                f"{place_of(row)} speaks of a transpose. Give both matrices with the first "
                "player's actions as the rows"
            )
    claims = [
        [(who, row) for row in lines if (who := _owner(row, players)) is not None][-1:]
        for lines in captions
    ]
    misplaced = [row for n, own in enumerate(claims) for who, row in own if who != n]
    if len(misplaced) == 1:
        raise GameError(
            f"{place_of(misplaced[0])} leaves it unclear whose matrix is which. "
            'Put "Row:" above one and "Column:" above the other'
        )
    return bool(misplaced)


def note_on(
    layouts: Sequence[TableLayout], captions: Sequence[Row], players: Sequence[str], swapped: bool
) -> str:
    first, second = (
        f"under {place_of(caption)}" if caption else f"from line {layout.table[0][0].line}"
        for layout, caption in zip(layouts, captions)
    )
    return (
        f"Of the two matrices, the first ({first}) was read as {players[swapped]}'s payoffs, and "
        f"the second ({second}) as {players[not swapped]}'s. In both, {players[0]} picks the row."
    )


def _folded(names: Sequence[str]) -> list[str]:
    return [unicodedata.normalize("NFC", name).casefold() for name in names]


def _owner(row: Row, players: Sequence[str]) -> int | None:
    text = text_of(row)
    for patterns in ([rf"\b{re.escape(name)}\b" for name in players], _OWNERS):
        found = [n for n, words in enumerate(patterns) if re.search(words, text, re.IGNORECASE)]
        if found:
            return found[0] if len(found) == 1 else None
    return None
