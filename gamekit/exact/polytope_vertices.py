"""Every vertex of a polytope {x >= 0 : Ax <= 1}, by a search of neighbouring vertices.

A vertex is named by a bit mask of the variables that are 0 there, numbered as in `tableau`.
"""

from collections.abc import Sequence
from math import comb
from typing import Any

from gamekit.core.progress_bar import progress
from gamekit.exact.tableau import Tableau

WORTH_BATCHING = 150  # vertices, at most; below this numpy costs more than it saves


def vertices(matrix: Sequence[Sequence[int]]) -> set[int]:
    """The vertices other than the origin. Every entry of the matrix must be positive."""
    start = Tableau.at_origin(matrix, [1] * len(matrix))
    m, n = len(start.basic), len(start.free)
    origin = (1 << n) - 1
    if max_vertices(m, n) < WORTH_BATCHING:
        return _one_by_one([start], {origin}, set(), None) - {origin}
    from gamekit.exact.polytope_vertices_numpy import search_in_batches

    with progress(None, "Visiting corners") as bar:
        seen, found, left = search_in_batches(start, bar)
        return _one_by_one(left, seen, found, bar) - {origin}


def _one_by_one(waiting: list[Tableau], seen: set[int], found: set[int], bar: Any) -> set[int]:
    """`seen` holds the masks of the free variables of every tableau that was ever waiting."""
    while waiting:
        tableau = waiting.pop()
        free = sum(1 << variable for variable in tableau.free)
        found.add(
            free + sum(1 << v for v, value in zip(tableau.basic, tableau.values) if not value)
        )
        for entering, variable in enumerate(tableau.free):
            row = tableau.min_ratio_test(entering)
            neighbour = free ^ 1 << variable ^ 1 << tableau.basic[row]
            if neighbour not in seen:
                seen.add(neighbour)
                waiting.append(tableau.pivoted(row, entering))
        if bar is not None:
            bar.update()
    return found


def max_vertices(m: int, n: int) -> int:
    """The most vertices that either polytope of an m by n game can have (McMullen's bound)."""
    return max(
        comb(m + n - (d + 1) // 2, d // 2) + comb(m + n - d // 2 - 1, (d - 1) // 2) for d in (m, n)
    )
