"""Minimax in pictures: the gap between two guarantees, and the saddle surface."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gamekit.display.canvas import Picture
from gamekit.display.palette import HIGHLIGHT, INK, PLAYERS
from gamekit.display.plot_helpers import Figure, dot, drawable, number, padded, short, tag
from gamekit.normal_form.game import Game


def gap_picture(alt: str, game: Game, floors: Sequence[Any], ceilings: Sequence[Any]) -> Picture:
    """Row's mix against each column, and each row against Column's mix."""
    return Picture(alt, partial(_gap_axes, game), partial(_gap, floors, ceilings), (7.0, 3.4))


def _gap_axes(game: Game, figure: Figure) -> None:
    (rows, columns), (me, them) = game.actions, map(short, game.players)
    axes = figure.add_axes((0.1, 0.2, 0.71, 0.77))
    places = [*range(len(columns)), *range(len(columns) + 1, len(columns) + len(rows) + 1)]
    limits = padded([value for row in game.payoffs[0] for value in row])
    axes.set(xlim=(-0.6, places[-1] + 0.8), ylim=limits, ylabel=f"{me}'s payoff")
    axes.set_xticks(places, [short(label, 8) for label in (*columns, *rows)])
    style = {"transform": axes.get_xaxis_transform(), "ha": "center", "weight": "bold"}
    groups = places[: len(columns)], places[len(columns) :]
    for name, own, colour in zip((me, them), groups, PLAYERS):
        axes.text(sum(own) / len(own), -0.2, f"{name}'s mix against", color=colour, **style)


def _gap(floors: Sequence[Any], ceilings: Sequence[Any], figure: Figure) -> None:
    axes = figure.axes[0]
    (left, right), low, high = axes.get_xlim(), min(floors), max(ceilings)
    heights = [float(y) for y in (low, low, high, high)]
    axes.fill([left, right, right, left], heights, color=HIGHLIGHT)
    sides = [
        (floors, 0, low, "floor", "o", "top"),
        (ceilings, len(floors) + 1, high, "ceiling", "s", "bottom"),
    ]
    for colour, (values, start, edge, name, shape, side) in zip(PLAYERS, sides):
        axes.plot([left, right], [float(edge)] * 2, "-" if start else "--", color=colour, lw=1.6)
        label = f" {name} {number(edge)}"
        axes.text(right, float(edge), label, color=colour, va=side, weight="bold")
        for x, value in enumerate(values, start):
            dot(axes, x, value, colour, shape)
            tag(axes, x, value, number(value), colour, above=not start, leftwards=False)


def saddle_picture(alt: str, game: Game, p: Any, q: Any) -> Picture:
    """Row's expected payoff over both players' probabilities, with two lines through a point."""
    return Picture(alt, partial(_surface, game), partial(_through, game, p, q), (7.0, 4.0))


def _height(game: Game, p: Any, q: Any) -> Any:
    (a, b), (c, d) = (map(drawable, row) for row in game.payoffs[0])
    return p * q * a + p * (1 - q) * b + (1 - p) * q * c + (1 - p) * (1 - q) * d


def _surface(game: Game, figure: Figure) -> None:
    import numpy as np

    axes = figure.add_axes((0.05, 0.09, 0.9, 0.97), projection="3d", computed_zorder=False)
    p, q = np.meshgrid(*[np.linspace(0, 1, 13)] * 2)
    style = {"color": "#EFEFEF", "edgecolor": "#999999", "lw": 0.5, "alpha": 0.75}
    axes.plot_surface(p, q, _height(game, p, q), shade=False, **style)
    axes.view_init(elev=24, azim=-50)
    axes.set_box_aspect((1.5, 1.5, 1), zoom=1.08)
    axes.set(xlim=(0, 1), ylim=(0, 1), zlim=axes.get_zlim())
    axes.set_zlabel(f"{short(game.players[0])}'s payoff")
    for axis, letter, own, colour in zip((axes.xaxis, axes.yaxis), "pq", game.actions, PLAYERS):
        axis.set_ticks([0, 0.5, 1], ["0", "1/2", "1"])
        axis.set_label_text(f"{letter}, for {short(own[0])}", color=colour, weight="bold")
    axes.locator_params(axis="z", nbins=4)


def _through(game: Game, p: Any, q: Any, figure: Figure) -> None:
    axes, x, y = figure.axes[0], float(p), float(q)
    along: list[Any] = [([0, 1], [y, y], "-"), ([x, x], [0, 1], "--")]
    for colour, (xs, ys, dash) in zip(PLAYERS, along):
        axes.plot(xs, ys, [_height(game, *end) for end in zip(xs, ys)], dash, color=colour, lw=3.5)
    axes.plot([x], [y], [_height(game, x, y)], "o", color=INK, ms=10, mec="white")
    value = game.expected([p, 1 - p], [q, 1 - q])[0]
    axes.text(x, y, _height(game, x, y), f"  {number(value)}\n", weight="bold", zorder=9)
