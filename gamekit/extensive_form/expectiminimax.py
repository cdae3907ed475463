"""Expectiminimax, which is minimax search with chance. The value V of a position s is

    score(s)                              once the game is over
    max over moves m of V(s after m)      where Max moves
    min over moves m of V(s after m)      where Min moves
    sum over m of P(m) V(s after m)       where chance moves

`value` is the plain version. `expectiminimax` adds a cut-off, the best move, checks and counts.
"""

from operator import itemgetter
from typing import Any

from gamekit.extensive_form.position import MAX_NODES, Position
from gamekit.extensive_form.search_result import Search, run_search
from gamekit.extensive_form.search_run import Answer, Evaluate, SearchRun
from gamekit.extensive_form.tree import Tree


def value(position: Any) -> Any:
    turn = position.turn()
    if turn == "over":
        return position.score()
    if turn == "max":
        return max(value(position.play(move)) for move in position.moves())
    if turn == "min":
        return min(value(position.play(move)) for move in position.moves())
    return sum(p * value(position.play(move)) for move, p in position.moves().items())


def expectiminimax(
    position: Position | Tree,
    depth: int | None = None,
    evaluate: Evaluate = None,
    *,
    limit: int = MAX_NODES,
) -> Search:
    """The minimax value of a tree or a position, from every leaf. `alpha_beta` has the options.

    >>> found = gk.expectiminimax(gk.Max([gk.Min([3, 5]), gk.Chance([("1/2", 10), ("1/2", -2)])]))
    >>> found.value, found.best_move, found.leaves_visited
    (4, 1, 4)
    """

    # `run` checks the rules and keeps count, and `run.search` calls `visit` on the next position.
    def visit(run: SearchRun, position: Any, depth: int, _alpha: Any, _beta: Any) -> Answer:
        turn = run.turn(position, depth)
        if turn == "over" or depth == run.cut_off:
            return run.score(position, turn), None
        if turn == "chance":
            total = 0
            for move, p in run.outcomes(position).items():
                total += p * run.search(position.play(move), depth + 1)[0]
            return total, None
        answers = []
        for move in run.moves(position):
            answers.append((run.search(position.play(move), depth + 1)[0], move))
        return (max if turn == "max" else min)(answers, key=itemgetter(0))

    return run_search("Expectiminimax", visit, position, depth, evaluate, limit)
