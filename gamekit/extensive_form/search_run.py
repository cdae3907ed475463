"""One run of a search. It calls the game's rules, checks what they give, and keeps count."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

from gamekit.core.errors import GameError, at, quoted
from gamekit.extensive_form.position import MAX_DEPTH, Number, as_number, read_probabilities

Answer = tuple[Any, Any]  # a value, and the move that gives it
Evaluate = Callable[[Any], Any] | None
Algorithm = Callable[["SearchRun", Any, int, Any, Any], Answer]


class SearchTooLong(GameError):
    pass


class SearchSettings(NamedTuple):
    """`cut_off` counts every move from the root, chance's too."""

    name: str
    prunes: bool
    cut_off: int | None
    bounds: tuple[Number, Number] | None


class SearchRun:
    def __init__(
        self, algorithm: Algorithm, settings: SearchSettings, evaluate: Evaluate, limit: int
    ) -> None:
        self.algorithm, self.evaluate, self.limit = algorithm, evaluate, limit
        _, self.prunes, self.cut_off, self.bounds = settings
        self.nodes = self.leaves = self.estimates = 0

    def search(self, position: Any, depth: int, alpha: Any = -inf, beta: Any = inf) -> Answer:
        """An algorithm recurses through here, so that a subclass can watch it."""
        return self.algorithm(self, position, depth, alpha, beta)

    def turn(self, position: Any, depth: int) -> str:
        """Count a position, and say whose turn it is there."""
        self.nodes += 1
        if self.nodes > self.limit:
            raise SearchTooLong(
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
            outcomes = read_probabilities(position.moves())
        except GameError as error:
            raise GameError(f"at {_shown(position)}: {error}") from None
        return {move: p for move, p in outcomes.items() if p} if self.prunes else outcomes

    def score(self, position: Any, turn: str) -> Number:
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


def _shown(position: Any) -> str:
    plain = type(position).__repr__ is object.__repr__
    return f"a {type(position).__name__} position" if plain else quoted(repr(position), 80)[1:-1]
