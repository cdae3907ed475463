"""The known answers of lessons 01 to 07, and each number or claim that their prose states."""

import random
from fractions import Fraction

import pytest
import sympy
from support.oracles import fractions, game_from, profile, random_table

import gamekit as gk
from gamekit import catalog

a, b, c, d, p, s, w, R, D = sympy.symbols("a b c d p s w R D")
F = sympy.Rational


def equal(x, y):
    return sympy.cancel(x - y) == 0


@pytest.mark.parametrize(
    ("game", "pure", "mixed"),
    [
        (catalog.matching_pennies(), [], {"1/2 1/2|1/2 1/2": "0 0"}),
        (catalog.uneven_stakes(), [], {"3/4 1/4|1/2 1/2": "1/2 -1/2"}),
        (game_from("1 -3 / -4 2"), [], {"3/5 2/5|1/2 1/2": "-1 1"}),
        (game_from("5 -2 / 1 3"), [], {"2/9 7/9|5/9 4/9": "17/9 -17/9"}),
        (catalog.rock_paper_scissors(), [], {"1/3 1/3 1/3|1/3 1/3 1/3": "0 0"}),
        (catalog.saddle_game(), ["(B, F)"], {}),
        (catalog.minimax_gap(), [], {"1/6 5/6 0|1/3 2/3 0": "-1/3 1/3"}),
        (catalog.pure_exercise("a"), ["(a1, a2)"], {}),
        (catalog.pure_exercise("b"), [], {"1/2 1/2|9/19 10/19": "200/19 21/2"}),
        (
            catalog.pure_exercise("c"),
            ["(a1, a2)", "(b1, b2)"],
            {"1/11 10/11|5/6 1/6": "55/6 130/11"},
        ),
        (
            catalog.football_or_shopping(),
            ["(football, football)", "(shopping, shopping)"],
            {"2/3 1/3|1/3 2/3": "2/3 2/3"},
        ),
        (catalog.penalty_kick(), [], {"3/5 2/5|7/10 3/10": "12/25 -12/25"}),
        (catalog.dominance_exercise(), ["(A, D)", "(B, F)"], {"3/4 1/4 0|3/4 0 1/4": "45 45"}),
        (catalog.dominance_exercise("14.7i"), [], {"0 1/3 2/3|2/3 0 1/3": "16/3 17/3"}),
        (
            catalog.dominance_exercise("14.7ii"),
            ["(C, E)"],
            {
                "1/2 1/2 0|1/2 0 1/2": "105 105",
                "17/58 11/58 15/29|5/26 20/39 23/78": "2495/39 1695/29",
            },
        ),
    ],
    ids=lambda value: getattr(value, "title", ""),
)
def test_known_equilibria(game, pure, mixed):
    solution = gk.solve(game)
    assert [str(e.in_words()) for e in solution.pure] == pure
    found = {fractions(e): e.payoffs for e in solution.mixed}
    assert found == {profile(key): tuple(map(F, value.split())) for key, value in mixed.items()}


def test_01_formulas():
    pennies, stakes = catalog.matching_pennies(), catalog.uneven_stakes()
    assert gk.Game.zero_sum([[6], [-3]]).expected(["1/3", "2/3"], 0)[0] == 0
    assert [pennies.expected([p, 1 - p], action)[1] for action in "HT"] == [1 - 2 * p, 2 * p - 1]
    assert [stakes.expected([1 - p, p], action)[0] for action in "CD"] == [1 - 2 * p, 2 * p]


def test_02_the_formula_and_when_it_holds():
    found = gk.indifference(catalog.two_by_two()).equilibrium
    chance = found.strategies[0]["B"]
    assert equal(chance, (b - a) / ((c - a) - (d - b))) and equal(
        found.payoffs[0], a + (c - a) * chance
    )
    rng = random.Random(16)
    for [values] in (random_table(rng, 1, 4, 0, 3) for _ in range(150)):
        point = dict(zip((a, b, c, d), map(F, values)))
        diagonals = [values[0], values[3]], values[1:3]
        chase = min(diagonals[0]) > max(diagonals[1]) or min(diagonals[1]) > max(diagonals[0])
        saddle = gk.pure_equilibria(gk.Game.zero_sum([values[:2], values[2:]]))
        assert bool(found.condition.xreplace(point)) == chase == (not saddle)


def test_02_the_three_awkward_games():
    games = [game_from(text) for text in ("3 1 / 4 2", "3 1 / 5 2", "0 1 / 3 2")]
    mixes = [gk.indifference(game).mixes[0] for game in games]
    assert (mixes[0], mixes[1]["B"], mixes[2]["B"]) == (None, -2, F(1, 2))
    assert games[2].expected(mixes[2], "C")[0] == F(3, 2)
    assert [gk.pure_equilibria(game)[0].payoffs[0] for game in games] == [2, 2, 2]


def test_02_a_stronger_rock_means_more_paper_and_bids_leave_nothing():
    [found] = gk.solve(catalog.rock_paper_scissors("w"))
    assert found.strategies[0].probabilities == (1 / (w + 2), w / (w + 2), 1 / (w + 2))
    auction = gk.indifference(catalog.all_pay_auction(5)).equilibrium
    assert fractions(auction)[0] == profile("1/5 1/5 1/5 2/5")[0] and auction.payoffs == (0, 0)


def test_03_floors_and_ceilings():
    calm, tense = catalog.saddle_game(), catalog.minimax_gap()
    assert gk.maximin(calm).value == gk.minimax(calm).value == 1
    low, high = gk.maximin(tense), gk.minimax(tense)
    assert (low.strategy.support, high.strategy.support, low.value, high.value) == (
        ("B",),
        ("E",),
        -1,
        0,
    )
    assert gk.maximin(tense, mixed=True).value == gk.minimax(tense, mixed=True).value == F(-1, 3)
    first = [[[0, 0], [0, 1]], [[1, 0], [0, 0]]]
    assert gk.minimax(gk.Game(first, first, first), mixed=True).value == 0


def test_04_the_dilemma_and_the_disagreement():
    dilemma, game = catalog.pure_exercise("a"), catalog.pure_exercise("c")
    assert [dilemma.expected(*cell)[0] for cell in ((1, 1), (0, 1), (0, 0))] == [100, 110, 10]
    first, second = (e.payoffs for e in gk.pure_equilibria(game))
    assert first[0] < second[0] and first[1] > second[1]
    assert all(miss < min(both) for miss, *both in zip(game.expected("b1", "a2"), first, second))


def test_05_missing_each_other_and_the_better_kicker():
    x, y = fractions(gk.solve(catalog.football_or_shopping()).mixed[0])
    assert x[0] * y[1] + x[1] * y[0] > Fraction(1, 2)
    assert gk.exercise("mixed-equilibria/whose-mix").check("Column").correct
    assert "from 2 to 4" in str(gk.exercise("mixed-equilibria/whose-mix").prompt)
    kicks = [gk.solve(catalog.penalty_kick(F(n, 10)))[0] for n in range(5, 11)]
    right, guard, goals = zip(
        *((e.strategies[0]["right"], e.strategies[1]["left"], e.payoffs[0]) for e in kicks)
    )
    assert sorted(set(right), reverse=True) == list(right)
    assert sorted(set(guard)) == list(guard) and sorted(set(goals)) == list(goals)


def test_05_a_segment_and_a_point_and_an_odd_count_without_ties():
    tied = gk.exercise("mixed-equilibria/range").game
    assert sorted(len(part.equilibria) for part in gk.solve(tied).components) == [1, 2]
    rng = random.Random(17)
    for _ in range(40):
        assert len(gk.solve(gk.Game(*(random_table(rng, 3, 3, 0, 10**9) for _ in range(2))))) % 2


def test_06_limits_and_the_cost_of_fighting():
    game = catalog.hawk_dove()
    [found] = gk.solve(game).mixed
    chance, earned = found.strategies[0]["hawk"], found.payoffs[0]
    assert equal(game.expected([p, 1 - p], "dove")[1], (1 - p) * R / 2)
    assert [x.limit(D, end) for x in (chance, earned) for end in (0, sympy.oo)] == [1, 0, 0, R / 2]
    assert equal(earned.diff(D), (R / (R + 2 * D)) ** 2)
    assert gk.exercise("hawk-dove/cost").check("R^2/(2R + 4D)").correct


@pytest.mark.parametrize(
    ("part", "gone", "total"), [("14.6", "EC", 180), ("14.7i", "AE", 11), ("14.7ii", "", 210)]
)
def test_07_eliminations_and_signals(part, gone, total):
    game = catalog.dominance_exercise(part)
    assert {removal.action for removal in gk.eliminate_dominated(game).removed} == set(gone)
    assert sum(gk.correlated(game).payoffs) == total == max(sum(e.payoffs) for e in gk.solve(game))


def test_07_what_the_prose_says_of_each_game():
    game, second, third = map(catalog.dominance_exercise, ("14.6", "14.7i", "14.7ii"))
    leads = [[x - y for x, y in zip(row, game.payoffs[0][2])] for row in game.payoffs[0][:2]]
    assert min(leads[0]) < 0 and min(leads[1]) == 0 < max(leads[1])
    assert game.expected("C", "E") == (100, 100)
    assert max(value for e in gk.solve(game) for value in e.payoffs) < 100
    assert all(len(removal.by.support) == 1 for removal in gk.eliminate_dominated(second).removed)
    assert max(sum(third.expected(i, j)) for i in range(3) for j in range(3)) == 210
    assert sorted(sum(e.payoffs) for e in gk.solve(third))[-2] < 210
    assert gk.exercise("dominance-and-coordination/signal").check("0 1/2 1/2 0").slip == "low-total"
