"""The picture that best fits a solved table."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from gamekit.display.canvas import Picture
from gamekit.display.normal_form.best_response_plot import curves_picture
from gamekit.display.normal_form.payoff_lines import axes_for, column_lines, moving_lines
from gamekit.display.palette import colour_of
from gamekit.display.plot_helpers import Figure, number, probability_ticks, short
from gamekit.normal_form.equilibrium import Solution

MAX_BARS = 24
_ALT = "A picture of the game's equilibria."


def fitting_picture(solution: Solution) -> Picture | None:
    """Lines for a zero-sum game with two rows, curves for other 2 by 2 games, and else bars."""
    game = solution.game
    thin = len(game.players) == 2 and game.shape[0] == 2 and game.shape[1] <= 6
    if thin and game.is_zero_sum and all(abs(v) < 10**100 for row in game.payoffs[0] for v in row):
        across = f"p, the probability of {short(game.actions[0][0])}"
        frame, lines = axes_for(game, 0, 0)._replace(across=across), column_lines(game, 0, 0)
        p, value = solution[0].strategies[0].probabilities[0], solution[0].payoffs[0]
        return moving_lines(_ALT, frame, lines, min, (p, value), f"value {number(value)}")
    if game.shape == (2, 2):
        return curves_picture(_ALT, game, solution)
    if not solution or sum(game.shape) > MAX_BARS:
        return None
    still = partial(_bar_axes, game.players, game.actions)
    return Picture(_ALT, still, partial(_bars, solution), (7.0, 2.8))


def _starts(actions: Sequence[Sequence[str]]) -> list[int]:
    return list(accumulate((len(own) + 1 for own in actions), initial=0))


def _bar_axes(players: Sequence[str], actions: Sequence[Sequence[str]], figure: Figure) -> None:
    axes, starts = figure.add_axes((0.1, 0.24, 0.88, 0.63)), _starts(actions)
    axes.set(xlim=(-0.7, starts[-1] - 1.3), ylim=(0, 1.15), ylabel="probability")
    probability_ticks(axes.yaxis)
    places = [start + n for start, own in zip(starts, actions) for n in range(len(own))]
    axes.set_xticks(places, [short(a, max(2, 64 // starts[-1])) for own in actions for a in own])
    for n, (name, start, own) in enumerate(zip(players, starts, actions)):
        middle = start + (len(own) - 1) / 2
        axes.text(middle, -0.38, short(name), ha="center", color=colour_of(n), weight="bold")


def _bars(solution: Solution, figure: Figure) -> None:
    """The equilibrium that uses the most actions."""
    axes, starts = figure.axes[0], _starts(solution.game.actions)
    found = max(solution, key=lambda e: sum(len(mix.support) for mix in e.strategies))
    which = f"equilibrium {list(solution).index(found) + 1} of {len(solution)}"
    figure.text(0.54, 0.92, which if len(solution) > 1 else "the equilibrium", ha="center")
    size = 11 if starts[-1] < 11 else 8
    for player, (start, mix) in enumerate(zip(starts, found.strategies)):
        for x, p in enumerate(mix.probabilities, start):
            if p:
                left, right, top = x - 0.4, x + 0.4, float(p)
                axes.fill([left, right, right, left], [0, 0, top, top], color=colour_of(player))
                axes.text(x, top + 0.03, number(p), ha="center", size=size)
