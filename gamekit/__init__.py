"""Game theory, solved exactly and with the working shown."""

from importlib import import_module
from typing import Any

from gamekit.exact.errors import GameError
from gamekit.formats.reading import parse_game, read
from gamekit.formats.writing import write
from gamekit.games import catalog
from gamekit.games.automaton import Automaton
from gamekit.games.connect_four import ConnectFour
from gamekit.games.dice_duel import DiceDuel
from gamekit.games.game import Game
from gamekit.games.markov import MarkovGame
from gamekit.games.mix import Mix
from gamekit.games.nodes import Chance, Decision, Max, Min
from gamekit.games.repeated import RepeatedGame
from gamekit.games.rules import Position
from gamekit.games.tic_tac_toe import TicTacToe
from gamekit.games.tree import Tree
from gamekit.play.estimates import estimate
from gamekit.play.hindsight import FictitiousPlay, RegretMatching
from gamekit.play.own_learner import Learner
from gamekit.play.policy_iteration import PolicyIteration
from gamekit.play.round_robin import play_match, tournament
from gamekit.play.training import league, learn
from gamekit.solvers import tree_nash  # noqa: F401  (teaches `solve` about trees)
from gamekit.solvers.best_replies import pure_equilibria
from gamekit.solvers.correlation import correlated
from gamekit.solvers.dominance import eliminate_dominated
from gamekit.solvers.finite_horizon import check_strategies, unravel
from gamekit.solvers.frontier import pareto
from gamekit.solvers.hand_method import indifference
from gamekit.solvers.nash import solve
from gamekit.solvers.patience import nash_condition
from gamekit.solvers.results import Equilibrium, Solution
from gamekit.solvers.rollback import backward_induction
from gamekit.solvers.searching import alpha_beta, expectiminimax
from gamekit.solvers.security import maximin, minimax

__version__ = "0.1.0"

__all__ = [
    "Automaton",
    "Chance",
    "ConnectFour",
    "Decision",
    "DiceDuel",
    "Equilibrium",
    "FictitiousPlay",
    "Game",
    "GameError",
    "Learner",
    "MarkovGame",
    "Max",
    "Min",
    "Mix",
    "PolicyIteration",
    "Position",
    "RegretMatching",
    "RepeatedGame",
    "Solution",
    "TicTacToe",
    "Tree",
    "alpha_beta",
    "backward_induction",
    "catalog",
    "check_strategies",
    "correlated",
    "eliminate_dominated",
    "estimate",
    "expectiminimax",
    "indifference",
    "league",
    "learn",
    "maximin",
    "minimax",
    "nash_condition",
    "pareto",
    "parse_game",
    "play_match",
    "pure_equilibria",
    "read",
    "solve",
    "tournament",
    "unravel",
    "write",
]

# Loaded on first use, so that a script that only solves games never pays for them.
_LAZY = {
    "ask": ("gamekit.exercises.ask", ""),
    "exercise": ("gamekit.exercises.registry", "exercise"),
    "explore": ("gamekit.widgets", "explore"),
    "homework": ("gamekit.classroom.assignments.sheet", "homework"),
    "my_work": ("gamekit.classroom.belongings", "my_work"),
    "widgets": ("gamekit.widgets", ""),
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'gamekit' has no attribute '{name}'")
    module, attribute = _LAZY[name]
    return getattr(import_module(module), attribute) if attribute else import_module(module)


def __dir__() -> list[str]:
    return sorted({*__all__, *_LAZY})
