"""Expectiminimax: a position is worth its best move to Max, its worst to Min, and to chance the
average of its outcomes, weighted by their probabilities.
"""

from collections.abc import Callable
from math import inf
from typing import Any

from gamekit.core.errors import GameError, at, quoted
from gamekit.extensive_form.position import MAX_DEPTH, Number, as_number, read_probabilities

Answer = tuple[Any, Any]  # a value, and the move that gives it


class Expectiminimax:
    """One run of a search. `depth` counts every move from the root, chance's too."""

    name = "Expectiminimax"
    prunes = False
    bounds: tuple[Number, Number] | None = None

    def __init__(self, cut_off: int | None, evaluate: Callable[[Any], Any] | None, limit: int):
        self.cut_off, self.evaluate, self.limit = cut_off, evaluate, limit
        self.nodes = self.leaves = self.estimates = 0

    def search(self, position: Any, depth: int, alpha: Any = -inf, beta: Any = inf) -> Answer:
        """Reads everything. Alpha and beta play no part until `AlphaBeta` gives them one."""
        turn = self.arrive(position, depth)
        if turn == "over" or depth == self.cut_off:
            return self.read(position, turn), None
        if turn == "chance":
            total = 0
            for move, p in self.outcomes(position).items():
                total += p * self.search(position.play(move), depth + 1)[0]
            return total, None
        answers = []
        for move in self.moves(position):
            answers.append((self.search(position.play(move), depth + 1)[0], move))
        return (max if turn == "max" else min)(answers, key=_value)

    def arrive(self, position: Any, depth: int) -> str:
        """Count a position, and say whose turn it is there."""
        self.nodes += 1
        if self.nodes > self.limit:
            raise GameError(
                f"the search passed its limit of {self.limit:,} positions. "
                "Stop it sooner with depth=…, or allow more with limit=…"
            )
        if depth > MAX_DEPTH:
            raise GameError(
                f"the game is still going after {MAX_DEPTH} moves, which is as deep as a search "
                "goes. Check that it always ends, or stop sooner with depth=…"
            )
        try:
            turn = position.turn()
        except AttributeError:
            if hasattr(position, "turn"):
                raise
            raise GameError(f"play() must return a position, not {quoted(position)}") from None
        if turn not in ("max", "min", "over", "chance"):
            raise GameError(
                f'turn() must give "max", "min", "chance" or "over", but gave {quoted(repr(turn))} '
                f"at {_shown(position)}"
            )
        return turn

    def moves(self, position: Any) -> list[Any]:
        moves = position.moves()
        if type(moves) is not list:
            moves = list(moves) if hasattr(moves, "__iter__") else []
        if not moves:
            raise GameError(f"the game is not over at {_shown(position)}, but moves() lists none")
        return moves

    def outcomes(self, position: Any) -> dict[Any, Number]:
        try:
            return read_probabilities(position.moves())
        except GameError as error:
            raise GameError(f"at {_shown(position)}: {error}") from None

    def read(self, position: Any, turn: str) -> Number:
        """The score of a finished game, or an estimate where the search is cut off."""
        self.leaves += 1
        value = position.score() if turn == "over" else self._estimate(position)
        if type(value) is not int:
            try:
                value = as_number(value)
            except GameError:
                with at(f"the {'score' if turn == 'over' else 'estimate'} of {_shown(position)}"):
                    raise
        if self.bounds and not self.bounds[0] <= value <= self.bounds[1]:
            raise outside_bounds(f"the leaf {_shown(position)}", value, self.bounds)
        return value

    def _estimate(self, position: Any) -> Any:
        self.estimates += 1
        if self.evaluate:
            return self.evaluate(position)
        if not hasattr(position, "estimate"):
            raise GameError(
                f"the game is not over at depth {self.cut_off}, so the search must guess a value "
                "there: give it evaluate=…, a function from a position to a number"
            )
        return position.estimate()


def outside_bounds(what: str, value: Number, bounds: tuple[Number, Number]) -> GameError:
    return GameError(
        f"{what} is worth {value}, which is outside the bounds {bounds[0]} to {bounds[1]}. "
        "Bounds must hold for every leaf, or pruning would give a wrong value"
    )


def _value(answer: Answer) -> Any:
    return answer[0]


def _shown(position: Any) -> str:
    plain = type(position).__repr__ is object.__repr__
    return f"a {type(position).__name__} position" if plain else quoted(repr(position), 80)[1:-1]
