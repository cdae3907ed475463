"""A tree's normal form. A pure strategy, or plan, picks a move at each of one's information sets.

Given a plan for every player, only chance is left to move, so each has an expected payoff. Those
are the table's cells.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

import sympy

from gamekit.core.errors import GameError
from gamekit.core.labels import MAX_LABEL
from gamekit.extensive_form.information_sets import History, Sequences, sets_of
from gamekit.normal_form.game import Game
from gamekit.normal_form.payoff_arrays import nested

MAX_STRATEGIES = 5_000  # for one player
MAX_CELLS = 50_000

PureStrategy = dict[int, int]  # a move for each information set, by position


class TableTooBig(GameError):
    pass


class NormalForm(NamedTuple):
    game: Game
    plans: list[list[PureStrategy]]  # for each player, the plan behind each action


def follows(plan: PureStrategy, history: History) -> bool:
    return all(plan.get(where) == move for where, move in history)


def to_normal_form(
    tree: Sequences, reduced: bool, notes: Sequence[str], **options: Any
) -> NormalForm:
    """`notes` and `options` are handed on to the `Game`."""
    players = range(len(tree.players))
    plans = [_plans(tree, player, reduced) for player in players]
    shape = [len(own) for own in plans]
    if prod(shape) > MAX_CELLS:
        raise TableTooBig(
            f"a tree's table may have at most {MAX_CELLS:,} cells, and this one would be "
            + " by ".join(f"{n:,}" for n in shape)
        )
    cells: dict[Any, list[Any]] = {cell: [0] * len(shape) for cell in product(*map(range, shape))}
    for done, payoffs in tree.payoffs.items():
        fitting = [[n for n, p in enumerate(own) if follows(p, h)] for own, h in zip(plans, done)]
        for cell in product(*fitting):
            cells[cell] = [a + b for a, b in zip(cells[cell], payoffs)]
    tables: list[Any] = [nested(own, shape) for own in zip(*cells.values())]
    actions = [_labels(tree, player, plans[player]) for player in players]
    names, notes = list(tree.players), [*notes, *_notes(tree, actions)]
    if len(names) == 1:
        tables = [[[payoff] for payoff in tables[0]], [[sympy.S.Zero]] * shape[0]]
        names, actions = [*names, "Nobody" if names != ["Nobody"] else "None"], [*actions, ["wait"]]
        notes.append("The tree has one player. A table needs two, so one is added who only waits.")
    return NormalForm(Game(*tables, actions=actions, players=names, notes=notes, **options), plans)


def _plans(tree: Sequences, player: int, reduced: bool) -> list[PureStrategy]:
    own = sets_of(tree.sets, player)
    sizes = {n: len(tree.sets[n].moves) for n in own}
    # Someone who forgets can come to a set by several roads, so every set keeps its move.
    reduced = reduced and all(len(tree.before[n]) == 1 for n in own)
    opens: dict[History, list[int]] = {}
    for n in own:
        opens.setdefault(min(tree.before[n])[-1:] if reduced else (), []).append(n)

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


def _labels(tree: Sequences, player: int, plans: list[PureStrategy]) -> list[str]:
    own = [(n, tree.sets[n].moves) for n in sets_of(tree.sets, player)]
    names = ["/".join(moves[p[n]] if n in p else "*" for n, moves in own) or "wait" for p in plans]
    if len(set(map(str.strip, names))) < len(names) or max(map(len, names)) > MAX_LABEL:
        return [f"plan {n + 1}" for n in range(len(plans))]
    return names


def _notes(tree: Sequences, actions: list[list[str]]) -> Iterator[str]:
    for player, name in enumerate(tree.players):
        own = [tree.sets[n].name for n in sets_of(tree.sets, player)]
        if len(own) > 1 and actions[player][0] != "plan 1":
            yield f"{name}'s plans give a move for each of: {' / '.join(own)}."
    if any("*" in label.split("/") for own in actions for label in own):
        yield "A * marks a choice that the plan's own earlier moves rule out."
