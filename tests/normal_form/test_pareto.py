"""The Pareto frontier, against its definition."""

from itertools import product

import pytest
from support.random_games import games

import gamekit as gk


def test_pareto_cells():
    for game in games(13, 40):
        points = {cell: game.expected(*cell) for cell in product(*game.actions)}
        best = [
            cell
            for cell, x in points.items()
            if not any(y != x and y[0] >= x[0] and y[1] >= x[1] for y in points.values())
        ]
        frontier = gk.pareto(game)
        assert list(frontier.cells) == best
        for w in range(1, 10):
            top = [
                max(w * x + (10 - w) * y for x, y in s) for s in (frontier.corners, points.values())
            ]
            assert top[0] == top[1]


def test_a_big_game_is_refused():
    with pytest.raises(gk.GameError, match="goes up to"):
        gk.pareto(gk.Game.zero_sum([[0] * 60] * 60))
