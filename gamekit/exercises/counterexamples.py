"""Trees to try a search on, and shrinking one that it fails on until nothing more can go."""

import random
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import Any

from gamekit.games.nodes import Chance, Leaf, Max, Min, Node, leaves_of

TRIALS = 400


@cache
def trial_trees() -> tuple[Node, ...]:
    """Seeded, and smallest first."""
    rng = random.Random(14)

    def grow(depth: int, top: bool = False) -> Any:
        if depth == 0 or (not top and rng.random() < 0.2):
            return rng.randint(-9, 9)
        children = [grow(depth - 1) for _ in range(rng.choice([1, 2, 2, 2, 3]))]
        kind = rng.choice([Max, Min, Chance])
        if kind is not Chance:
            return kind(children)
        weights = [rng.randint(1, 3) for _ in children]
        return Chance([(Fraction(w, sum(weights)), c) for w, c in zip(weights, children)])

    trees = [Leaf(3), *(grow(1 + n % 5, top=True) for n in range(TRIALS - 1))]
    return tuple(sorted(trees, key=complexity))


def complexity(tree: Node) -> tuple[Any, ...]:
    return tree.size, sum(abs(leaf.score()) for _, leaf in leaves_of(tree))


def shrunk(tree: Node, fails: Callable[[Node], bool]) -> Node:
    """Take the first simpler tree that still fails, again and again."""
    while simpler := next(filter(fails, _simpler(tree)), None):
        tree = simpler
    return tree


def _simpler(node: Node) -> Iterator[Node]:
    if isinstance(node, Leaf):
        score = int(node.score())
        yield from map(Leaf, range(0, score, 1 if score > 0 else -1))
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
