"""The equilibria of a two-player game that use every action, ties and parameters included.

A player's mix must make all of the other's actions pay the same. The mixes that do form a polytope,
and those that use every action are its inside. So there is such an equilibrium exactly when every
action is used at some vertex. A linear function of the mix then takes every value strictly between
its least and greatest at the vertices, or their common value if those are equal.

With parameters, a vertex is missed on a boundary where its equations lose rank.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import sympy

from gamekit.core.errors import GameError
from gamekit.exact.parameter_region import Region
from gamekit.exact.parameters import region_of
from gamekit.exact.polynomials import factored
from gamekit.exact.sign_conditions import (
    AT_LEAST_ZERO,
    NEGATIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    Formula,
    all_of,
    any_of,
    negated,
    strict,
)
from gamekit.normal_form.game import Game
from gamekit.normal_form.indifference_equations import IndifferenceSystem
from gamekit.normal_form.mixed_strategy import Mix, average

MAX_SUPPORTS = 20_000
MAX_CASES = 12


class Vertex(NamedTuple):
    mix: Mix
    holds: Formula


class MixedCase(NamedTuple):
    """A mix that uses every action, the function's value at it, and where that value is taken."""

    mix: Mix
    value: sympy.Expr
    holds: Formula


class CompletelyMixed:
    """The values that `function`, of one player's mix, takes in those equilibria.

    `exists` says when there is one. `cases` has one formula that is right throughout, if one is
    found, and otherwise one for each part of the parameters' values.
    """

    def __init__(self, game: Game, player: int, function: Callable[[Mix], sympy.Expr]) -> None:
        self.region, self.function = region_of(game), function
        sides, self.exists, self.on_boundary = _polytopes(game)
        self.vertices = sides[player]
        self.values = [factored(function(vertex.mix)) for vertex in self.vertices]
        self.cases = self._cases()

    def takes(self, value: sympy.Expr, region: Region) -> Formula:
        """Where some equilibrium gives this value, supposing that there is one."""

        def somewhere(signs: int) -> Formula:
            pairs = zip(self.vertices, self.values)
            return any_of(all_of([v.holds, region.has_sign(x - value, signs)]) for v, x in pairs)

        between = len(set(self.values)) > 1 and all_of([somewhere(NEGATIVE), somewhere(POSITIVE)])
        undefined = region.has_sign(sympy.denom(value), ZERO)
        return all_of([negated(undefined), any_of([between, negated(somewhere(NONZERO))])])

    def _cases(self) -> list[MixedCase]:
        inside = (lambda formula: formula) if self.on_boundary else strict
        cases: list[MixedCase] = []
        left = self.exists
        while len(cases) < MAX_CASES and self.region.satisfiable(part := inside(left)) is not False:
            mixes: list[Mix] = []
            for vertex in self.vertices:
                both = all_of([part, inside(vertex.holds)])
                if self.region.satisfiable(both) is not False:
                    part, mixes = both, [*mixes, vertex.mix]
            mix = average(list(dict.fromkeys(mixes)))
            value = factored(self.function(mix))
            takes = self.takes(value, self.region)
            cases.append(MixedCase(mix, value, all_of([self.exists, takes])))
            if not self.region.satisfiable(inside(all_of([self.exists, negated(takes)]))):
                return cases[-1:]
            left = all_of([left, negated(takes)])
        return cases


@lru_cache(maxsize=16)  # several questions are often set on one game
def _polytopes(game: Game) -> tuple[dict[int, list[Vertex]], Formula, bool]:
    """Each player's vertices, when every action is used at one, and if that is only a boundary."""
    region, sides = region_of(game), dict[int, list[Vertex]]()
    exists: Formula = True
    for who in sorted((0, 1), key=game.shape.__getitem__):  # the side more likely to fail
        sides[who] = [] if exists is False else _vertices(IndifferenceSystem(game, region, who))
        used = (
            any_of(all_of([v.holds, region.has_sign(v.mix[a], POSITIVE)]) for v in sides[who])
            for a in game.actions[who]
        )
        exists = all_of([exists, *used])
    return sides, exists, region.has_empty_interior(exists)


def _vertices(system: IndifferenceSystem) -> list[Vertex]:
    """Leave actions out until the indifference equations have just one solution."""
    region, everything = system.region, range(system.game.shape[1 - system.player])
    supports = [tuple(range(system.game.shape[system.player]))]
    seen, found = set(supports), []
    for support in supports:
        solved = system.equalise(support, everything)
        if solved.solved.unique and region.satisfiable(solved.is_defined) is not False:
            holds = all_of([solved.is_solution, *solved.probabilities_are(AT_LEAST_ZERO)])
            if region.satisfiable(holds) is not False:
                found.append(Vertex(solved.mix, holds))
        elif len(support) > 1 and region.satisfiable(solved.is_consistent) is not False:
            smaller = [support[:n] + support[n + 1 :] for n in range(len(support))]
            supports += [each for each in smaller if each not in seen]
            seen.update(smaller)
        if len(supports) > MAX_SUPPORTS:
            raise GameError("this game has too many ties to find which mixes use every action")
    return list(dict.fromkeys(found))
