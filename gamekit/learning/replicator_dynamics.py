"""Replicator dynamics for two actions: whichever does better than average spreads.

With a share x playing the first action, dx/dt = x (1 - x) (first's payoff - second's payoff).

`euler` is the plain version. `replicator_dynamics` needs far fewer steps, and follows many starts.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

STEPS = 120


def euler(payoffs: Sequence[Sequence[float]], x: float, duration: float, steps: int) -> float:
    (a, b), (c, d) = payoffs
    for _ in range(steps):
        first, second = a * x + b * (1 - x), c * x + d * (1 - x)
        x += duration / steps * x * (1 - x) * (first - second)
    return x


def replicator_dynamics(
    payoffs: Sequence[Sequence[float]], starts: Sequence[float], duration: float
) -> NDArray[np.float64]:
    """The first action's share at even times from 0 to `duration`: times by starts.

    It is worked in log-odds, where the rate is just the gap in payoffs, so that a share can never
    leave [0, 1]. Each step treats that gap as locally linear, which stays stable for any payoffs.
    A step moves the log-odds by at most 1, so with very large payoffs the path runs too slowly.
    """
    (a, b), (c, d) = payoffs
    at_none, slope, step = b - d, (a - c) - (b - d), duration / STEPS
    shares = [np.array(starts, dtype=float)]
    with np.errstate(divide="ignore", over="ignore"):
        odds = np.log(shares[0]) - np.log1p(-shares[0])
        for _ in range(STEPS):
            x = shares[-1]
            pull = np.maximum(-step * slope * x * (1 - x), 1e-9)
            odds = odds + np.clip(step * (at_none + slope * x) * -np.expm1(-pull) / pull, -1, 1)
            shares.append(1 / (1 + np.exp(-odds)))
    return np.array(shares)
