"""The indifference equations: the mix against which several responses pay the same.

Let u[j][i] be what the other player gets from their action j against one's own action i. For a mix
x on a given support to leave them indifferent among some tied actions, the first of which is k:

    sum of x[i] = 1
    sum of (u[j][i] - u[k][i]) x[i] = 0      for each other tied action j
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import sympy

from gamekit.exact.bareiss import LinearSolution, solve_linear
from gamekit.exact.parameter_region import Region
from gamekit.exact.polynomials import Poly, clear_denominators, ratio
from gamekit.exact.sign_conditions import NONZERO, ZERO, Formula, all_of
from gamekit.normal_form.game import Game, payoff_matrix
from gamekit.normal_form.mixed_strategy import Mix


def equal_payoffs(
    other: Sequence[Sequence[Poly]], support: Sequence[int], tied: Sequence[int]
) -> LinearSolution:
    """Probabilities on `support` that add up to 1 and make the `tied` responses pay the same."""
    first, *rest = tied
    zero = 0 * other[0][0]
    add_up_to_one = [zero + 1] * (len(support) + 1)
    same_as_first = [[*(other[j][i] - other[first][i] for i in support), zero] for j in rest]
    return solve_linear([add_up_to_one, *same_as_first])


@dataclass(frozen=True)
class IndifferenceSystem:
    """A player, and what the other player gets from each response to each of their actions."""

    game: Game
    region: Region
    player: int

    @cached_property
    def table(self) -> tuple[list[list[Poly]], Poly]:
        return clear_denominators(payoff_matrix(self.game, 1 - self.player), self.region.ring)

    def equalise(self, support: Sequence[int], tied: Sequence[int]) -> "CandidateMix":
        solved = equal_payoffs(self.table[0], support, tied)
        return CandidateMix(self, tuple(support), tuple(tied), solved)


@dataclass(frozen=True)
class CandidateMix:
    """A solution of the indifference equations, which may or may not be a real mix."""

    system: IndifferenceSystem
    support: tuple[int, ...]
    tied: tuple[int, ...]
    solved: LinearSolution

    @cached_property
    def mix(self) -> Mix:
        actions = self.system.game.actions[self.system.player]
        numerators = dict(zip(self.support, self.solved.numerators))
        return Mix(
            actions,
            (ratio(numerators.get(i, 0), self.solved.denominator) for i in range(len(actions))),
        )

    @cached_property
    def _earnings(self) -> tuple[list[Poly], Poly]:
        other, scale = self.system.table
        weights = list(zip(self.support, self.solved.numerators))
        return [
            sum(row[i] * numerator for i, numerator in weights) for row in other
        ], scale * self.solved.denominator

    def payoff_of(self, response: int) -> sympy.Expr:
        """What the other player expects from this response."""
        numerators, denominator = self._earnings
        return ratio(numerators[response], denominator)

    @cached_property
    def payoff(self) -> sympy.Expr:
        return self.payoff_of(self.tied[0])

    @cached_property
    def is_defined(self) -> Formula:
        return self.system.region.ratio_has_sign(self.solved.denominator, 1, NONZERO)

    @cached_property
    def is_consistent(self) -> Formula:
        """When the equations that were not needed agree with the rest."""
        region = self.system.region
        return all_of(region.ratio_has_sign(rest, 1, ZERO) for rest in self.solved.leftovers)

    @property
    def is_solution(self) -> Formula:
        return all_of([self.is_defined, self.is_consistent])

    def probabilities_are(self, signs: int) -> list[Formula]:
        """For each action of the support, when its probability has one of these signs."""
        region = self.system.region
        return [
            region.ratio_has_sign(numerator, self.solved.denominator, signs)
            for numerator in self.solved.numerators
        ]

    def lead_is(self, response: int, signs: int) -> Formula:
        """When the lead of the tied responses over this one has one of these signs."""
        numerators, denominator = self._earnings
        return self.system.region.ratio_has_sign(
            numerators[self.tied[0]] - numerators[response], denominator, signs
        )
