"""Advice for a name that was typed wrongly."""

from collections.abc import Iterable
from difflib import get_close_matches


def did_you_mean(
    given: str, known: Iterable[str], otherwise: str = "", most: int = 1, cutoff: float = 0.6
) -> str:
    """A question that offers the nearest known names, or `otherwise` if none is near."""
    near = get_close_matches(given, known, most, cutoff)
    return f"Did you mean {' or '.join(near)}?" if near else otherwise
