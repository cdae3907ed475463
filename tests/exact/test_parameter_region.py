import random
from itertools import product

import pytest
import sympy

from gamekit.core.prose import prose
from gamekit.exact.parameter_region import Region
from gamekit.exact.simplify_condition import readable

a, b = sympy.symbols("a b")


@pytest.mark.parametrize(
    ("assume", "condition", "words"),
    [
        ((a > 0) & (b > 0), (a / b < 1) & (a * b > 0), "a < b"),
        (a > 0, a * (b - 1) >= 0, "b >= 1"),
        (sympy.true, a * (1 - a) > 0, "0 < a < 1"),
        (sympy.true, a**2 + b**2 >= 0, "always"),
        (a > 1, a**2 < a, "never"),
        (sympy.true, (a > 0) | sympy.Eq(a, 0), "a >= 0"),
        (a > 0, 4 * a**2 < 1, "a < 1/2"),
    ],
)
def test_conditions_read_as_a_teacher_writes_them(assume, condition, words):
    assert str(prose(readable(Region([a, b], assume), condition))) == words


def test_shortening_changes_no_point_of_a_grid_with_boundaries():
    rng = random.Random(3)
    polys = [a, b, a - b, a + b - 1, a * b - 1, a * (b - 1), (a - 1) ** 2 * b]
    relations = [sympy.Lt, sympy.Le, sympy.Eq, sympy.Ne, sympy.Ge]

    def condition(depth):
        if depth == 0:
            return rng.choice(relations)(rng.choice(polys), 0)
        return rng.choice([sympy.And, sympy.Or])(condition(depth - 1), condition(depth - 1))

    for long in (condition(2) for _ in range(25)):
        short = readable(Region([a, b], a > -2), long)
        for x, y in product(map(sympy.Rational, ["-1", "0", "1/2", "1", "2"]), repeat=2):
            assert short.xreplace({a: x, b: y}) == long.xreplace({a: x, b: y})


def test_a_point_that_is_irrational_is_still_possible():
    region = Region([a])
    assert region.satisfiable(sympy.Eq(a**2, 2)) is True
    assert region.example(sympy.Eq(a**2, 2)) is None
    assert str(prose(readable(region, sympy.Eq(a**2, 2) & (a > 0) & (a > -1)))).count("and") == 1


def test_a_whole_number_has_nothing_between_0_and_1():
    n = sympy.Symbol("n", integer=True)
    assert Region([n]).satisfiable((n > 0) & (n < 1)) is False
