"""Live widgets. Each can be called with no arguments, for the lesson's own game."""

from gamekit.widgets import _files, _repeats, _tables, _trees
from gamekit.widgets._files import *  # noqa: F403
from gamekit.widgets._repeats import *  # noqa: F403
from gamekit.widgets._tables import *  # noqa: F403
from gamekit.widgets._trees import *  # noqa: F403

__all__ = [*_tables.__all__, *_trees.__all__, *_repeats.__all__, *_files.__all__]
