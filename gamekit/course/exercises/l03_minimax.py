"""The exercises of lesson 03."""

from gamekit import ask, catalog
from gamekit.course.exercises import pose
from gamekit.normal_form.game import Game

pose("minimax/maximin", catalog.saddle_game, ask.maximin)
pose("minimax/minimax", catalog.saddle_game, ask.minimax)
pose("minimax/stable", catalog.minimax_gap, ask.pure_equilibria)
pose("minimax/safest", catalog.minimax_gap, ask.safest_mix)
pose("minimax/column-safest", catalog.minimax_gap, ask.safest_mix, player=1)
pose("minimax/value", lambda: Game.zero_sum([[2, -1, 3], [-1, 1, 2]]), ask.maximin, mixed=True)
pose("minimax/general", catalog.football_or_shopping, ask.maximin, mixed=True)
