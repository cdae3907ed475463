"""The Lemke-Howson algorithm (1964): some equilibria of a big two-player game.

With positive payoffs A and B, Row's mixes are the points of {x >= 0 : xB <= 1}, scaled to sum to 1,
and Column's those of {y >= 0 : Ay <= 1}. A vertex has a label for each own action that it does not
use, and for each best response to it: these are its tableau's `free` variables, which are 0. A pair
with every label is an equilibrium, or else is (0, 0). Start there, and drop one label by pivoting.
The new vertex picks up a label, which the other player has too, and drops in turn. When the label
picked up is the first one dropped, every label is there again. Ties in the ratio test are broken
lexicographically, so a degenerate game cannot cycle.
"""

from collections.abc import Iterator

from gamekit.core.progress_bar import progress
from gamekit.exact.tableau import Tableau
from gamekit.normal_form.vertex_enumeration import PayoffMatrix, made_positive

LONGEST_PATH = 4_096


Weights = tuple[list[int], list[int]]  # in proportion to each player's probabilities


def lemke_howson(tableaus: list[Tableau], dropped: int, max_pivots: int) -> Weights | None:
    """The end of the path that starts by dropping one of Row's actions, if it is short enough."""
    rows, columns = (len(tableau.free) for tableau in tableaus)
    player, entering = 0, dropped
    for _ in range(max_pivots):
        tableau = tableaus[player]
        column = tableau.free.index(entering)
        row = tableau.min_ratio_test(column)
        tableaus[player], picked_up = tableau.pivoted(row, column), tableau.basic[row]
        # A tableau numbers its own player's actions first, and then the other's.
        if picked_up == (dropped if player == 0 else columns + dropped):
            return tableaus[0].point(), tableaus[1].point()
        # The other player drops that label, which has another number in their tableau.
        player, entering = 1 - player, (picked_up - len(tableau.free)) % (rows + columns)
    return None


def shortest_paths_first(row: PayoffMatrix, column: PayoffMatrix) -> Iterator[Weights]:
    """Paths differ greatly in length, so each gets a short turn before any gets a long one."""
    starts = [Tableau.at_origin(made_positive(table), [1] * len(table)) for table in (column, row)]
    unfinished, allowed = list(range(len(row))), 8
    with progress(None, "Pivoting") as bar:
        while unfinished and allowed <= LONGEST_PATH:
            for action in list(unfinished):
                if end := lemke_howson(list(starts), action, allowed):
                    unfinished.remove(action)
                    yield end
                bar.update(allowed)
            allowed *= 2
