"""A dice game with nothing hidden: get closer to a target than your rival, without passing it.

Max rolls a die as often as they like, adding up the rolls, and then sticks. Min, who has seen Max's
total, does the same. Passing the target loses at once. Otherwise the higher total wins.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from gamekit.core.errors import GameError, quoted
from gamekit.core.parsing.coerce import whole_number


@dataclass(frozen=True)
class DiceDuel:
    """`total` belongs to whoever is rolling; `to_beat` is Max's total, once Max has stuck.

    >>> gk.expectiminimax(gk.DiceDuel(target=3, sides=3)).best_move
    'roll'
    """

    target: int = 6
    sides: int = 6
    total: int = 0
    to_beat: int | None = None
    stage: str = "choose"  # or "roll" while the die is in the air, or "done"

    def __post_init__(self) -> None:
        whole_number(self.target, "target", 1, 1_000)
        whole_number(self.sides, "sides", 1, 100)
        whole_number(self.total, "total", 0, self.target + self.sides)
        if self.to_beat is not None:
            whole_number(self.to_beat, "to_beat", 0, self.target)

    def turn(self) -> str:
        if self.stage == "done" or self.total > self.target:
            return "over"
        if self.stage == "roll":
            return "chance"
        return "max" if self.to_beat is None else "min"

    def moves(self) -> Any:
        if self.turn() == "chance":
            return dict.fromkeys(range(1, self.sides + 1), Fraction(1, self.sides))
        return [] if self.turn() == "over" else ["stick", "roll"]

    def play(self, move: Any) -> "DiceDuel":
        if move not in self.moves():
            raise GameError(f"{quoted(move)} is not a move here: the moves are {[*self.moves()]}")
        if self.stage == "roll":
            return replace(self, total=self.total + move, stage="choose")
        if move == "roll":
            return replace(self, stage="roll")
        if self.to_beat is None:
            return replace(self, total=0, to_beat=self.total)
        return replace(self, stage="done")

    def score(self) -> int:
        """1 if Max has won, -1 if Min has, and 0 for a draw."""
        if self.to_beat is None:
            return -1
        if self.total > self.target:
            return 1
        return (self.to_beat > self.total) - (self.to_beat < self.total)
