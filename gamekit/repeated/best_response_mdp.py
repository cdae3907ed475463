"""Replying to an automaton, as a decision process whose states are the automaton's.

Nothing but its state affects what the automaton will do. So whatever delta is, some best reply
picks its action from that state alone: a *rule*. A player who does at least as well as every rule
therefore does at least as well as every strategy, mixed ones and those with long memories too.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

import sympy

from gamekit.core.parsing.coerce import fraction
from gamekit.exact.parameter_region import Region
from gamekit.exact.polynomials import Poly, as_numer_denom
from gamekit.exact.sign_conditions import AT_LEAST_ZERO, ZERO, Atom, Formula, all_of, any_of
from gamekit.normal_form.game import Profile, payoff_at, profiles_of
from gamekit.repeated.game import CompiledAutomaton, OutcomePath, RepeatedGame, discounted, followed

Policy = dict[int, int]  # the action to take in each of the other player's states
Point = dict[sympy.Symbol, sympy.Expr]


@dataclass(frozen=True)
class BestResponseMDP:
    """The choices that `player` has against the automaton `other`."""

    repeated: RepeatedGame
    player: int
    other: CompiledAutomaton

    @property
    def actions(self) -> range:
        return range(self.repeated.stage.shape[self.player])

    @cached_property
    def states(self) -> list[int]:
        """The automaton's states that the player can bring about."""
        found = [0]
        for state in found:
            found += sorted({self.after(state, action) for action in self.actions} - set(found))
        return found

    def cell(self, state: int, action: int) -> Profile:
        theirs = self.other.moves[state]
        return (theirs, action) if self.player else (action, theirs)

    def reward(self, state: int, action: int) -> sympy.Expr:
        return payoff_at(self.repeated.stage, self.player, self.cell(state, action))

    def after(self, state: int, action: int) -> int:
        return self.other.table[state][self.other.moves[state]][action]

    def path(self, rule: Policy, start: int = 0) -> OutcomePath:
        return followed(start, lambda s: (self.cell(s, rule[s]), self.after(s, rule[s])))

    def every_rule(self, rule: Policy | None = None, state: int = 0) -> Iterator[Policy]:
        """Every rule, given only for the states that it leads to."""
        rule = rule or {}
        if state in rule:
            yield rule
            return
        for action in self.actions:
            yield from self.every_rule(rule | {state: action}, self.after(state, action))

    def best_rule(self, point: Point) -> Policy:
        """A best rule at these values of delta and the letters, by Howard's policy iteration."""
        delta, stage = fraction(point[self.repeated.delta]), self.repeated.stage
        paid = {
            c: fraction(payoff_at(stage, self.player, c).xreplace(point))
            for c in profiles_of(stage)
        }
        rule = dict.fromkeys(self.states, 0)
        while True:
            value = {s: _worth(self.path(rule, s), paid, delta) for s in self.states}
            better = {
                s: a
                for s, a in product(self.states, self.actions)
                if paid[self.cell(s, a)] + delta * value[self.after(s, a)] > value[s]
            }
            if not better:
                return rule
            rule |= better

    def where_best(self, rule: Policy, region: Region) -> Formula:
        """When no change of action in any one state improves on the rule: Bellman's test."""
        changes = [(s, a) for s, a in product(self.states, self.actions) if a != rule[s]]
        return all_of(at_least(region, *pair) for pair in self._changed(rule, changes, region))

    def where_as_good(self, path: OutcomePath, rule: Policy, region: Region) -> Formula:
        """When the path earns as much as the rule, supposing that the rule is best.

        Each move on the path must then be as good as the rule's in that state. With delta = 0,
        only the first move counts.
        """
        state, moves = 0, dict[tuple[int, int], None]()
        for cell in path.opening + path.loop * len(self.states):
            moves[state, cell[self.player]] = None
            state = self.after(state, cell[self.player])
        first, *later = (at_least(region, b, a) for a, b in self._changed(rule, moves, region))
        return all_of([first, any_of([Atom(region.ring.gens[0], ZERO), all_of(later)])])

    def _changed(
        self, rule: Policy, changes: Iterable[tuple[int, int]], region: Region
    ) -> Iterator[tuple[tuple[Poly, Poly], tuple[Poly, Poly]]]:
        """For each state and action: the rule's total from there, and with that action first."""
        value = {s: discounted(self.repeated, self.path(rule, s), self.player) for s in self.states}
        for state, action in changes:
            now, scale = as_numer_denom(self.reward(state, action), region.ring)
            top, bottom = value[self.after(state, action)]
            yield value[state], (now * bottom + region.ring.gens[0] * top * scale, scale * bottom)


def _worth(path: OutcomePath, paid: dict[Profile, Fraction], delta: Fraction) -> Fraction:
    once, again = (sum(paid[c] * delta**t for t, c in enumerate(cells)) for cells in path)
    return once + delta ** len(path.opening) * again / (1 - delta ** len(path.loop))


def difference(first: tuple[Poly, Poly], second: tuple[Poly, Poly]) -> tuple[Poly, Poly]:
    """One fraction of polynomials less another, in lowest terms."""
    return (first[0] * second[1] - second[0] * first[1]).cancel(first[1] * second[1])


def at_least(region: Region, first: tuple[Poly, Poly], second: tuple[Poly, Poly]) -> Formula:
    return region.ratio_has_sign(*difference(first, second), AT_LEAST_ZERO)
