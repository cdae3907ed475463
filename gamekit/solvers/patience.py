"""How patient players must be for two automata to be a Nash equilibrium of a repeated game.

Each must earn at least as much as the best rule for replying to the other (see `reply_process`).
If the rules are few, all are compared. Otherwise policy iteration finds a best rule at some delta,
Bellman's test says for which other values it stays best, and so on until every value is covered.
"""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from gamekit.exact.errors import GameError
from gamekit.exact.progress import progress
from gamekit.exact.region import Region
from gamekit.exact.shortening import shortened
from gamekit.exact.shown import Drawn
from gamekit.exact.signs import Formula, all_of, any_of, negated
from gamekit.exact.steps import Steps
from gamekit.games.repeated import (
    Machine,
    Path,
    RepeatedGame,
    as_repeated,
    discounted,
    machines_of,
    path_of,
    region_with_delta,
    total_of,
)
from gamekit.solvers.reply_process import ReplyProcess, at_least
from gamekit.solvers.thresholds import solved_for_delta

FEW_RULES = 24
MOST_LISTED = 1_000  # rules to compare one by one, if policy iteration cannot finish
MOST_RULES = 200  # for policy iteration to find
LONGEST_PATH = 400


@dataclass(frozen=True)
class Deviation:
    """Another way for one player to play, what it earns, and when it does not pay."""

    player: int
    path: Path
    payoff: sympy.Expr
    _deterred: Formula = field(repr=False)
    _region: Region = field(repr=False, compare=False)

    @cached_property
    def condition(self) -> Boolean:
        return solved_for_delta(self._region, shortened(self._region, self._deterred))


@dataclass(frozen=True, repr=False)
class NashCondition(Drawn):
    """The two strategies are a Nash equilibrium exactly when `condition` holds.

    If `complete` is false the work allowed ran out: the condition is needed, and may not be enough.
    """

    repeated: RepeatedGame
    machines: tuple[Machine, Machine]
    path: Path
    payoffs: tuple[sympy.Expr, ...]
    condition: Boolean
    deviations: tuple[Deviation, ...]
    complete: bool
    all_rules: tuple[bool, ...]  # for each player, whether every rule is among the deviations

    @cached_property
    def steps(self) -> Steps:
        from gamekit.solvers.repeated_words import condition_steps

        return condition_steps(self)


def nash_condition(repeated: Any, first: Any, second: Any = None) -> NashCondition:
    """When two automata are a Nash equilibrium. With only one given, it meets itself."""
    repeated = as_repeated(repeated)
    machines = machines_of(repeated, first, first if second is None else second)
    region, path = region_with_delta(repeated), path_of(*machines)
    if (length := len(path.opening + path.loop)) > LONGEST_PATH:
        raise GameError(
            f"these two take {length:,} rounds to repeat themselves, and the limit is "
            f"{LONGEST_PATH}"
        )
    deviations: list[Deviation] = []
    all_rules, complete = [], True
    for player in (0, 1):
        process = ReplyProcess(repeated, player, machines[1 - player])
        rules = list(islice(process.every_rule(), MOST_LISTED + 1))
        found = list(deviations)
        covered = len(rules) > FEW_RULES and _add_best_rules(process, region, path, found)
        all_rules.append(not covered and len(rules) <= MOST_LISTED)
        if all_rules[-1]:
            others = dict.fromkeys(map(process.path, rules))
            deviations += [_deviation(process, region, path, p) for p in others if p != path]
        else:
            deviations, complete = found, complete and covered
    holds = shortened(region, all_of(deviation._deterred for deviation in deviations))
    return NashCondition(
        repeated,
        machines,
        path,
        tuple(total_of(repeated, path, player) for player in (0, 1)),
        solved_for_delta(region, holds),
        tuple(deviations),
        complete or holds is False,
        tuple(all_rules),
    )


def _deviation(process: ReplyProcess, region: Region, kept: Path, other: Path) -> Deviation:
    stay, leave = (discounted(process.repeated, path, process.player) for path in (kept, other))
    payoff = total_of(process.repeated, other, process.player)
    return Deviation(process.player, other, payoff, at_least(region, stay, leave), region)


def _add_best_rules(
    process: ReplyProcess, region: Region, path: Path, deviations: list[Deviation]
) -> bool:
    """Add rules until one is best wherever the pair may still be an equilibrium. True if done."""
    covered: list[Formula] = []
    known = {path}
    for _ in progress(range(MOST_RULES), "Trying replies"):
        uncovered = negated(any_of(covered))
        doubtful = all_of([uncovered, *(deviation._deterred for deviation in deviations)])
        if region.possible(doubtful) is False:
            return True
        if (point := region.example(doubtful) or region.example(uncovered)) is None:
            return False
        rule = process.best_rule(point)
        covered.append(process.where_best(rule, region))
        if (other := process.path(rule)) not in known:
            known.add(other)
            deviations.append(_deviation(process, region, path, other))
    return False
