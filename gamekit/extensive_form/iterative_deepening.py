"""An opponent that looks a few moves ahead."""

from typing import Any

from gamekit.extensive_form.search_result import Search, alpha_beta


def iterative_deepening(position: Any, depth: int, win: Any) -> tuple[Any, Search]:
    """A move, and the deepest search made. `win` is the size of a won game's score.

    To one search all wins are alike, and so are all losses. Deepening a move at a time finds the
    quickest win, and holds off a loss for longest.
    """
    sign, move = (1 if position.turn() == "max" else -1), None
    for ahead in range(1, depth + 1):
        search = alpha_beta(position, ahead)
        if move is None or sign * search.value > -win:
            move = search.best_move
        if abs(search.value) == win:
            break
    return move, search
