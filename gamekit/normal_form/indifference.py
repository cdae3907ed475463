"""The indifference method: a mixed equilibrium of a two-player game, as it is found by hand.

A player who mixes must expect the same from every action that they use. So guess which actions
each player uses. Solve for Row's mix that makes Column indifferent among Column's, and the other
way round. That is an equilibrium if no probability is negative and no unused action pays more.

`indifference_2x2` is the plain version. `indifference` takes any supports, and parameters.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import sympy

from gamekit.core.errors import GameError, at, quoted
from gamekit.core.labels import index_of
from gamekit.core.prose import say
from gamekit.core.repr_mixins import RichRepr
from gamekit.core.steps import Step, Steps
from gamekit.exact.bareiss import LinearSolution
from gamekit.exact.parameters import region_of
from gamekit.exact.polynomials import clear_denominators, ring_of
from gamekit.exact.sign_conditions import AT_LEAST_ZERO, POSITIVE, Formula, all_of
from gamekit.exact.simplex import maximise
from gamekit.exact.simplify_condition import readable
from gamekit.normal_form.equilibrium import Equilibrium
from gamekit.normal_form.game import Game, GameLike, as_game, payoff_matrix, require_two_players
from gamekit.normal_form.indifference_equations import CandidateMix, IndifferenceSystem
from gamekit.normal_form.mixed_strategy import Mix
from gamekit.normal_form.nash import can_list_all, solve_normal_form
from gamekit.normal_form.steps.indifference import IndifferenceSteps, conclusion, mirrored
from gamekit.normal_form.steps.indifference_attempt import attempt
from gamekit.normal_form.steps.phrases import actions_of, name_of

MAX_TRIED = 100
MAX_TRIED_WITH_PARAMETERS = 6

ActionNames = str | int | Iterable[str | int] | None


def indifference_2x2(column_payoffs: Sequence[Sequence[sympy.Expr]]) -> sympy.Expr:
    """The probability p of the first row at which Column's two actions pay the same."""
    (a, b), (c, d) = column_payoffs
    return (d - c) / (a - b - c + d)  # solves pa + (1 - p)c = pb + (1 - p)d


@dataclass(frozen=True, repr=False)
class IndifferenceResult(RichRepr):
    """One try of the indifference method.

    `mixes` holds what the equations gave each player, even a negative "probability", or None where
    they gave nothing. `equilibrium` is None if the try failed; the steps then say why.
    """

    equilibrium: Equilibrium | None
    mixes: tuple[Mix | None, ...]
    steps: Steps


def indifference(
    game: GameLike,
    rows: ActionNames = None,
    columns: ActionNames = None,
    letters: Sequence[str] | None = None,
) -> IndifferenceResult:
    """Look for an equilibrium that uses these rows and columns (all of them, by default).

    `letters` names the unknowns, as in ("p", "q") or ("r p s", "x y z"). A single letter stands
    for the first action listed, so rows=["B", "A"] makes p the probability of B.

    >>> gk.indifference(gk.catalog.uneven_stakes()).mixes[0].probabilities
    (3/4, 1/4)
    """
    game = as_game(game)
    require_two_players(game, "the indifference method")
    used_rows, used_columns = _read_support(game, 0, rows), _read_support(game, 1, columns)
    names, region = _read_letters(game, letters, [used_rows, used_columns]), region_of(game)
    # Row's mix x makes Column indifferent, and Column's mix y makes Row indifferent.
    x = _candidate(IndifferenceSystem(game, region, 0), used_rows, used_columns)
    y = _candidate(IndifferenceSystem(game, region, 1), used_columns, used_rows)
    (x_works, x_signs), (y_works, y_signs) = _when_it_works(x), _when_it_works(y)
    holds = all_of([x_works, y_works])

    boards = IndifferenceSteps(x, names[0]), IndifferenceSteps(y, names[1])
    steps, more = attempt(boards[0], x_signs), attempt(boards[1], y_signs)
    mixes = tuple(None if region.satisfiable(s.is_solution) is False else s.mix for s in (x, y))
    if region.satisfiable(holds) is False:
        if x_works is not False and y_works is not False:
            more.append(Step(say("The two players' conditions never hold together.")))
        steps += [] if x_works is False and mirrored(*boards) else more
        return IndifferenceResult(
            None, mixes, Steps([*steps, _advice(game, [used_rows, used_columns])])
        )
    condition = readable(region, holds)
    told = Steps([*steps, *(mirrored(*boards) or more), conclusion(game, x, y, condition)])
    payoffs, thin = (y.payoff, x.payoff), region.has_empty_interior(holds)
    found = Equilibrium(
        game, (x.mix, y.mix), payoffs, lambda _: told, holds, lambda _: condition, thin
    )
    return IndifferenceResult(found, mixes, told)


def _when_it_works(mix: CandidateMix) -> tuple[Formula, int | None]:
    """When it is a real mix that no other response beats, and the signs of its probabilities."""
    game, region = mix.system.game, mix.system.region
    if region.satisfiable(mix.is_solution) is not False:
        responses = range(game.shape[1 - mix.system.player])
        unbeaten = all_of(mix.lead_is(j, AT_LEAST_ZERO) for j in responses)
        for signs in (POSITIVE, AT_LEAST_ZERO):
            holds = all_of([mix.is_solution, *mix.probabilities_are(signs), unbeaten])
            if region.satisfiable(holds) is not False:
                return holds, signs
    return False, None


def _candidate(system: IndifferenceSystem, support: list[int], tied: list[int]) -> CandidateMix:
    """Solve the equations. If they leave a choice, choose a mix that works, if there is one."""
    found = system.equalise(support, tied)
    if found.solved.unique or found.solved.leftovers:
        return found
    table = payoff_matrix(system.game, 1 - system.player)
    gaps = [[row[i] - table[tied[0]][i] for i in support] for row in table]
    if any(gap.free_symbols for row in gaps for gap in row):
        return found
    whole = clear_denominators(gaps, ring_of([]))[0]
    limits = [[*row, 0] for row in (*whole, *([-gap for gap in whole[j]] for j in tied))]
    size = len(support)
    floors = [[-(k == i) for k in range(size)] + [1] for i in range(size)]
    matrix, bounds = [*limits, *floors, [1] * size + [0]], [0] * (len(limits) + size) + [1]
    weights = maximise([1] * (size + 1), matrix, bounds).point[:size]
    [numerators], denominator = clear_denominators(
        [list(map(sympy.Rational, weights))], ring_of([])
    )
    return (
        replace(found, solved=LinearSolution(numerators, denominator, False, []))
        if any(numerators)
        else found
    )


def _advice(game: Game, tried: list[list[int]]) -> Step:
    """Name the actions of the equilibrium that is nearest to this try."""
    if not can_list_all(game) or max(game.shape) > (3 if game.parameters else 10):
        return Step(
            say("Try again without an action that came out negative, or with one that did better.")
        )
    options = [
        [[own.index(a) for a in mix.support] for own, mix in zip(game.actions, e.strategies)]
        for e in solve_normal_form(game)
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
