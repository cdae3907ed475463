"""The working behind a result."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gamekit.core.prose import Prose
from gamekit.core.repr_mixins import RichRepr


@dataclass(frozen=True, repr=False)
class Step(RichRepr):
    """A sentence, and the lines of mathematics set out beneath it."""

    sentence: Prose
    lines: tuple[Prose, ...] = ()


class Steps(RichRepr, tuple[Step, ...], Sequence[Step]):
    """A sequence of steps, shown as a numbered list."""

    __slots__ = ()


class HasSteps:
    """A result that `_explain(result)` puts into words only when its steps are first asked for."""

    _explain: Any

    @cached_property
    def steps(self) -> Steps:
        """The working."""
        return self._explain(self)

    def __getstate__(self) -> dict[str, Any]:
        """For pickling and copying: the steps themselves, and no function."""
        return {"steps": self.steps} | {
            k: None if k == "_explain" else v for k, v in vars(self).items()
        }
