"""Each game of the course, with its source."""

from gamekit.games.catalog import repeats, tables, trees
from gamekit.games.catalog.repeats import *  # noqa: F403
from gamekit.games.catalog.tables import *  # noqa: F403
from gamekit.games.catalog.trees import *  # noqa: F403

__all__ = [*tables.__all__, *trees.__all__, *repeats.__all__]
