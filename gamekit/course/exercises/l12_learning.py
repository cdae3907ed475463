"""The exercises of lessons 12 and 13. Those about an experiment take the league that was run."""

from collections.abc import Callable
from functools import partial
from typing import Any

import sympy
from sympy import Rational

from gamekit import ask, catalog
from gamekit.ask.answer_types import ChoiceQuestion, CommonMistake, FormulaQuestion
from gamekit.ask.learning.experiments import SYNONYMS, clear_winner
from gamekit.ask.question import Question, right, wrong
from gamekit.core.prose import Math, Prose, equation, joined, prose, say, weighted_sum
from gamekit.core.steps import Step, Steps
from gamekit.course.registry import register
from gamekit.learning.results import League
from gamekit.learning.simulate import league
from gamekit.learning.stochastic_policy_iteration import TARGETS, VARIANTS, PolicyIteration

AIMS = {target: PolicyIteration(discount=0.9, target=target) for target in TARGETS}

register("learning/gain", catalog.penalty_kick)(ask.deviation_gain)
register("learning/equilibrium", catalog.tempting_table)(ask.pure_equilibria)


def _league(given: Any, learners: Any, **settings: Any) -> League:
    """The league that was given, or the lesson's experiment on the game that was."""
    return given if isinstance(given, League) else league(given, learners, seed=1, **settings)


def _earns_most(given: Any, player: int) -> Question:
    met = _league(given, VARIANTS)
    asked = say("Which learner earns most as {}?", met.first.game.players[player])
    return clear_winner(asked, {name: met.earnings(name, player) for name in met.names})


register("learning/table", catalog.tempting_table)(partial(_earns_most, player=0))
register("learning/table-column", catalog.tempting_table)(partial(_earns_most, player=1))
register("learning/kicker", catalog.penalty_kick)(partial(_earns_most, player=0))
register("learning/keeper", catalog.penalty_kick)(partial(_earns_most, player=1))


@register("learning/nearest", catalog.penalty_kick)
def _nearest(given: Any) -> Question:
    met = _league(given, VARIANTS, rounds=10_000, runs=50, self_play=True)
    variants = [v.name for v in VARIANTS if v.name in met.names] or met.names
    distances = {name: met[name].gains().max(axis=1) for name in variants}
    asked = prose("Which variant's running average ends nearest to an equilibrium?")
    return clear_winner(asked, distances, least=True)


def _best_target(given: Any, rounds: int, runs: int) -> Question:
    met = _league(given, AIMS, rounds=rounds, runs=runs, self_play=True)
    earned = {name: met[name].mean_payoffs.mean(axis=1) for name in met.names}
    return clear_winner(prose("Which target earns most, as a mean of the two players?"), earned)


register("learning-off-policy/memory", catalog.with_memory)(
    partial(_best_target, rounds=3_000, runs=1_500)
)
register("learning-off-policy/corridor", catalog.corridor)(
    partial(_best_target, rounds=8_000, runs=100)
)


def _by_hand(
    field: str, prompt: Prose, nudge: str, work: Prose, value: sympy.Expr, *slips: CommonMistake
) -> Question:
    """A piece of the learner's arithmetic. `work` is the sum that gives `value`."""
    line = equation(work, value)
    return FormulaQuestion(
        prompt=prompt,
        nudge=prose(nudge),
        working=lambda: Steps([Step(prose(nudge), (line,))]),
        fields=(field,),
        value=value,
        because=say("{}.", line),
        consequence=lambda _point, answer: say(
            "{} is too {}. {}", answer, "high" if answer > value else "low", nudge
        ),
        slips=slips,
    )


def _plus(*terms: Any) -> Prose:
    return joined(terms, Math(" + ", "+"))


@register("learning/update")
def _update(_game: Any) -> Question:
    old, reward, visits = Rational(3), Rational(5), 6
    step = Rational(10, 9 + visits)
    return _by_hand(
        "Q",
        say(
            "An action has Q = {}. On its try number {} it pays {}. What is Q now?",
            old,
            visits,
            reward,
        ),
        "Find the step, 10/(9 + k). Then move Q that share of the way to the reward.",
        _plus(old, weighted_sum([step], [reward - old])),
        old + step * (reward - old),
        CommonMistake(
            old + step * reward,
            "not-the-gap",
            prose("Step along the gap between Q and the reward."),
        ),
        CommonMistake(
            old + Rational(10, 8 + visits) * (reward - old),
            "early",
            prose("k counts this try too."),
        ),
        CommonMistake(
            step * (reward - old), "change-only", prose("That is the change: add it to the old Q.")
        ),
    )


@register("learning/lock-in")
def _lock_in(_game: Any) -> Question:
    start, epsilon = Rational(1, 2), Rational(1, 100)
    words = (
        "One of two actions has probability {}, and the other has the higher Q round after round. "
        "With epsilon {}, how many rounds pass until its probability is 0?"
    )
    return _by_hand(
        "rounds",
        say(words, start, epsilon),
        "Whatever is added to the best action is taken from the other.",
        weighted_sum([start], [1 / epsilon]),
        start / epsilon,
        CommonMistake(1 / epsilon, "from-one", say("It starts from {}, not from 1.", start)),
    )


def _choice(prompt: str, nudge: str, answer: str, because: str, **others: str) -> Question:
    """A question of reasoning, whose answer is the same in every game."""
    verdicts = {name: wrong(name, why) for name, why in others.items()} | {answer: right(because)}
    return ChoiceQuestion(
        prompt=prose(prompt),
        nudge=prose(nudge),
        working=lambda: [prose(because), *map(prose, others.values())],
        verdicts=dict(sorted(verdicts.items())),
        synonyms=SYNONYMS,
    )


@register("learning/for-ever")
def _for_ever(_game: Any) -> Question:
    return _choice(
        "Which variant is certain to keep trying every action, however bad it looks?",
        "Suppose that an action is never the best again. Add up its chances over all later rounds.",
        "counts",
        "With plain counts and n actions, an action's chance after t rounds is at least 1/(n + t). "
        "Those chances add up to infinity, so it is tried again and again.",
        decay="With decay a neglected count shrinks by the same factor each round. Its chances "
        "make a geometric series, with a finite sum, so there is a last try.",
        epsilon="With epsilon a neglected action's probability reaches exactly 0.",
    )


REWARD, DISCOUNT = Rational(2), Rational(9, 10)
NEXT_VALUES, NEXT_COUNTS, NEXT_ACTION = (Rational(10), Rational(30)), (3, 1), 0


def _target(name: str) -> Callable[[Any], Question]:
    chances = [Rational(count, sum(NEXT_COUNTS)) for count in NEXT_COUNTS]
    worth = {
        "sarsa": NEXT_VALUES[NEXT_ACTION],
        "expected": sum(p * q for p, q in zip(chances, NEXT_VALUES)),
        "max": max(NEXT_VALUES),
    }
    how = {
        "sarsa": "the Q of the action that was drawn",
        "expected": "each Q weighted by its action's probability",
        "max": "the highest Q",
    }
    prompt = say(
        "The reward is {} and the discount {}. In the next state the Q values are ({}), the counts "
        "are ({}), and the first action is drawn. What is the {} target?",
        *(REWARD, DISCOUNT, joined(NEXT_VALUES), joined(NEXT_COUNTS), name),
    )
    even = sum(NEXT_VALUES) / len(NEXT_VALUES)
    slips = [
        *(
            CommonMistake(REWARD + DISCOUNT * x, other, say("You used {}.", how[other]))
            for other, x in worth.items()
        ),
        CommonMistake(
            REWARD + worth[name], "undiscounted", prose("The next state's worth is discounted.")
        ),
        CommonMistake(DISCOUNT * worth[name], "no-reward", prose("Add the reward.")),
        CommonMistake(
            REWARD + DISCOUNT * even, "even", prose("The actions are not equally likely.")
        ),
    ]
    nudge = f"Value the next state by {how[name]}, discount that, and add the reward."
    work = _plus(REWARD, weighted_sum([DISCOUNT], [worth[name]]))
    return lambda _game: _by_hand(
        "target", prompt, nudge, work, REWARD + DISCOUNT * worth[name], *slips
    )


for _name in TARGETS:
    register(f"learning-off-policy/{_name}")(_target(_name))


@register("learning-off-policy/no-future")
def _no_future(_game: Any) -> Question:
    return _choice(
        "With a discount of 0, which target learns best?",
        "Put a discount of 0 into each of the three targets.",
        "all the same",
        "With a discount of 0 every target is just the reward, so the three are one algorithm.",
        sarsa="The next action's Q is multiplied by 0, so it cannot help.",
        expected="Averaging over the next action removes noise only from a term that is 0.",
        max="The highest Q is multiplied by 0, so it changes nothing.",
    )
