"""A trace of one search: every position that it visited, and what it learnt there.

A traced run wraps the algorithm's own recursive call, so the trace is of the real computation, and
a search that nobody watches has nothing extra to do.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Any

from gamekit.extensive_form.position import Path, as_key
from gamekit.extensive_form.search_run import Answer, SearchRun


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


class TracedRun(SearchRun):
    def trace(self, root: Any, keep: float) -> Visit:
        """Search from the root, keeping the visits down to `keep` moves deep."""
        self.keep, self.open_visits = keep, list[Visit]()
        self.search(root, 0)
        return self.last

    def search(self, position: Any, depth: int, alpha: Any = -inf, beta: Any = inf) -> Answer:
        above = self.open_visits[-1] if self.open_visits else None
        path = (*above.path, as_key(above.moves[len(above.children)])) if above else ()
        turn = position.turn()
        turn = "estimate" if turn != "over" and depth == self.cut_off else turn
        visit, before = Visit(position, path, turn, alpha, beta, []), self.leaves
        if not visit.is_leaf:
            visit.moves = list(
                self.outcomes(position) if turn == "chance" else self.moves(position)
            )
        self.open_visits.append(visit)
        visit.value, visit.best_move = self.algorithm(self, position, depth, alpha, beta)
        self.last = self.open_visits.pop()
        visit.sign, visit.leaves = _sign(visit), self.leaves - before
        if depth >= self.keep and visit.children:
            visit.children, visit.folded = [], True
        if above:
            above.children.append(visit)
        return visit.value, visit.best_move


def _sign(visit: Visit) -> str:
    if visit.is_leaf or visit.alpha < visit.value < visit.beta:
        return "="
    if not visit.skipped:
        deciding = [c for c in visit.children if visit.turn == "chance" or c.value == visit.value]
        if all(child.sign == "=" for child in deciding):
            return "="
    return "<=" if visit.value <= visit.alpha else ">="
