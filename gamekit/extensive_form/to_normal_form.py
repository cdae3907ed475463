"""A tree as a table. A plan picks a move at each of a player's information sets.

Given a plan for every player, only chance is left to move, so each has an expected payoff. Those
are the table's cells.
"""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any, NamedTuple

import sympy

from gamekit.core.errors import GameError
from gamekit.core.labels import MAX_LABEL
from gamekit.extensive_form.nodes import Chance, Leaf, Node
from gamekit.extensive_form.position import Number, Path, as_number
from gamekit.extensive_form.tree import Tree
from gamekit.normal_form.game import Game
from gamekit.normal_form.payoff_arrays import nested

MAX_STRATEGIES = 5_000  # for one player
MAX_CELLS = 50_000

Choice = tuple[int, int]  # an information set and one of its moves, by position
History = tuple[Choice, ...]  # one player's own choices on the way to a node
PureStrategy = dict[int, int]


class TableTooBig(GameError):
    pass


class NormalForm(NamedTuple):
    game: Game
    plans: list[list[PureStrategy]]  # for each player, the plan behind each action


class Sequences(NamedTuple):
    """A tree boiled down to what each player has done."""

    before: list[set[History]]  # for each information set, its player's ways of getting there
    payoffs: dict[tuple[History, ...], list[Any]]  # at leaves, weighted by chance's probability


def sequences_of(tree: Tree) -> Sequences:
    found = Sequences([set() for _ in tree.information_sets], {})
    read = (lambda payoff: payoff) if tree.parameters else as_number

    def descend(node: Node, path: Path, chance: Number, done: tuple[History, ...]) -> None:
        if isinstance(node, Leaf):
            totals = found.payoffs.get(done, [0] * len(done))
            weighted = [chance * read(payoff) for payoff in tree.payoffs_at(node)]
            found.payoffs[done] = [a + b for a, b in zip(totals, weighted)]
        elif isinstance(node, Chance):
            for key, p, child in zip(node.keys, node.probabilities, node.children):
                descend(child, (*path, key), chance * p, done)
        else:
            here = tree.set_at[path]
            who, _, moves, _ = tree.information_sets[here]
            found.before[here].add(done[who])
            order = {move: n for n, move in enumerate(moves)}
            for key, child in zip(node.keys, node.children):
                own = (*done[who], (here, order[str(key)]))
                descend(child, (*path, key), chance, (*done[:who], own, *done[who + 1 :]))

    descend(tree.root, (), 1, ((),) * len(tree.players))
    return found


def sets_of(tree: Tree, player: int) -> list[int]:
    return [n for n, each in enumerate(tree.information_sets) if each.player == player]


def follows(plan: PureStrategy, history: History) -> bool:
    return all(plan.get(where) == move for where, move in history)


def to_normal_form(tree: Tree, reduced: bool = True) -> NormalForm:
    sequences, players = sequences_of(tree), range(len(tree.players))
    plans = [_plans(tree, sequences, player, reduced) for player in players]
    shape = [len(own) for own in plans]
    if prod(shape) > MAX_CELLS:
        raise TableTooBig(
            f"a tree's table may have at most {MAX_CELLS:,} cells, and this one would be "
            + " by ".join(f"{n:,}" for n in shape)
        )
    cells: dict[Any, list[Any]] = {cell: [0] * len(shape) for cell in product(*map(range, shape))}
    for done, payoffs in sequences.payoffs.items():
        fitting = [[n for n, p in enumerate(own) if follows(p, h)] for own, h in zip(plans, done)]
        for cell in product(*fitting):
            cells[cell] = [a + b for a, b in zip(cells[cell], payoffs)]
    tables: list[Any] = [nested(own, shape) for own in zip(*cells.values())]
    actions = [_labels(tree, player, plans[player]) for player in players]
    names, notes = list(tree.players), [*tree.notes, *_notes(tree, actions)]
    if len(names) == 1:
        tables = [[[payoff] for payoff in tables[0]], [[sympy.S.Zero]] * shape[0]]
        names, actions = [*names, "Nobody" if names != ["Nobody"] else "None"], [*actions, ["wait"]]
        notes.append("The tree has one player. A table needs two, so one is added who only waits.")
    options = {"assume": tree.assume, "title": tree.title, "source": tree.source}
    return NormalForm(Game(*tables, actions=actions, players=names, notes=notes, **options), plans)


def _plans(tree: Tree, sequences: Sequences, player: int, reduced: bool) -> list[PureStrategy]:
    own = sets_of(tree, player)
    sizes = {n: len(tree.information_sets[n].moves) for n in own}
    # Someone who forgets can come to a set by several roads, so every set keeps its move.
    reduced = reduced and all(len(sequences.before[n]) == 1 for n in own)
    opens: dict[History, list[int]] = {}
    for n in own:
        opens.setdefault(min(sequences.before[n])[-1:] if reduced else (), []).append(n)

    def count(last: History) -> int:
        total = 1
        for n in opens.get(last, []):
            total = min(
                total * sum([count(((n, m),)) for m in range(sizes[n])]), MAX_STRATEGIES + 1
            )
        return total

    def build(last: History) -> list[PureStrategy]:
        options = []
        for n in opens.get(last, []):
            options.append([{n: m} | rest for m in range(sizes[n]) for rest in build(((n, m),))])
        return [{n: m for part in parts for n, m in part.items()} for parts in product(*options)]

    if count(()) > MAX_STRATEGIES:
        raise TableTooBig(
            f"a tree's table may give a player at most {MAX_STRATEGIES:,} plans, "
            f"and {tree.players[player]} has more"
        )
    return build(())


def _labels(tree: Tree, player: int, plans: list[PureStrategy]) -> list[str]:
    own = [(n, tree.information_sets[n].moves) for n in sets_of(tree, player)]
    names = ["/".join(moves[p[n]] if n in p else "*" for n, moves in own) or "wait" for p in plans]
    if len(set(map(str.strip, names))) < len(names) or max(map(len, names)) > MAX_LABEL:
        return [f"plan {n + 1}" for n in range(len(plans))]
    return names


def _notes(tree: Tree, actions: list[list[str]]) -> Iterator[str]:
    for player, name in enumerate(tree.players):
        own = [tree.information_sets[n].name for n in sets_of(tree, player)]
        if len(own) > 1 and actions[player][0] != "plan 1":
            yield f"{name}'s plans give a move for each of: {' / '.join(own)}."
    if any("*" in label.split("/") for own in actions for label in own):
        yield "A * marks a choice that the plan's own earlier moves rule out."
