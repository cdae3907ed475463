"""A progress bar for long work."""

from collections.abc import Iterable
from typing import Any

DELAY = 2.0  # seconds before a bar appears, so that quick work prints nothing


def progress(items: Iterable[Any] | None, doing: str, total: int | None = None) -> Any:
    """Iterate over `items` with a bar on standard error; with None, call `.update()` instead."""
    from tqdm import tqdm

    return tqdm(items, desc=doing, total=total, delay=DELAY, leave=False, unit="")
