"""What a search gives back, and the checks on what it is given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any

import sympy

from gamekit.core.errors import GameError, at, quoted
from gamekit.core.parsing.coerce import whole_number
from gamekit.core.repr_mixins import HasPicture
from gamekit.core.steps import Steps
from gamekit.extensive_form.position import MAX_NODES, Board, Number, Path, as_number, place_of
from gamekit.extensive_form.search_run import (
    Algorithm,
    Evaluate,
    SearchRun,
    SearchSettings,
    outside_bounds,
)
from gamekit.extensive_form.search_trace import TracedRun, Visit
from gamekit.extensive_form.steps.search import Narrator, letter_names
from gamekit.extensive_form.tree import (
    Decision,
    Leaf,
    Node,
    Tree,
    as_tree,
    constant_total,
    leaves_of,
    with_leaves,
)

MAX_TRACED = 2_000  # positions; the trace of a longer search keeps only its top levels


@dataclass(frozen=True, repr=False)
class Search(HasPicture):
    """What a search found. `value` is Max's; `best_move` is None where no player is to move."""

    value: sympy.Rational
    best_move: Any
    leaves_visited: int
    nodes_visited: int
    estimated: bool  # some leaves were estimates, so the value is one too
    position: Any = field(compare=False)
    players: tuple[str, ...] = field(compare=False)
    settings: SearchSettings = field(compare=False)
    _again: Callable[[], Visit] = field(compare=False)

    @cached_property
    def trace(self) -> Visit:
        """What was visited. The search is run again, watched, when this is first asked for."""
        return self._again()

    @cached_property
    def steps(self) -> Steps:
        """The search one step at a time."""
        return narrated(self, letter_names(self.position))

    def __getstate__(self) -> dict[str, Any]:
        return {"trace": self.trace} | vars(self) | {"_again": None}


def narrated(search: Search, names: Mapping[Path, str]) -> Steps:
    _, prunes, _, bounds = search.settings
    return Steps(Narrator(search.players, names, prunes, bounds).steps(search.trace))


def run_search(
    name: str,
    algorithm: Algorithm,
    given: Any,
    depth: int | None,
    evaluate: Evaluate,
    limit: int,
    bounds: Any = None,
    prunes: bool = False,
) -> Search:
    """Check a caller's arguments, and run the algorithm from the root."""
    bounds = _read_bounds(bounds)
    position, players = searchable(given)
    depth = None if depth is None else whole_number(depth, "depth", 0)
    limit = whole_number(limit, "limit", 1)
    if isinstance(position, Board) and depth is None and limit == MAX_NODES:
        position.require_near_the_end()
    if evaluate is not None and not callable(evaluate):
        raise GameError(f"evaluate must be a function of a position, not {quoted(evaluate)}")
    if bounds and isinstance(position, Node):
        for path, leaf in leaves_of(position):  # a leaf that is pruned must keep the promise too
            if not bounds[0] <= leaf.score() <= bounds[1]:
                raise outside_bounds(f"the leaf {place_of(path)}", leaf.score(), bounds)
    settings = SearchSettings(name, prunes, depth, bounds)
    run = SearchRun(algorithm, settings, evaluate, limit)
    value, move = run.search(position, 0)

    def again() -> Visit:
        traced = TracedRun(algorithm, settings, evaluate, limit)
        trace = traced.trace(position, keep=2 if run.nodes > MAX_TRACED else inf)
        if (trace.value, traced.nodes) != (value, run.nodes):
            raise GameError(
                "the search went differently when it was repeated to record its steps. "
                "The rules and evaluate must give the same answers each time"
            )
        return trace

    counts = run.leaves, run.nodes, run.estimates > 0
    return Search(sympy.Rational(value), move, *counts, position, players, settings, again)


def searchable(given: Any) -> tuple[Any, tuple[str, ...]]:
    """A position that the search can take, and the names of its Max and its Min."""
    if isinstance(given, Node) and _is_plain(given):
        return given, ("Max", "Min")
    if isinstance(given, Tree | Node):
        return _from_tree(as_tree(given))
    if isinstance(given, type):
        raise GameError(f"give a position rather than its class, as in {given.__name__}()")
    needs = ("turn", "moves", "play", "score")
    if missing := [name for name in needs if not callable(getattr(given, name, None))]:
        raise GameError(
            "a search needs a tree made with gk.Max, gk.Min and gk.Chance, or a position with the "
            f"methods turn, moves, play and score. A {type(given).__name__} has no method "
            + " or ".join(missing)
        )
    names = getattr(given, "names", None)
    named = isinstance(names, tuple) and len(names) == 2
    return given, tuple(map(str, names)) if named and names else ("Max", "Min")


def _is_plain(root: Node) -> bool:
    """Whether it has only Max, Min, chance and single numbers, and so needs no further check."""
    stack = [root]
    while stack:
        node = stack.pop()
        if isinstance(node, Leaf) and (len(node.payoffs) > 1 or not node.payoffs[0].is_Rational):
            return False
        if isinstance(node, Decision) and (node.knows or node.player not in ("Max", "Min")):
            return False
        stack += node.children
    return True


def _from_tree(tree: Tree) -> tuple[Node, tuple[str, ...]]:
    if tree.parameters:
        example = ", ".join(f"{symbol}=…" for symbol in tree.parameters)
        raise GameError(f"a search needs numbers, not letters: use tree.subs({example})")
    if not tree.has_perfect_information:
        raise GameError(
            "a search would let the players see what is hidden from them: use gk.solve(tree)"
        )
    if len(tree.players) > 2 or (len(tree.players) == 2 and constant_total(tree) is None):
        raise GameError(
            "a search needs two players, each winning what the other loses: for other payoffs use "
            "gk.backward_induction(tree). (A bare list such as [3, 5] is one leaf with a payoff "
            "for each player. For a choice, write gk.Min([3, 5]).)"
        )
    if tree.players == ("Max", "Min") and _is_plain(tree.root):
        return tree.root, tree.players

    def recast(node: Node) -> Node:
        moves = {key: recast(child) for key, child in zip(node.keys, node.children)}
        if isinstance(node, Decision):
            return Decision("Max" if node.player == tree.players[0] else "Min", moves)
        return node.with_moves(moves) if moves else node

    return recast(with_leaves(tree.root, Leaf.score)), (*tree.players, "Min")[:2]


def _read_bounds(bounds: Any) -> tuple[Number, Number] | None:
    if bounds is None:
        return None
    if not isinstance(bounds, tuple | list) or len(bounds) != 2:
        raise GameError(f"bounds must be a pair, such as (-10, 10), not {quoted(bounds)}")
    with at("bounds"):
        low, high = map(as_number, bounds)
    if low > high:
        raise GameError(f"bounds must give the lowest value first, as in ({high}, {low})")
    return low, high
