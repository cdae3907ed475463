"""Paths of play in words, and the working behind a Nash condition."""

from collections.abc import Sequence
from itertools import groupby

import sympy

from gamekit.core.prose import Math, Prose, counted, equation, joined, prose, say, styled
from gamekit.core.steps import Step, Steps
from gamekit.normal_form.game import Game, payoff_at
from gamekit.normal_form.steps.phrases import name_of
from gamekit.repeated.discounted_nash import Deviation, NashCondition
from gamekit.repeated.game import OutcomePath, shortest

TERMS_SHOWN = 4
TOTAL = Math("total", r"\text{total}")


def in_a_row(moves: Sequence[str]) -> str:
    """take twice, then give once."""
    runs = [(move, len(list(same))) for move, same in groupby(moves)]
    times = {1: "once", 2: "twice"}
    return ", then ".join(f"{move} {times.get(n, f'{n} times')}" for move, n in runs)


def plan_in_words(stage: Game, path: OutcomePath, player: int) -> str:
    """What one player does along a path."""
    moves = ([stage.actions[player][cell[player]] for cell in cells] for cells in path)
    opening, loop = shortest(*moves)
    if len(loop) == 1:
        forever = f"{loop[0]} for ever"
    else:
        forever = " and ".join(loop) + " in turn" if len(loop) == 2 else f"repeat {'-'.join(loop)}"
    return f"{in_a_row(opening)}, then {forever}" if opening else forever


def stream(stage: Game, path: OutcomePath, player: int) -> Prose:
    """The first few payoffs along a path."""
    shown = max(TERMS_SHOWN, len(path.opening + path.loop))
    cells = (path.opening + path.loop * TERMS_SHOWN)[:shown]
    return joined([*(payoff_at(stage, player, cell) for cell in cells), "…"])


def when(condition: sympy.Basic) -> Prose:
    return prose(condition) if condition in (True, False) else say("exactly when {}", condition)


def verdict(result: NashCondition) -> Prose:
    row, column = (styled(machine.name, n) for n, machine in enumerate(result.machines))
    if not result.complete:
        words = "The pair ({}, {}) can be a Nash equilibrium only if this holds: {}."
        return say(words, row, column, result.condition)
    if result.condition in (True, False):
        return say("The pair ({}, {}) is {} a Nash equilibrium.", row, column, result.condition)
    return say("The pair ({}, {}) is a Nash equilibrium {}.", row, column, when(result.condition))


def mirrored(result: NashCondition) -> bool:
    """Whether the second player's working would only repeat the first's."""
    stage = result.repeated.stage
    alike = stage.payoffs[1] == tuple(zip(*stage.payoffs[0]))
    return (
        alike and stage.actions[0] == stage.actions[1] and len(set(map(str, result.machines))) < 2
    )


def condition_steps(result: NashCondition) -> Steps:
    stage = result.repeated.stage
    steps = []
    for player in (0,) if mirrored(result) else (0, 1):
        steps += [_staying(result, player), _which_rules(result, player)]
        steps += [_leaving(result, d) for d in result.deviations if d.player == player]
    if mirrored(result):
        steps.append(Step(say("{} faces the very same choices.", name_of(stage, 1))))
    return Steps([*steps, Step(say("No deviation may pay. {}", verdict(result)))])


def _staying(result: NashCondition, player: int) -> Step:
    stage = result.repeated.stage
    sentence = say(
        "If nobody deviates, {} will {} and earn {} Each round counts {} times the one before.",
        name_of(stage, player),
        plan_in_words(stage, result.path, player),
        stream(stage, result.path, player),
        result.repeated.delta,
    )
    return Step(sentence, (equation(TOTAL, result.payoffs[player]),))


def _which_rules(result: NashCondition, player: int) -> Step:
    other = result.machines[1 - player]
    count = sum(deviation.player == player for deviation in result.deviations)
    found = "Such rules give {}." if result.all_rules[player] else "Policy iteration leaves {}."
    return Step(
        say(
            "The future of {} depends only on its state, and it has {}. So some best reply always "
            "does the same thing in the same state, and no other kind need be tried. " + found,
            styled(other.name, 1 - player),
            counted(len(other.states), "state"),
            counted(count, "other way") + " to play",
        )
    )


def _leaving(result: NashCondition, deviation: Deviation) -> Step:
    stage, player = result.repeated.stage, deviation.player
    sentence = say(
        "{} could {}, and earn {}",
        name_of(stage, player),
        styled(plan_in_words(stage, deviation.path, player), look="strong"),
        stream(stage, deviation.path, player),
    )
    test = equation(result.payoffs[player], deviation.payoff, sign=">=")
    lines = say("This does not pay if {}", test), _holds(deviation.condition)
    return Step(sentence, lines if deviation.is_solved else lines[:1])


def _holds(condition: sympy.Basic) -> Prose:
    return say("which {} holds" if condition in (True, False) else "that is, if {}", condition)
