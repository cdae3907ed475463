"""The contract for numbers: exactly the extreme equilibria, each once."""

import os
import random
import shutil
from fractions import Fraction

import pytest
from support.oracles import (
    brute_force,
    fractions,
    game_from,
    is_equilibrium,
    lrsnash,
    profile,
    random_table,
    tables_of,
)

import gamekit as gk


def listed(game, **options):
    return sorted(map(fractions, gk.solve(game, **options)))


def test_small_games_with_many_ties_match_brute_force():
    rng = random.Random(5)
    for _ in range(250):
        m, n, top = rng.randint(1, 4), rng.randint(1, 4), rng.choice([0, 1, 1, 2, 9])
        a, b = (random_table(rng, m, n, 0, top) for _ in range(2))
        solution = gk.solve(gk.Game(a, b))
        assert sorted(map(fractions, solution)) == brute_force(a, b)
        assert list(solution) == [*solution.pure, *solution.mixed] and solution.complete
        for found in solution:
            assert found.payoffs == solution.game.expected(*found.strategies)
        assert "this is an equilibrium" in str(solution[-1].steps[-1])


@pytest.mark.skipif(not (shutil.which("lrsnash") or os.environ.get("CI")), reason="needs lrsnash")
@pytest.mark.parametrize(
    ("m", "n", "top"), [(6, 6, 2), (7, 5, 3), (8, 8, 99), (9, 9, 5), (3, 25, 9)]
)
def test_larger_games_match_lrsnash(m, n, top):
    rng = random.Random(m)
    for _ in range(4):
        a, b = (random_table(rng, m, n, 0, top) for _ in range(2))
        assert listed(gk.Game(a, b)) == lrsnash(a, b)


# Payoffs from public reports of games that tripped other solvers.
@pytest.mark.parametrize(
    ("table", "answers"),
    [
        pytest.param(
            "-3,2 3,7 / -3,4 5,2", ["2/7 5/7|1 0", "0 1|1 0"], id="a segment (Nashpy 222)"
        ),
        pytest.param(
            "0 -1 1 1 / 1 0 -1 -1 / -1 1 0 -1 / -1 1 1 0",
            ["1/3 1/3 0 1/3|1/3 1/3 0 1/3"],
            id="a tournament (Nashpy 41)",
        ),
        pytest.param(
            "-1,-1 -1,-1 -1,-1 / 0,0 0,0 0,0 / -1,-1 -1,-1 -10000,-10000",
            ["0 1 0|1 0 0", "0 1 0|0 1 0", "0 1 0|0 0 1"],
            id="one huge payoff (Nashpy 35)",
        ),
        pytest.param(
            "0,3 6,1 / 2,2 5,6 / 3,3 3,3",
            ["2/3 1/3 0|1/3 2/3", "0 0 1|1 0", "0 0 1|2/3 1/3"],
            id="an indifferent row (QuantEcon 421)",
        ),
        pytest.param("0,0", ["1|1"], id="one cell (Gambit 405)"),
        pytest.param(
            "6,0 0,3 1,8 / 3,4 1,5 1,3 / 7,2 0,1 2,3",
            ["0 1 0|0 1 0", "0 1/2 1/2|1/5 4/5 0", "0 1/2 1/2|0 1/2 1/2", "0 0 1|0 0 1"],
            id="a negative probability (Math.SE 3971377)",
        ),
    ],
)
def test_reported_games(table, answers):
    assert listed(game_from(table)) == sorted(map(profile, answers))


def test_costs_with_supports_of_unequal_size():  # Nashpy 82
    game = gk.Game.from_costs(
        [[0, 0, 6, 0, 0], [0, 0, 3, 2, 1], [4, 3, 0, 0, 1]],
        [[3, 0, 2, 1, 0], [0, 2, 0, 0, 4], [4, 0, 2, 4, 4]],
    )
    assert listed(game) == brute_force(*tables_of(game))
    assert len(listed(game)) == 8 and profile("0 1 0|3/8 0 1/4 3/8 0") in listed(game)


def test_floats_that_stand_for_two_thirds():  # Nashpy 76
    t = 2 / 3
    table = [
        [1, 0, 0, 0, 0, 0, 0, 0], [0, 1, 0, t, 0, t, 0, 0.5], [0, 0, 1, t, 0, 0, t, 0.5],
        [0, t, t, 1, 0, 0.5, 0.5, 0.8], [0, 0, 0, 0, 1, t, t, 0.5], [0, t, 0, 0.5, t, 1, 0.5, 0.8],
        [0, 0, t, 0.5, t, 0.5, 1, 0.8], [0, 0.5, 0.5, 0.8, 0.5, 0.8, 0.8, 1],
    ]  # fmt: skip
    columns = ["1/3 1/3 1/6 0 1/6", "1/3 1/6 1/3 0 1/6", "1/3 1/6 1/6 0 1/3"]
    expected = sorted(profile(f"1/3 0 0 0 0 0 0 2/3|{y} 0 0 0") for y in columns)
    assert listed(gk.Game.zero_sum(table)) == expected


def test_a_repeated_column_and_long_decimals():  # Nashpy 66
    u, v, w, x = -1.41955836, -0.80877032, -2.46551608, -1.42923881
    table = [[-4.74849287, u, u, w], [-100, v, v, x], [-3.99960399, u, u, x], [w, v, v, w]]
    answers = ["0 0 0 1|1 0 0 0", "0 0 0 1|103627727/257036518 0 0 153408791/257036518"]
    assert listed(gk.Game.zero_sum(table)) == sorted(map(profile, answers))


def test_huge_and_tiny_payoffs():
    rng = random.Random(6)
    values = [0, 1, 10**400, 10**400 + 1, Fraction(1, 10**400), -(10**400)]
    for _ in range(25):
        a, b = ([rng.choices(values, k=3) for _ in range(3)] for _ in range(2))
        assert listed(gk.Game(a, b)) == brute_force(a, b)


def test_twelve_by_twelve_is_within_the_limits():
    zeros = [[0] * 12] * 12
    solution = gk.solve(gk.Game(zeros, zeros))
    assert len(solution) == 144 and len(solution.components) == 1
    identity = [[int(i == j) for j in range(9)] for i in range(9)]
    assert len(gk.solve(gk.Game(identity, identity))) == 2**9 - 1


def test_past_the_limits_it_says_what_to_use():
    with pytest.raises(gk.GameError, match="limit=1"):
        gk.solve(gk.Game.zero_sum([[0] * 17] * 17))
    with pytest.raises(gk.GameError, match="subs"):
        gk.solve(gk.Game.zero_sum([["a"] * 6] * 6))
    with pytest.raises(gk.GameError, match="limit must be"):
        gk.solve(gk.catalog.chicken(), limit=0)


@pytest.mark.parametrize(
    ("size", "top", "zero_sum"), [(12, 1, False), (30, 99, False), (80, 99, True)]
)
def test_limit_finds_equilibria_of_big_games(size, top, zero_sum):
    rng = random.Random(size)
    a, noise = (random_table(rng, size, size + 3, 0, top) for _ in range(2))
    b = [[-3 * v + (not zero_sum) * e for v, e in zip(*rows)] for rows in zip(a, noise)]
    game = gk.Game.zero_sum(a) if zero_sum else gk.Game(a, b)
    solution = gk.solve(game, limit=1)
    assert len(solution.mixed) == 1 and not solution.complete and "may be other" in str(solution)
    assert is_equilibrium(*tables_of(game), *fractions(solution[0]))
    assert "this is an equilibrium" in str(solution[0].steps)


def test_limit_on_a_small_game_knows_whether_it_is_complete():
    assert gk.solve(gk.catalog.matching_pennies(), limit=1).complete
    assert not gk.solve(gk.catalog.chicken(), limit=2).complete
