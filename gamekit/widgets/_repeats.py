"""Public widgets for repeated games and learning."""

from gamekit.widgets.crossing import corridor_walk
from gamekit.widgets.learners import learning_paths
from gamekit.widgets.rematch import guess_strategy, noisy_tournament, temptation

__all__ = ["corridor_walk", "guess_strategy", "learning_paths", "noisy_tournament", "temptation"]
