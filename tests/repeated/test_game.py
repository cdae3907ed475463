"""A repeated game: its totals, and bad input."""

import pytest
from support.automata import GIVE, LETTERS

import gamekit as gk


def test_a_total_is_the_opening_and_then_a_geometric_series():
    delta, (P, _, S, T) = LETTERS.delta, LETTERS.stage.parameters
    later = P * delta / (1 - delta)
    assert LETTERS.payoffs("always defect", "tit for tat") == (T + later, S + later)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gk.RepeatedGame(GIVE.stage, cooperate="share"), "cooperate: .* not an action"),
        (lambda: gk.RepeatedGame(GIVE.stage, "give", "give"), "different"),
        (lambda: gk.RepeatedGame(gk.Game.zero_sum([["delta"]])), "rename"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(gk.GameError, match=words):
        call()
