"""Atomic writing, which lives in `formats`."""

from gamekit.formats.atomic import write_atomically

__all__ = ["write_atomically"]
