"""What lesson 11 says in its prose."""

from itertools import product

import pytest
from sympy import Rational

import gamekit as gk
from gamekit.course.exercises.l11_repeated_games import HOPEFUL

GAME = gk.RepeatedGame(gk.catalog.give_or_take(), cooperate="give")
CLASSIC = gk.catalog.prisoners_dilemma(T=5, R=3, P=1, S=0)
delta = GAME.delta


def test_the_stage_game_is_take_one_or_give_ten():
    for mine, theirs in product(["take", "give"], repeat=2):
        assert GAME.stage.expected(mine, theirs)[0] == (mine == "take") + 10 * (theirs == "give")


def test_cooperation_unravels_and_two_equilibria_differ_only_off_the_path():
    assert [gk.unravel(GAME, n).payoffs for n in (3, 100)] == [(3, 3), (100, 100)]
    assert gk.unravel(GAME, 3).unique
    checks = [gk.check_strategies(GAME, s, rounds=3) for s in ("always defect", HOPEFUL)]
    assert [(c.nash, c.subgame_perfect) for c in checks] == [(True, True), (True, False)]
    assert gk.play_match(GAME, HOPEFUL, HOPEFUL, 3).moves == (("take",) * 3,) * 2


def test_the_thresholds():
    assert GAME.payoffs("always cooperate", "always cooperate")[0] == 10 / (1 - delta)
    both = [d.condition for d in gk.nash_condition(GAME, "tit for tat").deviations]
    assert set(both) == {delta >= Rational(1, 10)}
    for_ever, in_turn, *_ = gk.nash_condition(CLASSIC, "tit for tat").deviations
    assert (len(for_ever.path.loop), for_ever.condition) == (1, delta >= Rational(1, 2))
    assert (len(in_turn.path.loop), in_turn.condition) == (2, delta >= Rational(2, 3))


def test_tit_for_tat_wins_without_noise_and_outscores_nobody():
    result = gk.tournament(CLASSIC)
    assert next(iter(result.scores)) == "tit for tat" and result.rounds == 200
    for name in result.names:
        assert result.results["tit for tat", name] <= result.results[name, "tit for tat"]


@pytest.mark.parametrize("seed", range(4))
def test_the_unforgiving_win_with_noise(seed):
    ranking = list(gk.tournament(CLASSIC, noise="1/10", seed=seed).scores)
    assert set(ranking[:2]) == {"grim trigger", "always defect"}
