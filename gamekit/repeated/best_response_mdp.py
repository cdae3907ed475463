"""A best response to an automaton, by Howard's policy iteration (1960).

Nothing but its state affects what the automaton will do, so the other player faces a Markov
decision process. Some best response is then a *policy*: one action for each state. A policy with
values V is best just when it passes Bellman's test, in every state s and for every action a:

    V(s) >= reward(s, a) + delta * V(after(s, a)).

A player who does as well as every policy does as well as every strategy, mixed or with a memory.

`policy_iteration` works at one value of delta. `where_best` makes the test for all values at once.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

import sympy

from gamekit.core.parsing.coerce import fraction
from gamekit.exact.parameter_region import Region
from gamekit.exact.polynomials import as_numer_denom
from gamekit.exact.sign_conditions import AT_LEAST_ZERO, ZERO, Atom, Formula, all_of, any_of
from gamekit.normal_form.game import Profile, payoff_at
from gamekit.repeated.game import (
    CompiledAutomaton,
    OutcomePath,
    Ratio,
    RepeatedGame,
    discounted_sum,
    total_as_ratio,
    until_repeat,
)

Policy = dict[int, int]  # the action to take in each state
StateAction = tuple[int, int]  # a state and an action


def policy_iteration(
    reward: dict[StateAction, Fraction], after: dict[StateAction, int], delta: Fraction
) -> Policy:
    """Value the policy, switch wherever an action beats it, and repeat until none does.

    Howard switches to the best such action, but any will do.
    """

    def value(state: int) -> Fraction:
        # The rewards are an opening, and then a loop for ever.
        opening, loop = until_repeat(state, lambda s: (reward[s, policy[s]], after[s, policy[s]]))
        return discounted_sum(opening, loop, delta)

    policy = {s: 0 for s, _ in reward}
    while True:
        V = {s: value(s) for s in policy}
        better = {s: a for s, a in reward if reward[s, a] + delta * V[after[s, a]] > V[s]}
        if not better:
            return policy
        policy |= better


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

    def profile(self, state: int, action: int) -> Profile:
        theirs = self.other.moves[state]
        return (theirs, action) if self.player else (action, theirs)

    def reward(self, state: int, action: int) -> sympy.Expr:
        return payoff_at(self.repeated.stage, self.player, self.profile(state, action))

    def after(self, state: int, action: int) -> int:
        return self.other.table[state][self.other.moves[state]][action]

    def path(self, policy: Policy, start: int = 0) -> OutcomePath:
        def step(state: int) -> tuple[Profile, int]:
            return self.profile(state, policy[state]), self.after(state, policy[state])

        return OutcomePath(*until_repeat(start, step))

    def policies(self, so_far: Policy | None = None, state: int = 0) -> Iterator[Policy]:
        """Every policy, given only for the states that it leads to."""
        so_far = so_far or {}
        if state in so_far:
            yield so_far
            return
        for action in self.actions:
            yield from self.policies(so_far | {state: action}, self.after(state, action))

    def best_policy(self, point: dict[sympy.Symbol, sympy.Expr]) -> Policy:
        """A best policy at these values of delta and the parameters."""
        after = {choice: self.after(*choice) for choice in product(self.states, self.actions)}
        reward = {choice: fraction(self.reward(*choice).xreplace(point)) for choice in after}
        return policy_iteration(reward, after, fraction(point[self.repeated.delta]))

    def where_best(self, policy: Policy, region: Region) -> Formula:
        """When no change of action in any one state improves on the policy: Bellman's test."""
        changes = [(s, a) for s, a in product(self.states, self.actions) if a != policy[s]]
        return all_of(at_least(region, *sides) for sides in self._bellman(policy, changes, region))

    def where_as_good(self, path: OutcomePath, policy: Policy, region: Region) -> Formula:
        """When the path earns as much as the policy, supposing that the policy is best.

        Each move on the path must then be as good as the policy's in that state. With delta = 0,
        only the first move counts.
        """
        state, moves = 0, dict[StateAction, None]()
        for played in path.opening + path.loop * len(self.states):
            moves[state, played[self.player]] = None
            state = self.after(state, played[self.player])
        first, *later = (at_least(region, b, a) for a, b in self._bellman(policy, [*moves], region))
        return all_of([first, any_of([Atom(region.ring.gens[0], ZERO), all_of(later)])])

    def _bellman(
        self, policy: Policy, choices: list[StateAction], region: Region
    ) -> Iterator[tuple[Ratio, Ratio]]:
        """The two sides of Bellman's test, for each choice."""
        V = {
            s: total_as_ratio(self.repeated, self.path(policy, s), self.player) for s in self.states
        }
        for s, a in choices:
            reward, scale = as_numer_denom(self.reward(s, a), region.ring)
            numer, denom = V[self.after(s, a)]
            yield V[s], (reward * denom + region.ring.gens[0] * numer * scale, scale * denom)


def at_least(region: Region, first: Ratio, second: Ratio) -> Formula:
    (a, b), (c, d) = first, second
    numer, denom = (a * d - c * b).cancel(b * d)
    return region.ratio_has_sign(numer, denom, AT_LEAST_ZERO)
