"""The corridor, with the two walkers in it."""

from functools import partial
from typing import Any

from gamekit.display.canvas import Picture
from gamekit.display.palette import GREY, colour_of
from gamekit.display.plot_helpers import Figure, dot
from gamekit.learning.corridor import LENGTH, OUT


def corridor_picture(alt: str, state: Any) -> Picture:
    return Picture(alt, _floor, partial(_walkers, state), size=(7.0, 2.3))


def _floor(figure: Figure) -> None:
    axes = figure.add_axes((0.02, 0.04, 0.96, 0.92), xlim=(-1, LENGTH + 1), ylim=(2.05, -0.05))
    axes.axis("off")
    axes.hlines([0, 1, 2], 0, LENGTH, color=GREY, lw=[4, 1, 4])
    axes.vlines(range(LENGTH + 1), 0, 2, color=GREY, lw=1)
    for who, (x, words) in enumerate(
        [(LENGTH + 0.5, "Row's\nway out"), (-0.5, "Column's\nway out")]
    ):
        axes.text(x, 1.6, words, ha="center", va="center", color=colour_of(who))


def _walkers(state: Any, figure: Figure) -> None:
    for who, place in enumerate(state):
        steps, lane = (LENGTH, 0.2) if place == OUT else place
        x = LENGTH - steps - 0.5 if who else steps + 0.5
        dot(figure.axes[0], x, lane + 0.5, colour_of(who), "><"[who], 36)
