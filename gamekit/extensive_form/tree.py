"""A whole game tree: its nodes, its players, its information sets and its letters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import sympy
from sympy.logic.boolalg import Boolean

from gamekit.core import labels
from gamekit.core.errors import GameError, at, quoted
from gamekit.core.parsing.coerce import symbols_of, to_exact
from gamekit.core.parsing.condition_parser import pieces_of
from gamekit.exact import parameters
from gamekit.exact.parameter_region import Region
from gamekit.exact.polynomials import factored
from gamekit.extensive_form.nodes import (
    Decision,
    Leaf,
    Node,
    Pictured,
    as_node,
    leaves_of,
    walk,
    with_leaves,
)
from gamekit.extensive_form.position import Path, place_of
from gamekit.normal_form.game import Game


class InformationSet(NamedTuple):
    """Nodes that their player cannot tell apart, and so must treat alike."""

    player: int
    name: str
    moves: tuple[str, ...]
    paths: tuple[Path, ...]


@dataclass(frozen=True, init=False, repr=False)
class Tree(Pictured):
    """A root node, with the order of the players and what is assumed of the letters.

    A leaf's payoffs follow the order of `players`, which is by default the order in which they
    first appear in the tree. With Max and Min, Max is first.
    """

    root: Node
    players: tuple[str, ...]
    assume: Boolean
    title: str = field(compare=False)
    source: str = field(compare=False)
    notes: tuple[str, ...] = field(compare=False)

    def __init__(
        self,
        root: Any,
        players: Any = None,
        assume: Any = None,
        title: str = "",
        source: str = "",
        notes: Sequence[str] = (),
    ) -> None:
        root, assumed, letters = _read_letters(as_node(root), assume)
        notes = labels.read_notes(notes)
        vars(self).update(root=root, assume=assumed, _letters=letters)
        vars(self).update(title=str(title), source=str(source), notes=notes)
        vars(self).update(players=_read_players(root, players))
        vars(self).update(_sets=_information_sets(root, self.players))

    @property
    def information_sets(self) -> tuple[InformationSet, ...]:
        """Every player's, in the order in which they first appear."""
        return vars(self)["_sets"]

    @property
    def parameters(self) -> tuple[sympy.Symbol, ...]:
        """The letters, sorted by name."""
        return tuple(sorted(vars(self)["_letters"], key=str))

    @property
    def has_perfect_information(self) -> bool:
        """Whether every player always knows which node has been reached."""
        return all(len(each.paths) == 1 for each in self.information_sets)

    def payoffs_at(self, leaf: Leaf) -> tuple[sympy.Expr, ...]:
        """One payoff a player."""
        if len(leaf.payoffs) == len(self.players):
            return leaf.payoffs
        return leaf.payoffs[0], -leaf.payoffs[0]

    def subs(self, values: Mapping[Any, Any] | None = None, /, **named: Any) -> "Tree":
        """A new tree with values in place of letters. Values that break `assume` are refused."""
        given = parameters.values_by_name(values) | named
        chosen, assume = parameters.read_values(given, self.parameters, self.assume)
        root = with_leaves(self.root, lambda leaf: [p.xreplace(chosen) for p in leaf.payoffs])
        return Tree(root, self.players, assume, self.title, self.source, self.notes)

    def to_game(self, reduced: bool = True) -> Game:
        """The table, with an action for each plan: a move for each of a player's information sets.

        If `reduced`, a plan says nothing of sets that its own earlier moves rule out.
        """
        from gamekit.extensive_form.to_normal_form import to_normal_form

        return to_normal_form(self, reduced).game

    @cached_property
    def set_at(self) -> dict[Path, int]:
        """For each decision, the position of its information set."""
        return {path: n for n, each in enumerate(self.information_sets) for path in each.paths}


def as_tree(given: Any) -> Tree:
    if isinstance(given, Tree):
        return given
    if isinstance(given, Node):
        return given._tree
    raise GameError(
        f"a {type(given).__name__} is not a written-out tree: "
        "make one with gk.Max, gk.Min, gk.Chance or gk.Decision"
    )


def region_of_tree(tree: Tree) -> Region:
    return Region(vars(tree)["_letters"], tree.assume)


def constant_total(tree: Tree) -> sympy.Expr | None:
    """What the payoffs add up to, if that is the same at every leaf."""
    rows = {leaf.payoffs: leaf for _, leaf in leaves_of(tree.root)}
    totals = {factored(sympy.Add(*tree.payoffs_at(leaf))) for leaf in rows.values()}
    return totals.pop() if len(totals) == 1 else None


def _read_letters(root: Node, assume: Any) -> tuple[Node, Boolean, tuple[sympy.Symbol, ...]]:
    """Read the leaves again together, so that a name means one symbol throughout."""
    leaves = [leaf for _, leaf in leaves_of(root)]
    given = [g for leaf in leaves for g, p in zip(leaf.given, leaf.payoffs) if not p.is_Number]
    letters = symbols_of([*given, *pieces_of(assume)])
    if not given:
        return root, parameters.read_assumptions(assume, letters, set()), ()
    root = with_leaves(root, lambda leaf: [to_exact(g, letters) for g in leaf.given])
    payoffs = [(path, p) for path, leaf in leaves_of(root) for p in leaf.payoffs]
    used = {symbol for _, payoff in payoffs for symbol in payoff.free_symbols}
    assumed = parameters.read_assumptions(assume, letters, used)
    symbols = parameters.by_prominence((payoff for _, payoff in payoffs), assumed)
    region = Region(symbols, assumed)
    for path, payoff in payoffs:
        with at(f"the leaf {place_of(path)}"):
            parameters.check_denominator(payoff, region)
    return root, assumed, symbols


def _read_players(root: Node, given: Any) -> tuple[str, ...]:
    movers = tuple(dict.fromkeys(n.player for _, n in walk(root) if isinstance(n, Decision)))
    if given is None:
        players = ("Max", "Min") if set(movers) <= {"Max", "Min"} else movers
    elif isinstance(given, list | tuple) and given:
        players = labels.read_labels(given, len(given), "the players")
    else:
        raise GameError(f"players must be a list of names, not {quoted(given)}")
    for name in movers:
        if name not in players:
            raise GameError(f"{quoted(name)} has a move, but the players are {', '.join(players)}")
    for path, leaf in leaves_of(root):
        count = len(leaf.payoffs)
        if count != len(players) and (count, len(players)) != (1, 2):
            raise GameError(
                f"the leaf {place_of(path)} needs one payoff for each of {', '.join(players)}, "
                f"but has {count}. To add a player who never moves, use gk.Tree(root, players=…)"
            )
    return players


def _information_sets(root: Node, players: tuple[str, ...]) -> tuple[InformationSet, ...]:
    found: dict[tuple[str, Any], list[tuple[Path, Decision]]] = {}
    for path, node in walk(root):
        if isinstance(node, Decision):
            found.setdefault((node.player, node.knows or path), []).append((path, node))
    sets, taken = [], set(found)
    for (player, knows), members in found.items():
        first, moves = members[0][0], tuple(map(str, members[0][1].keys))
        for path, node in members[1:]:
            if set(own := tuple(map(str, node.keys))) != set(moves):
                raise GameError(
                    f"{player}'s information set {quoted(knows)} has the moves {', '.join(moves)} "
                    f"{place_of(first)}, but {', '.join(own)} {place_of(path)}. "
                    "Nodes that look alike must offer the same moves"
                )
        name = knows if isinstance(knows, str) else place_of(first)
        while name != knows and (player, name) in taken:
            name += "′"
        taken.add((player, name))
        paths = tuple(path for path, _ in members)
        sets.append(InformationSet(players.index(player), name, moves, paths))
    return tuple(sets)
