"""Running learners: seeds, shapes, memory, progress and bad input."""

import tracemalloc

import pytest
from support.plain_run import WEATHER

import gamekit as gk
from gamekit.core import progress_bar
from gamekit.core.confidence_interval import student_t

TABLE = gk.catalog.tempting_table()
KICK = gk.catalog.penalty_kick()
VARIANTS = [{}, {"decay": 0.01}, {"epsilon": 0.01}]
PLAIN = gk.PolicyIteration()


def test_a_seed_fixes_the_result_and_the_arrays_have_the_promised_shapes():
    first, again, other = (gk.learn(TABLE, PLAIN, 50, 7, seed) for seed in (1, 1, 2))
    assert first.frequencies[0].shape == (7, 3) and first.mean_payoffs.shape == (7, 2)
    assert first.frequencies[1].sum(axis=1) == pytest.approx(1)
    assert (first.mean_payoffs == again.mean_payoffs).all()
    assert (first.mean_payoffs != other.mean_payoffs).any()
    before = first.payoff_paths[list(first.times).index(40)]
    assert first.late_payoffs == pytest.approx((50 * first.mean_payoffs - 40 * before) / 10)


EVERY = [*(gk.PolicyIteration(**v) for v in VARIANTS), gk.FictitiousPlay(), gk.RegretMatching()]


@pytest.mark.parametrize("learner", EVERY, ids=lambda learner: learner.name)
def test_the_order_of_the_actions_does_not_matter(learner):
    turned = gk.Game(*([row[::-1] for row in own[::-1]] for own in TABLE.payoffs))
    one, two = (gk.learn(game, learner, 60, 3000, seed=1) for game in (TABLE, turned))
    for player in (0, 1):
        shares = one.frequencies[player].mean(axis=0)
        assert shares == pytest.approx(two.frequencies[player].mean(axis=0)[::-1], abs=0.03)
    flat = gk.learn(gk.Game.symmetric([[1] * 3] * 3), learner, 60, 3000)
    assert flat.frequencies[0].mean(axis=0) == pytest.approx([1 / 3] * 3, abs=0.02)


def test_memory_does_not_grow_with_the_rounds():
    def peak(rounds):
        tracemalloc.start()
        gk.learn(KICK, PLAIN, rounds, 300)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    assert peak(2400) < 1.2 * peak(800)


def test_a_long_run_shows_progress(monkeypatch, capsys):
    monkeypatch.setenv("GAMEKIT_PROGRESS", "1")
    monkeypatch.setattr(progress_bar, "DELAY", 0)
    gk.learn(KICK, PLAIN, 5, 1)
    assert "Learning" in capsys.readouterr().err


def test_intervals_are_students():
    stats = pytest.importorskip("scipy.stats")
    for freedom in [*range(1, 12), 50, 999]:
        assert student_t(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=2e-4)
    sample = [1, 4, 2, 8, 5, 7]
    found, wanted = gk.estimate(sample), stats.ttest_1samp(sample, 0).confidence_interval()
    assert (found.low, found.high) == pytest.approx(wanted, abs=1e-3)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gk.learn(KICK, PLAIN, rounds=0), "rounds must be"),
        (lambda: gk.learn(KICK, PLAIN, runs=10**9), "runs must be"),
        (lambda: gk.learn(KICK, PLAIN, seed=-1), "seed must be"),
        (lambda: gk.learn(gk.catalog.hawk_dove(), PLAIN), "needs numbers, not letters"),
        (lambda: gk.learn(KICK, [PLAIN]), "give 2 learners"),
        (lambda: gk.learn(KICK, gk.PolicyIteration), "add brackets"),
        (lambda: gk.learn(KICK, "sarsa"), "is not a learner"),
        (lambda: gk.league(KICK, [PLAIN, PLAIN]), "repeated"),
        (lambda: gk.learn(WEATHER, PLAIN, 2, 1).gains(), "with states"),
        (lambda: gk.learn(KICK, gk.Learner(), 2, 1), "needs a method policy"),
        (lambda: gk.estimate([]), "at least one"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(gk.GameError, match=words):
        call()
