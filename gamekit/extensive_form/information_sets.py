"""What each player knows in a tree, and the sequences of their own moves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gamekit.extensive_form.position import Path

Choice = tuple[int, int]  # an information set and one of its moves, by position
History = tuple[Choice, ...]  # one player's own choices on the way to a node


class InformationSet(NamedTuple):
    """Nodes that their player cannot tell apart, and so must treat alike."""

    player: int
    name: str
    moves: tuple[str, ...]
    paths: tuple[Path, ...]


class Sequences(NamedTuple):
    """A tree boiled down to what each player has done."""

    players: tuple[str, ...]
    sets: tuple[InformationSet, ...]
    before: list[set[History]]  # for each information set, its player's ways of getting there
    payoffs: dict[tuple[History, ...], list[Any]]  # at leaves, weighted by chance's probability


def sets_of(sets: Sequence[InformationSet], player: int) -> list[int]:
    """The positions of the player's own information sets."""
    return [n for n, each in enumerate(sets) if each.player == player]
