"""A game repeated a known number of times, with the payoffs added up: backward induction.

The last round is just the stage game. If what follows a round does not depend on it, the same
amount is added to every profile, so that round is the stage game too. That is `unravel`.

Against an automaton in state s, the most that a player can earn in t more rounds is

    V(s, t) = max over actions a of reward(s, a) + V(after(s, a), t - 1),    V(s, 0) = 0.

`best_total` is the plain version, and `check_strategies` fills in V from t = 0 up. Two automata are
a Nash equilibrium if each earns its V. They are subgame perfect if after no history, planned or
not, does changing a single move pay: the one-shot deviation principle.
"""

from itertools import product
from typing import Any

import sympy

from gamekit.core.errors import GameError
from gamekit.core.parsing.coerce import whole_number
from gamekit.core.prose import Prose, joined, prose, say
from gamekit.core.steps import Step, Steps
from gamekit.exact.parameter_region import Region
from gamekit.exact.parameters import region_of
from gamekit.exact.polynomials import factored
from gamekit.exact.sign_conditions import AT_LEAST_ZERO, POSITIVE
from gamekit.normal_form.game import Game, Profile, payoffs_at, profiles_of, switches
from gamekit.normal_form.nash import solve_normal_form
from gamekit.normal_form.steps.phrases import name_of
from gamekit.repeated.best_response_mdp import BestResponseMDP
from gamekit.repeated.game import (
    Automata,
    RepeatedLike,
    States,
    as_repeated,
    compile_automata,
    next_states,
    planned_profile,
)
from gamekit.repeated.results import StrategyCheck, Unravelling
from gamekit.repeated.steps import history_in_words, in_a_row, unravelling_steps
from gamekit.repeated.strategies import AutomatonLike

MAX_ROUNDS = 1_000
MAX_SITUATIONS = 50_000  # rounds times pairs of states

Histories = list[dict[States, Any]]  # by round: the states that can arise, and the step before
Worth = list[dict[States, tuple[sympy.Expr, ...]]]  # by round: what the automata earn from then on


def unravel(repeated: RepeatedLike, rounds: int = 3) -> Unravelling:
    """Backward induction over a fixed number of rounds.

    >>> gk.unravel(gk.catalog.prisoners_dilemma(), rounds=10).payoffs
    (10*P, 10*P)
    """
    stage, rounds = as_repeated(repeated).stage, whole_number(rounds, "rounds", 1, MAX_ROUNDS)
    solution = solve_normal_form(stage)
    chosen = next((e for e in solution if e.condition is sympy.true), None)
    if chosen is None:
        raise GameError("the stage game's equilibria depend on its letters: use subs first")
    worth = {rounds + 1: (sympy.S.Zero, sympy.S.Zero)}  # of the game from each round on
    for t in range(rounds, 0, -1):
        worth[t] = tuple(factored(now + later) for now, later in zip(chosen.payoffs, worth[t + 1]))
    unique = solution.complete and len(solution) == 1
    return Unravelling(rounds, chosen, worth[1], unique, unravelling_steps(chosen, worth, unique))


def best_total(mdp: BestResponseMDP, s: int, t: int) -> sympy.Expr:
    if t == 0:
        return sympy.S.Zero
    return max(mdp.reward(s, a) + best_total(mdp, mdp.after(s, a), t - 1) for a in mdp.actions)


def check_strategies(
    repeated: RepeatedLike,
    first: AutomatonLike,
    second: AutomatonLike | None = None,
    *,
    rounds: int,
) -> StrategyCheck:
    """Whether two automata are a Nash equilibrium, and subgame perfect. One alone meets itself.

    >>> check = gk.check_strategies(gk.catalog.give_or_take(), "tit for tat", rounds=3)
    >>> check.nash, check.payoffs, check.best_payoffs
    (False, (30, 30), (31, 31))
    """
    repeated, rounds = as_repeated(repeated), whole_number(rounds, "rounds", 1, MAX_ROUNDS)
    automata = compile_automata(repeated, first, first if second is None else second)
    stage, region = repeated.stage, region_of(repeated.stage)
    histories = _histories(stage, automata, rounds)
    worth = _worth_of_following(stage, automata, histories)
    payoffs = worth[0][0, 0]
    steps = [Step(say("If nobody deviates, they earn ({}).", joined(payoffs)))]
    best, nash = [], True
    for player in (0, 1):
        mdp = BestResponseMDP(repeated, player, automata[1 - player])
        total, actions = _best_response(mdp, region, rounds)
        best.append(total)
        if _more(region, total, payoffs[player]):
            plan = in_a_row([stage.actions[player][a] for a in actions])
            nash, words = False, say("would earn more, {}, with this plan: {}", total, plan)
        else:
            words = say("can earn no more than {} with any plan", total)
        steps.append(Step(say("{} {}.", name_of(stage, player), words)))
    flaw = _one_shot_deviation(stage, region, automata, histories, worth)
    sound = "After no history does changing one move pay, and so neither does changing several."
    steps.append(Step(flaw or prose(sound)))
    names = tuple(automaton.name for automaton in automata)
    return StrategyCheck(names, rounds, payoffs, tuple(best), nash, not flaw, Steps(steps))


def _more(region: Region, first: sympy.Expr, second: sympy.Expr) -> bool:
    """Whether `first` is the larger, which must not depend on the parameters."""
    if first.is_Rational and second.is_Rational:
        return bool(first > second)
    if region.valid(region.has_sign(first - second, POSITIVE)):
        return True
    if region.valid(region.has_sign(second - first, AT_LEAST_ZERO)):
        return False
    words = say("whether {} is more than {} depends on the letters: use subs first", first, second)
    raise GameError(str(words))


def _best_response(mdp: BestResponseMDP, region: Region, rounds: int) -> tuple[Any, ...]:
    """V(0, rounds), and the actions that earn it."""
    best: dict[int, Any] = dict.fromkeys(mdp.states, (sympy.S.Zero, ()))
    for _ in range(rounds):
        later, best = best, {}
        for s, a in product(mdp.states, mdp.actions):
            total, actions = later[mdp.after(s, a)]
            total += mdp.reward(s, a)
            if s not in best or _more(region, total, best[s][0]):
                best[s] = total, (a, *actions)
    return best[0]


def _histories(stage: Game, automata: Automata, rounds: int) -> Histories:
    found: Histories = [{(0, 0): None}]
    for _ in range(rounds):
        found.append({})
        for states, played in product(found[-2], profiles_of(stage)):
            found[-1].setdefault(next_states(automata, states, played), (states, played))
        if sum(map(len, found)) > MAX_SITUATIONS:
            raise GameError(f"rounds times pairs of states may be at most {MAX_SITUATIONS:,}")
    return found


def _worth_of_following(stage: Game, automata: Automata, histories: Histories) -> Worth:
    worth = [dict.fromkeys(reached, (sympy.S.Zero, sympy.S.Zero)) for reached in histories]
    for t in reversed(range(len(worth) - 1)):
        for states in worth[t]:
            played = planned_profile(automata, states)
            later = worth[t + 1][next_states(automata, states, played)]
            worth[t][states] = tuple(a + b for a, b in zip(payoffs_at(stage, played), later))
    return worth


def _one_shot_deviation(
    stage: Game, region: Region, automata: Automata, histories: Histories, worth: Worth
) -> Prose | None:
    """A history after which changing a single move pays, as late in the game as there is one."""
    for t in reversed(range(len(worth) - 1)):
        for states, player in product(worth[t], (0, 1)):
            planned, kept = planned_profile(automata, states), worth[t][states][player]
            for played in switches(stage, player, planned):
                later = worth[t + 1][next_states(automata, states, played)]
                if _more(region, total := payoffs_at(stage, played)[player] + later[player], kept):
                    when = history_in_words(stage, _way_to(histories, t, states))
                    told, instead = (stage.actions[player][p[player]] for p in (planned, played))
                    words = "{}, {} is told to {} in round {}, for {} from then on. To {} gives {}."
                    return say(
                        words, when, name_of(stage, player), told, t + 1, kept, instead, total
                    )
    return None


def _way_to(histories: Histories, t: int, states: States) -> list[Profile]:
    history: list[Profile] = []
    for reached in histories[t:0:-1]:
        states, played = reached[states]
        history.insert(0, played)
    return history
