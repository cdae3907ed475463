"""Correlated equilibria, against the definition and scipy."""

from itertools import product

import numpy as np
import pytest
import sympy
from support.random_games import games

import gamekit as gk
from gamekit.normal_form.pareto import signal_payoffs


@pytest.mark.parametrize("players", [2, 3])
def test_the_best_correlated_equilibrium_is_obeyed_and_matches_scipy(players):
    linprog = pytest.importorskip("scipy.optimize").linprog
    for game in games(12, 30, players):
        result = gk.correlated(game)
        lottery, payoffs = np.array(result.probabilities), np.array(game.payoffs)
        temptations = []
        for player, size in enumerate(game.shape):
            for told, instead in product(range(size), repeat=2):
                gain = np.zeros(game.shape, dtype=object)
                view = np.moveaxis(payoffs[player], player, 0)
                np.moveaxis(gain, player, 0)[told] = view[instead] - view[told]
                temptations.append(gain.ravel())
        assert lottery.sum() == 1 and lottery.min() >= 0
        assert max(np.array(temptations) @ lottery.ravel()) <= 0
        assert result.payoffs == tuple((table * lottery).sum() for table in payoffs)
        totals, bounds = payoffs.sum(0).ravel().astype(float), [0] * len(temptations)
        peer = linprog(-totals, np.array(temptations, float), bounds, [[1] * len(totals)], [1])
        assert float(sum(result.payoffs)) == pytest.approx(-peer.fun, abs=1e-7)


def test_aumanns_example():
    game, F = gk.catalog.chicken(), sympy.Rational
    assert gk.correlated(game).probabilities == ((0, F(1, 4)), (F(1, 4), F(1, 2)))
    assert set(signal_payoffs(game)) == {(2, 7), (7, 2), (F(21, 4),) * 2, (F(18, 5),) * 2}
    assert gk.pareto(game).corners == ((2, 7), (6, 6), (7, 2))


def test_a_big_game_is_refused():
    with pytest.raises(gk.GameError, match="goes up to"):
        gk.correlated(gk.Game.zero_sum([[0] * 60] * 60))
