"""Game theory, solved exactly and with the working shown."""

from importlib import import_module
from typing import Any

from gamekit._names.files import *  # noqa: F403
from gamekit._names.repeats import *  # noqa: F403
from gamekit._names.trees import *  # noqa: F403
from gamekit.exact.errors import GameError
from gamekit.games import catalog
from gamekit.games.game import Game
from gamekit.games.mix import Mix
from gamekit.solvers.best_replies import pure_equilibria
from gamekit.solvers.correlation import correlated
from gamekit.solvers.dominance import eliminate_dominated
from gamekit.solvers.frontier import pareto
from gamekit.solvers.hand_method import indifference
from gamekit.solvers.nash import solve
from gamekit.solvers.results import Equilibrium, Solution
from gamekit.solvers.security import maximin, minimax

__version__ = "0.1.0"

__all__ = [
    "Equilibrium",
    "Game",
    "GameError",
    "Mix",
    "Solution",
    "catalog",
    "correlated",
    "eliminate_dominated",
    "indifference",
    "maximin",
    "minimax",
    "pareto",
    "pure_equilibria",
    "solve",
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
