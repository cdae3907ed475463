"""Regret matching against its plain version, and against the solved equilibrium."""

import pytest
from support.plain_run import FromHistory

import gamekit as gk
from gamekit.learning.regret_matching import plain_weights

TABLE = gk.catalog.tempting_table()
KICK = gk.catalog.penalty_kick()
PLAIN = gk.PolicyIteration()


def test_each_run_is_the_plain_version_given_the_same_dice():
    learners = FromHistory(TABLE, plain_weights), gk.RegretMatching()
    one, two = (gk.learn(TABLE, [learner, PLAIN], 80, 5, seed=2) for learner in learners)
    assert one.policy_paths[0] == pytest.approx(two.policy_paths[0])
    assert (one.mean_payoffs == two.mean_payoffs).all()


def test_the_averages_approach_the_equilibrium_of_a_zero_sum_game():
    result, [equilibrium] = gk.learn(KICK, gk.RegretMatching(), 3000, 20), gk.solve(KICK)
    for shares, mix in zip(result.frequencies, equilibrium.strategies):
        assert shares.mean(axis=0) == pytest.approx(list(map(float, mix.values())), abs=0.02)
