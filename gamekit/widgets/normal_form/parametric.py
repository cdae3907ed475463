"""Widgets for games with letters: solved once in symbols, and substituted as the sliders move."""

from dataclasses import replace
from itertools import product
from typing import Any

import sympy

from gamekit import catalog
from gamekit.core.errors import GameError
from gamekit.core.prose import Math, Prose, equation, joined, listed, say, styled, values_given
from gamekit.dispatch import solve
from gamekit.display.learning.time_series import population_picture
from gamekit.display.normal_form import payoff_lines as pictures
from gamekit.display.normal_form.case_map import case_map, map_spans
from gamekit.display.plot_helpers import drawable, number, padded, short
from gamekit.learning.replicator_dynamics import replicator_dynamics
from gamekit.normal_form.completely_mixed import CompletelyMixed
from gamekit.normal_form.equilibrium import Equilibrium, Solution
from gamekit.normal_form.game import Game, as_game, payoff_matrix
from gamekit.normal_form.mixed_strategy import Mix
from gamekit.normal_form.steps.phrases import name_of, unused_letter
from gamekit.widgets.base.controls import slider
from gamekit.widgets.base.panel import Panel, View
from gamekit.widgets.base.parameter_sliders import ParameterSliders, Point, holds_at
from gamekit.widgets.base.require_shape import require_shape
from gamekit.widgets.normal_form.indifference import column_lines

DURATION = 5.0
_START = {"R": 8, "D": 6, "V": 3, "C": 6}
_OTHER_STARTS = (0.02, 0.2, 0.4, 0.6, 0.8, 0.98)


def hawk_dove(game: Game | None = None) -> Panel:
    """Slide the letters of a 2 by 2 game, and watch the formula, the numbers and the lines.

    >>> panel = gk.widgets.hawk_dove()
    >>> panel.move(R=2, D=1)
    >>> panel.sentence
    'With R = 2 and D = 1, Row plays hawk with probability 1/2. ...'
    """
    game = require_shape(game, catalog.hawk_dove, rows=2, columns=2, letters=True)
    if not game.parameters:
        raise GameError("this widget needs a game with letters: try gk.widgets.payoff_lines(game)")
    letters, solution = ParameterSliders(game, _START), solve(game)
    p, first = sympy.Symbol(unused_letter(game, 0)), game.actions[0][0]
    lines = column_lines(game, 0, 1)
    ends = product(*((span.stops[0], span.stops[-1]) for span in letters.spans.values()))
    extremes = (
        v.xreplace(dict(zip(letters.spans, end))) for end in ends for x in lines for v in x[1:3]
    )
    frame = pictures.AxesSpec(
        f"{p}, the probability that {short(game.players[0])} plays {short(first)}",
        f"{short(game.players[1])}'s expected payoff",
        padded([value for value in extremes if value.is_finite] or [0], 0.06),
    )

    def view(**values: Any) -> View:
        point = letters.point(values)
        now = [
            x._replace(
                label=name, at_zero=x.at_zero.xreplace(point), at_one=x.at_one.xreplace(point)
            )
            for x, name in zip(lines, game.actions[1])
        ]
        if (found := _fully_mixed(solution, point)) is None:
            words = "With {} no equilibrium has both players mixing."
            if CompletelyMixed(game.subs(point), 0, lambda mix: mix.probabilities[0]).cases:
                words = "With {} ties give a whole range of equilibria in which both players mix."
            sentence = say(words, values_given(point))
            return View(sentence, pictures.moving_lines(str(sentence), frame, now, None, None, ""))
        formulas = found.strategies[0][first], found.payoffs[1]
        chance, payoff = (formula.xreplace(point) for formula in formulas)
        sentence = say(
            "With {}, {} plays {} with probability {}. Then {} is indifferent, and expects {}.",
            *(
                values_given(point),
                name_of(game, 0),
                styled(first, 0),
                chance,
                name_of(game, 1),
                payoff,
            ),
        )
        label = f"{p} = {number(chance)}, payoff {number(payoff)}"
        picture = pictures.moving_lines(str(sentence), frame, now, None, (chance, payoff), label)
        names = p, Math("payoff", r"\text{payoff}")
        worked = (equation(n, f, f.xreplace(point)) for n, f in zip(names, formulas))
        return View(sentence, picture, joined(worked, ",\u2003\u2003"))

    return Panel(f"How do {listed(letters.spans)} move the mix?", view, letters.controls, game=game)


def _fully_mixed(solution: Solution, point: Point) -> Equilibrium | None:
    mixing = (e for e in solution if all(len(mix.support) == 2 for mix in e.strategies))
    return next((e for e in mixing if holds_at(e, point)), None)


def population(game: Game | None = None) -> Panel:
    """Watch a population drift, when whichever of two actions does better spreads.

    >>> gk.widgets.population().sentence
    'When a share 9/10 play hawk, ... So hawk shrinks, to about 40% by the end.'
    """
    game = require_shape(game, catalog.hawk_dove, rows=2, columns=2, letters=True)
    if payoff_matrix(game, 0) != payoff_matrix(game, 1):
        raise GameError("a population needs a symmetric game: make one with gk.Game.symmetric")
    letters, solution, (first, second) = (
        ParameterSliders(game, _START),
        solve(game),
        game.actions[0],
    )

    def view(**values: Any) -> View:
        point, share = letters.point(values), values["starting share"]
        table = [[value.xreplace(point) for value in row] for row in game.payoffs[0]]
        earned = [a * share + b * (1 - share) for a, b in table]
        found = _fully_mixed(solution, point)
        rest = found.strategies[0][first].xreplace(point) if found else None
        rough = [[drawable(value) for value in row] for row in table]
        shares = replicator_dynamics(rough, [float(share), *_OTHER_STARTS], DURATION)
        sentence = say(
            "When a share {} play {}, {} earns {} and {} earns {}. {}",
            *(share, first, first, earned[0], second, earned[1]),
            _trend(first, share, earned[0] - earned[1], shares[-1, 0]),
        )
        return View(
            sentence, population_picture(str(sentence), short(first), DURATION, shares, rest)
        )

    start = {"starting share": slider("start", 0, 1, "1/20", "9/10")}
    return Panel("Where does the population end up?", view, start | letters.controls, game=game)


def _trend(action: str, share: sympy.Expr, lead: sympy.Expr, end: float) -> Prose:
    if share in (0, 1):
        return say("Everyone plays the same way, so there is nobody different to copy.")
    if lead == 0:
        return say("Neither does better, so the share stays put.")
    way = "spreads" if lead > 0 else "shrinks"
    return say("So {} {}, to about {} by the end.", action, way, f"{end:.0%}")


def regions(game: Game | None = None) -> Panel:
    """Move a point over the map of a game's cases, for one or two letters.

    >>> gk.widgets.regions().sentence
    'V = 2 and C = 3 is in case 1, where V < C. ...'
    """
    game = catalog.hawk_dove_biology() if game is None else as_game(game)
    cases = solve(game).cases
    letters = ParameterSliders(game, {"V": 2, "C": 3}, map_spans(cases))

    def view(**values: Any) -> View:
        point = letters.point(values)
        n, case = next(
            x for x in enumerate(cases, 1) if x[1].condition.xreplace(point) == sympy.true
        )
        sentence = say("{} is in case {}, where {}.", values_given(point), n, case.condition)
        if not case.decided:
            return View(
                sentence + " It was not decided within the work allowed.", case_map(cases, point)
            )
        found = joined((_numbers(e, point) for e in case.equilibria), "; ")
        ties = len(case.components) < len(case.equilibria)
        kind = "Ties give whole ranges of equilibria, with ends at" if ties else "The equilibria:"
        return View(sentence + say(" {} {}.", kind, found), case_map(cases, point))

    return Panel(
        "Which equilibria are there, and where does that change?", view, letters.controls, game=game
    )


def _numbers(found: Equilibrium, point: Point) -> Equilibrium:
    mixes = (Mix(list(m), (p.xreplace(point) for p in m.probabilities)) for m in found.strategies)
    return replace(found, strategies=tuple(mixes))
