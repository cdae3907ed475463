"""Public widgets."""

from gamekit.widgets.bargaining import payoff_regions
from gamekit.widgets.caution import gap, saddle
from gamekit.widgets.mixing import payoff_lines, triangle, two_by_two
from gamekit.widgets.opponent import exploiter
from gamekit.widgets.replies import mark_replies, reply_curves
from gamekit.widgets.striking import strike_out
from gamekit.widgets.symbols import hawk_dove, population, regions

__all__ = [
    "exploiter",
    "gap",
    "hawk_dove",
    "mark_replies",
    "payoff_lines",
    "payoff_regions",
    "population",
    "regions",
    "reply_curves",
    "saddle",
    "strike_out",
    "triangle",
    "two_by_two",
]
