"""Best-response curves of a 2 by 2 game. Equilibria are where they meet."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gamekit.display.canvas import Picture
from gamekit.display.palette import DASHES, GREY, INK, PLAYERS
from gamekit.display.plot_helpers import Figure, dot, number, probability_ticks, short, tag
from gamekit.normal_form.equilibrium import Equilibrium
from gamekit.normal_form.game import Game, payoff_matrix


def curves_picture(
    alt: str, game: Game, equilibria: Sequence[Equilibrium], at: Any = None
) -> Picture:
    still = partial(_square, game.players, game.actions)
    return Picture(alt, still, partial(_curves, game, equilibria, at), (7.0, 3.8))


def best_response_path(game: Game, player: int) -> list[tuple[Any, Any]]:
    """Vertices (other's probability, own best one); none if everything is a best response."""
    (a, b), (c, d) = payoff_matrix(game, player)
    at_zero, at_one = b - d, a - c  # the first action's lead
    if at_zero == 0 and at_one == 0:
        return []
    start = 1 if at_zero > 0 or (at_zero == 0 and at_one < 0) else 0
    end = 1 if at_one > 0 or (at_one == 0 and at_zero < 0) else 0
    if start == end:
        return [(0, start), (1, end)]
    tie = at_zero / (at_zero - at_one)
    return [(0, start), (tie, start), (tie, end), (1, end)]


def _square(players: Sequence[str], actions: Sequence[Sequence[str]], figure: Figure) -> None:
    axes = figure.add_axes((0.12, 0.16, 0.5, 0.8))
    axes.set(xlim=(-0.06, 1.06), ylim=(-0.06, 1.1))
    for n, (axis, letter) in enumerate([(axes.xaxis, "p"), (axes.yaxis, "q")]):
        probability_ticks(axis)
        name, colour = players[n], PLAYERS[n]
        axis.set_label_text(f"{letter}: {short(name)} plays {short(actions[n][0])}", color=colour)
        axes.plot([], [], DASHES[n], color=colour, lw=3, label=f"{short(name, 9)}'s best reply")
    axes.plot([], [], "o", color=INK, ms=9, label="equilibrium")
    axes.legend(loc="center left", bbox_to_anchor=(1.02, 0.5), frameon=False)


def _curves(game: Game, equilibria: Sequence[Equilibrium], at: Any, figure: Figure) -> None:
    axes = figure.axes[0]
    for player in (0, 1):
        if path := best_response_path(game, player):
            others, own = ([float(x) for x in side] for side in zip(*path))
            xs, ys = (others, own) if player else (own, others)
            axes.plot(xs, ys, DASHES[player], color=PLAYERS[player], lw=3 if player else 4.5)
        else:
            axes.fill([0, 1, 1, 0], [0, 0, 1, 1], color=PLAYERS[player], alpha=0.2)
    for found in equilibria:
        p, q = (mix.probabilities[0] for mix in found.strategies)
        dot(axes, p, q, size=11)
        if not found.is_pure:
            tag(axes, p, q, f"{number(p)}, {number(q)}")
    if at:
        axes.plot(*([float(x)] for x in at), "X", color=GREY, mec=INK, ms=13, zorder=7)
