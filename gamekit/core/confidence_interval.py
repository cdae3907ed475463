"""The mean of independent runs, with Student's 95% interval."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from gamekit.core.errors import GameError, quoted
from gamekit.core.prose import Prose, prose

_Z = 1.959963984540054
_FEW = {1: 12.706205, 2: 4.302653, 3: 3.182446, 4: 2.776445}  # where the series below is poor


@dataclass(frozen=True)
class Estimate:
    """`mean` give or take `margin`. A single run has an infinite margin."""

    mean: float
    margin: float

    @property
    def low(self) -> float:
        return self.mean - self.margin

    @property
    def high(self) -> float:
        return self.mean + self.margin

    def __repr__(self) -> str:
        places = 3 if abs(self.mean) < 1 else 2
        if math.isinf(self.margin):
            return rounded(self.mean, places)
        return f"{rounded(self.mean, places)} ± {rounded(self.margin, places)}"

    def in_words(self) -> Prose:
        return prose(repr(self))


def rounded(value: float, places: int = 2) -> str:
    """A float for reading. It is rounded twice, so that noise in its last bits cannot show."""
    return f"{round(round(float(value), 9), places) + 0.0:.{places}f}"


def estimate(samples: Iterable[float]) -> Estimate:
    """The mean of some runs' results, and how far the true mean may be from it.

    >>> found = gk.estimate([1, 2, 3, 2])
    >>> found.mean, found.low < 2 < found.high
    (2.0, True)
    """
    try:
        values = [float(x) for x in samples]
    except (TypeError, ValueError, OverflowError):
        raise GameError(f"an estimate needs a list of numbers, not {quoted(samples)}") from None
    if not (n := len(values)):
        raise GameError("an estimate needs at least one number")
    mean = math.fsum(values) / n
    if n == 1:
        return Estimate(mean, math.inf)
    variance = math.fsum((x - mean) ** 2 for x in values) / (n - 1)
    return Estimate(mean, student_t(n - 1) * math.sqrt(variance / n))


def student_t(freedom: int) -> float:
    """The 97.5% point of Student's t, by Fisher's series in 1/freedom."""
    z = _Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return _FEW.get(freedom) or sum(term / freedom**k for k, term in enumerate(terms))
