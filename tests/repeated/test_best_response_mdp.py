"""Howard's policy iteration, against value iteration."""

import random
from fractions import Fraction
from itertools import product

import pytest

from gamekit.repeated.best_response_mdp import policy_iteration


@pytest.mark.parametrize("seed", range(20))
def test_the_policy_is_greedy_for_the_optimal_values(seed):
    rng, states, actions = random.Random(seed), range(6), range(3)
    reward = {choice: Fraction(rng.randint(-9, 9)) for choice in product(states, actions)}
    after = {choice: rng.choice(states) for choice in reward}
    delta, V = Fraction(rng.randrange(9), 10), dict.fromkeys(states, 0.0)
    for _ in range(200):
        Q = {choice: reward[choice] + delta * V[after[choice]] for choice in reward}
        V = {s: max(Q[s, a] for a in actions) for s in states}
    policy = policy_iteration(reward, after, delta)
    assert {s: Q[s, policy[s]] for s in states} == pytest.approx(V)
