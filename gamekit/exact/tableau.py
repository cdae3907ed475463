"""Integer pivoting: moving from vertex to vertex of {x >= 0 : Ax <= b}, where b >= 0.

Variables 0 to n - 1 are x, and n to n + m - 1 are the constraints' slacks. Row i of a tableau says

    scale * basic[i] + sum over j of columns[j][i] * free[j] = values[i]

so at its vertex the free variables are 0 and the basic ones are values/scale. Ties are broken
lexicographically, as if b were nudged, so that no walk cycles and every vertex can be reached.
"""

from collections.abc import Iterator, Sequence
from operator import truediv
from typing import NamedTuple


class Tableau(NamedTuple):
    columns: list[list[int]]
    values: list[int]
    scale: int
    basic: list[int]
    free: list[int]

    @classmethod
    def at_origin(cls, matrix: Sequence[Sequence[int]], bounds: Sequence[int]) -> "Tableau":
        columns = [list(column) for column in zip(*matrix)]
        m, n = len(bounds), len(columns)
        return cls(columns, list(bounds), 1, list(range(n, n + m)), list(range(n)))

    def point(self) -> list[int]:
        """x at this vertex, times `scale`."""
        value = dict(zip(self.basic, self.values))
        return [value.get(variable, 0) for variable in range(len(self.free))]

    def min_ratio_test(self, entering: int) -> int:
        """The row whose variable reaches 0 first as this column's variable grows."""
        column = self.columns[entering]
        try:
            # Dividing two ints rounds correctly, so a clear winner in floats is the exact winner.
            rates = list(map(truediv, column, self.values))
            if rates.count(fastest := max(rates)) == 1:
                return rates.index(fastest)
        except (ZeroDivisionError, OverflowError):
            pass
        rows = [i for i, entry in enumerate(column) if entry > 0]
        for key in self._tie_breaks():
            best = rows[0]
            for i in rows:
                if key[i] * column[best] < key[best] * column[i]:
                    best = i
            rows = [i for i in rows if key[i] * column[best] == key[best] * column[i]]
            if len(rows) == 1:
                break
        return rows[0]

    def _tie_breaks(self) -> Iterator[list[int]]:
        yield self.values
        for slack in range(len(self.free), len(self.free) + len(self.basic)):
            if slack in self.free:
                yield self.columns[self.free.index(slack)]
            else:
                yield [variable == slack for variable in self.basic]

    def pivoted(self, row: int, entering: int) -> "Tableau":
        """The next vertex: the column's variable becomes basic, and the row's becomes free."""
        columns, values, scale, basic, free = self
        lead = columns[entering]
        pivot = lead[row]
        new = []
        for column in (*columns, values):
            if column is lead:
                kept, changed = scale, [-entry for entry in lead]
            else:
                kept = column[row]
                changed = [(a * pivot - b * kept) // scale for a, b in zip(column, lead)]
            changed[row] = kept
            new.append(changed)
        basic, free = basic.copy(), free.copy()
        basic[row], free[entering] = free[entering], basic[row]
        values = new.pop()
        return Tableau(new, values, pivot, basic, free)
