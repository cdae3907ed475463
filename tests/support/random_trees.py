"""Seeded random trees, and values worked out straight from the definitions."""

from fractions import Fraction
from itertools import product

import gamekit as gk


def chances(rng, count):
    weights = [rng.randint(0, 3) for _ in range(count)]
    weights[rng.randrange(count)] += 1
    return [Fraction(weight, sum(weights)) for weight in weights]


def zero_sum_tree(rng, depth=4, spread=3):
    """Small leaves, so that ties are common."""

    def grow(left):
        if left == 0 or (left < depth and rng.random() < 0.15):
            return rng.randint(-spread, spread)
        children = [grow(left - 1) for _ in range(rng.randint(1, 3))]
        kind = rng.choice([gk.Max, gk.Min, gk.Max, gk.Min, gk.Chance])
        if kind is gk.Chance:
            return gk.Chance(list(zip(chances(rng, len(children)), children)))
        return kind(children)

    return grow(depth)


def true_value(node, depth=None, evaluate=None):
    if not node.children:
        return node.score()
    if depth == 0:
        return evaluate(node)
    values = [true_value(c, None if depth is None else depth - 1, evaluate) for c in node.children]
    if isinstance(node, gk.Chance):
        return sum(p * value for p, value in zip(node.probabilities, values))
    return max(values) if isinstance(node, gk.Max) else min(values)


def general_tree(rng, players=("Ann", "Bob"), depth=3, hidden=False, zero_sum=False):
    """If `hidden`, a player sees only some of the others' moves, and forgets nothing."""

    def grow(left, memory):
        if left == 0 or (left < depth and rng.random() < 0.2):
            return rng.randint(-3, 3) if zero_sum else tuple(rng.randint(0, 3) for _ in players)
        mover = rng.choice([*players, *players, "chance"])
        told = {who for who in players if who == mover or not hidden or rng.random() < 0.4}
        after = [
            grow(
                left - 1,
                {who: seen + f"{mover[0]}{move}" * (who in told) for who, seen in memory.items()},
            )
            for move in "lr"
        ]
        if mover == "chance":
            return gk.Chance(dict(zip("lr", zip(chances(rng, 2), after))))
        return gk.Decision(mover, dict(zip("lr", after)), knows=f"saw {memory[mover]}")

    return gk.Tree(grow(depth, dict.fromkeys(players, "")), list(players))


def expected(tree, behaviour, node=None, path=()):
    """Payoffs when `behaviour[player][set's name][move]` is the chance of each move."""
    node = node or tree.root
    if not node.children:
        return tree.payoffs_at(node)
    if isinstance(node, gk.Chance):
        weights = node.probabilities
    else:
        who, name, _, _ = tree.information_sets[tree.set_at[path]]
        weights = [behaviour[who][name][str(move)] for move in node.keys]
    parts = [
        [weight * x for x in expected(tree, behaviour, child, (*path, move))]
        for weight, move, child in zip(weights, node.keys, node.children)
        if weight != 0
    ]
    return tuple(map(sum, zip(*parts)))


def pure_plans(tree, player):
    sets = [each for each in tree.information_sets if each.player == player]
    for picks in product(*(each.moves for each in sets)):
        yield {s.name: {m: int(m == pick) for m in s.moves} for s, pick in zip(sets, picks)}


def assert_nash(tree, equilibrium):
    plans = list(equilibrium.strategies)
    assert expected(tree, plans) == equilibrium.payoffs
    for who in range(len(plans)):
        for other in pure_plans(tree, who):
            changed = [*plans[:who], other, *plans[who + 1 :]]
            assert expected(tree, changed)[who] <= equilibrium.payoffs[who]
