"""Expected payoffs as straight lines over a probability."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from gamekit.display.canvas import Picture
from gamekit.display.palette import DASHES, FAINT, GREY, HIGHLIGHT, PLAYERS
from gamekit.display.plot_helpers import (
    Axes,
    Figure,
    dot,
    number,
    padded,
    probability_ticks,
    short,
    spread,
    tag,
)
from gamekit.normal_form.game import Game


class Line(NamedTuple):
    label: str
    at_zero: Any
    at_one: Any
    colour: str

    def at(self, p: Any) -> Any:
        return self.at_zero + (self.at_one - self.at_zero) * p


class AxesSpec(NamedTuple):
    """The axes: their titles and their vertical range."""

    across: str
    up: str
    limits: tuple[float, float]


def column_lines(game: Game, action: int, player: int) -> list[Line]:
    """The player's payoff in each column, as the probability of Row's `action` goes from 0 to 1."""
    table, name = game.payoffs[player], "E2" if player else "E"
    return [
        Line(f"{name}({label})", table[1 - action][j], table[action][j], PLAYERS[player])
        for j, label in enumerate(game.actions[1])
    ]


def axes_for(game: Game, action: int, player: int, limits: Any = None, p: Any = "p") -> AxesSpec:
    """Axes for `column_lines`. By default they take in all of the player's payoffs."""
    row, label = short(game.players[0]), short(game.actions[0][action])
    return AxesSpec(
        f"{p}, the probability that {row} plays {label}",
        f"{short(game.players[player])}'s expected payoff",
        limits or padded([value for own in game.payoffs[player] for value in own], 0.16),
    )


def lines_with_cursor(
    alt: str, frame: AxesSpec, lines: Sequence[Line], envelope: Any, p: Any, **size: Any
) -> Picture:
    """Lines that hold still, with `envelope` (min or max) picked out, and a cursor at p."""
    still = partial(_with_lines, frame, tuple(lines), envelope)
    return Picture(alt, still, partial(_cursor, lines, p), **size)


def moving_lines(
    alt: str, frame: AxesSpec, lines: Sequence[Line], envelope: Any, point: Any, label: str
) -> Picture:
    """Axes that hold still, with lines and one labelled point that move."""
    return Picture(alt, partial(empty_axes, frame), partial(_moving, lines, envelope, point, label))


def empty_axes(frame: AxesSpec, figure: Figure) -> Axes:
    below = 0.58 / figure.get_figheight()
    axes = figure.add_axes((0.12, below, 0.71, 0.96 - below))
    axes.set(xlim=(0, 1), ylim=frame.limits, xlabel=frame.across, ylabel=frame.up)
    probability_ticks(axes.xaxis)
    axes.axhline(0, color=FAINT, lw=1, zorder=0)
    return axes


def _with_lines(frame: AxesSpec, lines: Sequence[Line], envelope: Any, figure: Figure) -> None:
    _draw(empty_axes(frame, figure), lines, envelope)


def _draw(axes: Axes, lines: Sequence[Line], envelope: Any) -> None:
    low, high = axes.get_ylim()
    heights = spread([float(line.at_one) for line in lines], (high - low) * 0.08)
    for n, (line, height) in enumerate(zip(lines, heights)):
        ends = [float(line.at_zero), float(line.at_one)]
        axes.plot([0, 1], ends, DASHES[n % len(DASHES)], color=line.colour)
        label = short(line.label, 11)
        axes.text(1.015, height, label, color=line.colour, va="center", weight="bold")
    if envelope:
        rough = [Line("", float(line.at_zero), float(line.at_one), "") for line in lines]
        xs = [n / 120 for n in range(121)]
        ys = [envelope(line.at(x) for line in rough) for x in xs]
        axes.plot(xs, ys, color=HIGHLIGHT, lw=10, zorder=1, solid_capstyle="butt")


def _cursor(lines: Sequence[Line], p: Any, figure: Figure) -> None:
    axes = figure.axes[0]
    axes.plot([float(p)] * 2, axes.get_ylim(), color=GREY, lw=1.2)
    values = sorted({line.at(p) for line in lines})
    for n, value in enumerate(values):
        dot(axes, p, value)
        tag(axes, p, value, number(value), above=n > 0 or len(values) == 1)


def _moving(lines: Sequence[Line], envelope: Any, point: Any, label: str, figure: Figure) -> None:
    axes = figure.axes[0]
    _draw(axes, lines, envelope)
    if point:
        x, y = map(float, point)
        axes.plot([x, x], [axes.get_ylim()[0], y], ":", color=GREY, lw=1.5)
        dot(axes, x, y)
        tag(axes, x, y, label)
