"""Tic-tac-toe, or noughts and crosses. X moves first and is Max.

The squares are numbered   0 1 2
                           3 4 5
                           6 7 8
"""

import re
from fractions import Fraction
from functools import cache
from typing import Any

from gamekit.exact.errors import GameError, quoted
from gamekit.games.nodes import Pictured

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


class TicTacToe(Pictured):
    """A board as nine marks, row by row, with a dot for an empty square: "XO.XO...."."""

    names = ("X", "O")

    def __init__(self, board: str = ".........") -> None:
        self._board = _checked(board)

    @property
    def board(self) -> str:
        return self._board

    def turn(self) -> str:
        return _turn(self._board)

    def moves(self) -> list[int]:
        if _turn(self._board) == "over":
            return []
        return [square for square, mark in enumerate(self._board) if mark == "."]

    def play(self, move: Any) -> "TicTacToe":
        after = object.__new__(type(self))  # a legal move from a possible board needs no check
        after._board = _after(self._board, move)
        return after

    def score(self) -> int:
        """1 if X has won, -1 if O has, and otherwise 0."""
        return _wins(self._board, "X") - _wins(self._board, "O")

    def estimate(self) -> Fraction:
        """A tenth for each line still open to X, less a tenth for each still open to O."""
        lines = [{self._board[square] for square in line} for line in LINES]
        return Fraction(sum(("O" not in line) - ("X" not in line) for line in lines), 10)

    def rows(self) -> tuple[str, ...]:
        return self._board[:3], self._board[3:6], self._board[6:]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TicTacToe) and self._board == other._board

    def __hash__(self) -> int:
        return hash(self._board)

    def __repr__(self) -> str:
        return f'TicTacToe("{self._board}")'


@cache  # there are only 3**9 boards
def _wins(board: str, mark: str) -> bool:
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES)


@cache
def _turn(board: str) -> str:
    if _wins(board, "X") or _wins(board, "O") or "." not in board:
        return "over"
    return "max" if board.count("X") == board.count("O") else "min"


def _after(board: str, square: Any) -> str:
    turn = _turn(board)
    if turn == "over":
        raise GameError("the game is over, so there is no move to play")
    if square not in range(9) or board[square := int(square)] != ".":
        empty = ", ".join(str(n) for n, mark in enumerate(board) if mark == ".")
        raise GameError(f"{quoted(square)} is not an empty square: choose from {empty}")
    return board[:square] + ("X" if turn == "max" else "O") + board[square + 1 :]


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
    raise GameError(f"the board {quoted(board)} is impossible: {why}")
