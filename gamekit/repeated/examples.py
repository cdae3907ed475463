"""The course's games for repeating and for learning, and its strategies."""

from collections.abc import Hashable
from typing import Any

from gamekit.games.automaton import Automaton
from gamekit.games.catalog.corridor_rules import ACTIONS, NOTES, START, walk
from gamekit.games.catalog.tables import POOLE, from_pairs
from gamekit.games.game import Game, as_game, payoffs_at, require_numbers
from gamekit.games.markov import MarkovGame
from gamekit.games.named_automata import NAMED, as_automaton

__all__ = [
    "corridor",
    "give_or_take",
    "prisoners_dilemma",
    "strategy",
    "strategy_names",
    "tempting_table",
    "with_memory",
]


def prisoners_dilemma(T: Any = "T", R: Any = "R", P: Any = "P", S: Any = "S") -> Game:
    """Temptation T, reward R, punishment P and sucker's payoff S, as letters or numbers."""
    game = Game.symmetric(
        [["P", "T"], ["S", "R"]],
        actions=["take", "give"],
        assume="T > R > P > S",
        title="Prisoner's dilemma",
        source="after R. Axelrod, The Evolution of Cooperation",
    )
    return game.subs(T=T, R=R, P=P, S=S)


def give_or_take() -> Game:
    """Take 1 for yourself, or give 10 to the other player."""
    return from_pairs(
        "1,1 11,0 / 0,11 10,10",
        actions=[["take", "give"]] * 2,
        title="Give or take",
        source=f"{POOLE}, exercise 14.8",
    )


def tempting_table() -> Game:
    """A game with one equilibrium, and another cell that both players like better."""
    return from_pairs(
        "3,5 5,1 1,2 / 1,1 2,9 6,4 / 2,6 4,7 0,8",
        title="A tempting table",
        source=f"{POOLE}, example 14.15",
    )


def with_memory(game: Any = None) -> MarkovGame:
    """A game whose state is the last round's actions. By default the game is give or take."""
    stage = give_or_take() if game is None else as_game(game)
    require_numbers(stage, "a game with states")

    def step(_state: Hashable, *joint: str) -> tuple[Any, Hashable]:
        cell = tuple(own.index(action) for own, action in zip(stage.actions, joint))
        return payoffs_at(stage, cell), joint

    title = f"{stage.title or 'A game'}, remembering the last round"
    notes = "The state is what the players did in the last round. It does not change the payoffs."
    return MarkovGame("start", stage.actions, step, stage.players, title, notes)


def corridor() -> MarkovGame:
    """Two people walk towards each other along a corridor that is two squares wide."""
    return MarkovGame(START, [ACTIONS, ACTIONS], walk, title="The corridor", notes=NOTES)


def strategy(name: str = "tit for tat") -> Automaton:
    """A well-known strategy for a repeated game, by name."""
    return as_automaton(name)


def strategy_names() -> list[str]:
    """The names of the well-known strategies."""
    return list(NAMED)
