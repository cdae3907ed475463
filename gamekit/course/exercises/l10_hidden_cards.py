"""The exercises of lesson 10."""

from typing import Any

from gamekit import ask
from gamekit.ask.answer_types import ChoiceQuestion, CommonMistake, FormulaQuestion
from gamekit.ask.question import Question, right, wrong
from gamekit.core.prose import prose, say
from gamekit.course.exercises import pose, register
from gamekit.exact.parameters import region_of
from gamekit.exact.polynomials import factored
from gamekit.extensive_form import examples
from gamekit.extensive_form.tree import as_tree, leaves_of
from gamekit.normal_form.pure_nash import pure_equilibria

pose("hidden-cards/plans", examples.bluffing_game, ask.plan_count, player="Bob")
pose("hidden-cards/value", examples.bluffing_game, ask.tree_payoff)
pose("hidden-cards/entry", examples.entry_game, ask.induction_payoffs)
pose("hidden-cards/centipede", examples.centipede, ask.induction_payoffs)
pose(
    "hidden-cards/bluff",
    examples.bluffing_game,
    ask.move_probability,
    player="Ann",
    knows="low card",
    move="bet",
)
pose(
    "hidden-cards/call",
    examples.bluffing_game,
    ask.move_probability,
    player="Bob",
    knows="facing a bet",
    move="call",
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
