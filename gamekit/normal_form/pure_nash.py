"""Pure equilibria, for any number of players: cells in which every action is a best reply."""

from collections.abc import Iterator
from functools import partial

import sympy

from gamekit.core.errors import GameError
from gamekit.core.parsing.coerce import fraction
from gamekit.core.prose import Prose, joined, listed, say, styled
from gamekit.core.steps import Step, Steps
from gamekit.exact.parameter_region import Region
from gamekit.exact.sign_conditions import AT_LEAST_ZERO, Formula, all_of, negated
from gamekit.exact.simplify_condition import readable
from gamekit.normal_form.equilibrium import Equilibria, Equilibrium, Solution
from gamekit.normal_form.game import (
    Game,
    Profile,
    as_game,
    payoff_at,
    payoffs_at,
    profiles_of,
    region_of,
)
from gamekit.normal_form.mixed_strategy import pure_mix
from gamekit.normal_form.steps.indifference import actions_of, name_of

MAX_CELLS_WITH_PARAMETERS = 1_000
UNDECIDED = (
    "Some conditions could not be decided within the work allowed. Every condition shown is exact, "
    "but some may never hold. Give values to a few letters with game.subs."
)


def pure_equilibria(game: Game) -> Solution:
    """Every cell from which no player gains by switching alone."""
    game = as_game(game)
    region = region_of(game)
    best = [best_response_profiles(game, region, player) for player in range(len(game.players))]
    found = []
    for cell in profiles_of(game):
        holds = all_of(own.get(cell, False) for own in best)
        if holds is not False and region.satisfiable(holds) is not False:
            mixes = tuple(map(pure_mix, game.actions, cell))
            explain, thin = partial(_why_stable, cell), region.has_empty_interior(holds)
            shorten = partial(readable, region)
            found.append(
                Equilibrium(game, mixes, payoffs_at(game, cell), explain, holds, shorten, thin)
            )
    found.sort(key=lambda e: e.on_boundary)
    note = UNDECIDED if region.undecided else ""
    return Solution(game, Equilibria(found), not note, partial(_cell_by_cell, best), note, True)


def best_response_profiles(game: Game, region: Region, player: int) -> dict[Profile, Formula]:
    """The cells in which the player's action can be a best reply, and when it is."""
    starts = [cell for cell in profiles_of(game) if cell[player] == 0]
    if game.parameters and len(starts) * game.shape[player] > MAX_CELLS_WITH_PARAMETERS:
        raise GameError(
            f"a game with letters may have {MAX_CELLS_WITH_PARAMETERS:,} cells here: "
            "give the letters values with game.subs"
        )
    found: dict[Profile, Formula] = {}
    for start in starts:
        choices = {cell: payoff_at(game, player, cell) for cell in switches(game, player, start)}
        if not game.parameters:
            top = max(choices.values(), key=fraction)
            found |= {cell: True for cell, payoff in choices.items() if payoff == top}
            continue
        for cell, payoff in choices.items():
            holds = all_of(region.has_sign(payoff - v, AT_LEAST_ZERO) for v in choices.values())
            if region.satisfiable(holds) is not False:
                found[cell] = holds
    return found


def switches(game: Game, player: int, cell: Profile) -> Iterator[Profile]:
    """The cells that the player can reach alone, this one included."""
    return ((*cell[:player], n, *cell[player + 1 :]) for n in range(game.shape[player]))


def profile_in_words(game: Game, cell: Profile) -> Prose:
    return say("({})", joined(styled(game.actions[who][n], who) for who, n in enumerate(cell)))


def deviation(game: Game, player: int, cell: Profile, better: Profile) -> Prose:
    return say(
        "{} would switch to {} and get {} instead of {}",
        name_of(game, player),
        actions_of(game, player, [better[player]]),
        payoff_at(game, player, better),
        payoff_at(game, player, cell),
    )


def _why_stable(cell: Profile, found: Equilibrium) -> Steps:
    game, steps = found.game, []
    for player, payoff in enumerate(found.payoffs):
        others = [
            say("{} from {}", payoff_at(game, player, c), actions_of(game, player, [c[player]]))
            for c in switches(game, player, cell)
            if c != cell
        ]
        instead = say("Switching would give {}.", listed(others, "or"))
        instead = instead if others else say("They have no other action.")
        steps.append(Step(say("{} gets {}. {}", name_of(game, player), payoff, instead)))
    when = "" if found.condition is sympy.true else say(" when {}", found.condition)
    return Steps(
        [*steps, Step(say("Nobody gains by switching, so {} is an equilibrium{}.", found, when))]
    )


def _cell_by_cell(best: list[dict[Profile, Formula]], solution: Solution) -> Steps:
    """A profitable switch from every cell that is not an equilibrium."""
    game, region = solution.game, region_of(solution.game)
    stable = {e.strategies: e for e in solution}
    steps = []
    for cell in profiles_of(game):
        if found := stable.get(tuple(map(pure_mix, game.actions, cell))):
            steps.append(found.steps[-1])
            continue
        reasons: list[Prose] = []
        unexplained: Formula = True
        for player, own in enumerate(best):
            for other in (c for c in switches(game, player, cell) if c in own):
                loss = payoff_at(game, player, cell) - payoff_at(game, player, other)
                content = region.has_sign(loss, AT_LEAST_ZERO)
                if region.satisfiable(all_of([unexplained, negated(content)])) is False:
                    continue
                condition = readable(region, negated(content))
                when = "" if condition is sympy.true else say(" when {}", condition)
                reasons.append(deviation(game, player, cell, other) + when)
                unexplained = all_of([unexplained, content])
        steps.append(Step(say("From {}, {}.", profile_in_words(game, cell), joined(reasons, "; "))))
    if not solution:
        steps.append(Step(say("Somebody would leave every cell, so there is no pure equilibrium.")))
    return Steps(steps)
