"""Public names for game trees."""

from gamekit.games.connect_four import ConnectFour
from gamekit.games.dice_duel import DiceDuel
from gamekit.games.nodes import Chance, Decision, Max, Min
from gamekit.games.rules import Position
from gamekit.games.tic_tac_toe import TicTacToe
from gamekit.games.tree import Tree
from gamekit.solvers import tree_nash  # noqa: F401  (teaches `solve` about trees)
from gamekit.solvers.rollback import backward_induction
from gamekit.solvers.searching import alpha_beta, expectiminimax

__all__ = [
    "Chance",
    "ConnectFour",
    "Decision",
    "DiceDuel",
    "Max",
    "Min",
    "Position",
    "TicTacToe",
    "Tree",
    "alpha_beta",
    "backward_induction",
    "expectiminimax",
]
