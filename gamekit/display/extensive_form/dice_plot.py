"""Each player's rolls laid end to end, beside the total that they must not pass."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from gamekit.display.canvas import Picture
from gamekit.display.palette import FILLS, INK, colour_of
from gamekit.display.plot_helpers import Figure


def tracks_picture(rolls: Sequence[Sequence[int]], target: int, sides: int) -> Picture:
    def moving(figure: Figure) -> None:
        [axes] = figure.axes
        for player, own in enumerate(rolls):
            for roll, end in zip(own, accumulate(own)):
                axes.barh(player, roll, 0.6, end - roll, fc=FILLS[player], ec=colour_of(player))
                axes.text(end - roll / 2, player, roll, ha="center", va="center", weight="bold")

    alt = f"Max has a total of {sum(rolls[0])}, and Min of {sum(rolls[1])}."
    return Picture(alt, partial(_track, target, target + sides), moving, (7.0, 2.0))


def _track(target: int, most: int, figure: Figure) -> None:
    axes = figure.add_axes((0.15, 0.17, 0.82, 0.8))
    axes.set(xlim=(0, most), ylim=(1.5, -0.8), xticks=range(most + 1))
    axes.set_yticks([0, 1], ["you (Max)", "Min"])
    axes.axvspan(target, most, color="#EEEEEE")
    axes.axvline(target, color=INK, lw=1.5)
    axes.text((target + most) / 2, -0.55, "bust", ha="center", va="center")
