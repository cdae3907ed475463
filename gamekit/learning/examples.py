"""The course's games for learning."""

from collections.abc import Hashable
from typing import Any

from gamekit.learning.corridor import ACTIONS, NOTES, START, corridor_step
from gamekit.learning.markov_game import MarkovGame
from gamekit.normal_form.examples import POOLE, from_pairs
from gamekit.normal_form.game import Game, GameLike, as_game, payoffs_at, require_numbers
from gamekit.repeated.examples import give_or_take


def tempting_table() -> Game:
    """A game with one equilibrium, and another cell that both players like better.

    >>> gk.catalog.tempting_table().shape
    (3, 3)
    """
    return from_pairs(
        "3,5 5,1 1,2 / 1,1 2,9 6,4 / 2,6 4,7 0,8",
        title="A tempting table",
        source=f"{POOLE}, example 14.15",
    )


def with_memory(game: GameLike | None = None) -> MarkovGame:
    """A game whose state is the last round's actions. By default the game is give or take.

    >>> gk.catalog.with_memory().states[:2]
    ('start', ('take', 'take'))
    """
    stage = give_or_take() if game is None else as_game(game)
    require_numbers(stage, "a game with states")

    def step(_state: Hashable, *joint: str) -> tuple[Any, Hashable]:
        cell = tuple(own.index(action) for own, action in zip(stage.actions, joint))
        return payoffs_at(stage, cell), joint

    title = f"{stage.title or 'A game'}, remembering the last round"
    notes = "The state is what the players did in the last round. It does not change the payoffs."
    return MarkovGame("start", stage.actions, step, stage.players, title, notes)


def corridor() -> MarkovGame:
    """Two people walk towards each other along a corridor that is two squares wide.

    >>> gk.catalog.corridor().actions[0]
    ('forward', 'sidestep', 'wait')
    """
    return MarkovGame(START, [ACTIONS, ACTIONS], corridor_step, title="The corridor", notes=NOTES)
