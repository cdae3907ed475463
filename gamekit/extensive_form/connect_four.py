"""Four in a row on an upright board of 7 columns and 6 rows: a game too big to search to its end.

X moves first and is Max. A move is a column, 0 to 6, and the piece falls to the lowest free cell.
Each player's pieces are the bits of one number, 7 bits a column with the top one always empty, so
that shifting the number steps every piece along a line at once.
"""

from collections.abc import Iterable
from typing import Any

from gamekit.core.errors import GameError, at, quoted
from gamekit.extensive_form.position import Board

WIN = 99  # more than any estimate, since the board has 69 lines of four
WIDTH, HEIGHT = 7, 6
EARLIEST_ENDGAME = 10  # moves; before that, a full search is refused untried
_MIDDLE_FIRST = (3, 2, 4, 1, 5, 0, 6)  # good moves first, so that alpha-beta prunes more
_COLUMNS = [((1 << HEIGHT) - 1) << (7 * column) for column in range(WIDTH)]
_BOARD = sum(_COLUMNS)
_DIRECTIONS = (1, 7, 6, 8)  # up, across and the two diagonals


def lines_within(cells: int) -> int:
    """How many lines of four lie wholly in these cells."""
    count = 0
    for step in _DIRECTIONS:
        pairs = cells & (cells >> step)
        count += (pairs & (pairs >> 2 * step)).bit_count()
    return count


class ConnectFour(Board):
    """The position after some moves, given as columns.

    >>> gk.alpha_beta(gk.ConnectFour("303030"), depth=2).best_move
    3
    """

    move_noun = "column"

    def __init__(self, played: Iterable[Any] = ()) -> None:
        self._x, self._o, self._turn, self._score, self._played = 0, 0, "max", 0, ""
        if not isinstance(played, Iterable):
            raise GameError(f'give the columns played so far, such as "3342", not {quoted(played)}')
        for n, move in enumerate((m for m in played if str(m).strip(", ")), start=1):
            with at(f"move {n}"):
                vars(self).update(vars(self.play(int(move) if move in [*"0123456"] else move)))

    @property
    def played(self) -> str:
        return self._played

    def turn(self) -> str:
        return self._turn

    def moves(self) -> list[int]:
        free = 0 if self._turn == "over" else ~(self._x | self._o)
        return [column for column in _MIDDLE_FIRST if free & _COLUMNS[column]]

    def play(self, move: Any) -> "ConnectFour":
        if self._turn == "over":
            raise GameError("the game is over, so there is no move to play")
        if move not in range(WIDTH):
            raise GameError(f"{quoted(move)} is not a column: choose from 0 to {WIDTH - 1}")
        free = _COLUMNS[move := int(move)] & ~(self._x | self._o)
        if not free:
            raise GameError(f"column {move} is full")
        lowest, after = free & -free, object.__new__(type(self))
        if self._turn == "max":
            after._x, after._o, after._turn = self._x | lowest, self._o, "min"
            after._score = WIN if lines_within(after._x) else 0
        else:
            after._x, after._o, after._turn = self._x, self._o | lowest, "max"
            after._score = -WIN if lines_within(after._o) else 0
        after._played = self._played + str(move)
        if after._score or after._x | after._o == _BOARD:
            after._turn = "over"
        return after

    def score(self) -> int:
        """99 if X has won, -99 if O has, and otherwise 0."""
        return self._score

    def estimate(self) -> int:
        """The lines of four still open to X, less those still open to O."""
        return lines_within(_BOARD & ~self._o) - lines_within(_BOARD & ~self._x)

    def require_near_the_end(self) -> None:
        if len(self._played) < EARLIEST_ENDGAME and self._turn != "over":
            raise GameError(
                "Connect Four is too big to search to its end: give a depth, as in depth=4"
            )

    def rows(self) -> tuple[str, ...]:
        bits = [[7 * column + row for column in range(WIDTH)] for row in reversed(range(HEIGHT))]
        return tuple(
            "".join("X" if self._x >> n & 1 else "O" if self._o >> n & 1 else "." for n in row)
            for row in bits
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ConnectFour) and (self._x, self._o) == (other._x, other._o)

    def __hash__(self) -> int:
        return hash((self._x, self._o))

    def __repr__(self) -> str:
        return f'ConnectFour("{self._played}")'
