"""Words and LaTeX commands among the payoffs, which the reader of formulas takes for letters."""

import re
from collections.abc import Collection

from gamekit.core.errors import GameError, quoted
from gamekit.core.parsing.tokenizer import GREEK, names_in
from gamekit.core.prose import listed
from gamekit.formats.table.cells import is_pair, parts_of
from gamekit.formats.table.grid import Entry, Grid, place_of
from gamekit.formats.table.headers import TableLayout

_COMMAND = re.compile(r"\\([A-Za-z]+)")
_IN_FORMULAS = {"frac", "dfrac", "tfrac", "cdot", "times", "left", "right", "infty", "ell"}
# Words with no arithmetic between them, such as "is not", "3 points" or a date such as "1-led".
_PHRASE = re.compile(r"(?:-?\d+[-. ]+)?[^\W\d_]+(?:[ '’][^\W_]+)*(?:-\d+)?[.!?:]?")


def notes_on_words(
    grid: Grid, layout: TableLayout, decimal: str, letters: Collection[str]
) -> list[str]:
    """Refuse prose, and any command that is not arithmetic. Name the other words in a note."""
    entries = [entry for row in layout.table for entry in row]
    worded = [entry for entry in entries if re.search(r"[^\W\d]", entry.text)]
    for entry in worded:
        _check_commands(entry, letters)
    parts = [part for entry in worded for part in parts_of(entry.text, decimal)]
    names = names_in(parts, letters) - {*letters}
    words = {entry: _words(entry, decimal, names) for entry in worded}
    wordy = [entry for entry in worded if words[entry]]
    if not wordy:
        return []
    only_letters = all(re.fullmatch(r"[^\d+*/^()-]+", entry.text) for entry in entries)
    starting_words = sum(entry.text[0].isalpha() for entry in wordy)
    mostly = 2 * starting_words + (len(layout.table) == 1) > len(entries)
    if (only_letters or mostly) and not _is_framed(grid, layout):
        row = next(row for row in grid.rows if wordy[0] in row)
        word = words[wordy[0]][0]
        raise GameError(
            f"{place_of(row)} is words, and not a row of payoffs. If {quoted(word)} is a payoff, "
            f'say what is known of it, as in the line "assume: {word} > 0"'
        )
    first, *more = (quoted(w) for w in dict.fromkeys(w for e in wordy for w in words[e]))
    also = f" So {'were' if more[1:] else 'was'} {listed(more)}." if more else ""
    return [f"The word {first} was read as a letter: a payoff.{also}"]


def notes_on_commands(layout: TableLayout) -> list[str]:
    """For a LaTeX table: name the commands that are still in its names."""
    cells = [*layout.player_cells, *layout.header, *(e for own in layout.row_cells for e in own)]
    return [
        f"The command \\{name} in line {entry.line} was kept as part of a name."
        for entry in cells
        for name in _COMMAND.findall(entry.text)
    ]


def _is_framed(grid: Grid, layout: TableLayout) -> bool:
    """Whether markup, rows of pairs, or names round an empty corner show that it is a table."""
    indented = any(row == layout.header and row[0].column > 0 for row in grid.rows)
    paired = len(layout.table[0]) > 1 and is_pair(layout.table[0][0])
    return grid.separator in ("&", "|", "[") or paired or (indented and bool(layout.rows))


def _words(entry: Entry, decimal: str, names: Collection[str]) -> list[str]:
    phrases = filter(_PHRASE.fullmatch, parts_of(entry.text, decimal))
    words = (word for phrase in phrases for word in re.findall(r"\b[^\W\d_]{2,}\b", phrase))
    return [word for word in words if word in names and not _is_greek(word)]


def _check_commands(entry: Entry, letters: Collection[str]) -> None:
    for name in _COMMAND.findall(entry.text):
        if not (name in _IN_FORMULAS or name in letters or _is_greek(name)):
            raise GameError(
                f"the command \\{name} is not known, and is part of the payoff {entry.place}. "
                "Take it out, or if it is a letter, take off the backslash"
            )


def _is_greek(name: str) -> bool:
    return name.lower().removeprefix("var") in GREEK.values()
