"""Dominance, against its definition."""

from itertools import product

import numpy as np
import pytest
from support.oracles import brute_force, game_from, tables_of
from support.random_games import games, own

import gamekit as gk


@pytest.mark.parametrize("weak", [False, True])
def test_each_removal_is_dominated_and_no_survivor_is(weak):
    for game in games(11, 50):
        result, kept = gk.eliminate_dominated(game, weak), list(map(list, game.actions))
        for player, action, by in result.removed:
            leads = [
                game.expected(*[dict(by), other][:: 1 - 2 * player])[player]
                - game.expected(*[action, other][:: 1 - 2 * player])[player]
                for other in kept[1 - player]
            ]
            assert (min(leads) >= 0 and max(leads) > 0) if weak else min(leads) > 0
            kept[player].remove(action)
        assert list(map(list, result.game.actions)) == kept
        for player in (0, 1):
            table = own(result.game, player)
            for weights in product(range(4), repeat=len(table)):
                for row in table:
                    leads = np.array(weights) @ table - sum(weights) * row
                    assert not ((min(leads) >= 0 and max(leads) > 0) if weak else min(leads) > 0)
        assert str(result.steps).count("stays") == sum(result.game.shape)
        assert ("order matters" in str(result)) == weak
        if not weak:
            assert len(brute_force(*tables_of(result.game))) == len(brute_force(*tables_of(game)))


def test_dominance_with_letters_holds_for_all_their_values():
    game = game_from("R,R S,T / T,S P,P", assume="T > R > P > S")
    assert gk.eliminate_dominated(game).game.actions == (("B",), ("D",))
    assert gk.eliminate_dominated(gk.catalog.hawk_dove_biology()).removed == ()


def test_a_big_game_is_refused():
    with pytest.raises(gk.GameError, match="goes up to"):
        gk.eliminate_dominated(gk.Game.zero_sum([[0] * 60] * 60))
