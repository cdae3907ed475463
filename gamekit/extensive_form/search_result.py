"""The two searches as they are called, and what they give back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import sympy

from gamekit.core.errors import GameError, at, quoted
from gamekit.core.parsing.coerce import whole_number
from gamekit.core.repr_mixins import HasPicture
from gamekit.core.steps import Steps
from gamekit.extensive_form.alpha_beta import AlphaBeta
from gamekit.extensive_form.connect_four import ConnectFour
from gamekit.extensive_form.expectiminimax import Expectiminimax, outside_bounds
from gamekit.extensive_form.nodes import Decision, Leaf, Node, leaves_of, with_leaves
from gamekit.extensive_form.position import MAX_NODES, Number, Path, as_number, place_of
from gamekit.extensive_form.search_trace import Visit, recorded
from gamekit.extensive_form.steps.search import Narrator, letter_names
from gamekit.extensive_form.tree import Tree, as_tree, constant_total

MAX_RECORDED = 2_000  # positions; the record of a longer search keeps only its top levels
EARLIEST_ENDGAME = 10  # moves of Connect Four; before that, a full search is refused untried

Evaluate = Callable[[Any], Any] | None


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
    _fresh: Callable[[], Expectiminimax] = field(compare=False)

    @cached_property
    def steps(self) -> Steps:
        """The search one step at a time. It is run again, watched, when this is first asked for."""
        return self._told(letter_names(self.position))

    @cached_property
    def _record(self) -> Visit:
        run = self._fresh()
        record = recorded(run, self.position, 2 if self.nodes_visited > MAX_RECORDED else None)
        if (record.value, run.nodes) != (self.value, self.nodes_visited):
            raise GameError(
                "the search went differently when it was repeated to record its steps. "
                "The rules and evaluate must give the same answers each time"
            )
        return record

    def _told(self, names: Mapping[Path, str]) -> Steps:
        run = self._fresh()
        return Steps(Narrator(self.players, names, run.prunes, run.bounds).steps(self._record))


def expectiminimax(
    position: Any, depth: int | None = None, evaluate: Evaluate = None, *, limit: int = MAX_NODES
) -> Search:
    """The value of a tree or a position, from every leaf. See `alpha_beta` for the options."""
    return _run(Expectiminimax, position, depth, evaluate, None, limit)


def alpha_beta(
    position: Any,
    depth: int | None = None,
    evaluate: Evaluate = None,
    bounds: Any = None,
    *,
    limit: int = MAX_NODES,
) -> Search:
    """The same value and best move as `expectiminimax`, skipping what cannot change them.

    After `depth` moves, chance's included, an unfinished position is worth `evaluate(position)`,
    or else its own `estimate()`. `bounds=(low, high)` promises that every leaf lies in that range,
    which lets chance nodes prune. A search gives up after `limit` positions.
    """
    return _run(AlphaBeta, position, depth, evaluate, _read_bounds(bounds), limit)


def _run(
    method: type[Expectiminimax], given: Any, depth: Any, evaluate: Any, bounds: Any, limit: Any
) -> Search:
    position, players = searchable(given)
    depth = None if depth is None else whole_number(depth, "depth", 0)
    limit = whole_number(limit, "limit", 1)
    early = isinstance(position, ConnectFour) and len(position.played) < EARLIEST_ENDGAME
    if early and depth is None and limit == MAX_NODES and position.turn() != "over":
        raise GameError("Connect Four is too big to search to its end: give a depth, as in depth=4")
    if evaluate is not None and not callable(evaluate):
        raise GameError(f"evaluate must be a function of a position, not {quoted(evaluate)}")
    if bounds and isinstance(position, Node):
        for path, leaf in leaves_of(position):  # a leaf that is pruned must keep the promise too
            if not bounds[0] <= leaf.score() <= bounds[1]:
                raise outside_bounds(f"the leaf {place_of(path)}", leaf.score(), bounds)

    def fresh() -> Expectiminimax:
        run = method(depth, evaluate, limit)
        run.bounds = bounds
        return run

    run = fresh()
    value, move = run.search(position, 0)
    counts = run.leaves, run.nodes, run.estimates > 0
    return Search(sympy.Rational(value), move, *counts, position, players, fresh)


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
