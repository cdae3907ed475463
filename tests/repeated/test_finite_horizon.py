"""A fixed number of rounds, against brute force and the plain recursion."""

import random
from fractions import Fraction
from itertools import product

import pytest
from support.automata import GIVE, LETTERS, WIDE, paid, random_states

import gamekit as gk
from gamekit.repeated.best_response_mdp import BestResponseMDP
from gamekit.repeated.finite_horizon import best_total
from gamekit.repeated.game import compile_automata

P = LETTERS.stage.parameters[0]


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


def test_the_best_payoffs_are_those_of_the_plain_recursion():
    rng, repeated = random.Random(3), gk.RepeatedGame(WIDE)
    for _ in range(20):
        pair = [random_states(rng, 4, WIDE.actions[k], WIDE.actions[1 - k]) for k in (0, 1)]
        automata, rounds = compile_automata(repeated, *pair), rng.randint(1, 5)
        mdps = (BestResponseMDP(repeated, k, automata[1 - k]) for k in (0, 1))
        plain = tuple(best_total(mdp, 0, rounds) for mdp in mdps)
        assert gk.check_strategies(repeated, *pair, rounds=rounds).best_payoffs == plain


def test_unravelling():
    result = gk.unravel(LETTERS, 100)
    assert result.unique and result.payoffs == (100 * P, 100 * P) and len(result.steps) < 8
    assert not gk.unravel(gk.catalog.football_or_shopping(), 2).unique
    assert gk.check_strategies(LETTERS, "always defect", rounds=4).subgame_perfect
    with pytest.raises(gk.GameError, match="rounds must be"):
        gk.unravel(GIVE, 0)
