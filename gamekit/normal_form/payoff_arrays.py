"""Taking payoff arrays apart: nested lists, numpy arrays, sympy matrices and pandas tables."""

from collections.abc import Sequence
from math import prod
from typing import Any

from gamekit.core.errors import GameError, quoted

MAX_CELLS = 250_000
MAX_PLAYERS = 12


def is_table(value: Any) -> bool:
    """Whether this is a pandas table."""
    return hasattr(value, "columns") and hasattr(value, "index") and hasattr(value, "to_numpy")


def _items(value: Any) -> Sequence[Any] | None:
    """The rows of an array, or None for a single payoff."""
    if is_table(value):
        return list(value.itertuples(index=False, name=None))
    if getattr(value, "is_Matrix", False) or type(value).__name__ == "matrix":
        return value.tolist()
    if isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) > 0:
        return value
    return None


def flattened(array: Any, players: int) -> tuple[tuple[int, ...], list[Any]]:
    """The shape of an array with one dimension a player, and its cells in reading order."""
    shape: list[int] = []
    cells = [array]
    for depth in range(players):
        rows = [_items(cell) for cell in cells]
        for n, row in enumerate(rows):
            where = f"row {n + 1}" if depth else "the table"
            if row is None:
                raise GameError(
                    f"{where} should be a list, not {quoted(cells[n])}: "
                    f"with {players} players, payoffs are lists nested {players} deep"
                )
            if n == 0:
                shape.append(len(row))
            if len(row) == 0:
                raise GameError(f"{where} is empty")
            if len(row) != shape[-1]:
                raise GameError(
                    f"the table is ragged: {where} has length {len(row)}, "
                    f"but row 1 has length {shape[-1]}"
                )
        if prod(shape) > MAX_CELLS:
            raise GameError(f"the table is too big: a game may have {MAX_CELLS:,} cells")
        cells = [cell for row in rows if row is not None for cell in row]
    return tuple(shape), cells


def nested(cells: Sequence[Any], shape: Sequence[int]) -> tuple[Any, ...]:
    """Cells in reading order, put back into nested tuples."""
    for size in reversed(shape[1:]):
        cells = [tuple(cells[n : n + size]) for n in range(0, len(cells), size)]
    return tuple(cells)
