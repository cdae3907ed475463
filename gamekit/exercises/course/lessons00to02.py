"""The exercises of lessons 00, 01 and 02."""

from dataclasses import replace
from functools import partial

from gamekit.exact.steps import Steps
from gamekit.exercises import ask
from gamekit.exercises.question import Question
from gamekit.exercises.registry import register
from gamekit.games import catalog
from gamekit.games.game import Game
from gamekit.solvers.hand_method import indifference


@register("start-here/average", catalog.uneven_stakes)
def _average(game: Game) -> Question:
    return ask.expected_payoff(game, ["2/3", "1/3"], 0)


@register("indifference/expected", catalog.matching_pennies)
def _expected(game: Game) -> Question:
    return ask.expected_payoff(game, ["3/4", "1/4"], 1)


@register("indifference/best-reply", catalog.matching_pennies)
def _best_reply(game: Game) -> Question:
    return ask.best_reply(game, ["1/3", "2/3"], player=1)


@register("indifference/line", catalog.matching_pennies)
def _line(game: Game) -> Question:
    return ask.expected_payoff(game, ["p", "1-p"], 1, player=1)


@register("indifference/mix", catalog.uneven_stakes)
def _mix(game: Game) -> Question:
    return ask.probability(game, action=1)


@register("indifference/column-mix", catalog.uneven_stakes)
def _column_mix(game: Game) -> Question:
    return replace(ask.probability(game, player=1), working=partial(_with_p_for_b, game))


@register("indifference/value", catalog.uneven_stakes)
def _value(game: Game) -> Question:
    return replace(ask.payoff(game), working=partial(_with_p_for_b, game))


def _with_p_for_b(game: Game) -> Steps:
    """The working with p for the second row, as the lesson has it."""
    return indifference(game, rows=game.actions[0][::-1]).steps


register("indifference/practice", lambda: Game.zero_sum([[3, -1], [-2, 1]]))(ask.equilibrium)

register("any-two-by-two/formula", catalog.two_by_two)(_mix)
register("any-two-by-two/saddle", lambda: Game.zero_sum([[0, 1], [3, 2]]))(ask.pure_equilibria)
register("any-two-by-two/practice", lambda: Game.zero_sum([[1, -3], [-4, 2]]))(ask.equilibrium)
register("any-two-by-two/value", lambda: Game.zero_sum([[5, -2], [1, 3]]))(ask.payoff)
register("any-two-by-two/weighted", lambda: catalog.rock_paper_scissors("w"))(ask.equilibrium)
register("any-two-by-two/fewer", lambda: Game.zero_sum([[4, 0, 3], [0, 2, 3], [1, 0, -1]]))(
    ask.equilibrium
)
register("any-two-by-two/auction", lambda: catalog.all_pay_auction(5))(
    partial(ask.equilibrium, mixed=True)
)
