"""A progress bar for long work. GAMEKIT_PROGRESS=0 in the environment turns it off."""

import os
from collections.abc import Iterable
from typing import Any

DELAY = 2.0  # seconds before a bar appears, so that quick work prints nothing


def progress(items: Iterable[Any] | None, doing: str, total: int | None = None) -> Any:
    """Iterate over `items` with a bar on standard error; with None, call `.update()` instead."""
    from tqdm import tqdm

    silent = os.environ.get("GAMEKIT_PROGRESS") == "0"
    return tqdm(items, doing, total, delay=DELAY, leave=False, unit="", disable=silent)
