"""Kinds of question that ask for one step of a learner by hand, from numbers that can be drawn."""

from typing import Any

from sympy import Rational

from gamekit.ask.answer_types import CommonMistake, FormulaQuestion
from gamekit.ask.question import Question
from gamekit.core.errors import GameError, quoted
from gamekit.core.prose import Prose, equation, joined, prose, say
from gamekit.learning.agent import Moment


def _moment(game: Any) -> Moment:
    if not isinstance(game, Moment):
        raise GameError('this question needs family = "learner"')
    return game


def _sum(field: str, prompt: Prose, how: Prose, value: Any, *slips: CommonMistake) -> Question:
    return FormulaQuestion(
        prompt=prompt,
        fields=(field,),
        value=value,
        because=how,
        nudge=how,
        working=lambda: how,
        consequence=lambda _, x: say("{} is too {}.", x, "high" if x > value else "low"),
        slips=slips,
    )


def q_update(game: Any) -> Question:
    """What is an action's Q after one more try?"""
    now = _moment(game)
    step, gap = Rational(10, 9 + now.visits), now.reward - now.old
    asked = (
        "An action has Q = {}. On its try number k = {} it pays {}. With a step of 10/(9 + k) "
        "and no discount term, what is Q now?"
    )
    how = "The step is {}, and the reward less Q is {}. Add their product to the old Q: {}."
    return _sum(
        "Q",
        say(asked, now.old, now.visits, now.reward),
        say(how, step, gap, equation("Q", now.old + step * gap)),
        now.old + step * gap,
        CommonMistake(
            now.old + step * now.reward, "not-the-gap", prose("Step along the gap to the reward.")
        ),
        CommonMistake(
            now.old + Rational(10, 8 + now.visits) * gap, "early", prose("k counts this try.")
        ),
        CommonMistake(step * gap, "change-only", prose("That is the change: add it to the old Q.")),
    )


def q_target(game: Any, target: str = "sarsa") -> Question:
    """What is the "sarsa", "expected" or "max" target?"""
    now = _moment(game)
    mean = Rational(sum(c * v for c, v in zip(now.counts, now.values)), sum(now.counts))
    ways = {
        "sarsa": (now.values[0], "the Q of the action that was drawn"),
        "expected": (mean, "each Q weighted by its action's probability"),
        "max": (max(now.values), "the highest Q"),
    }
    if target not in ways:
        raise GameError(f"target must be sarsa, expected or max, not {quoted(target)}")
    worth, way = ways[target]
    value = now.reward + now.discount * worth
    asked = (
        "The reward is {} and the discount {}. In the next state the Q values are ({}), the "
        "counts are ({}), and the first action is drawn. What is the {} target?"
    )
    how = "Value the next state by {}, which is {}. Discount that and add the reward, to get {}."
    return _sum(
        "target",
        say(asked, now.reward, now.discount, joined(now.values), joined(now.counts), target),
        say(how, way, worth, value),
        value,
        *(
            CommonMistake(now.reward + now.discount * x, name, say("You used {}.", words))
            for name, (x, words) in ways.items()
        ),
        CommonMistake(
            now.reward + worth, "undiscounted", prose("The next state's worth is discounted.")
        ),
        CommonMistake(now.discount * worth, "no-reward", prose("Add the reward.")),
    )
