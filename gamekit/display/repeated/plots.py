"""Pictures of repeated games: a match, a tournament, and what each deviation gains."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import sympy

from gamekit.core.confidence_interval import rounded
from gamekit.core.parsing.coerce import probability_argument, to_exact
from gamekit.display.canvas import Picture
from gamekit.display.palette import FAINT, FILLS, GREY, INK, PLAYERS, colour_of
from gamekit.display.plot_helpers import Figure, dot, number, padded, short, spread
from gamekit.exact.polynomials import factored
from gamekit.normal_form.game import payoffs_at, player_number, require_numbers
from gamekit.repeated.critical_discount import turning_points
from gamekit.repeated.results import NashCondition
from gamekit.repeated.steps import plan_in_words
from gamekit.repeated.tournament import Match, Tournament

ROUNDS_DRAWN = 12
MAX_LINES = 6
_GRID = [sympy.Rational(n, 200) for n in range(200)]
_LOOKS = [
    (PLAYERS[2], "-"),
    (PLAYERS[3], "--"),
    (INK, ":"),
    (PLAYERS[1], "-."),
    (GREY, "--"),
    (PLAYERS[0], ":"),
]


def match_picture(match: Match) -> Picture:
    """The last dozen rounds, with each move and what it paid."""
    alt = f"The moves of {match.names[0]} and {match.names[1]}, round by round."
    return Picture(alt, partial(_lanes, match.names), partial(_moves, match), (7.0, 1.9))


def _lanes(names: Sequence[str], figure: Figure) -> None:
    axes = figure.add_axes((0.16, 0.02, 0.83, 0.96), xlim=(0, ROUNDS_DRAWN), ylim=(2, -0.45))
    axes.axis("off")
    axes.text(-0.15, -0.2, "round", ha="right", va="center", color=GREY, size=11)
    for who, name in enumerate(names):
        label = short(name, 24).replace(" ", "\n", len(name) > 11)
        axes.text(-0.15, who + 0.5, label, ha="right", va="center", color=colour_of(who), size=11)
        axes.bar(range(ROUNDS_DRAWN), 0.92, 0.94, who + 0.04, align="edge", fc="white", ec=FAINT)


def _moves(match: Match, figure: Figure) -> None:
    axes, skipped = figure.axes[0], max(0, len(match.cells) - ROUNDS_DRAWN)
    shown = match.cells[skipped:]
    for who, actions in enumerate(match.stage.actions if shown else ()):
        boxes = [(x, 0.94) for x in range(len(shown))]
        fills = [FILLS[(1 - cell[who]) % len(FILLS)] for cell in shown]
        axes.broken_barh(boxes, (who + 0.04, 0.92), facecolors=fills)
        for x, cell in enumerate(shown):
            slip = "!" if (x + skipped, who) in match.slips else ""
            paid = short(number(payoffs_at(match.stage, cell)[who]), 5)
            words = f"{short(actions[cell[who]], 5)}{slip}\n{paid}"
            axes.text(x + 0.47, who + 0.52, words, ha="center", va="center", size=11)
    for x in {0, len(shown) - 1} if shown else ():
        axes.text(x + 0.47, -0.2, str(x + skipped + 1), ha="center", va="center", color=GREY)


def scores_picture(
    result: Tournament, span: tuple[float, float] | None = None, rows: int = 0
) -> Picture:
    """A bar for each strategy, best first. `span` and `rows` hold the axes still."""
    means = [e.mean for e in result.estimates.values()]
    span = span or (min(0.0, *means), max(0.0, *means))
    rows = max(rows, len(means))
    size = (7.0, max(2.0, 0.8 + 0.31 * rows))
    alt = "Each strategy's payoff a round in the tournament, best first."
    return Picture(alt, partial(_score_axes, rows, span), partial(_bars, result), size)


def _score_axes(count: int, span: tuple[float, float], figure: Figure) -> None:
    below = 0.6 / figure.get_figheight()
    axes = figure.add_axes((0.31, below, 0.67, 0.98 - below), yticks=[])
    axes.set(xlim=(span[0], padded(span)[1]), ylim=(count - 0.4, -0.6), xlabel="payoff a round")


def _bars(result: Tournament, figure: Figure) -> None:
    axes, estimates = figure.axes[0], result.estimates
    left, right = axes.get_xlim()
    gap = 0.015 * (right - left)
    lengths = [e.mean for e in estimates.values()]
    axes.hlines(range(len(lengths)), left, lengths, color=FILLS[0], lw=15, zorder=1)
    for y, (name, e) in enumerate(estimates.items()):
        margin = e.margin if math.isfinite(e.margin) else 0
        if margin:
            axes.plot([e.mean - margin, e.mean + margin], [y, y], color=INK, lw=1.5)
        axes.text(left - gap, y, short(name, 23), ha="right", va="center")
        axes.text(e.mean + margin + gap, y, rounded(e.mean), va="center")


def gains_a_round(result: NashCondition, player: int) -> dict[str, sympy.Expr]:
    """What each deviation adds to the player's total, times 1 - delta, by the deviation's name."""
    stage, delta = result.repeated.stage, result.repeated.delta
    return {
        plan_in_words(stage, d.path, player): factored(
            (d.payoff - result.payoffs[player]) * (1 - delta)
        )
        for d in result.deviations
        if d.player == player
    }


def deviations_picture(result: NashCondition, delta: Any = None, player: Any = 0) -> Picture:
    """A line for each deviation's gain as delta grows. Where none is above zero, it is shaded."""
    stage, letter = result.repeated.stage, result.repeated.delta
    require_numbers(stage, "this picture")
    gains = gains_a_round(result, player_number(stage, player))
    if len(gains) > MAX_LINES:
        peak = {
            name: max(gain.subs(letter, x) for x in _GRID[::20]) for name, gain in gains.items()
        }
        gains = {name: gains[name] for name in sorted(gains, key=lambda n: -peak[n])[:MAX_LINES]}
    lines = tuple(gains.items())
    marks = None
    if delta is not None:
        chosen = to_exact(probability_argument(delta, "delta", below_one=True))
        marks = partial(_at_delta, lines, letter, chosen)
    alt = "What each deviation gains, for each chance of another round."
    return Picture(alt, partial(_gain_lines, lines, letter, result.condition), marks)


def _gain_lines(lines: Any, letter: sympy.Symbol, condition: Any, figure: Figure) -> None:
    axes = figure.add_axes((0.11, 0.16, 0.62, 0.74), xlim=(0, 1))
    axes.set(xlabel="δ, the chance of another round", ylabel="gain a round from deviating")
    xs = [float(x) for x in _GRID]
    curves = [[float(gain.xreplace({letter: x})) for x in _GRID] for _, gain in lines]
    low, high = padded([0, *(y for curve in curves for y in curve)])
    axes.set_ylim(low, high)
    axes.axhline(0, color=GREY, lw=1)
    heights = spread([curve[-1] for curve in curves], (high - low) * 0.16)
    for (name, _), curve, y, (colour, dashes) in zip(lines, curves, heights, _LOOKS):
        axes.plot(xs, curve, dashes, color=colour)
        words = (
            short(name, 44)
            .replace(", then ", ",\nthen ", 1)
            .replace(" in turn", "\nin turn" if "," not in name else " in turn")
        )
        axes.text(1.02, y, words, color=colour, va="center", size=11)
    edges: list[Any] = [0, *turning_points(condition, letter), 1]
    for a, b in pairwise(edges):
        if condition.xreplace({letter: sympy.Rational(float(a + b) / 2)}) == sympy.true:
            axes.axvspan(float(a), float(b), color=FILLS[0], alpha=0.45, lw=0)
            axes.text(float(a + b) / 2, high, "equilibrium", ha="center", va="bottom", size=11)
    crossings = {x for _, gain in lines for x in turning_points(sympy.numer(gain) >= 0, letter)}
    labelled: list[float] = []
    for x in sorted(crossings, key=lambda x: (x not in edges, float(x))):
        dot(axes, x, 0, shape="D", size=8)
        if any(abs(float(x) - other) < 0.16 for other in labelled):
            continue
        labelled.append(float(x))
        label = number(x) if x.is_Rational else f"≈{float(x):.3f}"
        axes.annotate(label, (float(x), 0), (4, 6), textcoords="offset points", weight="bold")


def _at_delta(lines: Any, letter: sympy.Symbol, delta: sympy.Expr, figure: Figure) -> None:
    axes = figure.axes[0]
    axes.plot([float(delta)] * 2, axes.get_ylim(), color=INK, lw=1)
    for (_, gain), (colour, _) in zip(lines, _LOOKS):
        dot(axes, delta, gain.xreplace({letter: delta}), colour)
