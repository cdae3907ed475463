"""The question "find an equilibrium", and the checks that any would-be mix must pass."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

import sympy

from gamekit.exact.polynomials import tidy
from gamekit.exact.prose import Prose, joined, listed, prose, say, styled, values_given
from gamekit.exact.signs import AT_LEAST_ZERO, NONZERO, ZERO, Formula, all_of, any_of, negated
from gamekit.exercises.answers import read_chances, says_none, typed
from gamekit.exercises.kinds.basic import ROUNDED_CREDIT, is_rounding_of, telling_point
from gamekit.exercises.kinds.mixes import (
    OWN_PAYOFFS,
    at_point,
    earnings_against,
    earnings_in_words,
    own_payoff_mixes,
    two_player,
)
from gamekit.exercises.question import Feedback, Question, right, wrong
from gamekit.games.game import Game, expected_payoffs, letters_in, region_of
from gamekit.games.mix import Mix
from gamekit.solvers.blackboard import actions_of, name_of
from gamekit.solvers.hand_method import indifference
from gamekit.solvers.nash import solve
from gamekit.solvers.results import Equilibrium

MIX_FORM = (
    "a probability for each action, in order, with commas between them and 0 for an unused "
    "action; or the name of one action"
)
ROUNDED = "That is close, but those are rounded decimals. Give exact fractions."


def is_rounded(answer: Mix, target: Mix) -> bool:
    pairs = list(zip(answer.probabilities, target.probabilities))
    return answer != target and all(a == b or is_rounding_of(a, b) for a, b in pairs)


def not_a_mix(mix: Mix, whose: Any) -> Feedback | None:
    """Feedback if these numbers cannot be the probabilities of a choice."""
    if negative := [p for p in mix.probabilities if p.is_number and p < 0]:
        words = (
            "{} is negative, so it is not a probability. If the equations gave you that, some "
            "action goes unused: try fewer."
        )
        return wrong("negative", words, negative[0])
    if (total := tidy(sympy.Add(*mix.probabilities))) != 1:
        return wrong(
            "sum", "{} probabilities add up to {}, but they must add up to 1.", whose, total
        )
    return None


def same(first: Mix, second: Mix) -> bool:
    return len(first) == len(second) and all(
        tidy(a - b) == 0 for a, b in zip(first.probabilities, second.probabilities)
    )


def equilibrium(game: Game, mixed: bool = False) -> Question:
    """Give any equilibrium of a two-player game; with `mixed`, any that is not pure."""
    return _EquilibriumQuestion(two_player(game), mixed)


class _EquilibriumQuestion(Question):
    fields = ("row", "column")
    form = MIX_FORM

    def __init__(self, game: Game, mixed: bool) -> None:
        self.game, self.mixed = game, mixed
        orders = (say("{}'s ({})", name_of(game, n), joined(game.actions[n])) for n in (0, 1))
        self.prompt = say(
            "Find an equilibrium{}. Give the probabilities of {} actions.{}",
            " in which somebody mixes" if mixed else "",
            listed(orders),
            ' Answer "none" for both if there is no such equilibrium.' if mixed else "",
        )

    @cached_property
    def _targets(self) -> list[Equilibrium]:
        """The equilibria that would do, the most instructive first."""
        solution = solve(self.game)
        found = [e for e in solution if not e.on_boundary and not (self.mixed and e.is_pure)]
        if self.mixed and not found and not self.game.parameters:
            found = list(self._inside_a_range(solution))
        return sorted(
            found,
            key=lambda e: (
                e.condition is not sympy.true,
                -sum(len(m.support) for m in e.strategies) * self.mixed,
            ),
        )

    def _inside_a_range(self, solution: Any) -> Iterator[Equilibrium]:
        for block in (block for component in solution.components for block in component.blocks):
            used = [
                [a for a in own if any(a in m.support for m in mixes)]
                for own, mixes in zip(self.game.actions, block)
            ]
            if max(map(len, used)) > 1 and (found := indifference(self.game, *used).equilibrium):
                yield found

    def _read(self, field: str, given: Any) -> Mix | None:
        actions = self.game.actions[self.fields.index(field)]
        return (
            None
            if says_none(given) and given not in actions
            else read_chances(given, actions, letters_in(self.game))
        )

    def _in_words(self, value: Any) -> Prose:
        return prose("none" if value is None else value)

    def _judge(self, row: Mix | None, column: Mix | None) -> Feedback:
        if row is None or column is None:
            if self._targets or row is not column:
                return wrong(
                    "none", "Give a mix for each player, or none for both. {}", self._hint()
                )
            return right("Every equilibrium of this game is pure.")
        mixes = row, column
        flaws = [not_a_mix(mix, say("{}'s", name_of(self.game, n))) for n, mix in enumerate(mixes)]
        region = region_of(self.game)
        holds = False if any(f is not None for f in flaws) else self._holds(region, mixes)
        if region.always(holds) or (
            holds and any(all(map(same, mixes, e.strategies)) for e in self._targets)
        ):
            if self.mixed and all(len(mix.support) == 1 for mix in mixes):
                return wrong(
                    "pure", "That is an equilibrium, but nobody mixes in it. Is there another?"
                )
            payoffs = expected_payoffs(self.game, mixes)
            return right("Neither player can gain by changing. They expect {}.", listed(payoffs))
        for found in self._targets:
            if all(is_rounded(a, b) or a == b for a, b in zip(mixes, found.strategies)):
                return wrong("rounded", ROUNDED, credit=ROUNDED_CREDIT)
        for flaw in flaws:
            if flaw is not None:
                return flaw
        slip, guess = self._slip(mixes)
        if self.game.parameters and slip == "other" and (lucky := region.example(holds)):
            slip, guess = (
                "some-values",
                say("It is right only for some values, such as {}.", values_given(lucky)),
            )
        half = any(
            same(a, b) and len(b.support) > 1
            for e in self._targets
            for a, b in zip(mixes, e.strategies)
        )
        return wrong(
            slip, "{} {}", self._failure(region, mixes, holds), guess, credit=Fraction(half, 2)
        )

    def _holds(self, region: Any, mixes: tuple[Mix, Mix]) -> Formula:
        """When these are real mixes that use best replies alone."""
        parts = []
        for player, mix in enumerate(mixes):
            earned = earnings_against(self.game, player, mixes[1 - player])
            for p, own in zip(mix.probabilities, earned):
                best = all_of(region.has_sign(own - value, AT_LEAST_ZERO) for value in earned)
                parts += [
                    region.has_sign(sympy.denom(p), NONZERO),
                    region.has_sign(p, AT_LEAST_ZERO),
                ]
                parts.append(any_of([region.has_sign(p, ZERO), best]))
        return all_of(parts)

    def _failure(self, region: Any, mixes: tuple[Mix, Mix], holds: Formula) -> Prose:
        point = telling_point(region, negated(holds))
        if self.game.parameters and not point:
            return say("That is not always an equilibrium.")
        opening = say("Try {}. ", values_given(point)) if point else prose("")
        game, now = self.game.subs(point), [at_point(mix, point) for mix in mixes]
        if not all(p.is_finite and p >= 0 for mix in now for p in mix.probabilities):
            return opening + "Your formulas do not give probabilities there."
        for player in (1, 0):
            earned = earnings_against(game, player, now[1 - player])
            used = [n for n, p in enumerate(now[player].probabilities) if p != 0]
            worst = min(used, key=earned.__getitem__)
            if earned[worst] < max(earned):
                best = earned.index(max(earned))
                facts = earnings_in_words(game, player, now[1 - player], sorted([worst, best]))
                advice = "For them to mix, those must be equal." if best in used else ""
                return opening + say(
                    "{}, so they would not play {}. {}",
                    facts,
                    actions_of(game, player, [worst]),
                    advice,
                )
        return opening

    def _slip(self, mixes: tuple[Mix, Mix]) -> tuple[str, Prose]:
        guesses: dict[str, Prose] = {}
        for found in (e for e in self._targets if not e.is_pure):
            off = [n for n in (0, 1) if not same(mixes[n], found.strategies[n])]
            for n in off:
                if any(same(mixes[n], mix) for mix in own_payoff_mixes(self.game, n)):
                    names = {"me": name_of(self.game, n), "them": name_of(self.game, 1 - n)}
                    guesses.setdefault("own-payoffs", say(OWN_PAYOFFS, **names))
            if all(mixes[n].probabilities[::-1] == found.strategies[n].probabilities for n in off):
                guesses["swapped"] = say("Are the probabilities in the right order?")
        return next(iter(guesses), "other"), joined(guesses.values(), " ")

    def _hint(self) -> Any:
        if not self._targets or self._targets[0].is_pure:
            return say("Mark each player's best replies. Is any cell marked twice?")
        used = [len(mix.support) for mix in self._targets[0].strategies]
        if tuple(used) == self.game.shape:
            return say(
                "Give {me}'s probabilities letters, adding up to 1. Write what {them} expects from "
                "each action, set those equal, and solve. Then swap the players' parts.",
                me=name_of(self.game, 0),
                them=name_of(self.game, 1),
            )
        uses = (
            say("{} uses {}", name_of(self.game, n), listed(styled(a, n) for a in mix.support))
            for n, mix in enumerate(self._targets[0].strategies)
        )
        return say(
            "Suppose that {}. Choose each mix to make the other player indifferent between those.",
            joined(uses, ", and "),
        )

    def _working(self) -> Any:
        return self._targets[0].steps if self._targets else solve(self.game).steps

    def _right_answer(self) -> dict[str, Any]:
        if not self._targets:
            return dict.fromkeys(self.fields, "none")
        return dict(zip(self.fields, map(typed, self._targets[0].strategies)))
