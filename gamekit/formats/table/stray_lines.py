"""Finding the line to blame, when one stray line makes a reader stumble somewhere else."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import groupby

from gamekit.core.errors import GameError, quoted
from gamekit.formats.table.grid import lines_from, row_of
from gamekit.formats.table.payoff_rows import could_be_payoff, pieces_in
from gamekit.normal_form.game import Game

MAX_CHARACTERS, MAX_TRIED = 3_000, 12


def with_stray_lines(error: GameError, text: str, read: Callable[[str], Game]) -> GameError:
    """The error, and any line or paragraph that stands out and without which there is a game."""
    if len(text) > MAX_CHARACTERS:
        return error
    lines = text.split("\n")
    strays = [
        own
        for own in _suspects(lines)[:MAX_TRIED]
        if _is_a_game("\n".join([*lines[: own[0]], *lines[own[-1] + 1 :]]), read)
    ]
    cited = {int(n) - 1 for n in re.findall(r"\b(?:lines? |cell [A-Z]+)(\d+)", str(error))}
    if cited.issuperset(own[0] for own in strays):
        return error
    places = (_place(lines, own[0], own[-1]) for own in strays)
    return GameError(f"{error}. It can be read without {' or '.join(places)}")


def _place(lines: list[str], first: int, last: int) -> str:
    return f"{lines_from(first + 1, last + 1)} ({quoted(' / '.join(lines[first : last + 1]))})"


def _suspects(lines: list[str]) -> list[list[int]]:
    """Each line that is unlike the commonest, and each paragraph if there are three or more."""
    forms = {n: _form(line) for n, line in enumerate(lines) if line.strip()}
    counts = Counter(forms.values())
    usual = max(counts, key=lambda form: (True in form, counts[form], len(form)), default=())
    runs = groupby(range(len(lines)), key=forms.__contains__)
    paragraphs = [list(run) for filled, run in runs if filled]
    odd = [[n] for n, form in forms.items() if form != usual and not _is_header(n, lines)]
    return odd + [own for own in paragraphs if len(own) > 1 and len(paragraphs) > 2]


def _is_header(n: int, lines: list[str]) -> bool:
    """The columns' names are unlike any other line, but leaving them out is no cure."""
    return n == 0 and lines[0][0] in ",;\t"


def _form(line: str) -> tuple[object, ...]:
    """Which of a line's pieces could be payoffs, and which marks stand between them."""
    row = row_of([line], 0)
    pieces = pieces_in(row) if row else []
    return *(could_be_payoff(piece, ()) for piece in pieces), *re.findall("[,;|&%#]", line)


def _is_a_game(text: str, read: Callable[[str], Game]) -> bool:
    """A single row or column does not count, since nearly any line can be read as one."""
    try:
        return min(read(text).shape) > 1
    except GameError:
        return False
