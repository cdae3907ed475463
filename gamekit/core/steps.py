"""The working behind a result."""

from dataclasses import dataclass

from gamekit.core.prose import Prose
from gamekit.core.repr_mixins import RichRepr


@dataclass(frozen=True, repr=False)
class Step(RichRepr):
    """A sentence, and the lines of mathematics set out beneath it."""

    sentence: Prose
    lines: tuple[Prose, ...] = ()


class Steps(RichRepr, tuple[Step, ...]):
    """A sequence of steps, shown as a numbered list."""

    __slots__ = ()
