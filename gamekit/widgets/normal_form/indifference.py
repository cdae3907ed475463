"""Widgets about making the other player indifferent."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import sympy

from gamekit import catalog
from gamekit.core.errors import GameError
from gamekit.core.labels import index_of
from gamekit.core.prose import Prose, equation, listed, prose, say, strong
from gamekit.display.normal_form.payoff_lines import (
    Line,
    axes_for,
    column_lines,
    lines_with_cursor,
    moving_lines,
)
from gamekit.display.normal_form.simplex_plot import triangle_picture
from gamekit.display.plot_helpers import number
from gamekit.normal_form.game import Game, payoff_matrix, player_number
from gamekit.normal_form.indifference import indifference
from gamekit.normal_form.mixed_strategy import Mix, mixed_row
from gamekit.normal_form.pure_nash import pure_equilibria
from gamekit.normal_form.steps.phrases import actions_of, name_of
from gamekit.widgets.base.controls import slider
from gamekit.widgets.base.mix_sliders import MixSliders
from gamekit.widgets.base.panel import Panel, View
from gamekit.widgets.base.parameter_sliders import ParameterSliders
from gamekit.widgets.base.require_shape import require_shape
from gamekit.widgets.base.table_controls import TableEditor

P, V = sympy.symbols("p V")


def payoff_lines(
    game: Game | None = None, action: str | int = 0, whose: int | str | None = None
) -> Panel:
    """Slide p, the probability of one of Row's two actions, over the expected-payoff lines.

    The lines show the payoffs of player `whose`: by default Row in a zero-sum game, else Column.

    >>> gk.widgets.payoff_lines().sentence
    'Against p = 4/5, Column picks D, and Row expects 2/5 a round.'
    """
    game = require_shape(game, catalog.uneven_stakes, rows=2)
    chosen = index_of(action, game.actions[0], "one of the rows")
    player = int(not game.is_zero_sum) if whose is None else player_number(game, whose)
    lines = column_lines(game, chosen, player)
    frame = axes_for(game, chosen, player)
    envelope = max if player else min if game.is_zero_sum else None

    def view(p: sympy.Expr) -> View:
        mix = Mix(game.actions[0], [p, 1 - p] if chosen == 0 else [1 - p, p])
        sentence = say("Against {}, {}", equation(P, p), _response_to(game, mix))
        return View(sentence, lines_with_cursor(str(sentence), frame, lines, envelope, p))

    control = slider("p", 0, 1, "1/20", "4/5", also=_crossings(column_lines(game, chosen, 1)))
    question = f"Which p leaves {game.players[1]} with nothing to exploit?"
    return Panel(question, view, {"p": control}, game=game)


def _crossings(lines: Sequence[Line]) -> list[sympy.Expr]:
    gaps = ((a.at_zero - b.at_zero, a.at_one - b.at_one) for a, b in combinations(lines, 2))
    return [start / (start - end) for start, end in gaps if start != end]


def _response_to(game: Game, mix: Mix) -> Prose:
    """What Column does about Row's mix, and what Row then gets."""
    mine, theirs = (mixed_row(table, mix) for table in game.payoffs)
    best = [j for j, value in enumerate(theirs) if value == max(theirs)]
    choice = say("picks {}", actions_of(game, 1, best))
    if len(best) > 1:
        choice = say("is {} between {}", strong("indifferent"), actions_of(game, 1, best))
    got = sorted({mine[j] for j in best})
    outcome = say("expects between {} and {}", got[0], got[-1])
    if len(got) == 1:
        outcome = say("loses {} a round" if got[0] < 0 else "expects {} a round", abs(got[0]))
    return say("{} {}, and {} {}.", name_of(game, 1), choice, name_of(game, 0), outcome)


def two_by_two(game: Game | None = None) -> Panel:
    """Edit a 2 by 2 zero-sum table, and see when the crossing of the lines is the answer.

    >>> gk.widgets.two_by_two().sentence
    'The formula gives p = 1/4 and V = 1/2. ...'
    """
    game = require_shape(game, catalog.uneven_stakes, rows=2, columns=2, zero_sum=True)

    def view(table: Sequence[Sequence[str]]) -> View:
        edited = Game.zero_sum(table, actions=game.actions, players=game.players)
        if edited.parameters:
            raise GameError(f"Type a number in each cell, not {listed(edited.parameters, 'or')}.")
        lines = column_lines(edited, 1, 0)
        crossings, saddles = _crossings(lines), pure_equilibria(edited)
        sentence = say("The lines are parallel, so the formula divides by zero.")
        for p in crossings:
            value = lines[0].at(p)
            sentence = say("The formula gives {} and {}.", equation(P, p), equation(V, value))
        if saddles:
            peak = saddles[0].strategies[0].probabilities[1], saddles[0].payoffs[0]
            agrees = crossings and 0 <= p <= 1 and value == peak[1]
            verdict = "There is also" if agrees else "That is no use here: there is"
            words = " {} a saddle point at {}, and the value is {}."
            sentence += say(words, verdict, saddles[0], peak[1])
        else:
            peak = p, value
            sentence += " That is the top of the lower edge, so it is the answer."
        frame = axes_for(edited, 1, 0)
        picture = moving_lines(str(sentence), frame, lines, min, peak, f"value {number(peak[1])}")
        return View(sentence, picture)

    editor = TableEditor(game.actions, [[str(prose(v)) for v in row] for row in game.payoffs[0]])
    return Panel("Is the point where the lines cross always the answer?", view, {"table": editor})


def triangle(game: Game | None = None) -> Panel:
    """Move a mix of three actions around a triangle. Letters in the game get sliders too.

    >>> gk.widgets.triangle().sentence
    'Against (rock: 7/10, paper: 1/10, scissors: 1/5), Column picks paper, ...'
    """
    game = require_shape(game, lambda: catalog.rock_paper_scissors("w"), rows=3, parameters=True)
    sliders = ParameterSliders(game)
    found = None if game.parameters else indifference(game).equilibrium
    target = found.strategies[0] if found else None
    tickets = MixSliders(game.actions[0], (7, 1, 2), "tickets: ", target)

    def view(**values: Any) -> View:
        now, mix = game.subs(sliders.point(values)), tickets.mix(values)
        sentence = say("Against {}, {}", mix, _response_to(now, mix))
        (rows, columns), earnings = now.actions, payoff_matrix(now, 1)
        picture = triangle_picture(str(sentence), rows, columns, earnings, mix.probabilities)
        return View(sentence, picture)

    question = "Which tickets in the hat leave no reply better than another?"
    return Panel(question, view, tickets.controls | sliders.controls, game=game)
