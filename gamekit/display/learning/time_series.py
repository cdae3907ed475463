"""Things that change over time: winnings round by round, and a population's make-up."""

from collections.abc import Sequence
from functools import partial
from math import ceil, nan
from typing import Any

from gamekit.display.canvas import Picture
from gamekit.display.palette import FAINT, GREY, INK, PLAYERS
from gamekit.display.plot_helpers import Figure, dot, number, probability_ticks, tag


def winnings_picture(alt: str, totals: Sequence[Any], value: Any, stake: Any) -> Picture:
    """Running totals from round 0, beside the line that the game's value would give."""
    rounds = 40 * max(1, ceil((len(totals) - 1) / 40))
    unit = 10 * float(stake)
    height = unit * max(1, ceil(float(max(*map(abs, totals), abs(value) * rounds)) * 1.15 / unit))
    still = partial(_winnings_axes, rounds, height, value)
    return Picture(alt, still, partial(_winnings, totals), (7.0, 3.0))


def _winnings_axes(rounds: int, height: float, value: Any, figure: Figure) -> None:
    axes = figure.add_axes((0.11, 0.19, 0.85, 0.76))
    axes.set(xlim=(0, rounds), ylim=(-height, height), xlabel="round", ylabel="your winnings")
    axes.plot([0, rounds], [0, float(value) * rounds], "--", color=GREY, lw=1.2)
    label = "breaking even" if value == 0 else "what the best mix expects"
    tag(axes, rounds, value * rounds, label, GREY)


def _winnings(totals: Sequence[Any], figure: Figure) -> None:
    axes = figure.axes[0]
    axes.plot([float(total) for total in totals], color=PLAYERS[0])
    dot(axes, len(totals) - 1, totals[-1], PLAYERS[0])
    tag(axes, len(totals) - 1, totals[-1], number(totals[-1]), PLAYERS[0], above=False)


def population_picture(alt: str, action: str, duration: float, shares: Any, rest: Any) -> Picture:
    """`shares` is times by starts, the chosen start first. `rest` is the mixed equilibrium."""
    still = partial(_population_axes, action, duration)
    return Picture(alt, still, partial(_population, duration, shares, rest), (7.0, 3.3))


def _population_axes(action: str, duration: float, figure: Figure) -> None:
    axes = figure.add_axes((0.11, 0.17, 0.85, 0.78))
    axes.set(
        xlim=(0, duration), ylim=(-0.03, 1.03), xlabel="time", ylabel=f"share playing {action}"
    )
    probability_ticks(axes.yaxis)


def _population(duration: float, shares: Any, rest: Any, figure: Figure) -> None:
    axes = figure.axes[0]
    times = [duration * n / (len(shares) - 1) for n in range(len(shares))]
    others = [share for path in shares[::2, 1:].T for share in (*path, nan)]  # one broken line
    axes.plot([*times[::2], nan] * (shares.shape[1] - 1), others, color=FAINT, lw=1.5)
    axes.plot(times, shares[:, 0], color=PLAYERS[0], lw=3)
    dot(axes, 0, shares[0, 0], PLAYERS[0])
    if rest is not None:
        axes.plot([0, duration], [float(rest)] * 2, "--", color=INK, lw=1.2)
        tag(axes, duration, rest, f"mix {number(rest)}", above=bool(rest < 0.8))
