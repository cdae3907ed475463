"""Watching two walkers cross the corridor, after more or less practice."""

import random
from functools import cache
from typing import Any

from gamekit import catalog
from gamekit.core.prose import counted, say, styled
from gamekit.display.learning.corridor_plot import corridor_picture
from gamekit.learning.simulate import learn
from gamekit.learning.stochastic_policy_iteration import TARGETS, PolicyIteration
from gamekit.widgets.base.controls import choice, slider
from gamekit.widgets.base.panel import Panel, View

STEPS = 30
PRACTICE = (10, 1_000, 8_000)
DISCOUNT = 0.9


def corridor_walk() -> Panel:
    """Step through two learners' walk along the corridor, after a little or a lot of practice.

    >>> gk.widgets.corridor_walk().sentence
    'They have practised for 10 rounds. Move the slider.'
    """
    game = catalog.corridor()

    @cache
    def walk(target: str, practice: int) -> list[tuple[Any, Any]]:
        """Each round's actions and outcome, when both follow the policies that they learned."""
        learner = PolicyIteration(discount=DISCOUNT, target=target)
        policies = learn(game, learner, practice, runs=1, seed=1).policies
        dice, state, rounds = random.Random(1), 0, []
        for _ in range(STEPS):
            a, b = (dice.choices(range(len(own[0, state])), own[0, state])[0] for own in policies)
            [outcome] = game.outcomes[state][a * len(game.actions[1]) + b]
            rounds.append(((a, b), outcome))
            state = outcome.state
        return rounds

    def view(step: int, practice: int, target: str) -> View:
        rounds = walk(target, practice)
        so_far, state = rounds[: int(step)], 0
        sentence = say("They have practised for {}. Move the slider.", counted(practice, "round"))
        if so_far:
            actions, (_, payoffs, state) = so_far[-1]
            row, column = (
                say("{} chose {}", styled(game.players[n], n), styled(game.actions[n][action], n))
                for n, action in enumerate(actions)
            )
            sentence = say(
                "{} and {}.{} So far they have {} and {}.",
                row,
                column,
                " They bumped." if min(payoffs) < 0 else "",
                *(sum(outcome.payoffs[n] for _, outcome in so_far) for n in (0, 1)),
            )
        return View(sentence, corridor_picture(str(sentence), game.states[state]))

    controls = {
        "step": slider("step", 0, STEPS, 1, 0),
        "practice": choice("Rounds of practice", [(f"{n:,}", n) for n in PRACTICE]),
        "target": choice("Target", list(TARGETS)),
    }
    return Panel("Do the walkers learn to get past each other?", view, controls)
