"""Security levels, dominance, correlation and the frontier, against their definitions."""

import random
from itertools import product

import numpy as np
import pytest
import sympy
from support.oracles import brute_force, game_from, random_table, tables_of

import gamekit as gk
from gamekit.normal_form.pareto import signal_payoffs


def games(seed, count, players=2):
    rng = random.Random(seed)
    for _ in range(count):
        shape = [rng.randint(1, 4 if players == 2 else 2) for _ in range(players)]
        top = rng.choice([1, 3, 9])
        yield gk.Game(
            *(np.reshape(random_table(rng, 1, np.prod(shape), 0, top), shape) for _ in shape)
        )


def own(game, player):
    """Own action by the others' joint choice."""
    table = np.moveaxis(np.array(game.payoffs[player], dtype=object), player, 0)
    return table.reshape(len(table), -1)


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


@pytest.mark.parametrize("analyse", [gk.correlated, gk.pareto, gk.eliminate_dominated])
def test_big_games_are_refused(analyse):
    with pytest.raises(gk.GameError, match="goes up to"):
        analyse(gk.Game.zero_sum([[0] * 60] * 60))
