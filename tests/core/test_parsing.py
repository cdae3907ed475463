import contextlib
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

from gamekit import GameError
from gamekit.core.parsing.coerce import to_exact
from gamekit.core.parsing.condition_parser import read_condition
from gamekit.core.prose import prose

R, D = sympy.symbols("R D")
LETTERS = {"R": R, "D": D}
F = sympy.Rational


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2D", 2 * D), ("RD/(R+2D)", R * D / (R + 2 * D)), ("R^2", R**2), ("R**2", R**2),
        ("R²", R**2), ("0.1", F(1, 10)), (".5", F(1, 2)), ("1-2/3", F(1, 3)), ("25%", F(1, 4)),
        ("½", F(1, 2)), ("1½", F(3, 2)), ("½R", R / 2), ("−3", -3), ("\u00a02 × 3 ", 6),
        ("-R^2", -(R**2)), ("2^-1", F(1, 2)), ("2^3^2", 512), ("1e-3", F(1, 1000)),
        ("2(R+1)", 2 * R + 2), ("(R+1)(R-1)", R**2 - 1), ("R(1-D)", R - R * D), ("--1", 1),
        ("1/2*R", R / 2), ("R/2/D", R / (2 * D)), ("[R+D]/2", (R + D) / 2), ("007", 7),
        ("４．５", F(9, 2)),
        (r"$\frac{R}{2}$", R / 2), ("\frac{1}{2}", F(1, 2)), (r"2\cdot R", 2 * R),
    ],
)  # fmt: skip
def test_it_takes_what_students_type(text, value):
    assert sympy.cancel(to_exact(text, LETTERS) - value) == 0


@pytest.mark.parametrize("name", ["E", "S", "N", "I", "Q", "pi", "gamma", "lambda", "cost", "c1"])
def test_names_are_plain_letters(name):
    assert to_exact(name) == sympy.Symbol(name)


def test_greek_letters_are_their_names():
    assert to_exact("2γλ") == 2 * sympy.Symbol("gamma") * sympy.Symbol("lambda")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("9**9**9", "too large"), ("(10^999)^999", "too large"), ("1e99999", "too long"),
        ("(R+D+a+b+c)^20", "too large"), ("R^99", "too large"), ("(" * 900, "nested"),
        ("2^" * 900 + "2", "nested"), ("1+" * 9000, "characters"), ("nan", "finite"),
        ("-inf", "finite"), ("∞", "finite"), (float("nan"), "finite"), (np.inf, "finite"),
        (sympy.oo, "finite"), ("1/0", "zero"), ("0^-1", "zero"), ("1/(R-R)", "zero"),
        ("1/((R+1)^2-R^2-2R-1)", "zero"), ("R/2D", "brackets"), ("1/2(R+D)", "brackets"),
        ("sqrt(2)", "sqrt"), (sympy.sqrt(2), "sqrt"), ("2^0.5", "sqrt"), ("log(R)", "log"),
        (sympy.log(R), "log"), (sympy.pi, "pi"), ("2^R", "whole"), ("1 2", "missing"),
        ("(1", "not closed"), ("1)", "out of place"), ("1+", "too soon"), ("", "empty"),
        ("0,5", "point"), ("__import__('os')", "no meaning"), (None, "not a number"),
        (True, "not a number"), (1j, "not a number"), ([1], "not a number"),
    ],
    ids=lambda value: str(value)[:20],
)  # fmt: skip
def test_bad_input_names_its_cause(given, cause):
    with pytest.raises(GameError, match=cause):
        to_exact(given, LETTERS)


@pytest.mark.parametrize(
    ("given", "value"),
    [
        (1 - 2 / 3, F(1, 3)), (0.1 + 0.2, F(3, 10)), (0.333, F(333, 1000)), (1e300, 10**300),
        (1e-20, F(1, 10**20)), (4.74849287, F(474849287, 10**8)), (np.float32(0.1), F(1, 10)),
        (np.int64(7), 7), (Fraction(2, 6), F(1, 3)), (Decimal("0.1"), F(1, 10)), (0.5 * R, R / 2),
    ],
)  # fmt: skip
def test_numbers_of_every_type(given, value):
    assert to_exact(given) == value


def test_a_run_that_splits_two_ways_is_refused():
    with pytest.raises(GameError, match="two readings"):
        to_exact("abc", {name: sympy.Symbol(name) for name in ("a", "ab", "bc", "c")})


def test_what_is_printed_reads_back():
    rng = random.Random(1)

    def formula(depth):
        if depth == 0:
            return rng.choice([R, D, F(rng.randint(1, 9), rng.randint(1, 3))])
        a, b = formula(depth - 1), formula(depth - 1)
        return rng.choice([a + b, a - b, a * b, a / (b**2 + 1)])

    for value in (formula(2) for _ in range(150)):
        assert sympy.cancel(to_exact(str(prose(value)), LETTERS) - value) == 0


def test_mangled_text_gives_a_value_or_a_game_error():
    rng = random.Random(2)
    pieces = [*"RD0129.+-*/^()%½²e ,<=\\{}$_γ٣①", "**", r"\frac", " or "]
    read = 0
    for _ in range(4000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 7)))
        with contextlib.suppress(GameError):
            read += to_exact(text, LETTERS).is_rational_function()
        with contextlib.suppress(GameError):
            read_condition(text, LETTERS)
    assert read > 100


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("R > 0, D ≥ 1", (R > 0) & (D >= 1)),
        ("0 < R < 2D", (sympy.S.Zero < R) & (R < 2 * D)),
        ("R = 1 or (R > 2 and D != 0)", sympy.Eq(R, 1) | ((R > 2) & sympy.Ne(D, 0))),
        ("(R + 1)/2 <= (D)", R / 2 + F(1, 2) <= D),
        ("R in [0, 1], D ∈ (R, inf)", (R >= 0) & (R <= 1) & (D > R)),
        ("(R in (-∞, 0]) or R in [1, 2)", (R <= 0) | ((R >= 1) & (R < 2))),
    ],
)
def test_conditions(text, condition):
    assert read_condition(text, LETTERS) == condition
