"""What a search needs to know of a game: four methods, and exact numbers from them."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import Any, Protocol, runtime_checkable

from gamekit.core.errors import GameError, at, quoted
from gamekit.core.parsing.coerce import fraction, to_exact
from gamekit.core.repr_mixins import ShownAsPicture

MAX_DEPTH = 120  # moves from the root to a leaf
MAX_NODES = 1_000_000

Number = int | Fraction
Path = tuple[Hashable, ...]  # the moves from the root


@runtime_checkable
class Position(Protocol):
    """A moment in a game between Max and Min. Any object with these methods can be searched.

    It may also have `estimate()`, a guess at the value that a search uses when it stops early.

    >>> isinstance(gk.TicTacToe(), gk.Position), gk.TicTacToe().play(4).turn()
    (True, 'min')
    """

    def turn(self) -> str:
        """Who moves: "max", "min" or "chance"; or "over" once the game has ended."""

    def moves(self) -> Any:
        """A list of the moves. For chance, a dict from each outcome to its probability."""

    def play(self, move: Any) -> Any:
        """The position after a move. This one must stay as it is."""

    def score(self) -> Any:
        """What Max has won, once the game is over."""


class Board(ShownAsPicture):
    """A position that is a grid of X, O and dots. A move is the number of a square or a column."""

    names = ("X", "O")
    move_noun = "square"

    def rows(self) -> tuple[str, ...]:
        """The board from the top down."""
        raise NotImplementedError

    def require_near_the_end(self) -> None:
        """Refuse, untried, a search to the end of the game that would be hopeless."""


def as_number(value: Any) -> Number:
    """An exact number, as the plain Python type that is quickest to work with."""
    if type(value) is int or type(value) is Fraction:
        return value
    number = to_exact(value)
    if not number.is_Rational:
        raise GameError(f"{quoted(value)} must be a number, not a formula with letters")
    return number.p if number.q == 1 else fraction(number)


def read_probabilities(given: Any) -> dict[Hashable, Number]:
    """Each outcome's probability, checked."""
    if not isinstance(given, Mapping):
        raise GameError("for chance, moves() must give a dict from each outcome to its probability")
    chances = {}
    for move, value in given.items():
        if type(value) is not Fraction or value.numerator < 0:
            with at(f"the probability of move {quoted(move)}"):
                if (value := as_number(value)) < 0:
                    raise GameError(f"{value} is negative")
        chances[move] = value
    if (total := sum(chances.values())) != 1:
        near = abs(total - 1) <= Fraction(1, 50)
        advice = '. Write a rounded decimal as a fraction, such as "1/3"' if near else ""
        raise GameError(f"the probabilities add up to {total}, not 1{advice}")
    return chances


def as_key(move: Any) -> Hashable:
    """A move as a step of a path. One that cannot be a dict's key, such as a list, becomes text."""
    try:
        hash(move)
    except TypeError:
        return str(move)
    return move


def place_of(path: Path) -> str:
    """Where a node is, in words."""
    return f"after {', '.join(map(str, path))}" if path else "at the start"
