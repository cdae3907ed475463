"""Pictures of learning: policies, running averages, payoffs and exploitability."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from gamekit.core.confidence_interval import estimate, student_t
from gamekit.core.errors import GameError, quoted
from gamekit.core.labels import index_of
from gamekit.core.parsing.coerce import whole_number
from gamekit.display.canvas import Picture
from gamekit.display.palette import FAINT, GREY, INK, PLAYERS, colour_of
from gamekit.display.plot_helpers import Axes, Figure, dot, probability_ticks, short, spread
from gamekit.learning.results import Distances, League, Learning

RUNS_DRAWN = 6
MAX_LINES = 8
STRETCHES = 25
_DASHES = ("-", "--", "-.", ":")
_COLOURS = (PLAYERS[2], PLAYERS[3], INK, "#A67C00", GREY, "#5B4FC4")  # none is a player's
_TITLES = {"policy": "current policy", "average": "running average"}


def learning_picture(result: Learning, show: str = "paths", action: Any = 0) -> Picture:
    """`show` is "paths" (of one action's share), "payoffs" or "distance"."""
    if show == "paths":
        pair = action if isinstance(action, list | tuple) else [action] * len(result.names)
        chosen = [index_of(a, own, "an action") for a, own in zip(pair, result.game.actions)]
        alt = "Each player's current policy and running average, in the first few runs."
        return Picture(alt, partial(_paths, result, chosen), size=(7.0, 4.2))
    if show == "payoffs":
        lines = {who: result.payoff_paths[:, :, n] for n, who in enumerate(result.game.players)}
        alt = "Each player's mean payoff so far, with its interval."
        return Picture(alt, partial(_single, result.times, lines, "mean payoff so far", PLAYERS))
    if show == "distance":
        lines = {title: result.gain_paths(of).max(axis=2) for of, title in _TITLES.items()}
        alt = "The distance from equilibrium of the current policies and of the running averages."
        return Picture(alt, partial(_single, result.times, lines, "gain from deviating", _COLOURS))
    raise GameError(f'show "paths", "payoffs" or "distance", not {quoted(show)}')


def _paths(result: Learning, actions: Sequence[int], figure: Figure) -> None:
    grid = figure.subplots(len(actions), 2, sharex=True, sharey=True)
    figure.subplots_adjust(left=0.14, right=0.96, top=0.92, bottom=0.13, wspace=0.12)
    for player, action in enumerate(actions):
        for axes, paths in zip(grid[player], (result.policy_paths, result.average_paths)):
            shares = paths[player][:, :RUNS_DRAWN, action]
            axes.plot(result.times, shares, color=colour_of(player), lw=1, alpha=0.3)
            axes.plot(result.times, shares[:, 0], color=colour_of(player), lw=1.8)
            axes.set_ylim(-0.04, 1.04)
            probability_ticks(axes.yaxis)
        name = (
            f"{short(result.game.players[player])}:\n{short(result.game.actions[player][action])}"
        )
        grid[player][0].set_ylabel(name, color=colour_of(player))
    for top, bottom, title in zip(grid[0], grid[-1], _TITLES.values()):
        top.set_title(title)
        bottom.set_xlabel("round")


def _bands(axes: Axes, times: Any, lines: dict[str, Any], colours: Sequence[str]) -> list[float]:
    """The mean over runs of each [time, run] array, with its interval. Gives where each ends."""
    for n, runs in enumerate(lines.values()):
        mean, colour, count = runs.mean(axis=1), colours[n % len(colours)], runs.shape[1]
        axes.plot(times, mean, _DASHES[n % len(_DASHES)], color=colour, lw=1.8)
        if count > 1:
            margin = student_t(count - 1) * runs.std(axis=1, ddof=1) / math.sqrt(count)
            axes.fill_between(times, mean - margin, mean + margin, color=colour, alpha=0.2, lw=0)
    axes.set(xlabel="round", xlim=(0, times[-1]))
    return [runs[-1].mean() for runs in lines.values()]


def _name_lines(axes: Axes, names: Any, ends: list[float], colours: Sequence[str]) -> None:
    low, high = axes.get_ylim()
    heights = spread([(end - low) / (high - low) for end in ends], 0.085)
    lift = max(0.0, 0.02 - min(heights)) or min(0.0, 0.98 - max(heights))
    for n, (name, y) in enumerate(zip(names, heights)):
        colour = colours[n % len(colours)]
        axes.text(
            1.02,
            y + lift,
            short(name, 18),
            color=colour,
            va="center",
            size=11,
            transform=axes.transAxes,
        )


def _single(times: Any, lines: Any, label: str, colours: Sequence[str], figure: Figure) -> None:
    axes = figure.add_axes((0.14, 0.16, 0.63, 0.8), ylabel=label)
    _name_lines(axes, lines, _bands(axes, times, lines, colours), colours)


def _named(league: League) -> dict[str, Learning]:
    """Each learner against itself."""
    return {name: league[name, name] for name in league.names[:MAX_LINES]}


def _lately(result: Learning, ends: Any) -> Any:
    """[stretch, run]: the players' mean payoff a round from one of these snapshots to the next."""
    times = result.times[ends, None]
    totals = result.payoff_paths[ends].mean(axis=2) * times
    return np.diff(totals, axis=0, prepend=0) / np.diff(times, axis=0, prepend=0)


def league_picture(league: League, show: str = "payoffs") -> Picture:
    """`show` is "payoffs" (in each seat, with intervals) or "progress" (against itself)."""
    if show == "progress":
        times = league.first.times
        ends = np.unique(np.searchsorted(times, np.linspace(0, times[-1], STRETCHES + 1)[1:]))
        lines = {name: _lately(result, ends) for name, result in _named(league).items()}
        alt = "The players' recent payoff a round, for each learner against itself."
        return Picture(alt, partial(_single, times[ends], lines, "recent payoff a round", _COLOURS))
    if show != "payoffs":
        raise GameError(f'show "payoffs" or "progress", not {quoted(show)}')
    alt = "What each learner earned in each seat, with its interval."
    return Picture(alt, partial(_earnings, league), size=(7.0, 1.3 + 0.4 * len(league.names)))


def _earnings(league: League, figure: Figure) -> None:
    height = figure.get_figheight()
    figure.subplots_adjust(left=0.22, right=0.97, top=1 - 0.35 / height, bottom=0.62 / height)
    for player, axes in enumerate(figure.subplots(1, 2, sharey=True)):
        for y, name in enumerate(league.names):
            e = estimate(league.earnings(name, player))
            if math.isfinite(e.margin):
                axes.plot([e.low, e.high], [y, y], color=colour_of(player))
            dot(axes, e.mean, y, colour_of(player), size=7)
        axes.set_yticks(range(len(league.names)), [short(name) for name in league.names])
        axes.set(ylim=(len(league.names) - 0.5, -0.5), xlabel="payoff a round")
        axes.set_title(f"as {short(league.first.game.players[player])}", color=colour_of(player))
        axes.grid(axis="y", color=FAINT)
        axes.locator_params(axis="x", nbins=4)


def distances_picture(distances: Distances) -> Picture:
    named = _named(distances.league)
    sides = {of: {n: r.gain_paths(of).max(axis=2) for n, r in named.items()} for of in _TITLES}
    alt = "The distance from equilibrium over time, for each learner against itself."
    return Picture(alt, partial(_distances, distances.league.first.times, sides))


def _distances(times: Any, sides: dict[str, Any], figure: Figure) -> None:
    figure.subplots_adjust(left=0.11, right=0.79, top=0.9, bottom=0.16, wspace=0.2)
    for axes, (of, lines) in zip(figure.subplots(1, 2, sharey=True), sides.items()):
        ends = _bands(axes, times, lines, _COLOURS)
        axes.set_title(_TITLES[of])
        axes.locator_params(axis="x", nbins=3)
    axes.set_ylim(bottom=0)
    figure.axes[0].set_ylabel("gain from deviating")
    _name_lines(axes, lines, ends, _COLOURS)


def orbit_picture(result: Learning, upto: int, equilibria: tuple[Any, ...]) -> Picture:
    """The first run up to some round, with one axis for each player's first action."""
    shown = int(np.searchsorted(result.times, whole_number(upto, "the round", 0), side="right"))
    game = result.game
    labels = tuple(
        f"{short(who, 9)}: {short(own[0], 9)}" for who, own in zip(game.players, game.actions)
    )
    alt = "The path of the two current policies, beside the path of the two running averages."
    return Picture(alt, partial(_squares, labels), partial(_orbits, result, shown, equilibria))


def _squares(labels: Sequence[str], figure: Figure) -> None:
    figure.subplots_adjust(left=0.11, right=0.98, top=0.91, bottom=0.16, wspace=0.25)
    for axes, title in zip(figure.subplots(1, 2), _TITLES.values()):
        axes.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), title=title)
        axes.set_xlabel(labels[0], color=colour_of(0))
        probability_ticks(axes.xaxis)
        probability_ticks(axes.yaxis)
    figure.axes[0].set_ylabel(labels[1], color=colour_of(1))


def _orbits(result: Learning, shown: int, equilibria: Sequence[Any], figure: Figure) -> None:
    for axes, paths in zip(figure.axes, (result.policy_paths, result.average_paths)):
        xs, ys = (path[:shown, 0, 0] for path in paths)
        axes.plot(xs, ys, color=GREY, lw=0.8, alpha=0.6)
        axes.plot(xs[-8:], ys[-8:], color=_COLOURS[0], lw=2.2)
        for x, y in equilibria:
            dot(axes, x, y, INK, "*", 24)
        if shown:
            dot(axes, xs[-1], ys[-1], _COLOURS[0], size=11)
