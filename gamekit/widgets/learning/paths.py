"""Two learners' paths, played over time."""

from functools import lru_cache

import ipywidgets

from gamekit import catalog
from gamekit.core.confidence_interval import rounded
from gamekit.core.parsing.coerce import whole_number
from gamekit.core.prose import say, styled
from gamekit.dispatch import solve
from gamekit.display.learning.plots import orbit_picture
from gamekit.learning.exploitability import deviation_gains
from gamekit.learning.fictitious_play import FictitiousPlay
from gamekit.learning.regret_matching import RegretMatching
from gamekit.learning.results import Learning
from gamekit.learning.simulate import SNAPSHOTS, Learners, learn, named_learners, snapshot_times
from gamekit.learning.stochastic_policy_iteration import VARIANTS
from gamekit.normal_form.game import GameLike
from gamekit.widgets.base.controls import menu, plain, row, slider_over
from gamekit.widgets.base.panel import Panel, View
from gamekit.widgets.base.require_shape import require_shape

ROUNDS = 4_000
SEEDS = 20
MAX_SOLVED = 25  # cells, for the equilibria to be marked

USUAL = (*VARIANTS, FictitiousPlay(), RegretMatching())

# Words in place of the player's icons, whose font Voilà would fetch from the internet.
_WORDS = """<style>
.gk-play { width: auto !important; }
.gk-play button { width: 6.5em !important; }
.gk-play button i, .gk-play button i::before { font: inherit !important; }
.gk-play .fa-play::before { content: "Play" !important; }
.gk-play .fa-pause::before { content: "Pause" !important; }
.gk-play .fa-stop::before { content: "Rewind" !important; }
</style>"""


def learning_paths(
    game: GameLike | None = None, learners: Learners | None = None, start: int = 1_000
) -> Panel:
    """Watch two learners' policies and running averages move, round by round.

    >>> gk.widgets.learning_paths(start=4000).sentence
    'After round 4,000, Kicker plays left with probability ...'
    """
    game = require_shape(game, catalog.penalty_kick)
    specs = named_learners(USUAL if learners is None else learners)
    start = whole_number(start, "start", 1, ROUNDS)
    equilibria = solve(game) if game.shape[0] * game.shape[1] <= MAX_SOLVED else ()
    stars = tuple(tuple(mix.probabilities[0] for mix in e.strategies) for e in equilibria)
    times = snapshot_times(ROUNDS, SNAPSHOTS)

    @lru_cache(maxsize=8)
    def run(first: str, second: str, seed: int) -> Learning:
        return learn(game, [specs[first], specs[second]], ROUNDS, 1, seed)

    def view(round: int, first: str, second: str, seed: int) -> View:
        result, now = run(first, second, seed), times.index(round)
        policies, averages = (
            [p[now] for p in paths] for paths in (result.policy_paths, result.average_paths)
        )
        first_plays, second_plays = (
            (styled(game.players[n], n), game.actions[n][0], rounded(mix[0, 0]))
            for n, mix in enumerate(policies)
        )
        words = "After round {}, {} plays {} with probability {}, and {} plays {} with {}."
        sentence = say(words, f"{int(round):,}", *first_plays, *second_plays)
        gains = (
            rounded(deviation_gains(result.arena, mixes).max(), 3) for mixes in (policies, averages)
        )
        details = say(
            "A player could gain {} by deviating from these policies, and {} by deviating from "
            "the averages.{}",
            *gains,
            " A star is an equilibrium." if stars else "",
        )
        return View(sentence, orbit_picture(result, int(round), stars), details)

    options = [(plain(name), name) for name in specs]
    controls = {
        "round": slider_over("round", times, next(t for t in times if t >= start)),
        "first": menu(game.players[0], options),
        "second": menu(game.players[1], options),
        "seed": menu("Seed", range(1, SEEDS + 1)),
    }
    play = ipywidgets.Play(max=len(times) - 1, interval=150, repeat=True, show_repeat=False)
    play.add_class("gk-play")
    ipywidgets.link((controls["round"], "index"), (play, "value"))
    slider, *menus = controls.values()
    arranged = [slider, row(play, ipywidgets.HTML(_WORDS)), row(*menus)]
    return Panel("Do two learners find the equilibrium?", view, controls, arranged)
