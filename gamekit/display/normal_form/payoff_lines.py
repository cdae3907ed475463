"""Expected payoffs as straight lines over a probability."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from gamekit.display.canvas import Picture
from gamekit.display.palette import FAINT, GREY, HIGHLIGHT, INK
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

DASHES = ("-", "--", "-.", ":")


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


def frame_for(across: str, up: str, lines: Sequence[Line]) -> AxesSpec:
    return AxesSpec(across, up, padded([end for line in lines for end in line[1:3]], 0.16))


def lines_with_cursor(
    alt: str, frame: AxesSpec, lines: Sequence[Line], envelope: Any, p: Any, **size: Any
) -> Picture:
    """Lines that hold still, with `envelope` (min or max) picked out, and a cursor at p."""
    return Picture(
        alt, partial(_with_lines, frame, tuple(lines), envelope), partial(_cursor, lines, p), **size
    )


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
        axes.text(
            1.015, height, short(line.label, 11), color=line.colour, va="center", weight="bold"
        )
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
        axes.plot(
            [float(point[0])] * 2, [axes.get_ylim()[0], float(point[1])], ":", color=GREY, lw=1.5
        )
        dot(axes, point[0], point[1], INK)
        tag(axes, point[0], point[1], label)
