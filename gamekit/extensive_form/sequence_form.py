"""The sequence form (Koller, Megiddo and von Stengel): one equilibrium of a constant-sum tree with
perfect recall, by a linear program the size of the tree, not of its normal form.

A sequence is a player's own moves on the way to a node, and is known by the last of them. x[s] is
the probability that the first player's own choices follow s. A[s, t] is the payoff at the leaves
that sequences s and t lead to, weighted by chance. q[J] is the value of the second player's
information set J. Maximise q[start], where

    x[empty] = 1,   and the x of the moves at an own set add up to the x of the sequence before it,
    q[set of t] <= sum over s of A[s, t] x[s] + sum over the sets J just after t of q[J].

The dual solution holds the second player's weights.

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

    # A column for each x and each q. A row for each q's bound, and for each constraint on x.
    columns = {key: n for n, key in enumerate([*mine, "start", *sets_of(sets, 1)])}
    rows = {key: [0] * len(columns) for key in [*theirs, "start", *sets_of(sets, 0)]}
    for t in theirs:  # q[set of t] ...
        rows[t][columns[_set_of(t)]] = 1
    for (s, t), own in payoffs.items():  # ... less A[s, t] x[s] ...
        rows[t[-1:]][columns[s[-1:]]] -= int(own[0] * scale)
    for s in mine:  # the x of the moves at a set ...
        rows[_set_of(s)][columns[s]] = 1
    for n, each in enumerate(sets):
        [history] = before[n]  # with perfect recall there is one way to each set
        if each.player == 1:  # ... less q[J], for the sets just after t, is at most 0
            rows[history[-1:]][columns[n]] = -1
        else:  # ... less the x of the sequence before the set, is at most 0
            rows[n][columns[history[-1:]]] = -1

    objective, bounds = ([int(key == "start") for key in keys] for keys in (columns, rows))
    value, point, dual = maximise(objective, list(rows.values()), bounds)
    weights = {last[0]: w for last, w in (*zip(mine, point), *zip(theirs, dual)) if last}
    return sympy.Rational(Fraction(value) / scale - shift), weights


def _set_of(sequence: History) -> int | str:
    return sequence[-1][0] if sequence else "start"


def _moves(tree: Tree, player: int) -> list[History]:
    """The empty sequence, and then each of the others as its last (set, move)."""
    sets = tree.information_sets
    return [(), *(((n, m),) for n in sets_of(sets, player) for m in range(len(sets[n].moves)))]
