"""Alpha-beta, with chance nodes pruned as in Ballard's Star1.

Alpha is what Max can already get by some other move higher up, and beta likewise for Min. A value
strictly between them is exact. One at or below alpha says only "at most this", and one at or above
beta "at least this": either way, play will not come here.
"""

from math import inf
from typing import Any

from gamekit.extensive_form.expectiminimax import Answer, Expectiminimax
from gamekit.extensive_form.position import Number


class AlphaBeta(Expectiminimax):
    name = "Alpha-beta"
    prunes = True

    def search(self, position: Any, depth: int, alpha: Any = -inf, beta: Any = inf) -> Answer:
        turn = self.arrive(position, depth)
        if turn == "over" or depth == self.cut_off:
            return self.read(position, turn), None
        if turn == "chance":
            return self.average(position, depth, alpha, beta), None
        best, best_move = (-inf if turn == "max" else inf), None
        for move in self.moves(position):
            value, _ = self.search(position.play(move), depth + 1, alpha, beta)
            if turn == "max" and value > best:
                best, best_move = value, move
                alpha = value if value > alpha else alpha
            elif turn == "min" and value < best:
                best, best_move = value, move
                beta = value if value < beta else beta
            if alpha >= beta:
                break
        return best, best_move

    def average(self, position: Any, depth: int, alpha: Any, beta: Any) -> Number:
        """Without bounds, any outcome could outweigh the rest, so each needs its exact value."""
        total: Number = 0
        unread: Number = 1
        low, high = self.bounds or (0, 0)
        for move, p in self.outcomes(position).items():
            unread -= p
            floor = self.needed(alpha, total + unread * high, p) if self.bounds else -inf
            ceiling = self.needed(beta, total + unread * low, p) if self.bounds else inf
            value, _ = self.search(position.play(move), depth + 1, floor, ceiling)
            total += p * value
            if value <= floor:
                return total + unread * high
            if value >= ceiling:
                return total + unread * low
        return total

    @staticmethod
    def needed(target: Any, others: Number, p: Number) -> Any:
        """What one outcome must be worth to bring the average to `target`."""
        return target if target in (inf, -inf) or p == 1 else (target - others) / p

    def outcomes(self, position: Any) -> dict[Any, Number]:
        return {move: p for move, p in super().outcomes(position).items() if p}
