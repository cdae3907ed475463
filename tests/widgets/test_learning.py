"""The widgets for learning, driven through their controls."""

import pytest

import gamekit as gk


def test_the_paths_show_the_run_that_learn_gives():
    panel = gk.widgets.learning_paths()
    panel.move(round=4000, second="regret matching", seed=3)
    pair = [gk.PolicyIteration(), gk.RegretMatching()]
    result = gk.learn(gk.catalog.penalty_kick(), pair, 4000, 1, seed=3)
    assert f"probability {result.policies[0][0, 0, 0]:.2f}" in panel.sentence
    play = panel.children[1].children[1].children[0]
    play.value = 0
    assert "After round 1," in panel.sentence


def test_practised_walkers_earn_more():
    panel, totals = gk.widgets.corridor_walk(), []
    for practice in (10, 8_000):
        panel.move(step=30, practice=practice, target="max")
        totals.append(int(panel.sentence.rstrip(".").split()[-1]))
    assert totals[0] + 20 < totals[1] <= 60


def test_letters_are_refused():
    with pytest.raises(gk.GameError, match="needs numbers"):
        gk.widgets.learning_paths(gk.catalog.prisoners_dilemma())
