"""Public names for repeated games and learning."""

from gamekit.games.automaton import Automaton
from gamekit.games.markov import MarkovGame
from gamekit.games.repeated import RepeatedGame
from gamekit.play.estimates import estimate
from gamekit.play.hindsight import FictitiousPlay, RegretMatching
from gamekit.play.own_learner import Learner
from gamekit.play.policy_iteration import PolicyIteration
from gamekit.play.round_robin import play_match, tournament
from gamekit.play.training import league, learn
from gamekit.solvers.finite_horizon import check_strategies, unravel
from gamekit.solvers.patience import nash_condition

__all__ = [
    "Automaton",
    "FictitiousPlay",
    "Learner",
    "MarkovGame",
    "PolicyIteration",
    "RegretMatching",
    "RepeatedGame",
    "check_strategies",
    "estimate",
    "league",
    "learn",
    "nash_condition",
    "play_match",
    "tournament",
    "unravel",
]
