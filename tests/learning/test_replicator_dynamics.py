"""The replicator dynamics against many small steps of the plain version.

The fast one is for drawing, and takes only 120 steps, so the two agree to about 0.01.
"""

import numpy as np
import pytest

from gamekit.learning.replicator_dynamics import euler, replicator_dynamics


@pytest.mark.parametrize("seed", range(10))
def test_the_paths_are_those_of_eulers_method(seed):
    rng = np.random.default_rng(seed)
    payoffs, starts = rng.integers(-4, 5, (2, 2)).tolist(), [0, *rng.random(3), 1]
    shares = replicator_dynamics(payoffs, starts, 2)
    for time, fast in ((1, shares[len(shares) // 2]), (2, shares[-1])):
        assert fast == pytest.approx([euler(payoffs, x, time, 5_000) for x in starts], abs=0.02)
