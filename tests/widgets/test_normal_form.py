import random

import pytest
import sympy
from support.oracles import game_from, random_table

import gamekit as gk
from gamekit import widgets
from gamekit.widgets.base.controls import Slider


def test_the_opponent_punishes_a_pattern_and_never_sees_the_present_move():
    from gamekit.widgets.normal_form.pattern_opponent import played

    pennies = gk.catalog.matching_pennies()
    for pattern in ([0], [0, 1], [0, 0, 1], [0, 1, 1, 0]):
        assert sum(1 if i == j else -1 for i, j in played(pennies, (pattern * 40)[:40])) <= -25
    assert played(pennies, [0, 1, 1, 0])[-1][1] == played(pennies, [0, 1, 1, 1])[-1][1]
    assert abs(sum(1 if i == j else -1 for i, j in played(pennies, [None] * 100))) < 100


def test_clicking_plays_rounds():
    panel = widgets.exploiter()
    buttons = panel.controls["moves"].buttons
    buttons["Play H"].click()
    buttons["10 random moves"].click()
    assert "After 11 rounds" in panel.sentence
    buttons["Start again"].click()
    assert "Pick a move" in panel.sentence


@pytest.mark.parametrize(
    ("p", "words"),
    [
        ("0.1", "picks D, and Row expects 1/5"),
        ("0.25", "is indifferent between C and D, and Row expects 1/2"),
        ("0.5", "picks C, and Row expects 0"),
        ("0.8", "picks C, and Row loses 3/5"),
    ],
)
def test_payoff_lines(p, words):
    panel = widgets.payoff_lines(action="B")
    panel.move(p=p)
    assert words in panel.sentence


def test_a_slider_can_land_on_an_awkward_answer():
    panel = widgets.payoff_lines(game_from("5 -2 / 1 3"))
    panel.move(p="2/9")
    assert "indifferent" in panel.sentence and "17/9" in panel.sentence


def test_a_typing_error_is_put_in_words_and_the_picture_stays():
    panel = widgets.two_by_two()
    panel.move(table=(("0", "1"), ("3", "2")))
    assert "p = 1/2 and V = 3/2" in panel.sentence and "the value is 2" in panel.sentence
    picture, box = panel._image.value, panel.controls["table"].boxes[1][0]
    box.value = "1/"
    assert "row 2, column 1" in panel.error and panel._image.value == picture
    box.value = "-1"
    assert not panel.error and panel._image.value != picture
    panel.reset()
    assert "p = 1/4" in panel.sentence and box.value == "-1"


def test_triangle():
    panel = widgets.triangle()
    panel.move(w=2, **{"tickets: rock": 1, "tickets: paper": 2, "tickets: scissors": 1})
    assert "indifferent between rock, paper and scissors" in panel.sentence
    panel.move(**{f"tickets: {action}": 0 for action in ("rock", "paper", "scissors")})
    assert "at least one" in panel.error


def test_hawk_dove_moves_formula_numbers_and_picture_together():
    panel = widgets.hawk_dove()
    panel.move(R=2, D=3)
    assert "probability 1/4" in panel.sentence and "p = R/(2*D + R) = 1/4" in repr(panel)
    assert [0.25, 0.75] in [
        line.get_xydata().tolist()[0] for line in panel.frame.picture.figure().axes[0].lines
    ]
    biology = widgets.hawk_dove(gk.catalog.hawk_dove_biology())
    biology.move(V=5, C=2)
    assert "no equilibrium has both" in biology.sentence


@pytest.mark.parametrize(
    ("start", "words"),
    [("1/20", "spreads, to about 40%"), ("2/5", "stays put"), (0, "nobody different")],
)
def test_population(start, words):
    panel = widgets.population()
    panel.move(**{"starting share": start})
    assert words in panel.sentence


def test_the_population_follows_the_replicator_equation():
    from gamekit.learning.replicator_dynamics import replicator_dynamics

    x, steps = 0.9, 50_000
    for _ in range(steps):
        x += x * (1 - x) * ((-3 * x + 4 * (1 - x)) - 2 * (1 - x)) / steps
    assert replicator_dynamics([[-3, 4], [0, 2]], [0.9], 1)[-1, 0] == pytest.approx(x, abs=2e-3)
    assert replicator_dynamics([[-3e6, 4e6], [0, 2e6]], [0.9], 5)[-1, 0] == pytest.approx(
        0.4, abs=0.05
    )


def test_regions():
    panel = widgets.regions()
    for values, words in [({"V": 1}, "V < C"), ({"V": 3}, "whole ranges"), ({"V": 4}, "V > C")]:
        panel.move(**values)
        assert words in panel.sentence


def test_the_gap_closes():
    panel = widgets.gap()
    assert "The gap is 1" in panel.sentence
    panel.move(**{"row A": 1, "row B": 5, "column D": 1, "column E": 2})
    assert "the value is -1/3" in panel.sentence


def test_the_saddle_point_and_the_curves():
    panel, curves = widgets.saddle(), widgets.reply_curves()
    assert "This is" not in panel.sentence + curves.sentence
    panel.move(p="3/4", q="1/2")
    curves.move(p="2/3", q="1/3")
    assert (
        "This is the saddle point" in panel.sentence and "This is an equilibrium" in curves.sentence
    )


def test_marking_best_replies():
    panel = widgets.mark_replies(gk.catalog.pure_exercise("a"))
    buttons = panel.controls["marks"].buttons
    buttons[0, (1, 1)].click()
    assert "Row would switch to a1 and get 110" in panel.sentence
    for key in [(0, (1, 1)), (0, (0, 0)), (0, (0, 1)), (1, (0, 0))]:
        buttons[key].click()
    panel.move(tell=True)
    assert "Against b1, Column can do no better than a2" in repr(panel)
    buttons[1, (1, 0)].click()
    assert "marked in (a1, a2)" in panel.sentence


def test_striking_out():
    panel = widgets.strike_out()
    strike = panel.controls["strikes"].buttons["Strike it out"].click
    panel.move(suspect=(0, 2), weight=0)
    strike()
    assert "cannot strike" in panel.sentence and "against D" in panel.sentence
    panel.move(weight="1/2")
    strike()
    panel.move(suspect=(1, 1), weight=0)
    strike()
    assert "Nothing else" in panel.sentence
    panel.reset()
    assert "does not beat A" in panel.sentence and not panel.error


def test_payoff_regions():
    assert "signal gives (21/4, 21/4)" in widgets.payoff_regions().sentence


@pytest.mark.parametrize(
    "name",
    [
        "exploiter",
        "gap",
        "mark_replies",
        "payoff_lines",
        "payoff_regions",
        "reply_curves",
        "saddle",
        "strike_out",
        "two_by_two",
    ],
)
def test_widgets_take_games_full_of_ties(name):
    rng = random.Random(name)
    for top in (0, 1, 1, 2):
        panel = getattr(widgets, name)(gk.Game.zero_sum(random_table(rng, 2, 2, 0, top)))
        for control in panel.controls.values():
            if isinstance(control, Slider):
                control.index = len(control.options) - 1
                assert isinstance(control.value, sympy.Rational)
        assert panel.sentence and not panel.error


def test_a_game_that_does_not_fit_is_refused():
    with pytest.raises(gk.GameError, match="needs 2 rows"):
        widgets.payoff_lines(gk.catalog.minimax_gap())
    with pytest.raises(gk.GameError, match="subs"):
        widgets.gap(gk.catalog.two_by_two())
