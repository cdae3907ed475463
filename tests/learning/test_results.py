"""What the results of learning show, in words and in pictures."""

import numpy as np
import pytest
from support.pictures import labels, marks

import gamekit as gk

KICK = gk.catalog.penalty_kick()
PLAIN = gk.PolicyIteration()


def plotted(axes):
    return [line.get_ydata() for line in axes.lines]


def same(found, wanted):
    return len(found) == len(wanted) and all(map(np.allclose, found, wanted))


@pytest.mark.parametrize("game", [KICK, gk.catalog.with_memory()])
@pytest.mark.parametrize("runs", [1, 3])
def test_every_result_shows_and_draws(game, runs):
    league = gk.league(game, {"<b>$x": PLAIN, "b": gk.FictitiousPlay()}, 3, runs)
    one = league["b", "<b>$x"]
    for result in (league, league.distances(), one):
        assert "&lt;b&gt;" in result._repr_html_() and "nan" not in repr(result)

    means = one.payoff_paths.mean(axis=1)
    assert same(plotted(one.picture(show="payoffs").figure().axes[0]), means.T)
    paths = [own for pair in zip(one.policy_paths, one.average_paths) for own in pair]
    for axes, path in zip(one.picture().figure().axes, paths, strict=True):
        assert same(plotted(axes), [*path[:, :, 0].T, path[:, 0, 0]])

    earnings = [(league.payoff(name).mean, y) for y, name in enumerate(league.names)]
    assert same(marks(league.picture()), earnings)
    selves, progress = [league[name] for name in league.names], league.picture(show="progress")
    totals = [r.payoff_paths.mean(axis=(1, 2)) * r.times for r in selves]
    assert same(plotted(progress.figure().axes[0]), np.diff(totals, prepend=0))
    assert labels(progress) == list(league.names)

    if game is KICK:

        def distance(result, of):
            return result.gain_paths(of).max(axis=2).mean(axis=1)

        kinds = ("policy", "average")
        [axes] = one.picture(show="distance").figure().axes
        assert same(plotted(axes), [distance(one, of) for of in kinds])
        for axes, of in zip(league.distances().picture().figure().axes, kinds, strict=True):
            assert same(plotted(axes), [distance(result, of) for result in selves])
