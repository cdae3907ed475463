"""The vectorised learner against the plain one, given the same dice."""

from itertools import product

import numpy as np
import pytest
from support.plain_run import WEATHER, draws_of, plain_run, table_step, weather_step

import gamekit as gk
from gamekit.learning.stochastic_policy_iteration import PlainLearner

TABLE = gk.catalog.tempting_table()
VARIANTS = [{}, {"decay": 0.01}, {"epsilon": 0.01}]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("target", ["sarsa", "expected", "max"])
@pytest.mark.parametrize("states", [False, True])
def test_each_run_is_the_plain_version_given_the_same_dice(variant, target, states):
    game, step = (WEATHER, weather_step) if states else (TABLE, table_step(TABLE))
    names = game.states if states else [0]
    settings = [variant | {"target": target, "discount": 0.8}, variant]
    result = gk.learn(game, [gk.PolicyIteration(**s) for s in settings], 300, 3, seed=5)
    for run in range(3):
        plain = [
            PlainLearner(len(own), gk.PolicyIteration(**s))
            for own, s in zip(game.actions, settings)
        ]
        earned = plain_run(step, names[0], *plain, 300, draws_of(5, 3, run))
        assert result.mean_payoffs[run] == pytest.approx(earned)
        for (player, one), (n, state) in product(enumerate(plain), enumerate(names)):
            assert result.values[player][run, n] == pytest.approx(one.Q[state])
            policy = np.array(one.P[state]) / sum(one.P[state])
            assert result.policies[player][run, n] == pytest.approx(policy)


def test_each_meeting_of_a_league_is_the_plain_version():
    league = gk.league(TABLE, [gk.PolicyIteration(**v) for v in VARIANTS], 100, 2, seed=3)
    for n, (a, b) in enumerate(product(range(3), repeat=2)):
        plain = [PlainLearner(3, gk.PolicyIteration(**VARIANTS[k])) for k in (a, b)]
        earned = plain_run(table_step(TABLE), 0, *plain, 100, draws_of(3, 18, 2 * n + 1))
        met = league[league.names[a], league.names[b]]
        assert met.mean_payoffs[1] == pytest.approx(earned)
        assert met.values[1][1, 0] == pytest.approx(plain[1].Q[0])
    as_column = np.mean([league[a, "counts"].mean_payoffs[:, 1] for a in league.names])
    assert league.payoff("counts", "Column").mean == pytest.approx(as_column)


@pytest.mark.parametrize("epsilon", [0, 0.3, 1])
def test_epsilon_keeps_a_mix(epsilon):
    path = gk.learn(TABLE, gk.PolicyIteration(epsilon=epsilon), 100, 50).policy_paths[0]
    assert path.min() >= 0 and path.sum(axis=2) == pytest.approx(1)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gk.PolicyIteration(decay=-0.1), "decay must be a number from 0 to 1"),
        (lambda: gk.PolicyIteration(epsilon=2), "epsilon must be"),
        (lambda: gk.PolicyIteration(epsilon=float("nan")), "epsilon: nan is not a finite"),
        (lambda: gk.PolicyIteration(discount=1), "less than 1"),
        (lambda: gk.PolicyIteration(target="q"), "choose from sarsa"),
        (lambda: gk.PolicyIteration(decay=0.1, epsilon=0.1), "only one"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(gk.GameError, match=words):
        call()
