"""Equilibria of repeated games, against published values, value iteration and brute force."""

import random
from fractions import Fraction
from itertools import product

import pytest
import sympy

import gamekit as gk
from gamekit.repeated import discounted_nash

GIVE = gk.RepeatedGame(gk.catalog.give_or_take(), cooperate="give")
LETTERS = gk.RepeatedGame(gk.catalog.prisoners_dilemma())
delta, (P, R, S, T) = GIVE.delta, LETTERS.stage.parameters
WIDE = gk.Game([[4, 0, -1], [5, 1, 2]], [[4, 6, 3], [0, 1, -2]])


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


def random_states(rng, size, mine, theirs, home=False):
    """With `home`, it stays in its first state for as long as the other makes their first move."""
    states = {
        n: (rng.choice(mine), {seen: rng.randrange(size) for seen in theirs}) for n in range(size)
    }
    return (
        states | {0: (mine[0], {theirs[0]: 0} | dict.fromkeys(theirs[1:], size - 1))}
        if home
        else states
    )


def paid(stage, player, mine, theirs):
    a, b = (theirs, mine) if player else (mine, theirs)
    return stage.payoffs[player][stage.actions[0].index(a)][stage.actions[1].index(b)]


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


@pytest.mark.parametrize("few_rules", [0, 1000], ids=["policy iteration", "every rule"])
def test_random_pairs_agree_with_value_iteration(few_rules, monkeypatch):
    monkeypatch.setattr(discounted_nash, "FEW_RULES", few_rules)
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


def test_a_deviation_that_no_short_list_would_hold_is_found():
    code = ["take", "give", "take", "take", "give"]
    lock = {n: ("take", {"give": "shut", "take": "shut", key: n + 1}) for n, key in enumerate(code)}
    lock |= {len(code): "give", "shut": "take"}
    result = gk.nash_condition(GIVE, "always defect", lock)
    assert result.condition.subs(delta, 0.1) and not result.condition.subs(delta, 0.9)
    assert "take once, then give once, then take twice, then give once" in repr(result.steps)


def test_running_out_of_work_is_admitted(monkeypatch):
    monkeypatch.setattr(discounted_nash, "FEW_RULES", 0)
    monkeypatch.setattr(discounted_nash, "MAX_RULES", 1)
    listed = gk.nash_condition(LETTERS, "tit for tat")
    assert listed.complete and len(listed.condition.args) == 2
    monkeypatch.setattr(discounted_nash, "MAX_LISTED", 1)
    result = gk.nash_condition(LETTERS, "tit for tat")
    assert not result.complete and "ran out" in repr(result)


def brute_force(stage, pair, rounds):
    """(Nash, subgame perfect), by trying every sequence of moves after every history."""

    def total(history, player, plan):
        states, earned = [0, 0], Fraction(0)
        for t in range(rounds):
            moves = (
                list(history[t]) if t < len(history) else [pair[k][states[k]][0] for k in (0, 1)]
            )
            if t >= len(history):
                moves[player] = plan[t - len(history)] if plan else moves[player]
                earned += int(paid(stage, player, moves[player], moves[1 - player]))
            states = [pair[k][states[k]][1][moves[k], moves[1 - k]] for k in (0, 1)]
        return earned

    def stable(history):
        return all(
            total(history, player, plan) <= total(history, player, None)
            for player in (0, 1)
            for plan in product(stage.actions[player], repeat=rounds - len(history))
        )

    cells = list(product(*stage.actions))
    return stable(()), all(stable(h) for t in range(rounds) for h in product(cells, repeat=t))


def test_fixed_rounds_agree_with_brute_force():
    rng, kinds = random.Random(2), set()
    for n in range(150):
        stage = GIVE.stage if n % 2 else gk.catalog.football_or_shopping()
        own = stage.actions[0]
        pair = [random_states(rng, 2, own, list(product(own, own))) for _ in (0, 1)]
        check = gk.check_strategies(stage, *pair, rounds=3)
        assert (check.nash, check.subgame_perfect) == brute_force(stage, pair, 3), pair
        kinds.add((check.nash, check.subgame_perfect))
    assert len(kinds) == 3


def test_unravelling():
    result = gk.unravel(LETTERS, 100)
    assert result.unique and result.payoffs == (100 * P, 100 * P) and len(result.steps) < 8
    assert not gk.unravel(gk.catalog.football_or_shopping(), 2).unique
    assert gk.check_strategies(LETTERS, "always defect", rounds=4).subgame_perfect


@pytest.mark.parametrize("name", gk.catalog.strategy_names())
def test_each_named_automaton_shows_and_draws(name):
    automaton = gk.catalog.strategy(name)
    words = {text.get_text() for text in automaton.picture().figure().axes[0].texts}
    assert all(state.name in words and state.name in repr(automaton) for state in automaton.states)
    assert gk.nash_condition(GIVE, name).picture(delta="1/2").figure().axes


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gk.Automaton({}), "a dict"),
        (lambda: gk.Automaton({"a": ("give", {"take": "b"})}), 'state "a": "b" is not a state'),
        (lambda: gk.Automaton({"a": ("give", "a")}), "give a pair"),
        (lambda: gk.nash_condition(GIVE, {"a": "share"}), '"share" is not an action'),
        (lambda: gk.nash_condition(GIVE, lambda mine, theirs: "give"), "a proof needs"),
        (lambda: gk.nash_condition(WIDE, "tit for tat"), 'say which action is "cooperate"'),
        (lambda: gk.RepeatedGame(GIVE.stage, cooperate="share"), "cooperate: .* not an action"),
        (lambda: gk.RepeatedGame(GIVE.stage, "give", "give"), "different"),
        (lambda: gk.RepeatedGame(gk.Game.zero_sum([["delta"]])), "rename"),
        (lambda: gk.unravel(GIVE, 0), "rounds must be"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(gk.GameError, match=words):
        call()
