"""The nodes of a written-out game tree: leaves, a player's decisions, and chance.

    Max([Min([3, 5]), Chance([("1/2", 10), ("1/2", -2)])])
    Decision("Ann", {"in": Decision("Bob", {"fight": (-1, -1), "share": (1, 1)}), "out": (0, 2)})

Every node has the four methods of `rules.Position`, so one search serves trees and rules alike.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import sympy

from gamekit.core.errors import GameError, at, quoted
from gamekit.core.labels import MAX_LABEL, read_labels
from gamekit.core.parsing.coerce import symbols_of, to_exact
from gamekit.core.repr_mixins import HasPicture
from gamekit.extensive_form.position import (
    MAX_DEPTH,
    MAX_NODES,
    Number,
    Path,
    as_number,
    read_probabilities,
)

if TYPE_CHECKING:
    from gamekit.extensive_form.tree import Tree
    from gamekit.normal_form.game import Game


class Pictured(HasPicture):
    """Shows as its picture in a notebook."""

    def _repr_html_(self) -> Any:
        return None

    def _repr_png_(self) -> Any:
        return self.picture()._repr_png_()


class Node(Pictured):
    """`size` counts this node and all below it; `height` is the most moves down to a leaf."""

    keys: tuple[Hashable, ...] = ()  # the moves: a dict's keys, or 0, 1, 2 for a list
    children: tuple["Node", ...] = ()
    size: int = 1
    height: int = 0

    def turn(self) -> str:
        raise NotImplementedError

    def moves(self) -> Any:
        return list(self.keys)

    def play(self, move: Any) -> "Node":
        if str(move) not in self._by_label:
            choices = ", ".join(list(self._by_label)[:12]) or "none, since the game is over"
            raise GameError(f"{quoted(move)} is not a move here: the moves are {choices}")
        return self._by_label[str(move)]

    def score(self) -> Number:
        raise GameError("only a leaf has a score, and this node still has moves")

    def with_moves(self, moves: Mapping[Any, Any]) -> "Node":
        """A node like this one, with these moves and what follows them."""
        raise NotImplementedError

    def to_game(self, reduced: bool = True) -> "Game":
        """The table of the tree that starts here."""
        return self._tree.to_game(reduced)

    def subs(self, values: Mapping[Any, Any] | None = None, /, **named: Any) -> "Tree":
        """A new tree with values in place of letters."""
        return self._tree.subs(values, **named)

    @cached_property
    def _by_label(self) -> dict[str, "Node"]:
        return dict(zip(map(str, self.keys), self.children))

    @cached_property
    def _tree(self) -> "Tree":
        from gamekit.extensive_form.tree import Tree

        return Tree(self)

    def _branch(self, kind: str, moves: Mapping[Any, Any]) -> None:
        if not moves:
            raise GameError(f"a {kind} node is empty: give it at least one move")
        read_labels(moves, len(moves), f"the moves of a {kind} node")
        children = []
        for key, child in moves.items():
            try:
                children.append(as_node(child))
            except GameError as error:
                raise GameError(f"move {quoted(key)} of a {kind} node: {error}") from None
        size, height = 1 + sum(c.size for c in children), 1 + max(c.height for c in children)
        if height > MAX_DEPTH:
            raise GameError(f"a tree may be at most {MAX_DEPTH} moves deep, and this is deeper")
        if size > MAX_NODES:
            raise GameError(f"a tree may have at most {MAX_NODES:,} nodes, and this has {size:,}")
        vars(self).update(keys=tuple(moves), children=tuple(children), size=size, height=height)


@dataclass(frozen=True, init=False, repr=False)
class Leaf(Node):
    """The end of a game. One payoff is what the first player wins from the second."""

    payoffs: tuple[sympy.Expr, ...]
    given: tuple[Any, ...] = field(compare=False)  # read again once a tree knows all its letters

    def __init__(self, *payoffs: Any) -> None:
        if not payoffs:
            raise GameError("a leaf is empty: give it a payoff")
        letters = {} if all(type(p) is int for p in payoffs) else symbols_of(payoffs)
        vars(self).update(payoffs=tuple(to_exact(p, letters) for p in payoffs), given=payoffs)

    def turn(self) -> str:
        return "over"

    def score(self) -> Number:
        return self._score

    @cached_property
    def _score(self) -> Number:
        return as_number(self.payoffs[0])


@dataclass(frozen=True, init=False, repr=False)
class Decision(Node):
    """A player's choice among `moves`: a list, or a dict that names them.

    `knows` says what the player knows here. Nodes with the same player and the same `knows` look
    alike to that player, and form one information set. Without it, the player knows everything.
    """

    player: str
    keys: tuple[Hashable, ...]
    children: tuple[Node, ...]
    knows: str | None

    def __init__(self, player: str, moves: Any, knows: Any = None) -> None:
        name = _name(player, "a player's name")
        vars(self).update(player=name, knows=None if knows is None else _name(knows, "knows"))
        self._branch(name, _keyed(moves, name))

    def turn(self) -> str:
        return "min" if self.player == "Min" else "max"

    def with_moves(self, moves: Mapping[Any, Any]) -> Node:
        return Decision(self.player, moves, self.knows)


class Max(Decision):
    """A choice by the player who wants the leaves high."""

    def __init__(self, moves: Any, knows: Any = None) -> None:
        super().__init__("Max", moves, knows)

    def with_moves(self, moves: Mapping[Any, Any]) -> Node:
        return Max(moves, self.knows)


class Min(Decision):
    """A choice by the player who wants the leaves low."""

    def __init__(self, moves: Any, knows: Any = None) -> None:
        super().__init__("Min", moves, knows)

    def with_moves(self, moves: Mapping[Any, Any]) -> Node:
        return Min(moves, self.knows)


@dataclass(frozen=True, init=False, repr=False)
class Chance(Node):
    """A move by nature: a list of (probability, what follows), or a dict of such pairs."""

    keys: tuple[Hashable, ...]
    children: tuple[Node, ...]
    probabilities: tuple[Number, ...]

    def __init__(self, outcomes: Any) -> None:
        pairs = _keyed(outcomes, "Chance")
        for key, pair in pairs.items():
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise GameError(
                    f"move {quoted(key)} of a Chance node must be a pair, "
                    'such as ("1/2", 10): a probability and what follows'
                )
        self._branch("Chance", {key: pair[1] for key, pair in pairs.items()})
        with at("a Chance node"):
            chances = read_probabilities({key: pair[0] for key, pair in pairs.items()})
        vars(self).update(probabilities=tuple(chances.values()))

    def turn(self) -> str:
        return "chance"

    def moves(self) -> dict[Hashable, Number]:
        return dict(zip(self.keys, self.probabilities))

    def with_moves(self, moves: Mapping[Any, Any]) -> Node:
        chances = self.moves()
        return Chance({key: (chances[key], child) for key, child in moves.items()})


def as_node(given: Any) -> Node:
    """A node as it is; a number, a formula or a tuple of payoffs as a leaf."""
    if isinstance(given, Node):
        return given
    if hasattr(given, "turn") or isinstance(given, Mapping):
        raise GameError("what follows a move must be a payoff, or a Max, Min, Chance or Decision")
    return Leaf(*given) if isinstance(given, tuple | list) else Leaf(given)


def walk(root: Node) -> Iterator[tuple[Path, Node]]:
    """Every node with the moves that lead to it: parents first, and left to right."""
    stack: list[tuple[Path, Node]] = [((), root)]
    while stack:
        path, node = stack.pop()
        yield path, node
        if node.children:
            stack += [((*path, key), c) for key, c in zip(node.keys, node.children)][::-1]


def leaves_of(root: Node) -> list[tuple[Path, Leaf]]:
    return [(path, node) for path, node in walk(root) if isinstance(node, Leaf)]


def with_leaves(node: Node, change: Callable[[Leaf], Any]) -> Node:
    """The same tree with each leaf changed, from left to right."""
    if isinstance(node, Leaf):
        return as_node(change(node))
    return node.with_moves({k: with_leaves(c, change) for k, c in zip(node.keys, node.children)})


def _keyed(moves: Any, kind: str) -> Mapping[Any, Any]:
    if isinstance(moves, Mapping):
        return moves
    if isinstance(moves, str | bytes | set | frozenset) or not isinstance(moves, Iterable):
        raise GameError(f"a {kind} node needs a list or a dict of moves, not {quoted(moves)}")
    if not isinstance(moves, Sequence):
        moves = [move for _, move in zip(range(MAX_NODES), moves)]
    if len(moves) >= MAX_NODES:
        raise GameError(f"a tree may have at most {MAX_NODES:,} nodes, and this has more")
    return dict(enumerate(moves))


def _name(given: Any, what: str) -> str:
    name = str(given).strip()
    if isinstance(given, Mapping | list) or not 0 < len(name) <= MAX_LABEL:
        raise GameError(f"{what} must be text of 1 to {MAX_LABEL} characters, not {quoted(given)}")
    return name
