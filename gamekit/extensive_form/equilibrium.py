"""What solving a tree gives back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from gamekit.core.errors import GameError, NoSuchKey, quoted
from gamekit.core.prose import Prose, joined, say, styled
from gamekit.core.repr_mixins import HasPicture, RichRepr
from gamekit.core.steps import Steps
from gamekit.extensive_form.tree import Tree
from gamekit.normal_form.equilibrium import Solution
from gamekit.normal_form.mixed_strategy import Mix


class BehaviourStrategy(RichRepr, Mapping[str, Mix]):
    """Maps each of one player's information sets, by name, to the mix of moves to play there.

    `ruled_out` names the sets that the plan's own earlier moves never lead to.
    """

    def __init__(self, mixes: Mapping[str, Mix], ruled_out: Sequence[str] = ()) -> None:
        self._mixes, self.ruled_out = dict(mixes), tuple(ruled_out)

    def __getitem__(self, name: str) -> Mix:
        if name not in self._mixes:
            choices = "; ".join(list(self._mixes)[:12]) or "none"
            raise NoSuchKey(f"{quoted(name)} is not an information set: choose from {choices}")
        return self._mixes[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._mixes)

    def __len__(self) -> int:
        return len(self._mixes)

    def __hash__(self) -> int:
        return hash(frozenset(self._mixes.items()))

    def in_words(self) -> Prose:
        return joined((say("{} → {}", name, mix) for name, mix in self.items()), "; ")


@dataclass(frozen=True, repr=False)
class TreeEquilibrium(HasPicture):
    """A plan for each player, such that nobody gains by changing theirs alone."""

    tree: Tree = field(compare=False)
    strategies: tuple[BehaviourStrategy, ...]
    payoffs: tuple[sympy.Expr, ...]
    _explain: Callable[[], Steps] = field(compare=False)
    condition: Boolean = sympy.true  # when this is an equilibrium, given what the tree assumes
    on_boundary: bool = field(default=False, compare=False)

    @cached_property
    def steps(self) -> Steps:
        return self._explain()

    @property
    def is_pure(self) -> bool:
        return all(len(mix.support) == 1 for plan in self.strategies for mix in plan.values())

    def in_words(self) -> Prose:
        return say("({})", joined(map(styled, self.strategies, range(len(self.payoffs))), " | "))


class TreeEquilibria(RichRepr, tuple[TreeEquilibrium, ...]):
    """A tuple of a tree's equilibria."""

    __slots__ = ()


@dataclass(frozen=True, repr=False)
class TreeSolution(RichRepr, Sequence[TreeEquilibrium]):
    """A tree's equilibria. `table` is the solution of its table, if that is how they were found."""

    tree: Tree
    equilibria: TreeEquilibria
    complete: bool
    _explain: Callable[[], Steps] = field(compare=False)
    note: str = ""
    table: Solution | None = field(default=None, compare=False)
    subgame_perfect: bool = False  # only what backward induction gives was looked for

    def __getitem__(self, index: Any) -> Any:
        found = self.equilibria[index]
        return TreeEquilibria(found) if isinstance(index, slice) else found

    def __len__(self) -> int:
        return len(self.equilibria)

    @property
    def pure(self) -> TreeEquilibria:
        return TreeEquilibria(e for e in self.equilibria if e.is_pure)

    @property
    def mixed(self) -> TreeEquilibria:
        return TreeEquilibria(e for e in self.equilibria if not e.is_pure)

    @cached_property
    def steps(self) -> Steps:
        return self._explain()

    @property
    def cases(self) -> Any:
        """The cases of the letters' values, told in the plans of the tree's table."""
        return self._whole_table().cases

    @property
    def components(self) -> Any:
        """The connected sets of equilibria, told in the plans of the tree's table."""
        return self._whole_table().components

    def _whole_table(self) -> Solution:
        if self.table is None:
            raise GameError("cases and components come from a tree's table, which was not solved")
        return self.table
