"""Public widgets."""

from gamekit.widgets.exploring import explore
from gamekit.widgets.toolbox import sandbox

__all__ = ["explore", "sandbox"]
