"""Pareto optimality, and the payoffs that Nash play, a shared signal and an agreement can reach.

An outcome is Pareto optimal if no other gives someone more and nobody less. With lotteries, the
payoffs within reach are the convex hull of the profiles', and the frontier is its upper right edge.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import sympy

from gamekit.core.errors import GameError
from gamekit.core.prose import joined, listed, say
from gamekit.core.repr_mixins import HasPicture
from gamekit.core.steps import Step, Steps
from gamekit.exact.polynomials import clear_denominators, ring_of
from gamekit.normal_form.correlated_equilibrium import CorrelatedPolytope
from gamekit.normal_form.game import (
    Game,
    GameLike,
    Profile,
    as_game,
    expected_payoffs,
    payoffs_at,
    profiles_of,
    require_numbers,
    require_two_players,
)
from gamekit.normal_form.nash import solve_normal_form
from gamekit.normal_form.steps.phrases import profile_in_words

MAX_CELLS = 2_500
PayoffPair = tuple[sympy.Expr, ...]


@dataclass(frozen=True, repr=False)
class Frontier(HasPicture):
    """The Pareto frontier.

    `cells` are the cells, as tuples of actions, that no other cell betters for someone at no cost
    to anyone. With two players, `corners` are the payoffs at the corners of the frontier when they
    may also agree on a lottery, from Column's favourite to Row's. `.picture()` sets it beside what
    Nash play and a shared signal can reach.
    """

    game: Game
    cells: tuple[tuple[str, ...], ...]
    corners: tuple[PayoffPair, ...]
    steps: Steps


def pareto(game: GameLike) -> Frontier:
    """The outcomes that cannot be improved for one player without hurting another.

    >>> gk.pareto(gk.catalog.give_or_take()).cells
    (('take', 'give'), ('give', 'take'), ('give', 'give'))
    """
    game = as_game(game)
    require_numbers(game, "the Pareto frontier")
    points = {cell: payoffs_at(game, cell) for cell in profiles_of(game)}
    if len(points) > MAX_CELLS:
        raise GameError(f"the Pareto frontier goes up to {MAX_CELLS:,} cells")
    best: list[Profile] = []
    steps = []
    for cell in sorted(points, key=lambda cell: -sum(points[cell])):
        better = next((b for b in best if _pareto_dominates(points[b], points[cell])), None)
        if better is None:
            best.append(cell)
            continue
        pair = [
            say("{}, paying {}", profile_in_words(game, c), joined(points[c]))
            for c in (cell, better)
        ]
        steps.append(Step(say("{}, is bettered by {}.", *pair)))
    best.sort()
    steps.append(Step(say("No cell betters {}.", listed(profile_in_words(game, c) for c in best))))
    edge = _upper_edge(points[cell] for cell in best) if len(game.players) == 2 else []
    names = tuple(tuple(own[n] for own, n in zip(game.actions, cell)) for cell in best)
    return Frontier(game, names, tuple(edge), Steps(steps))


def _pareto_dominates(a: PayoffPair, b: PayoffPair) -> bool:
    return a != b and all(x >= y for x, y in zip(a, b))


def _upper_edge(points: Iterable[PayoffPair], reverse: bool = False) -> list[PayoffPair]:
    edge: list[PayoffPair] = []
    for point in sorted(set(points), reverse=reverse):
        while len(edge) > 1 and _turn(edge[-2], edge[-1], point) >= 0:
            edge.pop()
        edge.append(point)
    return edge


def _turn(a: PayoffPair, b: PayoffPair, c: PayoffPair) -> sympy.Expr:
    """Positive if c lies to the left of the line from a to b."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def hull(points: Sequence[PayoffPair]) -> list[PayoffPair]:
    """The vertices of the smallest convex shape around the points, clockwise."""
    return list(dict.fromkeys(_upper_edge(points) + _upper_edge(points, reverse=True)))


def signal_payoffs(game: Game) -> list[PayoffPair]:
    """The vertices of the set of correlated equilibrium payoffs of a two-player game."""
    polytope = CorrelatedPolytope(game)
    found = [polytope.payoffs(polytope.best(way)) for way in ((1, 0), (0, 1), (-1, 0), (0, -1))]
    settled = set()
    while True:
        shape = hull(found)
        sides = [side for side in zip(shape, shape[1:] + shape[:1]) if side not in settled]
        if len(shape) == 1 or not sides:
            return shape
        for a, b in sides:  # push each side outwards, until none will move
            [outwards], _ = clear_denominators([[a[1] - b[1], b[0] - a[0]]], ring_of([]))
            furthest = polytope.payoffs(polytope.best(outwards))
            settled.add((a, b))
            found += [furthest] if _turn(a, b, furthest) > 0 else []


class Reach(NamedTuple):
    """Vertices of what each way of playing can reach. Nash play has a shape for each block."""

    nash: list[list[PayoffPair]]
    signal: list[PayoffPair]
    agreement: list[PayoffPair]


@lru_cache(maxsize=16)
def reach_of(game: Game) -> Reach:
    require_two_players(game, "a picture of payoffs")
    signal = signal_payoffs(game)
    blocks = [
        block for component in solve_normal_form(game).components for block in component.blocks
    ]
    nash = [hull([expected_payoffs(game, (x, y)) for x in xs for y in ys]) for xs, ys in blocks]
    return Reach(nash, signal, hull([payoffs_at(game, cell) for cell in profiles_of(game)]))
