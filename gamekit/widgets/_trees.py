"""Public widgets for game trees."""

from gamekit.widgets.boards import board_tree, play_search
from gamekit.widgets.card_table import bluffing, poker_hands
from gamekit.widgets.dice_table import play_dice
from gamekit.widgets.stepping import chance_steps, search_steps

__all__ = [
    "bluffing",
    "board_tree",
    "chance_steps",
    "play_dice",
    "play_search",
    "poker_hands",
    "search_steps",
]
