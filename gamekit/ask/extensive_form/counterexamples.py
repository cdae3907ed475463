"""Trees to try a search on, and shrinking one that it fails on until nothing more can go."""

import random
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from math import ceil, floor
from typing import Any

from gamekit.extensive_form.expectiminimax import value
from gamekit.extensive_form.tree import Chance, Leaf, Max, Min, Node, leaves_of, with_leaves

TRIALS = 400
MAX_TRIES = 200
LARGE = 10**6  # what some trees' leaves are multiplied by, for a search that takes 999 for infinity


@cache
def trial_trees() -> tuple[Node, ...]:
    """Seeded, and smallest first. A third are of any shape, and the rest test pruning."""
    rng = random.Random(14)
    trees: list[Node] = [Leaf(3)]
    for n in range(TRIALS - 1):
        tree = _for_pruning(rng) if n % 3 else _any_shape(rng, 1 + n % 5)
        trees.append(with_leaves(tree, lambda leaf: leaf.score() * LARGE) if n % 7 == 6 else tree)
    return tuple(sorted(trees, key=complexity))


def _any_shape(rng: random.Random, depth: int) -> Any:
    if depth == 0:
        return rng.randint(-9, 9)
    width = rng.choice([1, 2, 2, 2, 3])
    children = [_any_shape(rng, 0 if rng.random() < 0.2 else depth - 1) for _ in range(width)]
    kind = rng.choice([Max, Min, Chance])
    return _lottery(rng, children) if kind is Chance else kind(children)


def _lottery(rng: random.Random, outcomes: list[Any]) -> Node:
    weights = [rng.randint(1, 3) for _ in outcomes]
    return Chance([(Fraction(w, sum(weights)), each) for w, each in zip(weights, outcomes)])


def _for_pruning(rng: random.Random) -> Node:
    """Choices beneath chance, reached with tight bounds, and perhaps all beneath chance again."""

    def choice() -> Node:
        return rng.choice([Max, Min])([_any_shape(rng, rng.choice([0, 0, 1])) for _ in range(2)])

    tree = _guarded(rng, _lottery(rng, [choice(), choice()]) if rng.random() < 0.8 else choice())
    if rng.random() < 0.5:
        tree = _lottery(rng, rng.sample([tree, rng.randint(-9, 9)], 2))
    return tree


def _guarded(rng: random.Random, tree: Node) -> Node:
    """Put alpha just under the tree's value, or beta just over it, or both.

    Then there is much to prune in it, and an error in its value still shows at the root.
    """
    worth = value(tree)
    guards = [(Max, ceil(worth) - 1), (Min, floor(worth) + 1)]
    for kind, leaf in rng.sample(guards, rng.choice([1, 2, 2])):
        tree = kind([leaf, tree])
    return tree


@cache
def prunable_trees() -> tuple[Node, ...]:
    """Trees whose last leaf any alpha-beta skips: for each player, with and without chance."""
    cuts = [
        first([2 * sign, *between, second([sign, 3 * sign])])
        for between in ([], [0], [0, 0])
        for first, second, sign in ((Max, Min, 1), (Min, Max, -1))
    ]
    beneath = [Chance([("1/2", 0), ("1/2", tree)]) for tree in cuts]
    return (*cuts, *beneath)


def complexity(tree: Node) -> tuple[Any, ...]:
    return tree.size, sum(abs(leaf.score()) for _, leaf in leaves_of(tree))


def shrunk(tree: Node, fails: Callable[[Node], bool]) -> Node:
    """Take the first simpler tree that still fails, again and again, up to a limit on tries."""
    simpler = _simpler(tree)
    for _ in range(MAX_TRIES):
        if (other := next(simpler, None)) is None:
            break
        if fails(other):
            tree, simpler = other, _simpler(other)
    return tree


def _simpler(node: Node) -> Iterator[Node]:
    if isinstance(node, Leaf):
        score = int(node.score())
        smaller = range(abs(score)) if abs(score) <= 10 else [0, 1, abs(score) // 10]
        yield from (Leaf(size if score > 0 else -size) for size in smaller)
        return
    children = list(node.children)
    yield from children
    weights = list(node.probabilities) if isinstance(node, Chance) else [1] * len(children)
    for n, child in enumerate(children):
        if len(children) > 1:
            yield _like(node, children[:n] + children[n + 1 :], weights[:n] + weights[n + 1 :])
        for other in _simpler(child):
            yield _like(node, [*children[:n], other, *children[n + 1 :]], weights)
    if len(set(weights)) > 1:
        yield _like(node, children, [1] * len(children))


def _like(node: Node, children: list[Node], weights: list[Any]) -> Node:
    if isinstance(node, Chance):
        return Chance([(Fraction(w) / sum(weights), c) for w, c in zip(weights, children)])
    return node.with_moves(dict(enumerate(children)))


def as_code(node: Node) -> str:
    """Python that builds the tree."""
    if isinstance(node, Leaf):
        return str(node.score())
    parts = [as_code(child) for child in node.children]
    if isinstance(node, Chance):
        parts = [f'("{p}", {part})' for p, part in zip(node.probabilities, parts)]
    return f"gk.{type(node).__name__}([{', '.join(parts)}])"
