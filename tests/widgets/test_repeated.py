"""The widgets for repeated games, driven through their controls."""

from fractions import Fraction

import pytest

import gamekit as gk
from gamekit.widgets.repeated import HIDDEN, MAX_ROUNDS


def test_every_hidden_strategy_can_be_found_out():
    panel = gk.widgets.guess_strategy()
    panel.move(guess=HIDDEN[0])
    assert "but so does" in repr(panel)
    for move in ["give", "take", "give", "give", "give", "take", "take", "take", "give", "give"]:
        panel.controls["moves"].buttons[f"Play {move}"].click()
    for opponent, hidden in enumerate(HIDDEN, start=1):
        for guess in gk.catalog.strategy_names():
            panel.move(opponent=opponent, guess=guess)
            assert ("Right." if guess == hidden else "would have played") in repr(panel)
    panel.move(moves=(0,) * (MAX_ROUNDS + 5))
    assert len(panel.values["moves"]) == MAX_ROUNDS and "last round" in panel.sentence


def test_each_deviation_stops_paying_in_turn():
    panel = gk.widgets.temptation()
    for delta, words in [("1/10", "take for ever"), ("3/5", "in turn"), ("2/3", "no deviation")]:
        panel.move(delta=delta)
        assert words in panel.sentence
    panel.move(delta="1/2", strategy="grim trigger")
    assert "no deviation" in panel.sentence
    # What the best deviation earns in odd and in even rounds, and what conforming earns in all.
    tempted = {
        "always cooperate": (5, 5, 6),
        "tit for tat": (5, 0, 6),
        "win-stay lose-shift": (5, 1, 6),
        "tit for two tats": (5, 3, 6),
        "suspicious tit for tat": (0, 5, 2),
        "alternator": (5, 1, Fraction(14, 3)),
    }
    for name in gk.catalog.strategy_names():
        panel.move(strategy=name)
        words = "no deviation pays"
        if name in tempted:
            odd, even, total = tempted[name]
            words = f"adds {Fraction(4 * odd + 2 * even, 3) - total} to a total of {total}."
        assert words in panel.sentence and not panel.error


def test_the_tournament_follows_its_controls():
    panel = gk.widgets.noisy_tournament()
    assert "goes to tit for tat" in panel.sentence
    panel.move(**{f"entrant_{n}": False for n in range(3, 10)})
    assert "goes to always defect, with 5.00" in panel.sentence
    panel.move(entrant_1=False)
    assert "needs two strategies" in panel.error


def test_the_tournament_says_who_was_withdrawn():
    panel = gk.widgets.noisy_tournament(strategies=["tft", "grim", lambda mine, theirs: 1 / 0])
    assert "ZeroDivisionError" in repr(panel)


@pytest.mark.parametrize("name", ["guess_strategy", "temptation", "noisy_tournament"])
def test_letters_are_refused(name):
    with pytest.raises(gk.GameError, match="needs numbers"):
        getattr(gk.widgets, name)(gk.catalog.prisoners_dilemma())
