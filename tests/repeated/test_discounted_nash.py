"""Equilibria of repeated games, against published values, value iteration and the plain test."""

import random
from fractions import Fraction
from itertools import product

import pytest
import sympy
from support.automata import GIVE, LETTERS, WIDE, paid, random_states
from support.pictures import lines, marks

import gamekit as gk
from gamekit.repeated import discounted_nash

delta, (P, R, S, T) = GIVE.delta, LETTERS.stage.parameters


def test_the_published_conditions():
    first, second = delta >= (T - R) / (T - P), delta >= (T - R) / (R - S)
    assert gk.nash_condition(GIVE, "tit for tat", "tit for tat").condition == (
        delta >= sympy.Rational(1, 10)
    )
    assert gk.nash_condition(LETTERS, "tit for tat").condition == first & second
    assert gk.nash_condition(LETTERS, "grim trigger").condition == first
    assert gk.nash_condition(LETTERS, "pavlov").condition == (delta >= (T - R) / (R - P))
    assert gk.nash_condition(LETTERS, "always defect").condition is sympy.true
    assert gk.nash_condition(LETTERS, "always cooperate").condition is sympy.false


def test_the_steps_name_the_deviation_behind_each_inequality():
    steps = [repr(step) for step in gk.nash_condition(LETTERS, "tit for tat").steps]
    assert any("take for ever" in s and "delta >= (T - R)/(T - P)" in s for s in steps)
    assert any("take and give in turn" in s and "delta >= (T - R)/(R - S)" in s for s in steps)


def by_iteration(stage, pair, player, d):
    """What the player's automaton earns, and the most that anything could, over 150 rounds."""
    own, other = pair[player], pair[1 - player]
    pay = {
        (a, b): float(paid(stage, player, a, b))
        for a in stage.actions[player]
        for b in stage.actions[1 - player]
    }
    kept, s, t, best = 0.0, 0, 0, dict.fromkeys(other, 0.0)
    for n in range(150):
        kept += d**n * pay[own[s][0], other[t][0]]
        s, t = own[s][1][other[t][0]], other[t][1][own[s][0]]
        best = {
            k: max(pay[a, move] + d * best[then] for a, then in rules.items())
            for k, (move, rules) in other.items()
        }
    return kept, best[0]


@pytest.mark.parametrize("few_policies", [0, 1000], ids=["policy iteration", "every policy"])
def test_random_pairs_agree_with_value_iteration(few_policies, monkeypatch):
    monkeypatch.setattr(discounted_nash, "FEW_POLICIES", few_policies)
    rng, verdicts = random.Random(4), []
    for n in range(45):
        stage = [WIDE, GIVE.stage, LETTERS.stage][n % 3]
        moves = [own if stage is WIDE else own[::-1] for own in stage.actions]
        size = rng.randint(2, 3 if stage.parameters else 6)
        pair = [random_states(rng, size, moves[k], moves[1 - k], home=n < 39) for k in (0, 1)]
        result = gk.nash_condition(stage, *pair)
        assert result.complete and repr(result.steps)
        for k in range(0, 18, 2):
            point = (
                dict(zip((S, P, R, T), sorted(rng.sample(range(-5, 20), 4))))
                if stage.parameters
                else {}
            )
            at = point | {delta: sympy.Rational(k, 20)}
            totals = [by_iteration(stage.subs(point), pair, player, k / 20) for player in (0, 1)]
            assert [float(x.subs(at)) for x in result.payoffs] == pytest.approx(
                [t[0] for t in totals], abs=1e-9
            )
            verdicts.append(all(best - kept < 1e-10 for kept, best in totals))
            assert bool(result.condition.subs(at)) == verdicts[-1], (pair, at)
    assert 25 < sum(verdicts) < len(verdicts) - 25


def test_the_condition_holds_just_where_the_plain_version_does():
    rng, verdicts = random.Random(7), []
    repeated, moves = gk.RepeatedGame(gk.catalog.prisoners_dilemma(5, 3, 1, 0)), ("give", "take")
    pairs = [[random_states(rng, 3, moves, moves, home=True) for _ in (0, 1)] for _ in range(20)]
    for pair in [*pairs, *product(["tit for tat", "grim trigger", "pavlov"], repeat=2)]:
        result = gk.nash_condition(repeated, *pair)
        for at in (sympy.Rational(k, 6) for k in range(6)):
            verdicts.append(discounted_nash.is_nash_at(repeated, result.machines, at))
            assert bool(result.condition.subs(delta, at)) == verdicts[-1], (pair, at)
    assert 10 < sum(verdicts) < len(verdicts) - 10


def test_a_deviation_that_no_short_list_would_hold_is_found():
    code = ["take", "give", "take", "take", "give"]
    lock = {n: ("take", {"give": "shut", "take": "shut", key: n + 1}) for n, key in enumerate(code)}
    lock |= {len(code): "give", "shut": "take"}
    result = gk.nash_condition(GIVE, "always defect", lock)
    assert result.condition.subs(delta, 0.1) and not result.condition.subs(delta, 0.9)
    assert "take once, then give once, then take twice, then give once" in repr(result.steps)


def test_running_out_of_work_is_admitted(monkeypatch):
    monkeypatch.setattr(discounted_nash, "FEW_POLICIES", 0)
    monkeypatch.setattr(discounted_nash, "MAX_POLICIES", 1)
    listed = gk.nash_condition(LETTERS, "tit for tat")
    assert listed.complete and len(listed.condition.args) == 2
    monkeypatch.setattr(discounted_nash, "MAX_LISTED", 1)
    result = gk.nash_condition(LETTERS, "tit for tat")
    assert not result.complete and "ran out" in repr(result)


@pytest.mark.parametrize("name", gk.catalog.strategy_names())
def test_the_picture_has_each_deviations_gain_a_round(name):
    result = gk.nash_condition(GIVE, name)
    picture = result.picture(delta="1/2")
    own = [d for d in result.deviations if d.player == 0]
    gains = [(d.payoff - result.payoffs[0]) * (1 - delta) for d in own]
    curves = [dict(line) for line in lines(picture) if len(line) > 2]
    assert len(curves) == min(len(gains), 6) > 0
    wanted = [[float(gain.subs(delta, x)) for x in (0, 0.5, 0.9)] for gain in gains]
    for curve in curves:
        assert pytest.approx([curve[0], curve[0.5], curve[0.9]], abs=1e-5) in wanted
    assert marks(picture)[-len(curves) :] == [(0.5, curve[0.5]) for curve in curves]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gk.nash_condition(GIVE, {"a": "share"}), '"share" is not an action'),
        (lambda: gk.nash_condition(GIVE, lambda mine, theirs: "give"), "a proof needs"),
        (lambda: gk.nash_condition(WIDE, "tit for tat"), 'say which action is "cooperate"'),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(gk.GameError, match=words):
        call()


def test_comparing_move_by_move_gives_the_same_condition(monkeypatch):
    game, names = gk.catalog.prisoners_dilemma(5, 3, 1, 0), gk.catalog.strategy_names()
    pairs = list(product(names, repeat=2))
    usual = [gk.nash_condition(game, *pair).condition for pair in pairs]
    monkeypatch.setattr(discounted_nash, "LONG_PATH", 0)
    for pair, condition in zip(pairs, usual):
        result = gk.nash_condition(game, *pair)
        assert result.complete and not any(each.is_solved for each in result.deviations)
        for value in (Fraction(n, 12) for n in range(12)):
            assert result.condition.subs(delta, value) == condition.subs(delta, value)


def test_cycles_of_19_and_20_states():
    def takes_every(n):
        """It takes once in each n rounds, whatever the other does."""
        states = {k: ("give", {"give": k + 1, "take": k + 1}) for k in range(n - 1)}
        return states | {n - 1: ("take", {"give": 0, "take": 0})}

    result = gk.nash_condition(
        gk.catalog.prisoners_dilemma(5, 3, 1, 0), *map(takes_every, (19, 20))
    )
    assert len(result.path.loop) == 380 and result.complete
    assert result.condition is sympy.false  # neither punishes, so always taking pays
    assert not result.deviations[0].condition.subs(delta, Fraction(1, 2))
    assert "never a Nash equilibrium" in str(result.steps)
