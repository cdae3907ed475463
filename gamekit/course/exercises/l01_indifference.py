"""The exercises of lesson 01."""

from dataclasses import replace
from functools import partial

from gamekit import ask, catalog
from gamekit.ask.normal_form.indifference import two_player
from gamekit.ask.question import Question
from gamekit.core.steps import Steps
from gamekit.course.exercises import pose, register
from gamekit.normal_form.game import Game
from gamekit.normal_form.indifference import indifference

pose(
    "indifference/expected",
    catalog.matching_pennies,
    ask.expected_payoff,
    row=["3/4", "1/4"],
    column=1,
    by_name=True,
)
pose(
    "indifference/best-reply",
    catalog.matching_pennies,
    ask.best_reply,
    against=["1/3", "2/3"],
    player=1,
    by_name=True,
)
pose(
    "indifference/line",
    catalog.matching_pennies,
    ask.expected_payoff,
    row=["p", "1-p"],
    column=1,
    player=1,
    by_name=True,
)
pose("indifference/mix", catalog.uneven_stakes, ask.probability, action=1, by_name=True)


@register("indifference/column-mix", catalog.uneven_stakes, by_name=True)
def _column_mix(game: Game) -> Question:
    return replace(ask.probability(game, player=1), working=partial(_with_p_for_b, game))


@register("indifference/value", catalog.uneven_stakes)
def _value(game: Game) -> Question:
    return replace(ask.payoff(game), working=partial(_with_p_for_b, game))


def _with_p_for_b(game: Game) -> Steps:
    """The working with p for the second row, as the lesson has it."""
    return indifference(game, rows=two_player(game).actions[0][::-1]).steps


pose("indifference/practice", lambda: Game.zero_sum([[3, -1], [-2, 1]]), ask.equilibrium)
