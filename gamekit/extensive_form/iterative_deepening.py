"""Iterative deepening: search one move ahead, then two, and so on.

To one search all wins are alike, and so are all losses. Deepening a move at a time finds the
quickest win, and holds off a loss for longest.
"""

from typing import Any

from gamekit.extensive_form.alpha_beta import alpha_beta
from gamekit.extensive_form.search_result import Search


def iterative_deepening(position: Any, depth: int, win: Any) -> tuple[Any, Search]:
    """A move, and the deepest search made. `win` is the size of a won game's score."""
    sign, move = (1 if position.turn() == "max" else -1), None
    for ahead in range(1, depth + 1):
        search = alpha_beta(position, ahead)
        if move is None or sign * search.value > -win:
            move = search.best_move
        if abs(search.value) == win:
            break
    return move, search
