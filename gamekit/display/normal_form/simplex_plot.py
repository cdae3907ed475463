"""Every mix of three actions as a point of a triangle, coloured by the best reply to it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gamekit.display.canvas import Picture
from gamekit.display.palette import FILLS, GREY, PLAYERS
from gamekit.display.plot_helpers import Figure, dot, number, short

_CORNERS = ((0.0, 0.0), (0.5, 0.866), (1.0, 0.0))
Point = Sequence[Any]


def triangle_picture(
    alt: str, actions: Sequence[str], replies: Sequence[str], earnings: Sequence[Point], mix: Point
) -> Picture:
    """`earnings[j][i]` is what reply j earns against action i."""
    still = partial(_regions, tuple(actions), tuple(replies), tuple(map(tuple, earnings)))
    return Picture(alt, still, partial(_mix, actions, mix), (7.0, 3.7))


def _flat(mix: Point) -> tuple[float, float]:
    x, y = (sum(float(p) * corner[k] for p, corner in zip(mix, _CORNERS)) for k in (0, 1))
    return x, y


def _clipped(shape: list[Point], lead: Point) -> list[Point]:
    """The part of a convex shape where the lead is not negative."""
    kept: list[Point] = []
    for a, b in zip(shape, shape[1:] + shape[:1]):
        here, there = (sum(p * gap for p, gap in zip(end, lead)) for end in (a, b))
        if here >= 0:
            kept.append(a)
        if here * there < 0:
            kept.append([x + (y - x) * here / (here - there) for x, y in zip(a, b)])
    return kept


def _regions(
    actions: Sequence[str], replies: Sequence[str], earnings: Sequence[Point], figure: Figure
) -> None:
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(xlim=(-0.52, 1.52), ylim=(-0.11, 0.97))
    axes.axis("off")
    for n, (reply, own) in enumerate(zip(replies, earnings)):
        shape: list[Point] = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
        for other in earnings:
            shape = _clipped(shape, [a - b for a, b in zip(own, other)])
        if len(shape) > 2:
            xs, ys = zip(*map(_flat, shape))
            axes.fill(xs, ys, facecolor=FILLS[(n + 2) % len(FILLS)], edgecolor=GREY, lw=1)
            middle = sum(xs) / len(xs), sum(ys) / len(ys)
            axes.text(*middle, f"reply:\n{short(reply)}", ha="center", va="center", size=11)
    for action, (x, y) in zip(actions, _CORNERS):
        place = x, y + 0.04 if y else -0.06
        axes.text(
            *place,
            f"all {short(action)}",
            ha="center",
            va="center",
            color=PLAYERS[0],
            weight="bold",
        )


def _mix(actions: Sequence[str], mix: Point, figure: Figure) -> None:
    dot(figure.axes[0], *_flat(mix), PLAYERS[0], size=12)
    lines = (f"{short(action, 10)} {number(p)}" for action, p in zip(actions, mix))
    figure.text(0.04, 0.93, "\n".join(lines), color=PLAYERS[0], weight="bold", va="top", size=13)
