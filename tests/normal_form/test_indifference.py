import random
from itertools import combinations, product

import pytest
import sympy
from support.oracles import brute_force, fractions, game_from, is_equilibrium, random_table

import gamekit as gk
from gamekit.normal_form.indifference import indifference_2x2


def test_a_try_succeeds_exactly_when_an_equilibrium_fits_it():
    rng = random.Random(9)
    subsets = [chosen for k in (1, 2, 3) for chosen in combinations(range(3), k)]
    for _ in range(12):
        a, b = (random_table(rng, 3, 3, 0, rng.choice([1, 2, 9])) for _ in range(2))
        game, extreme = gk.Game(a, b), brute_force(a, b)
        for rows, columns in product(subsets, repeat=2):

            def fits(x, y, a=a, b=b, tried=(rows, columns)):
                worth = [[sum(v * p for v, p in zip(line, mix)) for line in lines]
                         for lines, mix in ((a, y), (zip(*b), x))]  # fmt: skip
                return all(
                    w[n] == max(w) if n in own else mix[n] == 0
                    for own, mix, w in zip(tried, (x, y), worth)
                    for n in range(3)
                )

            attempt = gk.indifference(game, rows, columns)
            assert (attempt.equilibrium is not None) == any(fits(*e) for e in extreme)
            if attempt.equilibrium:
                assert is_equilibrium(a, b, *fractions(attempt.equilibrium))
            else:
                assert "there is no equilibrium in which" in str(attempt) and "Next, try" in str(
                    attempt
                )


def test_the_steps_come_in_the_order_of_a_blackboard():
    text = str(gk.indifference(gk.catalog.matching_pennies()).steps)
    marks = [
        "Let p be",
        "= 1 - 2*p",
        "= 2*p - 1",
        "1 - 2*p = 2*p - 1",
        "p = 1/2",
        "real mix",
        "V = 0",
    ]
    places = [text.index(mark) for mark in marks]
    assert places == sorted(places)


def test_the_lesson_chooses_the_letters_and_the_action():
    text = str(gk.indifference(gk.catalog.uneven_stakes(), rows=["B", "A"], letters=("x", "y")))
    assert "Let x be the probability that Row plays B" in text and "x = 1/4" in text


def test_the_unknown_is_never_a_letter_of_the_game():
    assert "Let x be" in str(gk.indifference(game_from("p 0 / 0 1", assume="p > 0")))


@pytest.mark.parametrize(
    ("table", "tried", "words"),
    [
        ("3 1 / 4 2", {}, "no solution"),
        ("3 1 / 5 2", {"rows": ["B", "A"]}, "p = -2 for B"),
        ("6,0 0,3 1,8 / 3,4 1,5 1,3 / 7,2 0,1 2,3", {}, "cannot be negative"),
        ("1 0 / 0 1 / 2 2", {"rows": ["A", "B"]}, "does better with C"),
    ],
)
def test_a_failed_try_says_why(table, tried, words):
    attempt = gk.indifference(game_from(table), **tried)
    assert attempt.equilibrium is None and words in str(attempt.steps)


def test_with_letters_it_gives_the_condition():
    found = gk.indifference(gk.catalog.hawk_dove_biology()).equilibrium
    assert found.condition == (sympy.Symbol("V") < sympy.Symbol("C"))


@pytest.mark.parametrize(
    "options", [{"rows": ["Z"]}, {"rows": []}, {"rows": [0, 0]}, {"letters": ("R", "q")}]
)
def test_bad_arguments(options):
    with pytest.raises(gk.GameError):
        gk.indifference(gk.catalog.hawk_dove(), **options)


def test_the_plain_version_is_the_general_ones_formula():
    game = gk.Game([["s", "t"], ["u", "v"]], [["a", "b"], ["c", "d"]])
    p = indifference_2x2(game.payoffs[1])
    assert sympy.cancel(gk.indifference(game).mixes[0]["A"] - p) == 0
    assert game.expected([p, 1 - p], "C")[1] == game.expected([p, 1 - p], "D")[1]
