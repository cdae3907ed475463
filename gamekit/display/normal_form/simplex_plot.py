"""Every mix of three actions as a point of a triangle, coloured by the best response to it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gamekit.display.canvas import Picture
from gamekit.display.palette import FILLS, GREY, PLAYERS
from gamekit.display.plot_helpers import Figure, dot, number, short

_VERTICES = ((0.0, 0.0), (0.5, 0.866), (1.0, 0.0))
Vector = Sequence[Any]


def triangle_picture(
    alt: str, actions: Sequence[str], responses: Sequence[str], table: Sequence[Vector], mix: Vector
) -> Picture:
    """`table[j][i]` is what response j earns against action i."""
    still = partial(_regions, tuple(actions), tuple(responses), tuple(map(tuple, table)))
    return Picture(alt, still, partial(_mix, actions, mix), (7.0, 3.7))


def _flat(mix: Vector) -> tuple[float, float]:
    x, y = (sum(float(p) * vertex[k] for p, vertex in zip(mix, _VERTICES)) for k in (0, 1))
    return x, y


def _clipped(shape: list[Vector], lead: Vector) -> list[Vector]:
    """The part of a convex shape where the lead is not negative."""
    kept: list[Vector] = []
    for a, b in zip(shape, shape[1:] + shape[:1]):
        here, there = (sum(p * gap for p, gap in zip(end, lead)) for end in (a, b))
        if here >= 0:
            kept.append(a)
        if here * there < 0:
            kept.append([x + (y - x) * here / (here - there) for x, y in zip(a, b)])
    return kept


def _regions(
    actions: Sequence[str], responses: Sequence[str], earnings: Sequence[Vector], figure: Figure
) -> None:
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(xlim=(-0.52, 1.52), ylim=(-0.11, 0.97))
    axes.axis("off")
    for n, (response, own) in enumerate(zip(responses, earnings)):
        shape: list[Vector] = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
        for other in earnings:
            shape = _clipped(shape, [a - b for a, b in zip(own, other)])
        if len(shape) > 2:
            xs, ys = zip(*map(_flat, shape))
            axes.fill(xs, ys, facecolor=FILLS[(n + 2) % len(FILLS)], edgecolor=GREY, lw=1)
            middle = sum(xs) / len(xs), sum(ys) / len(ys)
            axes.text(*middle, f"reply:\n{short(response)}", ha="center", va="center", size=11)
    style = {"ha": "center", "va": "center", "color": PLAYERS[0], "weight": "bold"}
    for action, (x, y) in zip(actions, _VERTICES):
        axes.text(x, y + 0.04 if y else -0.06, f"all {short(action)}", **style)


def _mix(actions: Sequence[str], mix: Vector, figure: Figure) -> None:
    dot(figure.axes[0], *_flat(mix), PLAYERS[0], size=12)
    lines = (f"{short(action, 10)} {number(p)}" for action, p in zip(actions, mix))
    figure.text(0.04, 0.93, "\n".join(lines), color=PLAYERS[0], weight="bold", va="top", size=13)
