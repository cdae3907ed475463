"""Iterated elimination of dominated actions.

An action is strictly dominated if another action, or a mix, always pays more; weakly, if it never
pays less and sometimes pays more. An action that is not dominated is a best response to some
belief about the others' joint choice (Pearce, 1984). One linear program finds the mix or belief:
take the zero-sum game whose payoffs are each other action's lead over this one. The action is
strictly dominated just when that game's value is positive.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

import sympy

from gamekit.core.errors import GameError
from gamekit.core.progress_bar import progress
from gamekit.core.prose import say
from gamekit.core.repr_mixins import RichRepr
from gamekit.core.steps import Step, Steps
from gamekit.exact.parameter_region import Region
from gamekit.exact.parameters import region_of
from gamekit.exact.polynomials import clear_denominators, ring_of
from gamekit.exact.sign_conditions import AT_LEAST_ZERO, POSITIVE, all_of, any_of
from gamekit.exact.simplex import maximise
from gamekit.normal_form.game import (
    Game,
    GameLike,
    as_game,
    others_choices,
    payoff_matrix,
    restricted,
)
from gamekit.normal_form.mixed_strategy import Mix, pure_mix
from gamekit.normal_form.steps.iterated_dominance import removal_step, survival_step
from gamekit.normal_form.zero_sum_lp import saddle_point

MAX_CELLS = 2_500
_ORDER = (
    "With weak dominance the order matters: removing actions in another order can leave a "
    "different game, and can lose equilibria."
)


class Removal(NamedTuple):
    player: int
    action: str
    by: Mix


@dataclass(frozen=True, repr=False)
class Elimination(RichRepr):
    """What is left of a game, what was removed in turn, and the reason for each."""

    game: Game
    removed: tuple[Removal, ...]
    steps: Steps


class DominanceCertificate(NamedTuple):
    """A mix that dominates an action, or else a belief to which the action is a best response."""

    by: Mix | None = None
    belief: Mix | None = None


def eliminate_dominated(game: GameLike, weak: bool = False) -> Elimination:
    """Remove dominated actions, one at a time, until none is left.

    In a game with parameters an action goes only if that is right for all their values, and mixes
    are tried only where the parameters cancel out.

    >>> gk.eliminate_dominated(gk.catalog.give_or_take()).game.actions
    (('take',), ('take',))
    """
    game = as_game(game)
    if prod(game.shape) > MAX_CELLS:
        raise GameError(
            f"dominance goes up to {MAX_CELLS:,} cells. For a bigger game, "
            "use gk.pure_equilibria(game) or gk.solve(game, limit=1)"
        )
    removed, steps = [], []
    with progress(None, "Eliminating") as bar:
        while found := next(_dominated(game, weak), None):
            player, action, by = found
            removed.append(Removal(player, game.actions[player][action], by))
            steps.append(removal_step(game, player, action, by, weak))
            game = without_action(game, player, action)
            bar.update()
    steps += [why_undominated(game, player, action, weak) for player, action in _choices(game)]
    return Elimination(game, tuple(removed), Steps([*steps, Step(say(_ORDER))] if weak else steps))


def why_undominated(game: Game, player: int, action: int, weak: bool) -> Step:
    belief = find_dominating_mix(game, player, action, weak).belief
    return survival_step(game, player, action, belief, weak)


def without_action(game: Game, player: int, action: int) -> Game:
    kept = [
        [n for n in range(size) if (who, n) != (player, action)]
        for who, size in enumerate(game.shape)
    ]
    return restricted(game, kept)


def _choices(game: Game) -> list[tuple[int, int]]:
    return [(player, action) for player, size in enumerate(game.shape) for action in range(size)]


def _dominated(game: Game, weak: bool) -> Iterator[tuple[int, int, Mix]]:
    """Those that fall to a single action come first, since they are the easiest to see."""
    region = region_of(game)
    tables = [payoff_matrix(game, player) for player in range(len(game.players))]
    for player, action in _choices(game):
        for rival, row in enumerate(tables[player]):
            if dominates(region, row, tables[player][action], weak):
                yield player, action, pure_mix(game.actions[player], rival)
    for player, action in _choices(game):
        if by := find_dominating_mix(game, player, action, weak).by:
            yield player, action, by


def dominates(
    region: Region, better: Sequence[sympy.Expr], worse: Sequence[sympy.Expr], weak: bool
) -> bool:
    """Whether one list of payoffs dominates another, for all values of the parameters."""
    ahead = AT_LEAST_ZERO if weak else POSITIVE
    always = all_of(region.has_sign(a - b, ahead) for a, b in zip(better, worse))
    if always is False:
        return False
    sometimes = any_of(region.has_sign(a - b, POSITIVE) for a, b in zip(better, worse))
    return region.valid(all_of([always, sometimes]))


def find_dominating_mix(game: Game, player: int, action: int, weak: bool) -> DominanceCertificate:
    """Whether some mix of the player's actions dominates this one."""
    table, region = payoff_matrix(game, player), region_of(game)
    choices = others_choices(game, player)
    rivals = [n for n in range(len(table)) if n != action]
    gaps = [[a - b for a, b in zip(table[n], table[action])] for n in rivals]
    for j in range(len(choices)):
        leads = (region.has_sign(-row[j], POSITIVE if weak else AT_LEAST_ZERO) for row in gaps)
        if region.valid(all_of(leads)):
            return DominanceCertificate(belief=pure_mix(choices, j))
    if any(gap.free_symbols for row in gaps for gap in row):
        return DominanceCertificate()
    gain, weights, belief = _weak_program(gaps) if weak else saddle_point(gaps)
    if gain <= 0:
        return DominanceCertificate(belief=Mix(choices, belief))
    return DominanceCertificate(
        by=Mix(game.actions[player], [*weights[:action], sympy.S.Zero, *weights[action:]])
    )


def _weak_program(
    gaps: list[list[sympy.Expr]],
) -> tuple[sympy.Expr, list[sympy.Expr], list[sympy.Expr]]:
    """Maximise the total lead of a mix that is never behind. The dual gives a belief."""
    whole = clear_denominators(gaps, ring_of([]))[0]
    never_behind = [[-gap for gap in column] for column in zip(*whole)]
    bounds = [0] * len(never_behind) + [1]
    best = maximise(list(map(sum, whole)), [*never_behind, [1] * len(whole)], bounds)
    belief = [1 + y for y in best.dual[:-1]]  # every choice counts once in the total too
    chances = [sympy.Rational(weight / sum(belief)) for weight in belief]
    return sympy.Rational(best.value), list(map(sympy.Rational, best.point)), chances
