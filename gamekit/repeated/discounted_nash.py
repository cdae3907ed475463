"""The discount factors for which two automata are a Nash equilibrium of a repeated game.

Round t counts delta^t, and some best response to an automaton is a *policy*: one action for each of
its states. So the pair is an equilibrium just when, for each player and each of their policies,

    total along the planned path >= total from following the policy.

`is_nash_at` is the plain version, for one delta. `nash_condition` keeps delta as a symbol. If the
policies are many, policy iteration finds a best one at some delta, Bellman's test says for which
other values it stays best, and so on until every value is covered.

The total along a long path is a polynomial of too high a degree to factor. Such a path is compared
with each best policy move by move instead, which needs only the policy's own totals.
"""

from dataclasses import dataclass, field
from itertools import islice

import sympy

from gamekit.core.errors import GameError
from gamekit.core.progress_bar import progress
from gamekit.exact.parameter_region import Region
from gamekit.exact.sign_conditions import Formula, all_of, any_of, negated
from gamekit.exact.simplify_condition import shortened
from gamekit.repeated.best_response_mdp import BestResponseMDP, at_least
from gamekit.repeated.critical_discount import solved_for_delta
from gamekit.repeated.game import (
    Automata,
    OutcomePath,
    RepeatedGame,
    RepeatedLike,
    as_repeated,
    compile_automata,
    path_of,
    region_with_delta,
    total_as_ratio,
    total_of,
)
from gamekit.repeated.results import Deviation, NashCondition
from gamekit.repeated.steps import condition_steps
from gamekit.repeated.strategies import AutomatonLike

FEW_POLICIES = 24
MAX_LISTED = 1_000  # policies to compare one by one, if policy iteration cannot finish
MAX_POLICIES = 200  # for policy iteration to find
MAX_PATH = 400
LONG_PATH = 60


def is_nash_at(repeated: RepeatedGame, automata: Automata, delta: sympy.Rational) -> bool:
    for player in (0, 1):
        mdp = BestResponseMDP(repeated, player, automata[1 - player])
        planned = total_of(repeated, path_of(automata), player)
        for policy in mdp.policies():
            gain = total_of(repeated, mdp.path(policy), player) - planned
            if gain.subs(repeated.delta, delta) > 0:
                return False
    return True


def nash_condition(
    repeated: RepeatedLike, first: AutomatonLike, second: AutomatonLike | None = None
) -> NashCondition:
    """For which discount factors two automata are a Nash equilibrium. One alone meets itself.

    >>> gk.nash_condition(gk.catalog.prisoners_dilemma(), "grim trigger").condition
    delta >= (-R + T)/(-P + T)
    """
    repeated = as_repeated(repeated)
    automata = compile_automata(repeated, first, first if second is None else second)
    region, path = region_with_delta(repeated), path_of(automata)
    if (length := len(path.opening + path.loop)) > MAX_PATH:
        raise GameError(
            f"these two take {length:,} rounds to repeat themselves, and the limit is {MAX_PATH}"
        )
    payoffs, is_long = tuple(total_of(repeated, path, n) for n in (0, 1)), length > LONG_PATH
    needed, deviations, all_listed, complete = list[Formula](), [], [], True
    for player in (0, 1):
        mdp = BestResponseMDP(repeated, player, automata[1 - player])
        policies = list(islice(mdp.policies(), MAX_LISTED + 1))
        search, covered = _Search(mdp, region, path, is_long, list(needed)), False
        if is_long or len(policies) > FEW_POLICIES:
            covered = search.try_best_policies()
        if listed := not covered and not is_long and len(policies) <= MAX_LISTED:
            search = _Search(mdp, region, path, is_long, list(needed))
            for policy in policies:
                search.compare_with(mdp.path(policy))
        for other, deterred in search.deterred.items():
            payoff = total_of(repeated, other, player)
            deviations.append(Deviation(player, other, payoff, deterred, region, payoffs[player]))
        needed, complete = search.needed, complete and (covered or listed)
        all_listed.append(listed)
    holds = shortened(region, all_of(needed))
    condition, complete = solved_for_delta(region, holds), complete or holds is False
    found = tuple(deviations), complete, tuple(all_listed)
    return NashCondition(repeated, automata, path, payoffs, condition, *found, condition_steps)


@dataclass
class _Search:
    """One player's deviations from `path`, and the conditions that are `needed` to deter them."""

    mdp: BestResponseMDP
    region: Region
    path: OutcomePath
    is_long: bool
    needed: list[Formula]
    deterred: dict[OutcomePath, Formula | None] = field(default_factory=dict)

    def compare_with(self, other: OutcomePath) -> None:
        if other == self.path or other in self.deterred:
            return
        self.deterred[other] = None
        if not self.is_long:
            totals = (
                total_as_ratio(self.mdp.repeated, p, self.mdp.player) for p in (self.path, other)
            )
            self.deterred[other] = condition = at_least(self.region, *totals)
            self.needed.append(condition)

    def try_best_policies(self) -> bool:
        """Go on until one is best wherever the pair may be an equilibrium. True if done."""
        mdp, region, covered = self.mdp, self.region, list[Formula]()
        for _ in progress(range(MAX_POLICIES), "Trying replies"):
            uncovered = negated(any_of(covered))
            if region.satisfiable(doubtful := all_of([uncovered, *self.needed])) is False:
                return True
            if (point := region.example(doubtful) or region.example(uncovered)) is None:
                return False
            policy = mdp.best_policy(point)
            covered.append(mdp.where_best(policy, region))
            if self.is_long:
                as_good = mdp.where_as_good(self.path, policy, region)
                self.needed.append(any_of([negated(covered[-1]), as_good]))
            self.compare_with(mdp.path(policy))
        return False
