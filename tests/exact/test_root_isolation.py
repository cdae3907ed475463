"""Deciding by roots agrees with deciding by z3."""

import random

import sympy

from gamekit.exact.parameter_region import Region
from gamekit.exact.root_isolation import UnitInterval
from gamekit.exact.sign_conditions import RELATIONS


def test_it_agrees_with_z3_on_random_conditions():
    x, rng = sympy.Symbol("x"), random.Random(1)
    mine, theirs = UnitInterval(x), Region([x], sympy.And(x >= 0, x < 1))
    polys = [
        2 * x**2 - 1,
        3 * x - 1,
        x**3 + x - 1,
        10 * x - 7,
        9 * x**2 - 9 * x + 1,
        x,
        x**5 - x + 1,
    ]
    answers = []
    for _ in range(300):
        parts = [RELATIONS[rng.randint(1, 6)](rng.choice(polys), 0) for _ in range(4)]
        condition = sympy.And(parts[0], parts[1], sympy.Or(*parts[2:]))
        answers.append(mine.satisfiable(condition))
        assert answers[-1] is theirs.satisfiable(condition), condition
    assert 50 < sum(answers) < 250
