"""Finding where one matrix ends and the next begins, when no markup says so."""

import re
from collections.abc import Collection
from itertools import pairwise

from gamekit.core.errors import GameError
from gamekit.formats.table.cells import is_pair
from gamekit.formats.table.grid import Document, Grid, Row, place_of, text_of
from gamekit.formats.table.headers import is_letter, is_number, is_word
from gamekit.formats.table.payoff_rows import breaks_in, payoffs_in


def separated(
    document: Document, letters: Collection[str], decimal: str
) -> tuple[Document, list[Row]]:
    """The document with a grid for each table of payoffs, and any line that gave their size."""
    if len(document.grids) > 1:
        return _tables_of_payoffs(document, letters), []
    [grid] = document.grids
    if grid.shape or grid.in_brackets:
        return document, []
    blocks, size = _after_a_size(grid)
    blocks = blocks or _beneath_each_other(grid, letters) or _side_by_side(grid, letters, decimal)
    if not blocks:
        return document, []
    grids = [_captioned(grid._replace(above=()), own, blocks, letters) for own in blocks]
    grids[0] = grids[0]._replace(above=[*grid.above, *grids[0].above])
    return document._replace(grids=grids), size


def _tables_of_payoffs(document: Document, letters: Collection[str]) -> Document:
    """A table with no payoffs in it, beside one that has them, is just more lines."""
    grids: list[Grid] = []
    lines: list[Row] = []
    for grid in document.grids:
        lines += grid.above
        if grid.shape or any(payoffs_in(row, letters) for row in grid.rows):
            grids, lines = [*grids, grid._replace(above=lines)], []
        else:
            lines += grid.rows
    return document._replace(grids=grids, below=[*lines, *document.below]) if grids else document


def _after_a_size(grid: Grid) -> tuple[list[list[Row]], list[Row]]:
    """The form that lrsnash reads: the numbers of rows and of columns, and then two matrices."""
    places = [n for n, row in enumerate(grid.rows) if is_number(row[0])]
    rows = [grid.rows[n] for n in places]
    if not rows or not re.fullmatch(r"[1-9][0-9]{0,5} [1-9][0-9]{0,5}", text_of(rows[0])):
        return [], []
    height, width = map(int, text_of(rows[0]).split())
    if len(rows) != 2 * height + 1:
        return [], []
    parted = [rows[n + 1][0].line > rows[n][0].line + 1 for n in (0, height)]
    misfits = [row for row in rows[1:] if len(row) != width]
    if misfits and all(parted) and height > 1:
        raise GameError(f"{place_of(misfits[0])} does not fit the size, {place_of(rows[0])}")
    if misfits or (width == 2 and not (parted[0] or (parted[1] and height > 1))):
        return [], []  # it is as good an ordinary table
    start, middle = places[0], places[height] + 1
    first = [*grid.rows[:start], *grid.rows[start + 1 : middle]]
    return [first, grid.rows[middle:]], rows[:1]


def _beneath_each_other(grid: Grid, letters: Collection[str]) -> list[list[Row]]:
    """Cut after each run of lines of payoffs, if there are several."""
    rows = grid.rows
    places = [n for n, row in enumerate(rows) if payoffs_in(row, letters)]
    places = places or [n for n, row in enumerate(rows) if all(map(is_number, row))]
    runs = _runs(places, ())
    if sum(len(run) > 1 for run in runs) < 2:  # with no caption between them, a gap will do
        runs = _runs(places, set(breaks_in([rows[n] for n in places], grid)))
    tall = [run for run in runs if len(run) > 1]
    if not tall and len(runs) == 2 and all(n and _is_caption(rows[n - 1]) for [n] in runs):
        tall = runs
    if len(tall) < 2 or _are_named_apart(rows[tall[0][0] + 1 : tall[-1][-1] + 1], letters):
        return []
    closing = [run for run in runs if run[1:] or tall is runs or _starts_with_payoff(rows[run[0]])]
    ends = [0, *(run[-1] + 1 for run in closing[:-1]), len(rows)]
    return [rows[start:end] for start, end in pairwise(ends)]


def _runs(places: list[int], breaks: Collection[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for k, n in enumerate(places):
        if k == 0 or k in breaks or n > places[k - 1] + 1:
            runs.append([])
        runs[-1].append(n)
    return runs


def _are_named_apart(rows: list[Row], letters: Collection[str]) -> bool:
    """Whether these are rows of one table, each with its own name and with no caption between."""
    names = {text_of(row[: -payoffs_in(row, letters)]) or row[0].text for row in rows}
    return len(names) == len(rows) and all(
        payoffs_in(row, letters) and _is_named(row) for row in rows
    )


def _side_by_side(grid: Grid, letters: Collection[str], decimal: str) -> list[list[Row]]:
    """Cut at an empty column of a sheet, if there are as many single payoffs on each side."""
    filled = sorted({entry.column for row in grid.rows for entry in row})
    gaps = [left for left, right in pairwise(filled) if right > left + 1]
    if len(gaps) != 1 or any(is_pair(entry, decimal) for row in grid.rows for entry in row):
        return []
    left = [[entry for entry in row if entry.column <= gaps[0]] for row in grid.rows]
    right = [row[len(own) :] for row, own in zip(grid.rows, left)]
    counts = [[n for row in side if (n := payoffs_in(row, letters))] for side in (left, right)]
    if len(counts[0]) < 2 or counts[0] != counts[1]:
        return []
    margin = filled[filled.index(gaps[0]) + 1]
    right = [[entry._replace(column=entry.column - margin) for entry in row] for row in right]
    return [[row for row in side if row] for side in (left, right)]


def _captioned(
    grid: Grid, block: list[Row], blocks: list[list[Row]], letters: Collection[str]
) -> Grid:
    """The block, with its caption and all above that kept from being taken for columns' names."""
    first = next((n for n, row in enumerate(block) if payoffs_in(row, letters)), 0)
    others = {text_of(row) for own in blocks[:2] if own is not block for row in own}
    named = any(_is_named(row) for row in block[first : first + 2])
    captions = [
        n + 1
        for n, row in enumerate(block[:first])
        if _is_caption(row) or not (named or row[0].column > 0 or text_of(row) in others)
    ]
    start = max(captions, default=0)
    return grid._replace(rows=block[start:], above=block[:start])


def _starts_with_payoff(row: Row) -> bool:
    return row[0].column == 0 and is_number(row[0])


def _is_caption(row: Row) -> bool:
    return row[-1].text.endswith((":", "="))


def _is_named(row: Row) -> bool:
    head = row[0]
    return is_word(head) and not is_pair(head) and (not is_letter(head) or head.text.isupper())
