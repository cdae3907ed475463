"""The kinds of question. Each takes a game, and gives a question with check, hint and solution."""

from gamekit.exercises.kinds import repeats, tables, trees
from gamekit.exercises.kinds.repeats import *  # noqa: F403
from gamekit.exercises.kinds.tables import *  # noqa: F403
from gamekit.exercises.kinds.trees import *  # noqa: F403

__all__ = [*tables.__all__, *trees.__all__, *repeats.__all__]
