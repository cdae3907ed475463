"""The vectorised learners against a plain one-run version, against theory, and with bad input."""

import tracemalloc
from itertools import product

import numpy as np
import pytest
from support.plain_learner import PlainLearner, plain_run, table_step

import gamekit as gk
from gamekit.core import progress_bar
from gamekit.core.confidence_interval import student_t

TABLE, KICK = gk.catalog.tempting_table(), gk.catalog.penalty_kick()
VARIANTS = [{}, {"decay": 0.01}, {"epsilon": 0.01}]
PLAIN = gk.PolicyIteration()


def draws_of(seed, runs, run):
    rng = np.random.default_rng(seed)
    return lambda: rng.random((5, runs))[:, run].tolist()


def weather(state, a, b):
    paid = (3 if a == b else -1, 2 if (b == "x") == (state == "wet") else 0)
    return [("1/3", paid, "wet"), ("2/3", (0, 1), "dry")] if a == "x" else (paid, state)


def weather_step(state, a, b, draw):
    ways = weather(state, "xy"[a], "xyz"[b])
    return ways if isinstance(ways, tuple) else ways[draw >= 1 / 3][1:]


WEATHER = gk.MarkovGame("dry", [["x", "y"], ["x", "y", "z"]], weather)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("target", ["sarsa", "expected", "max"])
@pytest.mark.parametrize("states", [False, True])
def test_each_run_is_the_plain_version_given_the_same_dice(variant, target, states):
    game, step = (WEATHER, weather_step) if states else (TABLE, table_step(TABLE))
    names = game.states if states else [0]
    settings = [variant | {"target": target, "discount": 0.8}, variant]
    result = gk.learn(game, [gk.PolicyIteration(**s) for s in settings], 300, 3, seed=5)
    for run in range(3):
        plain = [PlainLearner(len(own), **s) for own, s in zip(game.actions, settings)]
        earned = plain_run(step, names[0], *plain, 300, draws_of(5, 3, run))
        assert result.mean_payoffs[run] == pytest.approx(earned)
        for (player, one), (n, state) in product(enumerate(plain), enumerate(names)):
            assert result.values[player][run, n] == pytest.approx(one.Q[state])
            policy = np.array(one.P[state]) / sum(one.P[state])
            assert result.policies[player][run, n] == pytest.approx(policy)


def test_each_meeting_of_a_league_is_the_plain_version():
    league = gk.league(TABLE, [gk.PolicyIteration(**v) for v in VARIANTS], 100, 2, seed=3)
    for n, (a, b) in enumerate(product(range(3), repeat=2)):
        plain = [PlainLearner(3, **VARIANTS[k]) for k in (a, b)]
        earned = plain_run(table_step(TABLE), 0, *plain, 100, draws_of(3, 18, 2 * n + 1))
        met = league[league.names[a], league.names[b]]
        assert met.mean_payoffs[1] == pytest.approx(earned)
        assert met.values[1][1, 0] == pytest.approx(plain[1].Q[0])
    as_column = np.mean([league[a, "counts"].mean_payoffs[:, 1] for a in league.names])
    assert league.payoff("counts", "Column").mean == pytest.approx(as_column)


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


@pytest.mark.parametrize("epsilon", [0, 0.3, 1])
def test_epsilon_keeps_a_mix(epsilon):
    path = gk.learn(TABLE, gk.PolicyIteration(epsilon=epsilon), 100, 50).policy_paths[0]
    assert path.min() >= 0 and path.sum(axis=2) == pytest.approx(1)


class Fictitious(gk.Learner):
    def start(self, actions):
        self.seen = {"D": 0, "E": 0, "F": 0}

    def scores(self):
        return [
            sum(int(x) * n for x, n in zip(row, self.seen.values())) for row in TABLE.payoffs[0]
        ]

    def policy(self, state):
        return [score == max(self.scores()) for score in self.scores()]

    def update(self, seen):
        self.seen[seen.others[0]] += 1


class Regretful(Fictitious):
    earned = 0

    def policy(self, state):
        regrets = [max(score - self.earned, 0) for score in self.scores()]
        return regrets if any(regrets) else [1, 1, 1]

    def update(self, seen):
        super().update(seen)
        self.earned += seen.reward


@pytest.mark.parametrize(("own", "built_in"), [(Fictitious(), EVERY[3]), (Regretful(), EVERY[4])])
def test_the_hindsight_learners_match_their_definitions_written_as_own_learners(own, built_in):
    one, two = (gk.learn(TABLE, [learner, PLAIN], 80, 5, seed=2) for learner in (own, built_in))
    assert one.policy_paths[0] == pytest.approx(two.policy_paths[0])
    assert (one.mean_payoffs == two.mean_payoffs).all()


@pytest.mark.parametrize("learner", EVERY[3:], ids=lambda learner: learner.name)
def test_hindsight_averages_approach_the_solved_equilibrium(learner):
    result, [equilibrium] = gk.learn(KICK, learner, 3000, 20), gk.solve(KICK)
    for shares, mix in zip(result.frequencies, equilibrium.strategies):
        assert shares.mean(axis=0) == pytest.approx(list(map(float, mix.values())), abs=0.02)


def test_gains_are_the_exact_gains_for_three_players():
    rng = np.random.default_rng(0)
    game = gk.Game(*rng.integers(0, 9, (3, 2, 3, 4)))
    result = gk.learn(game, [PLAIN, *EVERY[3:]], 20, 2)
    mixes = [shares[1].tolist() for shares in result.frequencies]
    for n, own in enumerate(game.actions):
        best = max(game.expected(*mixes[:n], a, *mixes[n + 1 :])[n] for a in own)
        assert result.gains()[1, n] == pytest.approx(float(best - game.expected(*mixes)[n]))


def test_gains_with_states_match_trying_every_policy():
    result = gk.learn(WEATHER, gk.PolicyIteration(discount=0.8), 30, 2)

    def worth(row, column, player):
        moves, paid = np.zeros((2, 2)), np.zeros(2)
        for s, a, b in product(range(2), range(2), range(3)):
            for way in WEATHER.outcomes[s][3 * a + b]:
                chance = row[s][a] * column[s][b] * float(way.chance)
                moves[s, way.state] += chance
                paid[s] += chance * float(way.payoffs[player])
        return 0.2 * np.linalg.solve(np.eye(2) - 0.8 * moves, paid)[0]

    row, column = (policy[1] for policy in result.policies)
    best = [
        max(worth(pure, column, 0) for pure in product(np.eye(2), repeat=2)),
        max(worth(row, pure, 1) for pure in product(np.eye(3), repeat=2)),
    ]
    gains = [best[n] - worth(row, column, n) for n in (0, 1)]
    assert result.gains("policy", 0.8)[1] == pytest.approx(gains, abs=1e-5)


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
        (lambda: gk.PolicyIteration(decay=-0.1), "decay must be a number from 0 to 1"),
        (lambda: gk.PolicyIteration(epsilon=2), "epsilon must be"),
        (lambda: gk.PolicyIteration(epsilon=float("nan")), "epsilon: nan is not a finite"),
        (lambda: gk.PolicyIteration(discount=1), "less than 1"),
        (lambda: gk.PolicyIteration(target="q"), "choose from sarsa"),
        (lambda: gk.PolicyIteration(decay=0.1, epsilon=0.1), "only one"),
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
        (lambda: gk.MarkovGame(0, [["a"], ["a"]], lambda s, a, b: ((0, 0), s + 1)), "at most"),
        (lambda: gk.MarkovGame(0, [["a"], ["a"]], lambda s, a, b: [(0.5, (0, 0), 0)]), "add up"),
        (lambda: gk.MarkovGame(0, [["a"], ["a"]], lambda s, a, b: 1 / s), "ZeroDivisionError"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(gk.GameError, match=words):
        call()


def endless(self, state):
    while True:
        pass


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        (endless, "still running"),
        (lambda self, state: 1 / 0, "raised ZeroDivisionError"),
        (lambda self, state: None, "return one of left, right"),
        (lambda self, state: "up", "return one of left, right"),
        (lambda self, state: [1, -1], "none negative"),
        (lambda self, state: [1, float("nan")], "finite"),
    ],
)
def test_a_faulty_own_learner_is_named(policy, words):
    faulty = type("Mine", (gk.Learner,), {"policy": policy})()
    with pytest.raises(gk.GameError, match=f"in round 1, Mine.policy .*{words}"):
        gk.learn(KICK, [faulty, PLAIN], 5, 2)


@pytest.mark.parametrize("game", [KICK, gk.catalog.with_memory()])
@pytest.mark.parametrize("runs", [1, 3])
def test_every_result_shows_and_draws(game, runs):
    league = gk.league(game, {"<b>$x": PLAIN, "b": EVERY[3]}, 3, runs)
    one = league["b", "<b>$x"]
    for result in (league, league.distances(), one):
        assert "&lt;b&gt;" in result._repr_html_() and "nan" not in repr(result)
    pictures = [league.picture(), league.picture(show="progress"), one.picture()]
    pictures.append(one.picture(show="payoffs"))
    if game is KICK:
        pictures += [one.picture(show="distance"), league.distances().picture()]
    assert all(picture.figure().axes for picture in pictures)
