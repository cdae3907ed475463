"""A well-known way to get alpha-beta with chance wrong."""

from math import inf
from typing import Any


def careless(position: Any, alpha: Any, beta: Any) -> Any:
    """Wrong: it averages bounds as if they were values."""
    turn = position.turn()
    if turn == "over":
        return position.score()
    if turn == "chance":
        outcomes = position.moves().items()
        return sum(p * careless(position.play(move), alpha, beta) for move, p in outcomes)
    best = -inf if turn == "max" else inf
    for move in position.moves():
        found = careless(position.play(move), alpha, beta)
        best = max(best, found) if turn == "max" else min(best, found)
        alpha, beta = (max(alpha, best), beta) if turn == "max" else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best
