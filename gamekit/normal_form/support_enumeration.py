"""Every extreme equilibrium of a two-player game with letters, and when each one holds.

A corner mix is fixed by its support and by equally many of the other player's replies that it
ties. Cramer's rule gives it as a formula, and the signs of a few polynomials say when it is a real
mix with no better reply. Two such mixes are an equilibrium when each uses only replies that the
other ties for best.

On a boundary, more replies tie than are needed, and several choices of them give the same mix. So
that it is listed once, only the first choice that works counts, with the replies that the other
player uses taken first.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product

from gamekit.core.progress_bar import progress
from gamekit.exact.parameter_region import Region
from gamekit.exact.sign_conditions import AT_LEAST_ZERO, POSITIVE, ZERO, Formula, all_of, negated
from gamekit.normal_form.game import Game
from gamekit.normal_form.indifference_equations import CandidateMix, IndifferenceSystem

MAX_WORK = 16_000_000  # as a region counts it

Actions = tuple[int, ...]


class OutOfWork(Exception):
    """The work allowed ran out. Every equilibrium that uses fewer than `size` actions was found."""

    def __init__(self, size: int) -> None:
        self.size = size


def conditional_equilibria(
    game: Game, region: Region
) -> Iterator[tuple[CandidateMix, CandidateMix, Formula]]:
    """Row's mix, Column's mix, and when they make an extreme equilibrium. Small ones first."""
    row, column = (_Corners(IndifferenceSystem(game, region, player)) for player in (0, 1))
    supports = sorted(product(*map(_subsets, game.shape)), key=lambda pair: sum(map(len, pair)))
    for rows, columns in progress(supports, "Trying supports"):
        if region.work > MAX_WORK and len(rows + columns) > 2:
            raise OutOfWork(len(rows + columns))
        if not (row.on(rows) and column.on(columns)) or not (xs := row.inviting(rows, columns)):
            continue
        for (x, x_holds), (y, y_holds) in product(xs, column.inviting(columns, rows)):
            both = all_of([x_holds, y_holds])
            if region.satisfiable(both) is not False:
                yield x, y, both


class _Corners:
    """One player's corner mixes."""

    def __init__(self, seat: IndifferenceSystem) -> None:
        self.region, self.replies = seat.region, range(seat.game.shape[1 - seat.player])
        self.equalise = cache(seat.equalise)
        self.on = cache(self._on)
        self.ties = cache(lambda own, tied, j: self.equalise(own, tied).lead_is(j, ZERO))

    def _on(self, support: Actions) -> list[tuple[CandidateMix, Formula]]:
        """The corners that can have exactly this support, and when they do."""
        found = []
        for tied in combinations(self.replies, len(support)):
            mix = self.equalise(support, tied)
            if not mix.solved.unique:
                continue
            real = all_of([mix.is_defined, *mix.chances_are(POSITIVE)])
            if self.region.satisfiable(real) is False:
                continue
            holds = all_of([real, *(mix.lead_is(j, AT_LEAST_ZERO) for j in self.replies)])
            if self.region.satisfiable(holds) is not False:
                found.append((mix, holds))
        return found

    def inviting(self, support: Actions, replies: Actions) -> list[tuple[CandidateMix, Formula]]:
        """The corners with this support to which all of `replies` can be best."""
        found = []
        for mix, real in self.on(support):
            holds = all_of([real, *(self.ties(support, mix.tied, j) for j in replies)])
            if holds is not False:
                holds = all_of([holds, *map(negated, self._earlier_choices(mix, replies))])
            if self.region.satisfiable(holds) is not False:
                found.append((mix, holds))
        return found

    def _earlier_choices(self, mix: CandidateMix, replies: Actions) -> Iterator[Formula]:
        """When swapping a tied reply for an earlier one gives the same mix.

        Single swaps are enough, because the choices that work are the bases of a matroid.
        """
        for new, old in product(self.replies, mix.tied):
            if new not in mix.tied and (new not in replies, new) < (old not in replies, old):
                other = self.equalise(mix.support, tuple(sorted({*mix.tied, new} - {old})))
                if other.solved.unique:
                    yield all_of([self.ties(mix.support, mix.tied, new), other.is_defined])


def _subsets(size: int) -> list[Actions]:
    return [chosen for k in range(1, size + 1) for chosen in combinations(range(size), k)]
