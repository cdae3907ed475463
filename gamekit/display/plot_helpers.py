"""Marks and labels that every picture makes the same way."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import sympy

from gamekit.core.errors import GameError
from gamekit.core.prose import prose
from gamekit.display.palette import INK

Axes = Any  # matplotlib's, which is not imported until something is drawn
Figure = Any

LONGEST_NUMBER = 13
LONGEST_LABEL = 16


def number(value: Any) -> str:
    """An exact value for a label. One too long to read is rounded, and says so."""
    text = str(prose(value))
    if len(text) > LONGEST_NUMBER and getattr(value, "is_number", False):
        text = f"≈{sympy.N(value, 4)}"
    return text.replace("-", "−")


def short(label: str, longest: int = LONGEST_LABEL) -> str:
    return label if len(label) <= longest else label[: longest - 1] + "…"


def drawable(value: Any) -> float:
    if abs(value) > 10**100:
        raise GameError("these numbers are too large to draw")
    return float(value)


def padded(values: Sequence[Any], margin: float = 0.12) -> tuple[float, float]:
    """Axis limits with room around the values."""
    low, high = drawable(min(values)), drawable(max(values))
    room = margin * (high - low) or max(1.0, abs(low) * margin)
    return low - room, high + room


def spread(heights: Sequence[float], gap: float) -> list[float]:
    """Heights for labels, pushed apart until they are at least `gap` from each other."""
    order = sorted(range(len(heights)), key=lambda n: heights[n])
    placed = list(heights)
    for lower, upper in pairwise(order):
        placed[upper] = max(placed[upper], placed[lower] + gap)
    drift = (sum(placed) - sum(heights)) / max(len(heights), 1)
    return [height - drift for height in placed]


def probability_ticks(axis: Any) -> None:
    axis.set_ticks([0, 0.25, 0.5, 0.75, 1], ["0", "1/4", "1/2", "3/4", "1"])


def dot(axes: Axes, x: Any, y: Any, colour: str = INK, shape: str = "o", size: float = 9) -> None:
    axes.plot(
        [float(x)], [float(y)], shape, color=colour, ms=size, mec="white", zorder=5, clip_on=False
    )


def tag(
    axes: Axes,
    x: Any,
    y: Any,
    text: str,
    colour: str = INK,
    above: bool = True,
    leftwards: bool | None = None,
) -> None:
    """A label beside a point, on the side that has more room."""
    left, right = axes.get_xlim()
    if leftwards is None:
        leftwards = float(x) > left + 0.7 * (right - left)
    axes.annotate(
        text,
        (float(x), float(y)),
        (-8 if leftwards else 8, 7 if above else -7),
        textcoords="offset points",
        ha="right" if leftwards else "left",
        va="bottom" if above else "top",
        color=colour,
        weight="bold",
        zorder=6,
        annotation_clip=False,
        bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1},
    )
