"""Questions about repeated games. A strategy is a name, an automaton, or its dict of states."""

from typing import Any

import sympy

from gamekit.ask.answer_parsing.names import Names
from gamekit.ask.answer_types import CommonMistake, ConditionQuestion, FormulaQuestion
from gamekit.ask.question import Question
from gamekit.core.errors import GameError
from gamekit.core.prose import Prose, counted, equation, prose, say, styled
from gamekit.core.steps import Step, Steps
from gamekit.exact.parameters import region_of
from gamekit.exact.polynomials import factored
from gamekit.normal_form.game import payoff_at, player_number, require_numbers
from gamekit.normal_form.steps.phrases import name_of
from gamekit.repeated.critical_discount import turning_points
from gamekit.repeated.discounted_nash import NashCondition, nash_condition
from gamekit.repeated.finite_horizon import check_strategies
from gamekit.repeated.game import (
    CompiledAutomaton,
    RepeatedGame,
    as_repeated,
    compile_automata,
    compile_automaton,
    path_of,
    region_with_delta,
    total_of,
)
from gamekit.repeated.steps import TOTAL, plan_in_words, stream

Point = dict[sympy.Symbol, sympy.Expr]

_NUDGE = (
    "Ask what state the other player can be in, and what you could do in each. Write down the "
    "total for each such plan, and compare it with the total for not deviating."
)
_GOING_ON = dict.fromkeys(("delta", "δ", "continue"), "going on")


def _repeated(game: Any, cooperate: Any) -> RepeatedGame:
    return (
        as_repeated(game)
        if cooperate is None
        else RepeatedGame(getattr(game, "stage", game), cooperate)
    )


def _who_plays(repeated: RepeatedGame, machines: tuple[CompiledAutomaton, ...]) -> Prose:
    row, column = (name_of(repeated.stage, n) for n in (0, 1))
    return say(
        "{} plays {} and {} plays {}. After each round, play goes on with probability {}.",
        *(row, styled(machines[0].name, 0), column, styled(machines[1].name, 1), repeated.delta),
    )


def discounted_total(
    game: Any,
    first: Any = "always defect",
    second: Any = "tit for tat",
    player: int | str = 0,
    cooperate: Any = None,
) -> Question:
    """What is a player's expected total when two strategies meet, as a formula in delta?"""
    repeated = _repeated(game, cooperate)
    stage, delta, machines = (
        repeated.stage,
        repeated.delta,
        compile_automata(repeated, first, second),
    )
    who, path = player_number(stage, player), path_of(*machines)
    value, earned = total_of(repeated, path, who), stream(stage, path, who)
    opening = payoff_at(stage, who, (path.opening + path.loop)[0])

    def consequence(point: Point, answer: sympy.Expr) -> Prose:
        side = "more" if value.xreplace(point) > answer else "less"
        return say("The rounds then add up to {} than that.", side)

    slips = [
        CommonMistake(
            value * (1 - delta), "average", prose("You gave the average a round, not the total.")
        ),
        CommonMistake(
            value * delta, "late-start", prose("The first round is certain, so it counts in full.")
        ),
        CommonMistake(
            value.xreplace({delta: 1 - delta}),
            "stopping",
            say("{} is the chance of going on, not of stopping.", delta),
        ),
        CommonMistake(
            total_of(repeated, path, 1 - who), "swapped", prose("That is the other player's total.")
        ),
        CommonMistake(
            opening + (value - opening) / delta,
            "early-tail",
            say("The second round counts only {} times its payoff.", delta),
        ),
    ]
    series = say("1 + x + x² + … = {}", 1 / (1 - sympy.Symbol("x")))
    steps = [
        Step(
            say(
                "{} will {} and earn {}",
                name_of(stage, who),
                plan_in_words(stage, path, who),
                earned,
            )
        ),
        Step(
            say(
                "Each round counts {} times the one before. Sum the part that repeats with {}.",
                delta,
                series,
            ),
            (equation(TOTAL, value),),
        ),
    ]
    return FormulaQuestion(
        prompt=say(
            "{} What total does {} expect?", _who_plays(repeated, machines), name_of(stage, who)
        ),
        nudge=say(
            "List the first few payoffs, weight them by 1, {}, {}, …, and use {}.",
            delta,
            delta**2,
            series,
        ),
        working=lambda: Steps(steps),
        fields=("total",),
        game=stage,
        value=value,
        because=say("The payoffs are {} and each counts {} times the one before.", earned, delta),
        consequence=consequence,
        region=region_with_delta(repeated),
        slips=slips,
    )


def _what_happens(result: NashCondition, point: Point) -> Prose:
    """The best deviation at a point, or that none pays."""
    stage, kept = result.repeated.stage, [x.xreplace(point) for x in result.payoffs]
    paying = [d for d in result.deviations if d.payoff.xreplace(point) > kept[d.player]]
    if not paying:
        return prose("There, no deviation pays.")
    best = max(paying, key=lambda d: d.payoff.xreplace(point) - kept[d.player])
    return say(
        "There, {} expects {} by not deviating, but could {} and expect {}.",
        name_of(stage, best.player),
        kept[best.player],
        plan_in_words(stage, best.path, best.player),
        best.payoff.xreplace(point),
    )


def _solved(game: Any, first: Any, second: Any, cooperate: Any) -> NashCondition:
    result = nash_condition(_repeated(game, cooperate), first, second)
    if not result.complete:
        raise GameError("these strategies are too intricate to set as a question")
    return result


def patient_enough(
    game: Any, first: Any = "tit for tat", second: Any = None, cooperate: Any = None
) -> Question:
    """For which delta, and which values of the letters, are two strategies an equilibrium?"""
    result = _solved(game, first, second, cooperate)
    repeated, condition, delta = result.repeated, result.condition, result.repeated.delta
    parts = sympy.And.make_args(condition)
    slips = [
        *(
            CommonMistake(
                d.condition,
                "one-deviation",
                prose("That stops one way of deviating, but there is another."),
            )
            for d in result.deviations
            if d.is_solved
        ),
        CommonMistake(
            sympy.Or(*parts), "either", prose('Every deviation must be stopped: use "and".')
        ),
        CommonMistake(
            condition.xreplace({delta: 1 - delta}),
            "stopping",
            say("{} is the chance of going on, not of stopping.", delta),
        ),
        CommonMistake(
            sympy.Not(condition), "reversed", prose("That is when some deviation does pay.")
        ),
    ]
    if all(part.is_Relational for part in parts):
        turned = sympy.And(*(part.func(part.rhs, part.lhs) for part in parts))
        slips.append(
            CommonMistake(turned, "reversed", prose("The inequality is the wrong way round."))
        )
    return ConditionQuestion(
        prompt=say("{} When is this a Nash equilibrium?", _who_plays(repeated, result.machines)),
        nudge=prose(_NUDGE),
        working=lambda: result.steps,
        fields=("when",),
        game=repeated.stage,
        condition=condition,
        because=prose("Exactly then, no way of deviating earns more."),
        consequence=lambda point: _what_happens(result, point),
        region=region_with_delta(repeated),
        slips=slips,
        form='a condition such as delta >= 2/7, with "and" between parts, or "always" or "never"',
    )


def least_patience(
    game: Any,
    first: Any = "tit for tat",
    second: Any = None,
    cooperate: Any = None,
    stopping: bool = False,
) -> Question:
    """What is the least delta for an equilibrium, or with `stopping`, the most 1 - delta?"""
    result = _solved(game, first, second, cooperate)
    repeated, condition, delta = result.repeated, result.condition, result.repeated.delta
    require_numbers(repeated.stage, "this question")
    least = {sympy.true: sympy.S.Zero, sympy.false: None}.get(condition)
    if isinstance(condition, sympy.Ge) and condition.lhs == delta:
        least = condition.rhs
    elif condition not in (sympy.true, sympy.false):
        raise GameError(f"the answer is {prose(condition)}, not one fraction: ask patient_enough")

    def asked(x: sympy.Expr) -> sympy.Expr:
        return 1 - x if stopping else x

    def consequence(_point: Point, answer: sympy.Expr) -> Prose:
        if not 0 <= (tried := asked(answer)) < 1:
            return say(
                "That makes {}, which must be at least 0 and below 1.", equation(delta, tried)
            )
        further = " But you can go further." * bool(least is not None and tried > least)
        return say(
            "That is {}. {}{}",
            equation(delta, tried),
            _what_happens(result, {delta: tried}),
            further,
        )

    slips = [
        CommonMistake(
            asked(x), "one-deviation", prose("That stops one way of deviating, but not all.")
        )
        for deviation in result.deviations
        if deviation.is_solved
        for x in turning_points(deviation.condition, delta)
        if x.is_Rational
    ]
    if least is not None:
        slips.append(
            CommonMistake(
                1 - asked(least), "stopping", prose("You have swapped going on and stopping.")
            )
        )
    events = ["going on", "stopping"]
    what = "greatest chance of stopping" if stopping else "least chance of going on"
    last = say("So the {} is {}.", what, asked(least)) if least is not None else None
    return FormulaQuestion(
        prompt=say(
            "{} What is the {} at which this is a Nash equilibrium?",
            _who_plays(repeated, result.machines),
            what,
        ),
        nudge=say("{} The chance of stopping is {}.", _NUDGE, 1 - delta) if stopping else _NUDGE,
        working=lambda: [result.steps, last],
        fields=("chance",),
        chance_of=Names(events[::-1] if stopping else events, synonyms=_GOING_ON),
        game=repeated.stage,
        value=None if least is None else asked(least),
        because=say(
            "It is an equilibrium {}.",
            prose("for no chance")
            if least is None
            else say("if {}", equation(delta, least, sign=">=")),
        ),
        consequence=consequence,
        slips=slips,
    )


def best_total(
    game: Any, against: Any = "tit for tat", rounds: int = 3, cooperate: Any = None
) -> Question:
    """What is the most that the first player can earn in a few rounds against a strategy?"""
    repeated = _repeated(game, cooperate)
    stage, other = repeated.stage, compile_automaton(repeated, 1, against)
    check = check_strategies(repeated, against, rounds=rounds)
    value, name = factored(check.best_payoffs[0]), name_of(stage, 0)

    def consequence(point: Point, answer: sympy.Expr) -> Prose:
        if answer > value.xreplace(point):
            return say("No plan earns as much as {}: {} answers what you do.", answer, other.name)
        return say("Some plan earns more than {}. What is there to lose in the last round?", answer)

    slips = [
        CommonMistake(
            check.payoffs[0],
            "no-deviation",
            say("That is what {} earns against itself.", other.name),
        )
    ]
    if repeated.defect:
        greedy = check_strategies(repeated, "always defect", against, rounds=rounds).payoffs[0]
        slips.append(
            CommonMistake(greedy, "greedy", prose("That is what defecting from the start earns."))
        )
    return FormulaQuestion(
        prompt=say(
            "The game is played for {}, and {} plays {}. What is the largest total that {} can "
            "earn?",
            *(counted(rounds, "round"), name_of(stage, 1), styled(other.name, 1), name),
        ),
        nudge=prose("Decide the last round first, then the one before it."),
        working=lambda: Steps(check.steps[:2]),
        fields=("total",),
        game=stage,
        value=value,
        because=check.steps[1].sentence,
        consequence=consequence,
        region=region_of(stage),
        slips=slips,
    )
