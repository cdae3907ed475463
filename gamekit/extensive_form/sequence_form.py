"""One equilibrium of a constant-sum tree, by a linear program the size of the tree, not its table.

This is the sequence form of Koller, Megiddo and von Stengel. The first player has a weight x for
each of their moves: the chance that their own choices lead to it and then pick it. Each of the
second player's information sets has a value q, which is no more than any move there would concede.
Maximise the value at the start. The dual solution holds the second player's weights.

Once every payoff is positive, more weight never hurts the first player, so "the weights at a set
add up to the weight that leads there" can be relaxed to "at most", which the simplex method needs.
"""

from fractions import Fraction
from math import lcm

import sympy

from gamekit.core.errors import GameError
from gamekit.exact.simplex import maximise
from gamekit.extensive_form.information_sets import Choice, History, sets_of
from gamekit.extensive_form.tree import Tree, leaves_of, sequences_of, with_leaves

MAX_MOVES = 600  # at all the information sets together


def realization_plans(tree: Tree) -> tuple[sympy.Rational, dict[Choice, Fraction]]:
    """The first player's value, and weights in proportion to which each set's moves are played."""
    if (size := sum(len(each.moves) for each in tree.information_sets)) > MAX_MOVES:
        raise GameError(
            f"solving a tree with hidden information goes up to {MAX_MOVES} moves at all its "
            f"information sets together, and this one has {size:,}"
        )
    shift = 1 - min(leaf.score() for _, leaf in leaves_of(tree.root))
    raised = Tree(with_leaves(tree.root, lambda leaf: leaf.score() + shift), tree.players)
    _, sets, before, payoffs = sequences_of(raised)
    scale = lcm(*(Fraction(own[0]).denominator for own in payoffs.values()))
    mine, theirs = (_moves(tree, player) for player in (0, 1))

    # Columns: x for each of the first player's moves, then q for the start and each rival set.
    columns = {key: n for n, key in enumerate([*mine, "start", *sets_of(sets, 1)])}
    rows = {key: [0] * len(columns) for key in [*theirs, "start", *sets_of(sets, 0)]}
    for last in theirs:
        rows[last][columns[last[0][0] if last else "start"]] = 1
    for last in mine:
        rows[last[0][0] if last else "start"][columns[last]] = 1
    for n, each in enumerate(sets):
        parent = min(before[n])[-1:]
        row, column = (parent, n) if each.player else (n, parent)
        rows[row][columns[column]] = -1
    for (first, second), own in payoffs.items():
        rows[second[-1:]][columns[first[-1:]]] -= int(own[0] * scale)

    objective, bounds = ([int(key == "start") for key in keys] for keys in (columns, rows))
    value, point, dual = maximise(objective, list(rows.values()), bounds)
    weights = {last[0]: w for last, w in (*zip(mine, point), *zip(theirs, dual)) if last}
    return sympy.Rational(Fraction(value) / scale - shift), weights


def _moves(tree: Tree, player: int) -> list[History]:
    """Each move as the last of a history, after the empty history."""
    sets = tree.information_sets
    return [(), *(((n, m),) for n in sets_of(sets, player) for m in range(len(sets[n].moves)))]
