"""What lesson 13 says in its prose, under seeds other than the lesson's own."""

from itertools import product

import pytest

import gamekit as gk
from gamekit.course.exercises.lessons12to13 import AIMS
from gamekit.learning.stochastic_policy_iteration import VARIANTS

MEMORY, CORRIDOR = gk.catalog.with_memory(), gk.catalog.corridor()
other_seeds = pytest.mark.parametrize("seed", [2, pytest.param(3, marks=pytest.mark.long)])


def lead(league, over="sarsa", late=False):
    ours, theirs = (
        league[n].late_payoffs if late else league[n].mean_payoffs for n in ("max", over)
    )
    return gk.estimate((ours - theirs).mean(axis=1))


@other_seeds
def test_without_memory_pairs_give_only_now_and_then(seed):
    league = gk.league(gk.catalog.give_or_take(), VARIANTS, 1_500, 100, seed, self_play=True)
    giving = [(met.late_payoffs.min(axis=1) > 9).mean() for met in league.values()]
    assert 0 < max(giving) < 0.4


@other_seeds
def test_without_a_discount_the_targets_are_one_algorithm(seed):
    first, *rest = (gk.learn(MEMORY, gk.PolicyIteration(target=t), 200, 20, seed) for t in AIMS)
    assert all((first.values[0] == other.values[0]).all() for other in rest)


@other_seeds
def test_the_dilemma_with_a_memory(seed):
    assert len(MEMORY.states) == 5
    league = gk.league(MEMORY, AIMS, rounds=3_000, runs=1_500, seed=seed, self_play=True)
    means = {name: league[name].mean_payoffs.mean() for name in AIMS}
    assert all(4 < mean < 5.5 for mean in means.values())
    assert 0.25 < lead(league).mean < 0.8 and lead(league).low > 0
    assert abs(means["sarsa"] - means["expected"]) < 0.3
    late = {name: league[name].late_payoffs.mean(axis=1) for name in AIMS}
    stuck = {name: (runs < 2).mean() for name, runs in late.items()}
    assert min(*stuck.values(), *((runs > 8).mean() for runs in late.values())) > 0.05
    assert stuck["max"] + 0.08 < min(stuck["sarsa"], stuck["expected"])


def test_the_quickest_crossing_takes_five_rounds_and_pays_ten_each():
    reached = {(0, (0, 0))}
    for rounds in range(1, 6):
        steps = product(reached, range(9))
        ways = [(CORRIDOR.outcomes[s][joint][0], paid) for (s, paid), joint in steps]
        reached = {(w.state, tuple(map(sum, zip(paid, w.payoffs)))) for w, paid in ways}
        assert ((0, (10, 10)) in reached) == (rounds == 5)


@pytest.mark.long
@other_seeds
def test_the_corridor(seed):
    league = gk.league(CORRIDOR, AIMS, rounds=8_000, runs=100, seed=seed, self_play=True)
    assert lead(league).low > 0 and lead(league, "expected").low > 0
    assert lead(league, late=True).mean < 0.65 * lead(league).mean
    for met in league.values():
        assert met.late_payoffs.mean() > 1.75 and met.distance("policy").high < 0.2
    nimble = {t: gk.PolicyIteration(decay=0.01, discount=0.9, target=t) for t in ("sarsa", "max")}
    assert lead(gk.league(CORRIDOR, nimble, 8_000, 100, seed, True)).mean < lead(league).mean
