"""The exercises of lesson 07."""

from functools import partial

from gamekit import ask, catalog
from gamekit.course.exercises import pose

_LESSON = "dominance-and-coordination"
for _part in ("14.6", "14.7i", "14.7ii"):
    _game = partial(catalog.dominance_exercise, _part)
    pose(f"{_LESSON}/{_part}-dominated", _game, ask.dominated)
    pose(f"{_LESSON}/{_part}-equilibrium", _game, ask.equilibrium)
    pose(f"{_LESSON}/{_part}-others", _game, ask.how_many)
    pose(f"{_LESSON}/{_part}-coordination", _game, ask.coordination)
pose(
    f"{_LESSON}/dominating-mix",
    catalog.dominance_exercise,
    ask.dominating_mix,
    action=2,
    by_name=True,
)
pose(f"{_LESSON}/signal", catalog.chicken, ask.lottery)
