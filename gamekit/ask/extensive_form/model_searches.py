"""The searches that students are asked to write, and one well-known way to get them wrong."""

from math import inf
from typing import Any


def value(position: Any) -> Any:
    turn = position.turn()
    if turn == "over":
        return position.score()
    if turn == "max":
        return max(value(position.play(move)) for move in position.moves())
    if turn == "min":
        return min(value(position.play(move)) for move in position.moves())
    return sum(p * value(position.play(move)) for move, p in position.moves().items())


def search(position: Any, alpha: Any, beta: Any) -> Any:
    turn = position.turn()
    if turn == "over":
        return position.score()
    if turn == "chance":
        outcomes = position.moves().items()
        return sum(p * search(position.play(move), -inf, inf) for move, p in outcomes)
    best = -inf if turn == "max" else inf
    for move in position.moves():
        found = search(position.play(move), alpha, beta)
        if turn == "max":
            best, alpha = max(best, found), max(alpha, found)
        else:
            best, beta = min(best, found), min(beta, found)
        if alpha >= beta:
            break
    return best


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
