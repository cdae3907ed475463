"""A record of one search: every position that it visited, and what it learnt there.

The recorder wraps the search's own recursive call, so the record is of the real computation, and a
search that nobody watches has nothing extra to do.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Any

from gamekit.extensive_form.expectiminimax import Answer, Expectiminimax
from gamekit.extensive_form.position import Path, as_key


@dataclass(eq=False, repr=False)
class Visit:
    """The position's true value is `sign` ("=", "<=" or ">=") `value`."""

    position: Any
    path: Path
    turn: str  # "max", "min", "chance", "over", or "estimate" where the search was cut off
    alpha: Any
    beta: Any
    moves: list[Any]  # those the search had before it
    value: Any = None
    sign: str = "="
    best_move: Any = None
    leaves: int = 0  # read at or below here
    children: list["Visit"] = field(default_factory=list)
    folded: bool = False  # the children were visited, but not kept

    @property
    def is_leaf(self) -> bool:
        return self.turn in ("over", "estimate")

    @property
    def skipped(self) -> list[Any]:
        """The moves that were pruned."""
        return [] if self.folded else self.moves[len(self.children) :]

    def walk(self) -> Iterator["Visit"]:
        stack = [self]
        while stack:
            yield (visit := stack.pop())
            stack += visit.children[::-1]


def recorded(run: Expectiminimax, root: Any, keep: int | None = None) -> Visit:
    """Run a fresh search, keeping its visits down to `keep` moves deep."""
    plain, open_visits, finished = run.search, list[Visit](), list[Visit]()

    def watched(position: Any, depth: int, alpha: Any = -inf, beta: Any = inf) -> Answer:
        above = open_visits[-1] if open_visits else None
        path = (*above.path, as_key(above.moves[len(above.children)])) if above else ()
        turn = position.turn()
        turn = "estimate" if turn != "over" and depth == run.cut_off else turn
        visit, before = Visit(position, path, turn, alpha, beta, []), run.leaves
        if not visit.is_leaf:
            visit.moves = list(run.outcomes(position) if turn == "chance" else run.moves(position))
        open_visits.append(visit)
        visit.value, visit.best_move = plain(position, depth, alpha, beta)
        open_visits.pop()
        visit.sign, visit.leaves = _sign(visit), run.leaves - before
        if keep is not None and depth >= keep and visit.children:
            visit.children, visit.folded = [], True
        (above.children if above else finished).append(visit)
        return visit.value, visit.best_move

    vars(run)["search"] = watched
    run.search(root, 0)
    return finished[0]


def _sign(visit: Visit) -> str:
    if visit.is_leaf or visit.alpha < visit.value < visit.beta:
        return "="
    if not visit.skipped:
        deciding = [c for c in visit.children if visit.turn == "chance" or c.value == visit.value]
        if all(child.sign == "=" for child in deciding):
            return "="
    return "<=" if visit.value <= visit.alpha else ">="
