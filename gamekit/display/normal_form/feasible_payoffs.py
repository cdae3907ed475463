"""The payoffs that Nash play, a shared signal and a binding agreement can reach."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gamekit.display.canvas import Picture
from gamekit.display.palette import FILLS, GREY, INK, PLAYERS
from gamekit.display.plot_helpers import Figure, dot, number, padded, short
from gamekit.normal_form.game import Game
from gamekit.normal_form.pareto import PayoffPair, pareto, reach_of


def reach_picture(game: Game, chosen: Sequence[PayoffPair] = ()) -> Picture:
    reach_of(game)
    alt = "The payoffs that Nash play, a shared signal and a binding agreement can reach."
    return Picture(alt, partial(_shapes, game), partial(_rings, chosen), (7.0, 4.0))


def _floats(points: Sequence[PayoffPair]) -> list[list[float]]:
    return [[float(value) for value in side] for side in zip(*points)]


def _shapes(game: Game, figure: Figure) -> None:
    reach = reach_of(game)
    axes = figure.add_axes((0.11, 0.15, 0.55, 0.82))
    xlim, ylim = map(padded, zip(*reach.agreement))
    axes.set(xlim=xlim, ylim=ylim)
    for axis, name, colour in zip((axes.xaxis, axes.yaxis), game.players, PLAYERS):
        axis.set_label_text(f"{short(name)}'s payoff", color=colour)
    axes.fill(*_floats(reach.agreement), fc="#EEEEEE", ec=GREY, label="binding agreement")
    hatched = {"fc": FILLS[2], "ec": PLAYERS[2], "hatch": "//", "lw": 2}
    axes.fill(*_floats(reach.signal), label="shared signal", **hatched)
    if len(reach.signal) == 1:
        dot(axes, reach.signal[0][0], reach.signal[0][1], PLAYERS[2], size=17)
    axes.plot([], [], "o", color=INK, label="Nash play")
    frontier = _floats(pareto(game).corners)
    axes.plot(*frontier, "s--", color=PLAYERS[3], ms=6, label="Pareto frontier")
    for shape in reach.nash:
        axes.fill(*_floats(shape), color=INK, lw=3, zorder=4)
        for point in shape:
            dot(axes, *point)
    axes.legend(loc="lower left", bbox_to_anchor=(1.0, 0.0), frameon=False, fontsize=11)


def _rings(chosen: Sequence[Any], figure: Figure) -> None:
    axes = figure.axes[0]
    arrow = {"arrowstyle": "-", "color": GREY, "shrinkB": 9, "relpos": (0, 0.5)}
    style = {"textcoords": "axes fraction", "weight": "bold", "size": 11}
    for n, (way, point) in enumerate(zip(("Nash", "signal", "agreement"), chosen)):
        axes.plot(*_floats([point]), "o", mfc="none", mec=INK, ms=18, mew=1.5, zorder=6)
        label = f"{way}: {', '.join(map(number, point))}"
        spot = [float(value) for value in point]
        axes.annotate(label, spot, (1.04, 0.7 + 0.11 * n), arrowprops=arrow, **style)
