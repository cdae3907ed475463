"""The one error that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class GameError(ValueError):
    """Something is wrong with an input. The message names the cause and the place.

    >>> gk.Game([[1, 2]], [[1, "2 +"]])
    Traceback (most recent call last):
    gamekit.core.errors.GameError: Column's payoff at row 1, column 2 (A, C): cannot read ...
    """

    def _render_traceback_(self) -> list[str]:
        # IPython's hook: a student needs the message, not the kit's own stack frames.
        return [f"GameError: {self}"]


class NoSuchKey(GameError, KeyError):
    """For a Mapping, whose `in` and `get` need a KeyError. It prints without KeyError's quotes."""

    def __str__(self) -> str:
        return str(self.args[0])


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` in front of the message of any GameError raised in the block."""
    try:
        yield
    except GameError as error:
        raise GameError(f"{place}: {error}") from None


def quoted(value: object, longest: int = 40) -> str:
    """A user's input, cut short enough to quote in a one-line message."""
    try:
        text = " ".join(str(value).split())
    except ValueError:  # Python will not print a whole number of over 4,300 digits
        return "a very long number"
    return f'"{text if len(text) <= longest else text[: longest - 1] + "…"}"'
