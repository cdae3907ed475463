"""Security levels. Maximin is the most that a player can guarantee; minimax is the least that the
others can hold them to. Both look only at that player's payoffs, and maximin <= minimax."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import product
from typing import Any

import sympy

from gamekit.core.errors import GameError
from gamekit.core.parsing.coerce import fraction
from gamekit.core.prose import Prose, applied, equation, joined, listed, say, styled
from gamekit.core.repr_mixins import RichRepr
from gamekit.core.steps import Step, Steps
from gamekit.exact.parameter_region import Region
from gamekit.exact.polynomials import factored
from gamekit.exact.sign_conditions import AT_LEAST_ZERO, all_of
from gamekit.normal_form.game import Game, as_game, payoff_matrix, player_number, region_of
from gamekit.normal_form.mixed_strategy import Mix, pure_mix
from gamekit.normal_form.nash import solve
from gamekit.normal_form.steps.indifference import MAX_WRITTEN_OUT, name_of, unused_letter
from gamekit.normal_form.zero_sum_lp import Saddle, saddle_point

Table = Sequence[Sequence[sympy.Expr]]
_DEPENDS = "the answer depends on the values of the letters: choose some with game.subs"
_TOGETHER = "The other players may coordinate here: they mix over their joint choices as one."


@dataclass(frozen=True, repr=False)
class Security(RichRepr):
    """A maximin with the player's safest strategy, or a minimax with the others' harshest one."""

    value: sympy.Expr
    strategy: Mix
    summary: Prose
    _explain: Callable[[], Steps] = field(compare=False)

    @cached_property
    def steps(self) -> Steps:
        return self._explain()


def maximin(game: Game, player: int | str = 0, mixed: bool = False) -> Security:
    """The most that the player can guarantee, whatever the others do."""
    return _Standoff(as_game(game), player, guarding=True).result(mixed)


def minimax(game: Game, player: int | str = 0, mixed: bool = False) -> Security:
    """The least that the others can hold the player to, however well the player replies."""
    return _Standoff(as_game(game), player, guarding=False).result(mixed)


def others_choices(game: Game, player: int) -> list[str]:
    """A name for each column of the player's own table."""
    others = [own for n, own in enumerate(game.actions) if n != player]
    if len(others) == 1:
        return list(others[0])
    return [f"({', '.join(choice)})" for choice in product(*others)]


def best_of(region: Region, values: Sequence[sympy.Expr], sign: int = 1) -> int:
    """The position of the largest value, or with sign -1 the smallest, whatever the letters are."""
    if all(value.is_Rational for value in values):
        return max(range(len(values)), key=lambda n: sign * fraction(values[n]))
    for n, value in enumerate(values):
        if region.valid(all_of(region.has_sign(sign * (value - v), AT_LEAST_ZERO) for v in values)):
            return n
    raise GameError(_DEPENDS)


class _Standoff:
    """One side commits first and the other answers. `guarding`: the player is the one to commit."""

    def __init__(self, game: Game, player: Any, guarding: bool) -> None:
        self.game, self.player, self.guarding = game, player_number(game, player), guarding
        self.table, self.name = payoff_matrix(game, self.player), name_of(game, self.player)
        self.sign = 1 if guarding else -1
        sides = [list(game.actions[self.player]), others_choices(game, self.player)]
        self.choices, self.answers = sides[:: self.sign]
        self.lines: Table = self.table if guarding else list(zip(*self.table))
        others = [name_of(game, n) for n in range(len(game.players)) if n != self.player]
        self.first, self.second = [self.name, listed(others)][:: self.sign]

    def result(self, mixed: bool) -> Security:
        if mixed:
            value, *mixes = self._saddle()
            chances, answer = mixes[:: self.sign]
            strategy = Mix(self.choices, chances)
            explain = partial(self._program, value, strategy, Mix(self.answers, answer))
        else:
            region = region_of(self.game)
            worst = [best_of(region, line, -self.sign) for line in self.lines]
            chosen = best_of(region, [line[n] for line, n in zip(self.lines, worst)], self.sign)
            value, strategy = self.lines[chosen][worst[chosen]], pure_mix(self.choices, chosen)
            explain = partial(self._comparison, worst, value, strategy)
        summary = self._verdict(value, strategy)
        if mixed and len(self.game.players) > 2:
            summary += f" {_TOGETHER}"
        return Security(value, strategy, summary, explain)

    def _saddle(self) -> Saddle:
        if all(value.is_Rational for row in self.table for value in row):
            return saddle_point(self.table)
        for found in solve(Game.zero_sum(self.table, assume=self.game.assume)):
            if not found.on_boundary and found.condition is sympy.true:
                rows, columns = (list(mix.probabilities) for mix in found.strategies)
                return Saddle(found.payoffs[0], rows, columns)
        raise GameError(_DEPENDS)

    def _verdict(self, value: sympy.Expr, strategy: Mix) -> Prose:
        if self.guarding:
            sentence = "{name}'s maximin is {value}: playing {mix} guarantees at least that."
        else:
            sentence = (
                "{name}'s minimax is {value}: {first} can hold them to that by playing {mix}."
            )
        return say(sentence, name=self.name, first=self.first, value=value, mix=strategy)

    def _comparison(self, worst: list[int], value: sympy.Expr, strategy: Mix) -> Steps:
        least, most = ("smallest", "largest")[:: self.sign]
        lines = tuple(
            say("{}: {}, against {}", styled(choice, look="strong"), line[n], self.answers[n])
            for choice, line, n in zip(self.choices, self.lines, worst)
        )
        opening = "For each choice open to {}, find the {} payoff that {} could then get."
        return Steps(
            [
                Step(say(opening, self.first, least, self.name), lines),
                Step(say("Take the {} of those. {}", most, self._verdict(value, strategy))),
            ]
        )

    def _program(self, value: sympy.Expr, strategy: Mix, answer: Mix) -> Steps:
        stem = unused_letter(self.game, int((self.player == 0) != self.guarding))
        letters = [sympy.Symbol(f"{stem}{n + 1}") for n in range(len(self.choices))]
        v = sympy.Symbol("w" if "v" in map(str, self.game.parameters) else "v")
        goal, bound = ("large", "least") if self.guarding else ("small", "most")
        sign = ">=" if self.guarding else "<="
        columns = list(zip(*self.lines))
        small = max(len(self.choices), len(self.answers)) <= MAX_WRITTEN_OUT
        aim = say(
            "Choose a mix for {} that makes {v} as {} as possible, where {} gets at {} {v} against "
            "every reply. Each reply gives one linear inequality, so this is a linear program.",
            *(self.first, goal, self.name, bound),
            v=v,
        )
        steps = [Step(aim)]
        if small:
            sums = [sympy.Add(*(a * x for a, x in zip(column, letters))) for column in columns]
            program = (
                *(
                    say("{}  (against {})", equation(s, v, sign=sign), a)
                    for s, a in zip(sums, self.answers)
                ),
                equation(sympy.Add(*letters), 1),
                joined(equation(x, 0, sign=">=") for x in letters),
            )
            naming = say(
                "Let {} be the probabilities of {}.", listed(letters), listed(self.choices)
            )
            at = dict(zip(letters, strategy.probabilities))
            solved = joined(equation(*pair) for pair in (*at.items(), (v, value)))
            earned = joined(
                equation(applied("E", a), factored(s.xreplace(at)))
                for s, a in zip(sums, self.answers)
            )
            steps += [
                Step(naming, program),
                Step(say("Solve the program."), (solved,)),
                Step(
                    say("Check the mix against each reply: all give at {} {}.", bound, value),
                    (earned,),
                ),
            ]
        proof = (
            "No mix can do better, because {} could reply with {}, and then no choice gives {} "
            "{} than {}."
        )
        more = "more" if self.guarding else "less"
        steps.append(Step(say(proof, self.second, answer, self.name, more, value)))
        if len(self.game.players) > 2:
            steps.append(Step(say(_TOGETHER)))
        return Steps([*steps, Step(self._verdict(value, strategy))])
