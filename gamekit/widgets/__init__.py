"""Live widgets. Each can be called with no arguments, for the lesson's own game."""

from gamekit.widgets.bargaining import payoff_regions
from gamekit.widgets.boards import board_tree, play_search
from gamekit.widgets.card_table import bluffing, poker_hands
from gamekit.widgets.caution import gap, saddle
from gamekit.widgets.crossing import corridor_walk
from gamekit.widgets.dice_table import play_dice
from gamekit.widgets.exploring import explore
from gamekit.widgets.learners import learning_paths
from gamekit.widgets.mixing import payoff_lines, triangle, two_by_two
from gamekit.widgets.opponent import exploiter
from gamekit.widgets.rematch import guess_strategy, noisy_tournament, temptation
from gamekit.widgets.replies import mark_replies, reply_curves
from gamekit.widgets.stepping import chance_steps, search_steps
from gamekit.widgets.striking import strike_out
from gamekit.widgets.symbols import hawk_dove, population, regions
from gamekit.widgets.toolbox import sandbox

__all__ = [
    "bluffing",
    "board_tree",
    "chance_steps",
    "corridor_walk",
    "exploiter",
    "explore",
    "gap",
    "guess_strategy",
    "hawk_dove",
    "learning_paths",
    "mark_replies",
    "noisy_tournament",
    "payoff_lines",
    "payoff_regions",
    "play_dice",
    "play_search",
    "poker_hands",
    "population",
    "regions",
    "reply_curves",
    "saddle",
    "sandbox",
    "search_steps",
    "strike_out",
    "temptation",
    "triangle",
    "two_by_two",
]
