"""Which lines look like rows of payoffs, wherever they stand."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise, takewhile

from gamekit.formats.table.cells import is_pair
from gamekit.formats.table.grid import Entry, Grid, Row, row_of, text_of
from gamekit.formats.table.headers import is_letter, is_word


def could_be_payoff(entry: Entry, letters: Collection[str]) -> bool:
    return not is_word(entry) or is_letter(entry) or entry.text in letters or is_pair(entry)


def pieces_in(row: Row) -> Row:
    """The line split at every separator and bracket, for when its own columns may be wrong."""
    return row_of(re.split(r"""[\s,;|&"()\[\]]+""", text_of(row)), row[0].line)


def payoffs_in(row: Row, letters: Collection[str], least: int = 2) -> int:
    """How many cells at the row's end could be payoffs; 0 unless they are most of the row."""
    count = sum(1 for _ in takewhile(lambda entry: could_be_payoff(entry, letters), reversed(row)))
    return count if count >= least and 2 * count > len(row) else 0


def breaks_in(rows: Sequence[Row], grid: Grid) -> list[int]:
    """The positions of those rows that have more lines above them than the closest two have."""
    if grid.separator in ("&", "["):  # line breaks mean nothing in LaTeX or in a list
        return []
    gaps = [below[0].line - above[0].line for above, below in pairwise(rows)]
    closest = min(gaps, default=0)
    return [n for n, gap in enumerate(gaps, start=1) if gap > closest]
