"""Widgets with a board: the tree beneath any tic-tac-toe position, and a game against a search."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

from gamekit.core.errors import GameError
from gamekit.core.parsing.coerce import whole_number
from gamekit.core.prose import Prose, counted, prose, say, styled
from gamekit.display.extensive_form.tree_plots import grid_picture, search_picture
from gamekit.extensive_form.alpha_beta import alpha_beta
from gamekit.extensive_form.connect_four import WIN, ConnectFour
from gamekit.extensive_form.examples import three_squares
from gamekit.extensive_form.expectiminimax import expectiminimax
from gamekit.extensive_form.iterative_deepening import iterative_deepening
from gamekit.extensive_form.tic_tac_toe import ImpossibleBoard, TicTacToe
from gamekit.widgets.base.controls import MoveButtons, button, row, slider, tick
from gamekit.widgets.base.panel import Panel, View

TREE_SIZE, BOARD_SIZE = (7.0, 4.2), (7.0, 3.3)
MAX_EMPTY_UNPRUNED = 6
DEEPEST = {ConnectFour: 5, TicTacToe: 8}  # so that a reply never keeps the player waiting
_RESULTS = {1: "a win for X", 0: "a draw", -1: "a win for O"}


def board_tree(board: TicTacToe | str | None = None) -> Panel:
    """Click in any tic-tac-toe board, and see its tree.

    >>> gk.widgets.board_tree("OXX.XOO..").sentence
    'With best play it is a win for X. X can play square 7. ...'
    """
    board = three_squares() if board is None else board
    marks = (board if isinstance(board, TicTacToe) else TicTacToe(board)).board
    squares = MoveButtons(
        range(9), marks, _cycled, caption=lambda b, n: b[n].replace(".", "·"), columns=3
    )
    prune = tick("Prune", True)
    clear = button("Clear", partial(squares.set_trait, "value", "." * 9))
    controls = {"board": squares, "prune": prune}
    question = "What is this board worth? Click the squares to set it up."
    return Panel(question, _board_view, controls, [row(squares, clear, prune)])


def _cycled(board: str, square: int) -> str:
    return board[:square] + {".": "X", "X": "O", "O": "."}[board[square]] + board[square + 1 :]


@lru_cache(maxsize=32)
def _board_view(board: str, prune: bool) -> View:
    try:
        position = TicTacToe(board)
    except ImpossibleBoard as error:  # usual on the way from one board to another
        words = say("No game gets here: {}. Keep clicking.", error.why)
        return View(words, grid_picture((board[:3], board[3:6], board[6:]), size=TREE_SIZE))
    forced = not prune and board.count(".") > MAX_EMPTY_UNPRUNED
    search = (alpha_beta if prune or forced else expectiminimax)(position)
    result = _RESULTS[int(search.value)]
    sentence = say("The game is over: it is {}.", result)
    if search.best_move is not None:
        who = int(position.turn() == "min")
        sentence = say(
            "With best play it is {}. {} can play square {}. The search visited {}{}.",
            result,
            styled(search.players[who], who),
            search.best_move,
            counted(search.nodes_visited, "position"),
            ", with pruning, since the whole tree is slow to search" if forced else "",
        )
    return View(sentence, search_picture(search, leaves=12, size=TREE_SIZE))


class PlayedBoard(NamedTuple):
    position: Any
    last: int | None = None  # the latest move
    thought: Prose = Prose()


def play_search(position: ConnectFour | TicTacToe | None = None, depth: int = 2) -> Panel:
    """Play Connect Four, or tic-tac-toe, against a search of the depth you choose.

    >>> gk.widgets.play_search(gk.TicTacToe(), depth=3).sentence
    'You are X. Pick a square, and the search will look 3 moves ahead.'
    """
    position = ConnectFour() if position is None else position
    if type(position) not in DEEPEST:
        raise GameError("this widget plays gk.ConnectFour() or gk.TicTacToe()")
    deepest, upright = DEEPEST[type(position)], isinstance(position, ConnectFour)
    ahead = slider("depth", 1, deepest, 1, whole_number(depth, "depth", 1, deepest))
    you = int(position.turn() == "min")

    def advance(match: PlayedBoard, move: int) -> PlayedBoard:
        after = match.position.play(move)
        if after.turn() == "over":
            return PlayedBoard(after, move)
        answer, search = iterative_deepening(after, int(ahead.value), WIN if upright else 1)
        words = "It read {} and played {}. It values the game at {} for X. "
        leaves = counted(search.leaves_visited, "leaf", "leaves")
        return PlayedBoard(after.play(answer), answer, say(words, leaves, answer, search.value))

    def view(match: PlayedBoard, depth: Any) -> View:
        state = say(
            "You are {}. Pick a {}, and the search will look {} ahead.",
            styled(position.names[you], you),
            "column" if upright else "square",
            counted(int(depth), "move"),
        )
        if match.position.turn() == "over":
            won = match.position.score() * (-1 if you else 1)
            state = prose("You win!" if won > 0 else "The search wins." if won else "It is a draw.")
        picture = grid_picture(match.position.rows(), match.last, BOARD_SIZE)
        return View(match.thought + state, picture)

    keys, columns = (range(7), 7) if upright else (range(9), 3)
    start = PlayedBoard(position)
    moves = MoveButtons(keys, start, advance, lambda m: m.position.moves(), columns=columns)
    again = button("New game", partial(moves.set_trait, "value", start))
    controls = {"match": moves, "depth": ahead}
    return Panel("Can you beat the search?", view, controls, [row(moves, again), ahead])
