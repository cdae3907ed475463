"""Kinds of question about game trees."""

from gamekit.exercises.kinds.backing_up import best_move, move_values, tree_size, tree_value
from gamekit.exercises.kinds.foresight import (
    induction_payoffs,
    move_probability,
    plan_count,
    tree_payoff,
)
from gamekit.exercises.kinds.own_search import search_function
from gamekit.exercises.kinds.skipping import best_order, pruned

__all__ = [
    "best_move",
    "best_order",
    "induction_payoffs",
    "move_probability",
    "move_values",
    "plan_count",
    "pruned",
    "search_function",
    "tree_payoff",
    "tree_size",
    "tree_value",
]
