"""The search for vertices, thousands of tableaus at a time in numpy, and still exact.

Entries are kept below 2**53, where they are exact as floats. A pivot's products overflow 64 bits,
but its result does not: floats estimate the result, and arithmetic modulo 2**64 gives the error of
the estimate exactly. A tableau with a tie, or with entries that are too large, is handed back.
"""

from typing import Any, NamedTuple

import numpy as np

from gamekit.exact.tableau import Tableau

LARGEST = 2**53
MAX_VARIABLES = 62
BATCH = 512  # small enough to stay in the processor's cache


class _Batch(NamedTuple):
    """Tableaus side by side. `entries[k]` holds tableau k's columns, and then its values."""

    entries: Any
    scale: Any
    basic: Any
    free: Any

    def tableau(self, k: int) -> Tableau:
        *columns, values = self.entries[k].tolist()
        basic, free = self.basic[k].tolist(), self.free[k].tolist()
        return Tableau(columns, values, int(self.scale[k]), basic, free)

    def only(self, chosen: Any) -> "_Batch":
        return _Batch(*(part[chosen] for part in self))


def search_in_batches(start: Tableau, bar: Any) -> tuple[set[int], set[int], list[Tableau]]:
    """The masks that were reached, the vertices among them that are done, and the tableaus left."""
    seen: set[int] = {(1 << len(start.free)) - 1}
    if (
        len(start.free) + len(start.basic) > MAX_VARIABLES
        or max(map(max, start.columns)) >= LARGEST
    ):
        return seen, set(), [start]
    first = [*start.columns, start.values], start.scale, start.basic, start.free
    waiting = _Batch(*(np.array([part], dtype=np.int64) for part in first))
    found: set[int] = set()
    left: list[Tableau] = []
    while len(waiting.scale):
        reached = []
        for at in range(0, len(waiting.scale), BATCH):
            batch = waiting.only(slice(at, at + BATCH))
            rows, clear = _min_ratio_tests(batch)
            left += map(batch.tableau, np.flatnonzero(~clear).tolist())
            reached.append(_new_neighbours(batch.only(clear), rows[clear], seen, found, left))
            bar.update(int(clear.sum()))
        waiting = _Batch(*map(np.concatenate, zip(*reached)))
    return seen, found, left


def _min_ratio_tests(batch: _Batch) -> tuple[Any, Any]:
    """Each column's blocking row, and for each tableau whether all of those won outright."""
    values = batch.entries[:, -1:]
    rates = batch.entries[:, :-1] / np.maximum(values, 1)
    rows = rates.argmax(2)
    winners = (rates == np.take_along_axis(rates, rows[..., None], 2)).sum((1, 2))
    return rows, (winners == rows.shape[1]) & values.all((1, 2))


def _new_neighbours(
    batch: _Batch, rows: Any, seen: set[int], found: set[int], left: list[Tableau]
) -> _Batch:
    masks = (1 << batch.free).sum(1)
    found.update(masks.tolist())
    neighbours = masks[:, None] ^ 1 << batch.free ^ 1 << np.take_along_axis(batch.basic, rows, 1)
    way_to = dict(zip(neighbours.ravel().tolist(), range(neighbours.size)))
    ways = np.array([way for mask, way in way_to.items() if mask not in seen], dtype=np.intp)
    seen.update(way_to)
    parent, entering = np.divmod(ways, rows.shape[1])
    row = rows[parent, entering]
    children, fits = _pivoted(batch.only(parent), row, entering)
    for k in np.flatnonzero(~fits):
        left.append(batch.tableau(parent[k]).pivoted(int(row[k]), int(entering[k])))
    return children.only(fits)


def _pivoted(batch: _Batch, row: Any, entering: Any) -> tuple[_Batch, Any]:
    """`Tableau.pivoted` for each, and whether each result is small enough to be trusted."""
    old, scale, basic, free = batch
    each = np.arange(len(scale))
    lead, kept, pivot = old[each, entering], old[each, :, row], old[each, entering, row]
    p, b, c, d = pivot[:, None, None], lead[:, None, :], kept[:, :, None], scale[:, None, None]
    estimate = (old * p.astype(float) - b.astype(float) * c) / d
    fits = np.abs(estimate).max((1, 2), initial=0) < LARGEST
    new = np.clip(estimate, -LARGEST, LARGEST).astype(np.int64)
    new += (old * p - b * c - new * d) // d
    fits &= np.abs(new).max((1, 2), initial=0) < LARGEST
    new[each, :, row], new[each, entering] = kept, -lead
    new[each, entering, row] = scale
    basic[each, row], free[each, entering] = free[each, entering], basic[each, row]
    return _Batch(new, pivot, basic, free), fits
