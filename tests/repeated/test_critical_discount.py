"""Conditions solved for the discount factor, against the plain version."""

import random

import pytest

import gamekit as gk
from gamekit.repeated.critical_discount import critical_discount, turning_points


@pytest.mark.parametrize("seed", range(8))
def test_grim_trigger_needs_the_plain_critical_discount(seed):
    S, P, R, T = sorted(random.Random(seed).sample(range(-9, 20), 4))
    result = gk.nash_condition(gk.catalog.prisoners_dilemma(T, R, P, S), "grim trigger")
    delta = result.repeated.delta
    critical = critical_discount(R / (1 - delta), T + P * delta / (1 - delta), delta)
    assert result.condition == (delta >= critical)
    assert turning_points(result.condition, delta) == [critical]
