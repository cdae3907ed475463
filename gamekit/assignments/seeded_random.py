"""Random draws that are the same on every machine and in every version: SHA-256 of a counter."""

import json
from collections.abc import Iterable
from hashlib import sha256
from typing import Any, TypeVar

T = TypeVar("T")


def fingerprint(data: Any, length: int = 8) -> str:
    """A short name for plain data, which changes whenever the data does."""
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:length]


class StableRandom:
    def __init__(self, *seed: str) -> None:
        self._seed, self._count = fingerprint(seed, 64), 0

    def between(self, low: int, high: int) -> int:
        """A whole number, with both ends allowed."""
        self._count += 1
        digest = sha256(f"{self._seed}:{self._count}".encode()).digest()
        return low + int.from_bytes(digest[:8], "big") % (high - low + 1)

    def different(self, count: int, items: Iterable[T]) -> list[T]:
        """Some of the items, none twice, in any order."""
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(count)]

    def one_of(self, items: Iterable[T]) -> T:
        return self.different(1, items)[0]
