"""The indifference equations: the mix against which several replies pay the same."""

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
    """Probabilities on `support` that add up to 1 and make the `tied` replies pay the same."""
    first, *rest = tied
    zero = 0 * other[0][0]
    add_up_to_one = [zero + 1] * (len(support) + 1)
    same_as_first = [[*(other[j][i] - other[first][i] for i in support), zero] for j in rest]
    return solve_linear([add_up_to_one, *same_as_first])


@dataclass(frozen=True)
class IndifferenceSystem:
    """A player, and what the other player gets from each reply to each of their actions."""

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

    seat: IndifferenceSystem
    support: tuple[int, ...]
    tied: tuple[int, ...]
    solved: LinearSolution

    @cached_property
    def mix(self) -> Mix:
        actions = self.seat.game.actions[self.seat.player]
        tops = dict(zip(self.support, self.solved.tops))
        return Mix(
            actions, (ratio(tops.get(i, 0), self.solved.bottom) for i in range(len(actions)))
        )

    @cached_property
    def _earnings(self) -> tuple[list[Poly], Poly]:
        other, scale = self.seat.table
        weights = list(zip(self.support, self.solved.tops))
        return [
            sum(row[i] * top for i, top in weights) for row in other
        ], scale * self.solved.bottom

    def payoff_of(self, reply: int) -> sympy.Expr:
        """What the other player expects from this reply."""
        tops, bottom = self._earnings
        return ratio(tops[reply], bottom)

    @cached_property
    def payoff(self) -> sympy.Expr:
        return self.payoff_of(self.tied[0])

    @cached_property
    def is_defined(self) -> Formula:
        return self.seat.region.ratio_has_sign(self.solved.bottom, 1, NONZERO)

    @cached_property
    def is_consistent(self) -> Formula:
        """When the equations that were not needed agree with the rest."""
        region = self.seat.region
        return all_of(region.ratio_has_sign(rest, 1, ZERO) for rest in self.solved.leftovers)

    @property
    def is_solution(self) -> Formula:
        return all_of([self.is_defined, self.is_consistent])

    def chances_are(self, signs: int) -> list[Formula]:
        """For each action of the support, when its probability has one of these signs."""
        region = self.seat.region
        return [region.ratio_has_sign(top, self.solved.bottom, signs) for top in self.solved.tops]

    def lead_is(self, reply: int, signs: int) -> Formula:
        """When the lead of the tied replies over this one has one of these signs."""
        tops, bottom = self._earnings
        return self.seat.region.ratio_has_sign(tops[self.tied[0]] - tops[reply], bottom, signs)
