"""The hand method: guess which actions are used, make each player indifferent, and check."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import sympy

from gamekit.core.errors import GameError, at, quoted
from gamekit.core.labels import index_of
from gamekit.core.prose import Prose, equation, listed, say
from gamekit.core.repr_mixins import RichRepr
from gamekit.core.steps import Step, Steps
from gamekit.exact.bareiss import LinearSolution
from gamekit.exact.polynomials import clear_denominators, ring_of
from gamekit.exact.sign_conditions import AT_LEAST_ZERO, POSITIVE, Formula, all_of
from gamekit.exact.simplex import maximise
from gamekit.exact.simplify_condition import readable
from gamekit.normal_form.equilibrium import Equilibrium
from gamekit.normal_form.game import Game, as_game, payoff_matrix, region_of, require_two_players
from gamekit.normal_form.indifference_equations import CandidateMix, IndifferenceSystem
from gamekit.normal_form.mixed_strategy import Mix
from gamekit.normal_form.nash import can_list_all, solve
from gamekit.normal_form.steps.indifference import (
    IndifferenceSteps,
    actions_of,
    checks,
    conclusion,
    mirrored,
    name_of,
)

MAX_TRIED = 100
MAX_TRIED_WITH_PARAMETERS = 6


@dataclass(frozen=True, repr=False)
class IndifferenceResult(RichRepr):
    """One try of the hand method.

    `mixes` holds what the equations gave each player, even a negative "probability", or None where
    they gave nothing. `equilibrium` is None if the try failed; the steps then say why.
    """

    equilibrium: Equilibrium | None
    mixes: tuple[Mix | None, ...]
    steps: Steps


def indifference(
    game: Game, rows: Any = None, columns: Any = None, letters: Sequence[str] | None = None
) -> IndifferenceResult:
    """Look for an equilibrium that uses these rows and columns (all of them, by default).

    `letters` names the unknowns, as in ("p", "q") or ("r p s", "x y z"). A single letter stands
    for the first action listed, so rows=["B", "A"] makes p the probability of B.
    """
    game = as_game(game)
    require_two_players(game, "the indifference method")
    supports = [_read_support(game, player, given) for player, given in enumerate((rows, columns))]
    names = _read_letters(game, letters, supports)
    region = region_of(game)
    x, y = (
        _equaliser(IndifferenceSystem(game, region, n), supports[n], supports[1 - n])
        for n in (0, 1)
    )
    boards = IndifferenceSteps(x, names[0]), IndifferenceSteps(y, names[1])
    (steps, x_holds), (more, y_holds) = map(_try, boards)
    holds = all_of([x_holds, y_holds])
    mixes = tuple(side.mix if _gave_a_mix(side) else None for side in (x, y))
    if region.satisfiable(holds) is False:
        if x_holds is not False and y_holds is not False:
            more.append(Step(say("The two players' conditions never hold together.")))
        repeated = x_holds is False and mirrored(*boards)
        return IndifferenceResult(
            None, mixes, Steps([*steps, *([] if repeated else more), _advice(game, supports)])
        )
    condition = readable(region, holds)
    told = Steps([*steps, *(mirrored(*boards) or more), conclusion(game, x, y, condition)])
    payoffs, thin = (y.payoff, x.payoff), region.has_empty_interior(holds)
    found = Equilibrium(
        game, (x.mix, y.mix), payoffs, lambda _: told, holds, lambda _: condition, thin
    )
    return IndifferenceResult(found, mixes, told)


def _equaliser(seat: IndifferenceSystem, support: list[int], tied: list[int]) -> CandidateMix:
    """Solve the equations. If they leave a choice, choose a mix that works, if there is one."""
    found = seat.equalise(support, tied)
    if found.solved.unique or found.solved.leftovers:
        return found
    table = payoff_matrix(seat.game, 1 - seat.player)
    gaps = [[row[i] - table[tied[0]][i] for i in support] for row in table]
    if any(gap.free_symbols for row in gaps for gap in row):
        return found
    whole = clear_denominators(gaps, ring_of([]))[0]
    limits = [[*row, 0] for row in (*whole, *([-gap for gap in whole[j]] for j in tied))]
    size = len(support)
    floors = [[-(k == i) for k in range(size)] + [1] for i in range(size)]
    matrix, bounds = [*limits, *floors, [1] * size + [0]], [0] * (len(limits) + size) + [1]
    weights = maximise([1] * (size + 1), matrix, bounds).point[:size]
    [tops], bottom = clear_denominators([list(map(sympy.Rational, weights))], ring_of([]))
    return replace(found, solved=LinearSolution(tops, bottom, False, [])) if any(tops) else found


def _gave_a_mix(side: CandidateMix) -> bool:
    return side.seat.region.satisfiable(side.is_solution) is not False


def _try(board: IndifferenceSteps) -> tuple[list[Step], Formula]:
    """The steps for one player's mix, and when that mix works."""
    found, region = board.found, board.region
    replies = range(len(board.table))
    opening = list(board.setting_up()) if len(found.support) > 1 else [board.listing()]
    if not _gave_a_mix(found):
        return [*opening, _no_solution(board)], False
    solved = [board.solving()] if len(found.support) > 1 else []
    if found.solved.leftovers:
        solved.append(Step(say("The equations agree only{}.", board.when(found.is_solution))))
    unbeaten = all_of(found.lead_is(j, AT_LEAST_ZERO) for j in replies)
    for signs in (POSITIVE, AT_LEAST_ZERO):
        real = all_of([found.is_solution, *found.chances_are(signs)])
        if region.satisfiable(holds := all_of([real, unbeaten])) is not False:
            if len(found.support) == 1:
                return [board.replying(), *solved], holds
            return [*opening, *solved, *checks(board, signs)], holds
    if not found.solved.unique:
        return [*opening, _no_choice_works(board)], False
    failure = _impossible(board) if region.satisfiable(real) is False else _beaten(board)
    return [*opening, *solved, failure], False


def _ruled_out(board: IndifferenceSteps) -> Prose:
    return say(
        "So there is no equilibrium in which {} keeps to {} while {} uses {}{}.",
        board.me,
        board.own(board.found.support),
        board.them,
        {1: "", 2: "both "}.get(len(board.found.tied), "all of "),
        board.theirs(board.found.tied),
    )


def _no_solution(board: IndifferenceSteps) -> Step:
    if len(board.found.support) == 1:
        return Step(say("These differ, so {} would not mix. {}", board.them, _ruled_out(board)))
    sentence = "These equations have no solution: no mix makes {} indifferent. {}"
    clash = [line for line in board.collected() if str(line).startswith("0 =")]
    return Step(say(sentence, board.them, _ruled_out(board)), tuple(clash))


def _no_choice_works(board: IndifferenceSteps) -> Step:
    if board.game.parameters:
        return Step(say("These equations leave the mix open, so this method cannot settle it."))
    sentence = (
        "These equations have many solutions, but each has a negative probability "
        "or gives {} something better to play. {}"
    )
    return Step(say(sentence, board.them, _ruled_out(board)))


def _impossible(board: IndifferenceSteps) -> Step:
    signs = board.found.chances_are(AT_LEAST_ZERO)
    never = [n for n, holds in enumerate(signs) if board.region.satisfiable(holds) is False]
    chances, support = board.chances(), board.found.support
    bad = [
        say("{} for {}", equation(board.weights[n], chances[n]), board.own([support[n]]))
        for n in never
    ]
    what = say("That gives {}", listed(bad)) if bad else say("One of these is always negative")
    sentence = "{}, and a probability cannot be negative. No real mix makes {} indifferent. {}"
    return Step(say(sentence, what, board.them, _ruled_out(board)))


def _beaten(board: IndifferenceSteps) -> Step:
    found = board.found
    rest = [j for j in range(len(board.table)) if j not in found.tied]
    better = [j for j in rest if not board.region.valid(found.lead_is(j, AT_LEAST_ZERO))]
    return Step(
        say(
            "But {} gets only {} from {}, and does better with {}. {}",
            board.them,
            found.payoff,
            board.theirs(found.tied, "or"),
            board.theirs(better, "or"),
            _ruled_out(board),
        ),
        tuple(equation(board.expects(j), found.payoff_of(j)) for j in better),
    )


def _advice(game: Game, tried: list[list[int]]) -> Step:
    """Name the actions of the equilibrium that is nearest to this try."""
    if not can_list_all(game) or max(game.shape) > (3 if game.parameters else 10):
        return Step(
            say("Try again without an action that came out negative, or with one that did better.")
        )
    options = [
        [[own.index(a) for a in mix.support] for own, mix in zip(game.actions, e.strategies)]
        for e in solve(game)
        if not e.on_boundary
    ]
    fresh = [o for o in options if list(map(set, o)) != list(map(set, tried))] or options
    nearest = min(fresh, key=lambda o: sum(len(set(a) ^ set(b)) for a, b in zip(o, tried)))
    uses = [
        say("{} using {}", name_of(game, n), actions_of(game, n, own))
        for n, own in enumerate(nearest)
    ]
    return Step(say("Try other actions. Next, try {}, and {}.", *uses))


def _read_support(game: Game, player: int, given: Any) -> list[int]:
    labels, what = game.actions[player], ("rows", "columns")[player]
    given = labels if given is None else given
    given = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
    with at(what):
        chosen = [index_of(key, labels, "an action") for key in given]
    if not chosen or len(set(chosen)) < len(chosen):
        raise GameError(f"{what} must name at least one action, and none of them twice")
    most = MAX_TRIED_WITH_PARAMETERS if game.parameters else MAX_TRIED
    if len(chosen) > most:
        raise GameError(f"at most {most} {what} can be tried at once: use gk.solve(game, limit=1)")
    return chosen


def _read_letters(game: Game, given: Any, supports: list[list[int]]) -> list[list[str]]:
    if given is None:
        return [[], []]
    if not isinstance(given, Sequence) or len(given) != 2:
        raise GameError('letters must hold one entry for each player, as in ("p", "q")')
    names = [str(own).replace(",", " ").split() for own in given]
    taken = {symbol.name for symbol in game.parameters}
    for own, support in zip(names, supports):
        if len(own) not in (1, len(support)):
            raise GameError(f"letters: give one letter, or {len(support)}, not {len(own)}")
        for name in own:
            if name in taken or not name.isidentifier():
                raise GameError(f"letters: {quoted(name)} is taken, or is not a name")
            taken.add(name)
    return names
