"""The exercises of the lessons on game trees, chance and hidden cards."""

from dataclasses import replace
from functools import partial
from math import inf
from typing import Any

import sympy

from gamekit import ask
from gamekit.ask.answer_types import ChoiceQuestion, CommonMistake, FormulaQuestion
from gamekit.ask.extensive_form.careless_search import careless
from gamekit.ask.extensive_form.minimax_values import searched
from gamekit.ask.question import Question, right, wrong
from gamekit.core.confidence_interval import rounded
from gamekit.core.errors import GameError
from gamekit.core.prose import Prose, prose, say
from gamekit.course.registry import register
from gamekit.display.blocks import Table
from gamekit.exact.parameters import region_of
from gamekit.exact.polynomials import factored
from gamekit.extensive_form import examples
from gamekit.extensive_form.alpha_beta import alpha_beta
from gamekit.extensive_form.dice_duel import DiceDuel
from gamekit.extensive_form.tree import as_tree, leaves_of
from gamekit.normal_form.pure_nash import pure_equilibria

register("game-trees/root", examples.pruning_tree)(ask.tree_value)
register("game-trees/order", examples.pruning_tree)(ask.best_order)
register("game-trees/draw", examples.three_squares)(ask.tree_size)
register("game-trees/values", examples.three_squares)(ask.move_values)
register("game-trees/move", examples.three_squares)(ask.best_move)
register("game-trees/skip", examples.three_squares)(ask.pruned)
register("game-trees/cut-off", examples.cut_off_tree)(ask.tree_value)
register("game-trees/cut-off-skip", examples.cut_off_tree)(ask.pruned)

register("chance/values", examples.chance_tree)(ask.move_values)
register("chance/missing-case")(lambda _: ask.search_function())
register("chance/alpha-beta")(lambda _: ask.search_function(pruning=True))


@register("chance/trap", examples.trap_tree)
def _trap(game: Any) -> Question:
    search = searched(game)
    fooled = sympy.Rational(careless(search.position, -inf, inf))
    words = (
        "A node beneath chance stops as soon as it looks no better than α, and hands back the "
        "last value that it saw. That is only a bound, but the average treats it as exact. So "
        "careless gives {}, and the true value is {}."
    )
    working = say(words, fooled, search.value)
    return FormulaQuestion(
        prompt=prose("What does careless return for this tree?"),
        game=game,
        fields=("value",),
        value=fooled,
        because=working if fooled != search.value else prose("On this tree it is not fooled."),
        consequence=lambda *_: prose("Follow the code line by line, and note where it breaks off."),
        slips=[CommonMistake(search.value, "true-value", prose("That is the tree's true value."))],
        nudge="What is α when the search reaches Min? Does Min read all its leaves?",
        working=lambda: working,
    )


@register("chance/stick", DiceDuel)
def _stick(game: Any) -> Question:
    if not isinstance(game, DiceDuel):
        raise GameError("this exercise is about the dice game: give it a gk.DiceDuel")
    rows: list[list[Any]] = []
    for total in range(game.target + 1):
        position = replace(game, total=total, to_beat=None, stage="choose")
        values = (alpha_beta(position.play(move), bounds=(-1, 1)) for move in ("stick", "roll"))
        rows.append([total, *(search.value for search in values)])
    least = next(total for total, stick, roll in rows if stick >= roll)
    rows = [[total, *(rounded(x).replace("-", "−") for x in worth)] for total, *worth in rows]
    facts = "On {}, sticking is worth about {} and rolling about {}."

    def consequence(_: Any, answer: Any) -> Prose:
        if answer not in range(game.target + 1):
            return say("A total is a whole number from 0 to {}.", game.target)
        if answer < least:
            return say(facts, *rows[answer])
        return prose("Sticking is already best on a lower total.")

    question = FormulaQuestion(
        prompt=prose("What is the lowest total on which Max should stick?"),
        game=game,
        fields=("total",),
        value=sympy.Integer(least),
        because=say(facts, *rows[least]),
        consequence=consequence,
        nudge='For each total, search position.play("stick") and position.play("roll").',
        working=lambda: [
            prose("Here is what each move is worth to Max, to two decimal places."),
            Table(["total", "stick", "roll"], rows),
            say("The first total on which sticking is at least as good is {}.", least),
        ],
    )
    question.form = "a whole number"
    return question


@register("chance/bounds", examples.chance_tree)
def _bounds(game: Any) -> Question:
    scores = [leaf.score() for _, leaf in leaves_of(as_tree(game).root)]
    return ask.pruned(game, bounds=(min(0, *scores), max(10, *scores)))


register("hidden-cards/plans", examples.bluffing_game)(partial(ask.plan_count, player="Bob"))
register("hidden-cards/value", examples.bluffing_game)(ask.tree_payoff)
register("hidden-cards/entry", examples.entry_game)(ask.induction_payoffs)
register("hidden-cards/centipede", examples.centipede)(ask.induction_payoffs)
register("hidden-cards/bluff", examples.bluffing_game)(
    partial(ask.move_probability, player="Ann", knows="low card", move="bet")
)
register("hidden-cards/call", examples.bluffing_game)(
    partial(ask.move_probability, player="Bob", knows="facing a bet", move="call")
)


@register("hidden-cards/cell", examples.bluffing_game)
def _cell(game: Any) -> Question:
    tree = as_tree(game)
    high = tree.root.play("high").play("bet").play("call")
    low = tree.root.play("low").play("check")
    won, lost = (leaf.payoffs[0] for _, leaf in (*leaves_of(high), *leaves_of(low)))
    deal = tree.root.moves()
    value = factored(won * deal["high"] + lost * deal["low"])
    words = "With the high card Ann gets {}, and with the low card {}. On average that is {}."
    return FormulaQuestion(
        prompt=prose("Ann bets only with the high card, and Bob calls. What does Ann expect?"),
        game=tree,
        fields=("payoff",),
        value=value,
        region=region_of(tree),
        because=say(words, won, lost, value),
        consequence=lambda *_: prose("Follow each deal to its leaf, and average the two."),
        slips=[
            CommonMistake(
                won, "one-deal", prose("That is what she gets with the high card alone.")
            ),
            CommonMistake(won + lost, "unweighted", prose("Weight each deal by its probability.")),
        ],
        nudge="The two plans settle every move, so each deal leads to just one leaf.",
        working=lambda: say(words, won, lost, value),
    )


@register("hidden-cards/threat", examples.entry_game)
def _threat(game: Any) -> Question:
    table = as_tree(game).to_game()
    cell = ("stay out", "fight")
    out, fought = table.expected(*cell)[0], table.expected("enter", "fight")[0]
    stable = any(tuple(m.support[0] for m in e.strategies) == cell for e in pure_equilibria(table))
    facts = say(
        "Against fight, the newcomer gets {} by staying out and {} by entering. While the newcomer "
        "stays out, the owner never has to move, so the threat costs nothing.",
        out,
        fought,
    )
    nudge = "Keep one player's plan fixed, and see whether the other gains by changing theirs."
    return ChoiceQuestion(
        prompt=prose("Is (stay out, fight) a Nash equilibrium?"),
        game=game,
        verdicts={
            answer: right("{}", facts) if holds == stable else wrong("deviation", "{}", nudge)
            for answer, holds in (("yes", True), ("no", False))
        },
        nudge=nudge,
        working=lambda: [table, facts],
    )
