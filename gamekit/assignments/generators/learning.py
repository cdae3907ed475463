"""A family of moments in a learner's life, for the questions that ask for one step by hand."""

from typing import Any

from gamekit.assignments.seeded_random import StableRandom


def learner(draws: StableRandom) -> dict[str, Any] | None:
    """The action drawn next is not the best one, so the three targets differ."""
    old, reward = draws.different(2, range(1, 13))
    counts, values = draws.different(2, range(1, 8)), sorted(draws.different(2, range(1, 21)))
    if sum(c * v for c, v in zip(counts, values)) % sum(counts):
        return None
    return {
        "type": "learner",
        "old": old,
        "reward": reward,
        "visits": draws.one_of([3, 6, 7, 16, 21, 31]),
        "discount": draws.one_of(["2/3", "3/4", "4/5", "9/10"]),
        "values": values,
        "counts": counts,
    }


FAMILIES = {"learner": learner}
