"""Some equilibria of a big game, by the paths of Lemke and Howson (1964).

Start with no action in use, and let one action in. Each pivot frees a label that the other player
then takes up, until the first action's label comes back. Paths differ greatly in length, so each
first action gets a short turn before any gets a long one.
"""

from collections.abc import Iterator
from typing import Any

from gamekit.core.progress_bar import progress
from gamekit.exact.tableau import Tableau
from gamekit.normal_form.vertex_enumeration import Table, made_positive

LONGEST_PATH = 4_096


def lemke_howson(row: Table, column: Table) -> Iterator[tuple[list[int], list[int]]]:
    """Equilibria as two lists of weights. The same one may come more than once."""
    starts = [Tableau.at_origin(made_positive(table), [1] * len(table)) for table in (column, row)]
    unfinished, allowed = list(range(len(row))), 8
    with progress(None, "Pivoting") as bar:
        while unfinished and allowed <= LONGEST_PATH:
            for action in list(unfinished):
                if end := _follow(list(starts), action, allowed, bar):
                    unfinished.remove(action)
                    yield end
            allowed *= 2


def _follow(
    tableaus: list[Tableau], first: int, allowed: int, bar: Any
) -> tuple[list[int], list[int]] | None:
    labels = len(tableaus[0].free) + len(tableaus[1].free)
    player, variable = 0, first
    goals = (first, first + len(tableaus[1].free))
    for _ in range(allowed):
        tableau = tableaus[player]
        entering = tableau.free.index(variable)
        row = tableau.min_ratio_test(entering)
        tableaus[player], left = tableau.pivoted(row, entering), tableau.basic[row]
        bar.update()
        if left == goals[player]:
            return tableaus[0].point(), tableaus[1].point()
        player, variable = 1 - player, (left - len(tableau.free)) % labels
    return None
