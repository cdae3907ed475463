"""How patient players must be for two automata to be a Nash equilibrium of a repeated game.

Each must earn at least as much as the best rule for replying to the other (see `reply_process`).
If the rules are few, all are compared. Otherwise policy iteration finds a best rule at some delta,
Bellman's test says for which other values it stays best, and so on until every value is covered.

The total along a long path is a polynomial of too high a degree to factor. Such a path is compared
with each best rule move by move instead, which needs only the rule's own totals.
"""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from gamekit.core.errors import GameError
from gamekit.core.progress_bar import progress
from gamekit.core.repr_mixins import HasPicture
from gamekit.core.steps import Steps
from gamekit.exact.parameter_region import Region
from gamekit.exact.sign_conditions import Formula, all_of, any_of, negated
from gamekit.exact.simplify_condition import shortened
from gamekit.repeated.best_response_mdp import BestResponseMDP, at_least
from gamekit.repeated.critical_discount import solved_for_delta
from gamekit.repeated.game import (
    CompiledAutomaton,
    OutcomePath,
    RepeatedGame,
    as_repeated,
    compile_automata,
    discounted,
    path_of,
    region_with_delta,
    total_of,
)

FEW_RULES = 24
MAX_LISTED = 1_000  # rules to compare one by one, if policy iteration cannot finish
MAX_RULES = 200  # for policy iteration to find
LONGEST_PATH = 400
LONG_PATH = 60


@dataclass(frozen=True)
class Deviation:
    """Another way for one player to play, what it earns, and when it does not pay."""

    player: int
    path: OutcomePath
    payoff: sympy.Expr
    _deterred: Formula | None = field(repr=False)
    _region: Region = field(repr=False, compare=False)
    _planned: sympy.Expr = field(repr=False, compare=False)

    @property
    def is_solved(self) -> bool:
        """False if the planned path is so long that `condition` just compares the two totals."""
        return self._deterred is not None

    @cached_property
    def condition(self) -> Boolean:
        if self._deterred is None:
            return sympy.Ge(self._planned, self.payoff, evaluate=False)
        return solved_for_delta(self._region, shortened(self._region, self._deterred))


@dataclass(frozen=True, repr=False)
class NashCondition(HasPicture):
    """The two strategies are a Nash equilibrium exactly when `condition` holds.

    If `complete` is false the work allowed ran out: the condition is needed, and may not be enough.
    """

    repeated: RepeatedGame
    machines: tuple[CompiledAutomaton, CompiledAutomaton]
    path: OutcomePath
    payoffs: tuple[sympy.Expr, ...]
    condition: Boolean
    deviations: tuple[Deviation, ...]
    complete: bool
    all_rules: tuple[bool, ...]  # for each player, whether every rule is among the deviations

    @cached_property
    def steps(self) -> Steps:
        from gamekit.repeated.steps import condition_steps

        return condition_steps(self)


def nash_condition(repeated: Any, first: Any, second: Any = None) -> NashCondition:
    """When two automata are a Nash equilibrium. With only one given, it meets itself."""
    repeated = as_repeated(repeated)
    machines = compile_automata(repeated, first, first if second is None else second)
    region, path = region_with_delta(repeated), path_of(*machines)
    if (length := len(path.opening + path.loop)) > LONGEST_PATH:
        raise GameError(
            f"these two take {length:,} rounds to repeat themselves, and the limit is "
            f"{LONGEST_PATH}"
        )
    search = _Search(region, path, tuple(total_of(repeated, path, player) for player in (0, 1)))
    all_rules, complete = [], True
    for player in (0, 1):
        process = BestResponseMDP(repeated, player, machines[1 - player])
        rules = list(islice(process.every_rule(), MAX_LISTED + 1))
        before = len(search.deviations), len(search.needed)
        covered = (search.is_long or len(rules) > FEW_RULES) and search.add_best_rules(process)
        all_rules.append(not covered and not search.is_long and len(rules) <= MAX_LISTED)
        if all_rules[-1]:
            del search.deviations[before[0] :], search.needed[before[1] :]
            for other in dict.fromkeys(map(process.path, rules)):
                search.add(process, other)
        else:
            complete = complete and covered
    holds = shortened(region, all_of(search.needed))
    return NashCondition(
        repeated,
        machines,
        path,
        search.payoffs,
        solved_for_delta(region, holds),
        tuple(search.deviations),
        complete or holds is False,
        tuple(all_rules),
    )


@dataclass
class _Search:
    """The deviations from `path` that have been found, and the conditions that are `needed`."""

    region: Region
    path: OutcomePath
    payoffs: tuple[sympy.Expr, ...]
    deviations: list[Deviation] = field(default_factory=list)
    needed: list[Formula] = field(default_factory=list)

    @property
    def is_long(self) -> bool:
        return len(self.path.opening + self.path.loop) > LONG_PATH

    def add(self, process: BestResponseMDP, other: OutcomePath) -> None:
        repeated, player, deterred = process.repeated, process.player, None
        if other == self.path:
            return
        if not self.is_long:
            stay, leave = (discounted(repeated, path, player) for path in (self.path, other))
            self.needed.append(deterred := at_least(self.region, stay, leave))
        payoff, planned = total_of(repeated, other, player), self.payoffs[player]
        self.deviations.append(Deviation(player, other, payoff, deterred, self.region, planned))

    def add_best_rules(self, process: BestResponseMDP) -> bool:
        """Add rules until one is best wherever the pair may be an equilibrium. True if done."""
        region, covered, known = self.region, list[Formula](), set[OutcomePath]()
        for _ in progress(range(MAX_RULES), "Trying replies"):
            uncovered = negated(any_of(covered))
            if region.satisfiable(doubtful := all_of([uncovered, *self.needed])) is False:
                return True
            if (point := region.example(doubtful) or region.example(uncovered)) is None:
                return False
            rule = process.best_rule(point)
            covered.append(process.where_best(rule, region))
            if self.is_long:
                as_good = process.where_as_good(self.path, rule, region)
                self.needed.append(any_of([negated(covered[-1]), as_good]))
            if (other := process.path(rule)) not in known:
                known.add(other)
                self.add(process, other)
        return False
