"""Pictures for poker: winnings hand by hand, and what each rate of bluffing earns."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from gamekit.display.canvas import Picture
from gamekit.display.palette import FAINT, GREY, colour_of
from gamekit.display.plot_helpers import Figure, dot, drawable, number, probability_ticks, tag


def hands_picture(totals: Sequence[Any], hands: int, fair: Any, seat: int) -> Picture:
    """The latest running totals, beside `fair` a hand. The axes grow in jumps, and seldom."""
    first = hands + 1 - len(totals)
    start, end = first // 20 * 20, (hands // 20 + 1) * 20
    heights = [*map(drawable, totals), drawable(fair * start), drawable(fair * end)]
    low, high = (min(heights) // 10 - 0.5) * 10, (max(heights) // 10 + 1) * 10

    def moving(figure: Figure) -> None:
        [axes] = figure.axes
        axes.plot(range(first, hands + 1), heights[:-2], color=colour_of(seat))
        dot(axes, hands, totals[-1], colour_of(seat))
        tag(axes, hands, totals[-1], f"you: {number(totals[-1])}", colour_of(seat))

    alt = f"Winnings after {hands} hands: {number(totals[-1])}"
    return Picture(alt, partial(_ledger, (start, end), (low, high), fair), moving, (7.0, 2.8))


def _ledger(hands: tuple[int, int], span: tuple[float, float], fair: Any, figure: Figure) -> None:
    axes = figure.add_axes((0.11, 0.2, 0.86, 0.76))
    axes.set(xlim=hands, ylim=span, xlabel="hands played", ylabel="winnings")
    axes.locator_params(integer=True, nbins=5)
    axes.axhline(0, color=FAINT, lw=1)
    axes.plot(hands, [float(fair * n) for n in hands], "--", color=GREY, lw=1.5)
    tag(axes, hands[1], fair * hands[1], "best play, on average", GREY, above=fair >= 0)


def bluff_picture(lines: Mapping[str, tuple[Any, Any]], p: Any, earned: Any, top: float) -> Picture:
    """For each of Bob's responses, `lines` has what Ann gets if she never bluffs, and if always."""

    def moving(figure: Figure) -> None:
        [axes] = figure.axes
        for (response, (never, always)), style in zip(lines.items(), ("-", "--")):
            axes.plot([0, 1], [float(never), float(always)], style, color=colour_of(1))
            x = 0 if never > always else 1
            tag(axes, x, max(never, always), f"Bob {response}s", colour_of(1))
        axes.axvline(float(p), color=GREY, lw=1)
        dot(axes, p, earned, colour_of(0), size=11)
        tag(axes, p, earned, number(earned), colour_of(0), above=False)

    alt = f"What Ann expects against each reply. At p = {number(p)} the lower is {number(earned)}."
    return Picture(alt, partial(_bluff_axes, top), moving)


def _bluff_axes(top: float, figure: Figure) -> None:
    axes = figure.add_axes((0.11, 0.16, 0.86, 0.8))
    axes.set(xlim=(0, 1), ylim=(-0.3, top + 0.3), ylabel="Ann expects")
    axes.set_xlabel("p, the probability that Ann bets with the low card")
    probability_ticks(axes.xaxis)
    axes.axhline(0, color=FAINT, lw=1)
