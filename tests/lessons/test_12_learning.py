"""What lesson 12 says in its prose, under seeds other than the lesson's own."""

import numpy as np
import pytest
from sympy import Rational

import gamekit as gk
from gamekit.learning.stochastic_policy_iteration import VARIANTS

TABLE, KICK = gk.catalog.tempting_table(), gk.catalog.penalty_kick()
other_seeds = pytest.mark.parametrize("seed", [2, pytest.param(3, marks=pytest.mark.long)])


def test_the_equilibria():
    [kick], [table] = gk.solve(KICK), gk.solve(TABLE)
    assert [mix["left"] for mix in kick.strategies] == [Rational(3, 5), Rational(7, 10)]
    assert kick.payoffs[0] == Rational("0.48") and table.payoffs == (3, 5)
    assert TABLE.expected("C", "E") == (4, 7)
    assert TABLE.expected("A", "E")[0] > 4 and TABLE.expected("C", "F")[1] > 7


@other_seeds
def test_in_the_table_the_variants_hardly_differ(seed):
    league = gk.league(TABLE, VARIANTS, rounds=5_000, runs=100, seed=seed)
    for player, predicted in enumerate([3, 5]):
        means = [league.payoff(name, player).mean for name in league.names]
        assert max(means) - min(means) < 0.3
        assert means == pytest.approx([predicted] * 4, abs=0.4)


@other_seeds
def test_in_the_penalty_kick_the_winner_depends_on_the_seat(seed):
    league = gk.league(KICK, VARIANTS, rounds=5_000, runs=100, seed=seed)
    kicker, keeper = (
        sorted(league.names, key=lambda name: -league.payoff(name, n).mean) for n in (0, 1)
    )
    assert (kicker[0], keeper[0]) == ("decay 0.01", "counts")
    assert kicker[-1] == keeper[-1] == "epsilon 0.01"
    assert league.lead(*keeper[:2], player=1).low > league.lead(*kicker[:2]).mean
    policies = league["decay 0.01"].policy_paths[0][:, :, 0]
    assert np.mean(np.ptp(policies[-10:], axis=0) < 0.001) > 0.8  # they stick
    assert np.mean(np.ptp(policies[:60], axis=0) > 0.3) > 0.8  # after swinging


@other_seeds
def test_whose_average_approaches_the_equilibrium(seed):
    everyone = [*VARIANTS, gk.FictitiousPlay(), gk.RegretMatching()]
    league = gk.league(KICK, everyone, rounds=10_000, runs=50, seed=seed, self_play=True)
    counts, *nimble, fictitious, regret = (league[name] for name in league.names)
    assert all(5 * counts.distance().high < other.distance().low for other in nimble)
    for informed in (fictitious, regret):
        assert 5 * informed.distance().high < counts.distance().low
        assert informed.distance("policy").low > 0.2
