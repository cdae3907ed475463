"""Security levels, against their definitions."""

from itertools import product

import numpy as np
import pytest
from support.random_games import games, own

import gamekit as gk


@pytest.mark.parametrize("players", [2, 3])
def test_security_levels(players):
    for game, player in product(games(10, 30, players), range(players)):
        table = own(game, player)
        low, high = gk.maximin(game, player), gk.minimax(game, player)
        assert low.value == max(map(min, table)) <= high.value == min(map(max, table.T))
        floor, ceiling = gk.maximin(game, player, mixed=True), gk.minimax(game, player, mixed=True)
        x, y = (np.array(result.strategy.probabilities) for result in (floor, ceiling))
        assert sum(x) == sum(y) == 1 and min(*x, *y) >= 0
        assert min(x @ table) == floor.value == ceiling.value == max(table @ y)
        assert ("coordinate" in str(ceiling)) == (players > 2)
        assert all(str(result.value) in str(result.steps) for result in (low, high, floor, ceiling))


def test_the_linear_program_is_written_out():
    text = str(gk.maximin(gk.catalog.minimax_gap(), mixed=True).steps)
    assert "3*p1 - p2 - 4*p3 >= v" in text and "p1 + p2 + p3 = 1" in text and "v = -1/3" in text


def test_security_levels_with_letters():
    assert gk.maximin(gk.catalog.hawk_dove()).value == 0
    assert gk.minimax(gk.catalog.hawk_dove(), "Column", mixed=True).value == 0
    with pytest.raises(gk.GameError, match="depends"):
        gk.maximin(gk.catalog.two_by_two())
