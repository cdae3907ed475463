"""A game repeated a known number of times, with the payoffs added up.

`unravel` reasons from the last round to the first. `check_strategies` tells a Nash equilibrium (no
gain from any other plan) from a subgame-perfect one (none after any history, planned or not).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import sympy

from gamekit.core.errors import GameError
from gamekit.core.parsing.coerce import whole_number
from gamekit.core.prose import Prose, counted, joined, listed, prose, say
from gamekit.core.repr_mixins import RichRepr
from gamekit.core.steps import Step, Steps
from gamekit.exact.parameter_region import Region
from gamekit.exact.parameters import region_of
from gamekit.exact.polynomials import factored
from gamekit.exact.sign_conditions import AT_LEAST_ZERO, POSITIVE
from gamekit.normal_form.equilibrium import Equilibrium
from gamekit.normal_form.game import Game, Profile, payoffs_at, profiles_of
from gamekit.normal_form.nash import solve_normal_form
from gamekit.normal_form.steps.phrases import name_of, profile_in_words
from gamekit.repeated.best_response_mdp import BestResponseMDP
from gamekit.repeated.game import CompiledAutomaton, RepeatedGame, as_repeated, compile_automata
from gamekit.repeated.steps import in_a_row

MAX_ROUNDS = 1_000
MAX_SITUATIONS = 50_000  # rounds times pairs of states
ROUNDS_SHOWN = 4

States = tuple[int, int]


@dataclass(frozen=True, repr=False)
class Unravelling(RichRepr):
    """`equilibrium` in every round is subgame perfect; if `unique`, nothing else is."""

    rounds: int
    equilibrium: Equilibrium
    payoffs: tuple[sympy.Expr, ...]
    unique: bool
    steps: Steps


def unravel(repeated: Any, rounds: int = 3) -> Unravelling:
    """Backward induction over a fixed number of rounds."""
    stage, rounds = as_repeated(repeated).stage, whole_number(rounds, "rounds", 1, MAX_ROUNDS)
    solution = solve_normal_form(stage)
    always = [e for e in solution if e.condition is sympy.true]
    if not always:
        raise GameError("the stage game's equilibria depend on its letters: use subs first")
    chosen, unique = always[0], solution.complete and len(solution) == 1
    later: tuple[sympy.Expr, ...] = (sympy.S.Zero, sympy.S.Zero)
    steps = []
    for number in range(rounds, 0, -1):
        if number > rounds - ROUNDS_SHOWN + 1 or number == 1:
            steps.append(_round_step(stage, chosen, number, later, number == rounds, unique))
        elif number == 2:
            steps.append(Step(say("The same holds in each round back to round 2.")))
        later = tuple(factored(a + b) for a, b in zip(later, chosen.payoffs))
    if unique:
        end = "So there is one subgame-perfect equilibrium: {} in every round, worth ({})."
    else:
        end = (
            "So {} in every round is subgame perfect, and worth ({}). But it is not the stage "
            "game's only equilibrium. The choice between them can reward and punish earlier play, "
            "so there are other subgame-perfect equilibria."
        )
    steps.append(Step(say(end, chosen, joined(later))))
    return Unravelling(rounds, chosen, later, unique, Steps(steps))


def _round_step(
    stage: Game, chosen: Equilibrium, number: int, later: Sequence[Any], last: bool, unique: bool
) -> Step:
    which = "its only equilibrium is" if unique else "one equilibrium is"
    if last:
        words = "Round {} is the last, so it is just the stage game, whatever came before: {} {}."
        return Step(say(words, number, which, chosen))
    words = (
        "Whatever is done in round {}, the later rounds add ({}). Adding the same to every cell "
        "changes no best reply, so again {} {}."
    )
    totals = (
        say(
            "{}: ({})",
            profile_in_words(stage, c),
            joined(map(sympy.Add, payoffs_at(stage, c), later)),
        )
        for c in profiles_of(stage)
    )
    lines = (joined(totals, ";  "),) if stage.shape == (2, 2) else ()
    return Step(say(words, number, joined(later), which, chosen), lines)


@dataclass(frozen=True, repr=False)
class StrategyCheck(RichRepr):
    """Whether two automata are a Nash equilibrium over some rounds, and a subgame-perfect one."""

    names: tuple[str, ...]
    rounds: int
    payoffs: tuple[sympy.Expr, ...]
    best_payoffs: tuple[sympy.Expr, ...]  # the most that each could get against the other
    nash: bool
    subgame_perfect: bool
    steps: Steps


def check_strategies(
    repeated: Any, first: Any, second: Any = None, *, rounds: int
) -> StrategyCheck:
    """Test two automata against every deviation. With only one given, it meets itself."""
    repeated, rounds = as_repeated(repeated), whole_number(rounds, "rounds", 1, MAX_ROUNDS)
    machines = compile_automata(repeated, first, first if second is None else second)
    stage, region = repeated.stage, region_of(repeated.stage)
    histories = _histories(stage, machines, rounds)
    worth = _worth_of_following(stage, machines, histories)
    payoffs = worth[0][0, 0]
    steps = [Step(say("If nobody deviates, they earn ({}).", joined(payoffs)))]
    best, nash = [], True
    for player in (0, 1):
        total, plan = _best_reply(repeated, region, player, machines[1 - player], rounds)
        best.append(total)
        if _more(region, total, payoffs[player]):
            nash, words = False, say("would earn more, {}, with this plan: {}", total, plan)
        else:
            words = say("can earn no more than {} with any plan", total)
        steps.append(Step(say("{} {}.", name_of(stage, player), words)))
    flaw = _flaw(stage, region, machines, histories, worth)
    sound = "After no history does changing one move pay, and so neither does changing several."
    steps.append(Step(flaw or prose(sound)))
    names = tuple(machine.name for machine in machines)
    return StrategyCheck(names, rounds, payoffs, tuple(best), nash, not flaw, Steps(steps))


def _more(region: Region, first: sympy.Expr, second: sympy.Expr) -> bool:
    """Whether `first` is the larger, which must not depend on the letters."""
    if first.is_Rational and second.is_Rational:
        return bool(first > second)
    if region.valid(region.has_sign(first - second, POSITIVE)):
        return True
    if region.valid(region.has_sign(second - first, AT_LEAST_ZERO)):
        return False
    words = say("whether {} is more than {} depends on the letters: use subs first", first, second)
    raise GameError(str(words))


def _next(machines: Sequence[CompiledAutomaton], states: States, cell: Profile) -> States:
    a, b = cell
    return machines[0].table[states[0]][a][b], machines[1].table[states[1]][b][a]


def _planned(machines: Sequence[CompiledAutomaton], states: States) -> Profile:
    return machines[0].moves[states[0]], machines[1].moves[states[1]]


def _histories(
    stage: Game, machines: Sequence[CompiledAutomaton], rounds: int
) -> list[dict[States, Any]]:
    """For each round, every pair of states that can arise, with the last step of a way there."""
    found: list[dict[States, Any]] = [{(0, 0): None}]
    for _ in range(rounds):
        found.append({})
        for states, cell in product(found[-2], profiles_of(stage)):
            found[-1].setdefault(_next(machines, states, cell), (states, cell))
        if sum(map(len, found)) > MAX_SITUATIONS:
            raise GameError(f"rounds times pairs of states may be at most {MAX_SITUATIONS:,}")
    return found


def _worth_of_following(
    stage: Game, machines: Sequence[CompiledAutomaton], histories: list[dict[States, Any]]
) -> list[dict[States, tuple[sympy.Expr, ...]]]:
    worth = [dict.fromkeys(reached, (sympy.S.Zero, sympy.S.Zero)) for reached in histories]
    for t in reversed(range(len(worth) - 1)):
        for states in worth[t]:
            cell = _planned(machines, states)
            later = worth[t + 1][_next(machines, states, cell)]
            worth[t][states] = tuple(a + b for a, b in zip(payoffs_at(stage, cell), later))
    return worth


def _best_reply(
    repeated: RepeatedGame, region: Region, player: int, other: CompiledAutomaton, rounds: int
) -> tuple[sympy.Expr, str]:
    """The most that a player can earn against an automaton, and a plan that earns it."""
    process = BestResponseMDP(repeated, player, other)
    best: dict[int, Any] = dict.fromkeys(process.states, (sympy.S.Zero, ()))
    for _ in range(rounds):
        later, best = best, {}
        for state, action in product(process.states, process.actions):
            total, plan = later[process.after(state, action)]
            total += process.reward(state, action)
            if state not in best or _more(region, total, best[state][0]):
                best[state] = total, (action, *plan)
    return best[0][0], in_a_row([repeated.stage.actions[player][a] for a in best[0][1]])


def _flaw(
    stage: Game, region: Region, machines: Sequence[CompiledAutomaton], histories: Any, worth: Any
) -> Prose | None:
    """A history after which changing a single move pays, as late in the game as there is one."""
    for t in reversed(range(len(worth) - 1)):
        for states, player in product(worth[t], (0, 1)):
            planned, kept = _planned(machines, states), worth[t][states][player]
            for action, label in enumerate(stage.actions[player]):
                cell = (planned[0], action) if player else (action, planned[1])
                later = worth[t + 1][_next(machines, states, cell)]
                if _more(region, total := payoffs_at(stage, cell)[player] + later[player], kept):
                    return say(
                        "{}, {} is told to {} in round {}, for {} from then on. To {} gives {}.",
                        _history_in_words(stage, histories, t, states),
                        name_of(stage, player),
                        stage.actions[player][planned[player]],
                        t + 1,
                        kept,
                        label,
                        total,
                    )
    return None


def _history_in_words(stage: Game, histories: Any, t: int, states: States) -> Prose:
    cells: list[Profile] = []
    for reached in histories[t:0:-1]:
        states, cell = reached[states]
        cells.insert(0, cell)
    if len(cells) > ROUNDS_SHOWN:
        ending = listed(profile_in_words(stage, cell) for cell in cells[-2:])
        return say("After a history of {} that ends {}", counted(t, "round"), ending)
    played = joined((profile_in_words(stage, cell) for cell in cells), " then ")
    return say("After {}", played) if cells else prose("At the start")
