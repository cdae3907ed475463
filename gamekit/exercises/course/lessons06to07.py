"""The exercises of lessons 06 and 07."""

from functools import partial

import sympy

from gamekit.exact.polynomials import tidy
from gamekit.exact.prose import Prose, equation, say
from gamekit.exact.steps import Step, Steps
from gamekit.exercises import ask
from gamekit.exercises.kinds.basic import FormulaQuestion, Slip
from gamekit.exercises.kinds.mixes import tried
from gamekit.exercises.question import Question
from gamekit.exercises.registry import register
from gamekit.games import catalog
from gamekit.games.game import Game, cells_of, region_of
from gamekit.solvers.best_replies import cell_in_words
from gamekit.solvers.blackboard import unused_letter

register("hawk-dove/pure", catalog.hawk_dove)(ask.pure_equilibria)
register("hawk-dove/mix", catalog.hawk_dove)(ask.probability)
register("hawk-dove/payoff", catalog.hawk_dove)(ask.payoff)
register("hawk-dove/biology-mix", catalog.hawk_dove_biology)(ask.probability)


@register("hawk-dove/line", catalog.hawk_dove)
def _line(game: Game) -> Question:
    p = sympy.Symbol(unused_letter(game, 0))
    return ask.expected_payoff(game, [p, 1 - p], 0, player=1)


@register("hawk-dove/all-hawk", catalog.hawk_dove_biology)
def _all_hawk(game: Game) -> Question:
    return ask.condition(game, [own[0] for own in game.actions])


@register("hawk-dove/cost", catalog.hawk_dove)
def _cost(game: Game) -> Question:
    """How much less does the mixed equilibrium pay than the bottom right cell?"""
    attempt, peace = tried(game, *game.actions), game.payoffs[0][-1][-1]
    found, cell = attempt.equilibrium, cell_in_words(game, list(cells_of(game))[-1])
    earned = found.payoffs[0] if found else sympy.S.Zero
    loss = tidy(peace - earned)

    def consequence(point: dict[sympy.Symbol, sympy.Expr], _answer: sympy.Expr) -> Prose:
        if not found:
            return say("First check that there is an equilibrium in which both mix.")
        return say(
            "But {} pays {}, and the mix pays {}.",
            cell,
            peace.xreplace(point),
            earned.xreplace(point),
        )

    difference = Step(
        say("Take the mix's payoff from what {} pays.", cell),
        (equation(say("{} − {}", peace, earned), loss),),
    )
    return FormulaQuestion(
        game=game,
        fields=("loss",),
        prompt=say("How much less does a player expect in the mixed equilibrium than at {}?", cell),
        value=loss if found else None,
        where=found.condition if found else sympy.true,
        region=region_of(game),
        because=say("That is the price of not trusting each other.")
        if found
        else say("No equilibrium has both mixing."),
        consequence=consequence,
        slips=[
            Slip(-loss, "sign", say("Subtract the other way round.")),
            Slip(earned, "payoff", say("That is the payoff itself.")),
        ],
        nudge=say(
            "You already have the mixed equilibrium's payoff. Subtract it. There is no need to "
            "simplify."
        ),
        working=lambda: Steps([difference]) if found else attempt.steps,
    )


_LESSON = "dominance-and-coordination"
for _part in ("14.6", "14.7i", "14.7ii"):
    _game = partial(catalog.dominance_exercise, _part)
    register(f"{_LESSON}/{_part}-dominated", _game)(ask.dominated)
    register(f"{_LESSON}/{_part}-equilibrium", _game)(ask.equilibrium)
    register(f"{_LESSON}/{_part}-others", _game)(ask.how_many)
    register(f"{_LESSON}/{_part}-coordination", _game)(ask.coordination)
register(f"{_LESSON}/dominating-mix", catalog.dominance_exercise)(
    partial(ask.dominating_mix, action=2)
)
register(f"{_LESSON}/signal", catalog.chicken)(ask.lottery)
