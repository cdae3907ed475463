"""Reading a game with states."""

import pytest
from support.plain_run import WEATHER

import gamekit as gk


def test_the_states_and_outcomes_are_those_that_step_gives():
    assert WEATHER.states == ("dry", "wet")
    ways = [(str(way.chance), way.payoffs, way.state) for way in WEATHER.outcomes[1][0]]
    assert ways == [("1/3", (3, 2), 1), ("2/3", (0, 1), 0)]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gk.MarkovGame(0, [["a"], ["a"]], lambda s, a, b: ((0, 0), s + 1)), "at most"),
        (lambda: gk.MarkovGame(0, [["a"], ["a"]], lambda s, a, b: [(0.5, (0, 0), 0)]), "add up"),
        (lambda: gk.MarkovGame(0, [["a"], ["a"]], lambda s, a, b: 1 / s), "ZeroDivisionError"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(gk.GameError, match=words):
        call()
