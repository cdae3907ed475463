"""Pure Nash equilibria, for any number of players.

Mark each profile in which a player's action is a best response to the others' actions. The
profiles that every player has marked are the equilibria. With parameters, a mark is a condition.
"""

from functools import partial

from gamekit.exact.parameters import region_of
from gamekit.exact.sign_conditions import all_of
from gamekit.exact.simplify_condition import readable
from gamekit.normal_form.best_response import best_response_profiles
from gamekit.normal_form.equilibrium import UNDECIDED, Equilibria, Equilibrium, Solution
from gamekit.normal_form.game import GameLike, as_game, payoffs_at, profiles_of
from gamekit.normal_form.mixed_strategy import pure_mix
from gamekit.normal_form.steps.pure_nash import profile_by_profile, why_nobody_switches


def pure_equilibria(game: GameLike) -> Solution:
    """Every profile of actions from which no player gains by switching alone.

    >>> [str(e.in_words()) for e in gk.pure_equilibria(gk.catalog.football_or_shopping())]
    ['(football, football)', '(shopping, shopping)']
    """
    game = as_game(game)
    region = region_of(game)
    marks = [best_response_profiles(game, region, player) for player in range(len(game.players))]
    found = []
    for profile in profiles_of(game):
        holds = all_of(own.get(profile, False) for own in marks)
        if region.satisfiable(holds) is not False:
            mixes, payoffs = tuple(map(pure_mix, game.actions, profile)), payoffs_at(game, profile)
            explain, shorten = partial(why_nobody_switches, profile), partial(readable, region)
            on_boundary = region.has_empty_interior(holds)
            found.append(Equilibrium(game, mixes, payoffs, explain, holds, shorten, on_boundary))
    found.sort(key=lambda e: e.on_boundary)
    note, overview = UNDECIDED if region.undecided else "", partial(profile_by_profile, marks)
    return Solution(game, Equilibria(found), not note, overview, note, pure_only=True)
