"""Kinds of question."""

from gamekit.exercises.kinds.coordinating import coordination, how_many, lottery
from gamekit.exercises.kinds.domination import dominated, dominating_mix
from gamekit.exercises.kinds.mixes import expected_payoff, payoff, probability
from gamekit.exercises.kinds.profiles import equilibrium
from gamekit.exercises.kinds.safety import maximin, minimax, safest_mix
from gamekit.exercises.kinds.stability import best_reply, condition, deviations, pure_equilibria

__all__ = [
    "best_reply",
    "condition",
    "coordination",
    "deviations",
    "dominated",
    "dominating_mix",
    "equilibrium",
    "expected_payoff",
    "how_many",
    "lottery",
    "maximin",
    "minimax",
    "payoff",
    "probability",
    "pure_equilibria",
    "safest_mix",
]
