"""One step of backward induction in words."""

from collections.abc import Sequence

import sympy

from gamekit.core.prose import Prose, joined, listed, say, styled
from gamekit.core.steps import Step
from gamekit.extensive_form.position import Path, place_of
from gamekit.extensive_form.tree import Decision, Node, Tree

Payoffs = tuple[sympy.Expr, ...]


def settling(
    tree: Tree, path: Path, node: Node, below: Sequence[Payoffs], move: int | None, result: Payoffs
) -> Step:
    """`below` is what each move leads to, and `move` is the one that is played."""
    place = place_of(path)
    place = place[0].upper() + place[1:]
    payoffs = joined(styled(value, n) for n, value in enumerate(result))
    if not isinstance(node, Decision) or move is None:
        return Step(say("{}, chance moves, and the payoffs average {}.", place, payoffs))
    who = tree.players.index(node.player)
    own = {str(key): each[who] for key, each in zip(node.keys, below)}
    chosen = str(node.keys[move])
    tied = [move for move, value in own.items() if value == own[chosen]]
    verdict: Prose = say("That is a tie: suppose {}", chosen) if tied[1:] else say("So {}", chosen)
    gets = listed(say("{} from {}", value, move) for move, value in own.items())
    words = "{}, {} gets {}. {} is played, and the payoffs are {}."
    return Step(say(words, place, styled(node.player, who), gets, verdict, payoffs))
