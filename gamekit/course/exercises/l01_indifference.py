"""The exercises of lessons 00, 01 and 02."""

from dataclasses import replace
from functools import partial
from typing import Any

from gamekit import ask, catalog
from gamekit.ask.normal_form.indifference import two_player
from gamekit.ask.normal_form.nash import EquilibriumQuestion
from gamekit.ask.question import Feedback, Question, wrong
from gamekit.core.steps import Steps
from gamekit.course.registry import register
from gamekit.normal_form.completely_mixed import CompletelyMixed
from gamekit.normal_form.game import Game
from gamekit.normal_form.indifference import indifference
from gamekit.normal_form.mixed_strategy import Mix
from gamekit.normal_form.steps.phrases import name_of


@register("start-here/average", catalog.uneven_stakes, by_name=True)
def _average(game: Game) -> Question:
    return ask.expected_payoff(game, ["2/3", "1/3"], 0)


@register("indifference/expected", catalog.matching_pennies, by_name=True)
def _expected(game: Game) -> Question:
    return ask.expected_payoff(game, ["3/4", "1/4"], 1)


@register("indifference/best-reply", catalog.matching_pennies, by_name=True)
def _best_reply(game: Game) -> Question:
    return ask.best_reply(game, ["1/3", "2/3"], player=1)


@register("indifference/line", catalog.matching_pennies, by_name=True)
def _line(game: Game) -> Question:
    return ask.expected_payoff(game, ["p", "1-p"], 1, player=1)


@register("indifference/mix", catalog.uneven_stakes, by_name=True)
def _mix(game: Game) -> Question:
    return ask.probability(game, action=1)


@register("indifference/column-mix", catalog.uneven_stakes, by_name=True)
def _column_mix(game: Game) -> Question:
    return replace(ask.probability(game, player=1), working=partial(_with_p_for_b, game))


@register("indifference/value", catalog.uneven_stakes)
def _value(game: Game) -> Question:
    return replace(ask.payoff(game), working=partial(_with_p_for_b, game))


def _with_p_for_b(game: Game) -> Steps:
    """The working with p for the second row, as the lesson has it."""
    return indifference(game, rows=two_player(game).actions[0][::-1]).steps


register("indifference/practice", lambda: Game.zero_sum([[3, -1], [-2, 1]]))(ask.equilibrium)

register("any-two-by-two/formula", catalog.two_by_two, by_name=True)(_mix)
register("any-two-by-two/saddle", lambda: Game.zero_sum([[0, 1], [3, 2]]))(ask.pure_equilibria)
register("any-two-by-two/practice", lambda: Game.zero_sum([[1, -3], [-4, 2]]))(ask.equilibrium)
register("any-two-by-two/value", lambda: Game.zero_sum([[5, -2], [1, 3]]))(ask.payoff)
register("any-two-by-two/weighted", lambda: catalog.rock_paper_scissors("w"))(ask.equilibrium)
register("any-two-by-two/fewer", lambda: Game.zero_sum([[4, 0, 3], [0, 2, 3], [1, 0, -1]]))(
    ask.equilibrium
)


class _EveryBid(EquilibriumQuestion):
    """The lesson asks for an equilibrium in which both bidders use every bid."""

    def __init__(self, game: Any) -> None:
        super().__init__(two_player(game), mixed=True)
        self.form = "a probability for each bid, in order, with every bid used by both bidders"

    def _judge_equilibrium(self, mixes: tuple[Mix, Mix], where: Any) -> Feedback:
        unused = [(n, bid) for n, mix in enumerate(mixes) for bid in mix if mix[bid] == 0]
        if not unused or not CompletelyMixed(self.game, 0, lambda mix: mix.probabilities[0]).cases:
            return super()._judge_equilibrium(mixes, where)
        words = "That is an equilibrium, but {} never makes {}. Find one that uses every bid."
        return wrong("unused", words, name_of(self.game, unused[0][0]), unused[0][1])


register("any-two-by-two/auction", lambda: catalog.all_pay_auction(5), in_lesson=_EveryBid)(
    partial(ask.equilibrium, mixed=True)
)
