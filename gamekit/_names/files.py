"""Public names."""

from gamekit.formats.reading import parse_game, read
from gamekit.formats.writing import write

__all__ = ["parse_game", "read", "write"]
