"""Tic-tac-toe, or noughts and crosses. X moves first and is Max.

The squares are numbered   0 1 2
                           3 4 5
                           6 7 8
"""

import re
from fractions import Fraction
from functools import cache
from operator import itemgetter
from typing import Any

from gamekit.core.errors import GameError, quoted
from gamekit.extensive_form.position import Board

LINES = "012 345 678 036 147 258 048 246"
_ALONG_LINES = itemgetter(*map(int, LINES.replace(" ", "9")))


class ImpossibleBoard(GameError):
    """No game gets to this board. `why` is the reason alone."""

    why = ""


class TicTacToe(Board):
    """A board as nine marks, row by row, with a dot for an empty square.

    >>> gk.alpha_beta(gk.TicTacToe("XO.XO....")).value
    1
    """

    def __init__(self, board: str = ".........") -> None:
        self._set_up(_checked(board))

    def _set_up(self, board: str) -> None:
        lines = _lines(board)
        self._board, self._score = board, ("XXX" in lines) - ("OOO" in lines)
        self._moves = [] if self._score else [n for n in range(9) if board[n] == "."]
        self._turn = "over" if not self._moves else "max" if len(self._moves) % 2 else "min"
        self._after: dict[int, TicTacToe] = {}

    @property
    def board(self) -> str:
        return self._board

    def turn(self) -> str:
        return self._turn

    def moves(self) -> list[int]:
        return self._moves.copy()

    def play(self, move: Any) -> "TicTacToe":
        if move not in self._moves:
            empty = ", ".join(map(str, self._moves))
            raise GameError(
                f"{quoted(move)} is not an empty square: choose from {empty}"
                if empty
                else "the game is over, so there is no move to play"
            )
        if move not in self._after:
            n, mark = int(move), "X" if self._turn == "max" else "O"
            board = self._board[:n] + mark + self._board[n + 1 :]
            self._after[n] = _position(self.__class__, board)  # type: ignore[arg-type]
        return self._after[move]

    def score(self) -> int:
        """1 if X has won, -1 if O has, and otherwise 0."""
        return self._score

    def estimate(self) -> Fraction:
        """A tenth for each line still open to X, less a tenth for each still open to O."""
        lines = _lines(self._board).split()
        return Fraction(sum(("O" not in line) - ("X" not in line) for line in lines), 10)

    def rows(self) -> tuple[str, ...]:
        return self._board[:3], self._board[3:6], self._board[6:]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._board,)  # a copy need not drag along the boards that follow

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TicTacToe) and self._board == other._board

    def __hash__(self) -> int:
        return hash(self._board)

    def __repr__(self) -> str:
        return f'TicTacToe("{self._board}")'


@cache  # positions never change, so all the ways to reach a board can share one
def _position(kind: Any, board: str) -> TicTacToe:
    position = object.__new__(kind)  # a legal move from a possible board needs no check
    position._set_up(board)
    return position


def _lines(board: str) -> str:
    """The marks along each row, column and diagonal, with spaces between."""
    return "".join(_ALONG_LINES(board + " "))


def _wins(board: str, mark: str) -> bool:
    return mark * 3 in _lines(board)


def _checked(given: Any) -> str:
    if not isinstance(given, str):
        raise GameError(f'a board is text, such as "XO.XO....", not {quoted(given)}')
    board = given.upper().translate(str.maketrans("-_0", "..O"))
    board = board.replace(" ", ".") if len(board) == 9 else re.sub(r"[\s/|,]", "", board)
    if strays := re.findall(r"[^XO.]", board):
        raise GameError(f"a board holds only X, O and dots, not {quoted(strays[0])}")
    if len(board) != 9:
        raise GameError(f"a board has 9 squares, and {quoted(given)} has {len(board)}")
    crosses, noughts = board.count("X"), board.count("O")
    if crosses - noughts not in (0, 1):
        why = f"X starts and they take turns, so there cannot be {crosses} X and {noughts} O"
    elif _wins(board, "X") and _wins(board, "O"):
        why = "both players have three in a row"
    elif _wins(board, "X") and crosses == noughts:
        why = "O has moved after X won"
    elif _wins(board, "O") and crosses > noughts:
        why = "X has moved after O won"
    else:
        return board
    error = ImpossibleBoard(f"the board {quoted(board)} is impossible: {why}")
    error.why = why
    raise error
