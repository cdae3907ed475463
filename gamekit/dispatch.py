"""`solve`: sending a game to the solver for its kind."""

from typing import overload

from gamekit.core.parsing.coerce import whole_number
from gamekit.extensive_form.equilibrium import TreeSolution
from gamekit.extensive_form.nash import solve_extensive_form
from gamekit.extensive_form.tree import Node, Tree, as_tree
from gamekit.normal_form.equilibrium import Solution
from gamekit.normal_form.game import Game, as_game
from gamekit.normal_form.nash import solve_normal_form


@overload
def solve(game: Game, limit: int | None = None) -> Solution: ...
@overload
def solve(game: Tree | Node, limit: int | None = None) -> TreeSolution: ...
def solve(game: Game | Tree | Node, limit: int | None = None) -> Solution:
    """The game's Nash equilibria, exactly. With `limit`, stop once that many are found.

    With ties there can be infinitely many equilibria. The extreme ones are listed, and
    `.components` describes the rest. With parameters, each comes with the condition for it to hold.
    The algorithms are in `normal_form.vertex_enumeration` and `normal_form.support_enumeration`.

    >>> gk.solve(gk.catalog.hawk_dove()).mixed[0].strategies[0]["hawk"]
    R/(2*D + R)
    """
    game = as_tree(game) if isinstance(game, Tree | Node) else as_game(game)
    if limit is not None:
        whole_number(limit, "limit", 1)
    if isinstance(game, Tree):
        return solve_extensive_form(game, limit)
    return solve_normal_form(game, limit)
