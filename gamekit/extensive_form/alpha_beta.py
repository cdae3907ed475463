"""Alpha-beta pruning: the minimax value, without reading what cannot change it.

Alpha is what Max can already get by some other move higher up, and beta likewise for Min. Once
alpha >= beta, play will not come here, and the remaining moves are skipped. So a result strictly
between them is exact, while one at or below alpha says only "at most this", and one at or above
beta "at least this". An average needs exact values, so beneath chance the search starts afresh.

`search` is the plain version. `alpha_beta` adds a cut-off, the best move, checks and counts. Given
bounds on the leaves, it prunes at chance nodes too, as in Ballard's Star1.
"""

from math import inf
from typing import Any

from gamekit.core.parsing.coerce import Exact
from gamekit.extensive_form.position import MAX_NODES, Number, Position
from gamekit.extensive_form.search_result import Search, run_search
from gamekit.extensive_form.search_run import Answer, Evaluate, SearchRun
from gamekit.extensive_form.tree import Tree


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


def alpha_beta(
    position: Position | Tree,
    depth: int | None = None,
    evaluate: Evaluate = None,
    bounds: tuple[Exact, Exact] | None = None,
    *,
    limit: int = MAX_NODES,
) -> Search:
    """The same value and best move as `expectiminimax`, skipping what cannot change them.

    After `depth` moves, chance's included, an unfinished position is worth `evaluate(position)`,
    or else its own `estimate()`. `bounds=(low, high)` promises that every leaf lies in that range,
    which lets chance nodes prune. A search gives up after `limit` positions.

    >>> found = gk.alpha_beta(gk.Max([gk.Min([3, 5]), gk.Min([2, 9])]))
    >>> found.value, found.best_move, found.leaves_visited
    (3, 0, 3)
    """

    # `run` checks the rules and keeps count, and `run.search` calls `visit` on the next position.
    def visit(run: SearchRun, position: Any, depth: int, alpha: Any, beta: Any) -> Answer:
        turn = run.turn(position, depth)
        if turn == "over" or depth == run.cut_off:
            return run.score(position, turn), None
        if turn == "chance":
            return _star1(run, position, depth, alpha, beta), None
        best, best_move = (-inf if turn == "max" else inf), None
        for move in run.moves(position):
            value, _ = run.search(position.play(move), depth + 1, alpha, beta)
            if turn == "max" and value > best:
                best, best_move, alpha = value, move, max(alpha, value)
            elif turn == "min" and value < best:
                best, best_move, beta = value, move, min(beta, value)
            if alpha >= beta:
                break
        return best, best_move

    return run_search("Alpha-beta", visit, position, depth, evaluate, limit, bounds, prunes=True)


def _star1(run: SearchRun, position: Any, depth: int, alpha: Any, beta: Any) -> Number:
    """Chance's average, or a bound on it once the unread outcomes cannot bring it into range."""
    total: Number = 0
    unread: Number = 1
    low, high = run.bounds or (0, 0)
    for move, p in run.outcomes(position).items():
        unread -= p
        # This outcome's own alpha and beta.
        floor = _needed(alpha, total + unread * high, p) if run.bounds else -inf
        ceiling = _needed(beta, total + unread * low, p) if run.bounds else inf
        value, _ = run.search(position.play(move), depth + 1, floor, ceiling)
        total += p * value
        if value <= floor:
            return total + unread * high
        if value >= ceiling:
            return total + unread * low
    return total


def _needed(target: Any, others: Number, p: Number) -> Any:
    """What one outcome must be worth to bring the average to `target`."""
    return target if target in (inf, -inf) or p == 1 else (target - others) / p
