"""What solving a game gives back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from gamekit.core.errors import GameError
from gamekit.core.prose import Prose, joined, say, styled
from gamekit.core.repr_mixins import HasPicture, RichRepr
from gamekit.core.steps import Steps
from gamekit.exact.sign_conditions import Formula
from gamekit.normal_form.game import Game
from gamekit.normal_form.mixed_strategy import Mix


def _settled(result: Any, *lazy: str) -> dict[str, Any]:
    """State for pickling and copying: the lazy parts worked out, and the means of that left out."""
    for name in lazy:
        getattr(result, name)
    return {k: v for k, v in vars(result).items() if not k.startswith("_")} | {"_explain": None}


@dataclass(frozen=True, repr=False)
class Equilibrium(RichRepr):
    """One strategy a player, such that nobody gains by changing theirs alone."""

    game: Game = field(compare=False)
    strategies: tuple[Mix, ...]
    payoffs: tuple[sympy.Expr, ...]
    _explain: Callable[["Equilibrium"], Steps] = field(compare=False)
    _holds: Formula = field(default=True, compare=False)
    _shorten: Callable[[Formula], Boolean] | None = field(default=None, compare=False)
    on_boundary: bool = field(default=False, compare=False)  # holds only where, say, V = C

    @cached_property
    def condition(self) -> Boolean:
        """When this is an equilibrium, given what the game assumes."""
        return self._shorten(self._holds) if self._shorten else sympy.true

    @cached_property
    def steps(self) -> Steps:
        return self._explain(self)

    def __getstate__(self) -> dict[str, Any]:
        return _settled(self, "condition", "steps")

    @property
    def is_pure(self) -> bool:
        return all(len(mix.support) == 1 for mix in self.strategies)

    def in_words(self) -> Prose:
        shown = (styled(mix, player) for player, mix in enumerate(self.strategies))
        return say("({})", joined(shown)) if self.is_pure else joined(shown, " against ")


class Equilibria(RichRepr, tuple[Equilibrium, ...]):
    """A tuple of equilibria, shown as a table."""

    __slots__ = ()


@dataclass(frozen=True, repr=False)
class Component(RichRepr):
    """A connected set of equilibria, given by its extreme ones.

    Each block lists some mixes for each player. Any blend of one player's mixes in a block, against
    any blend of the other's, is an equilibrium. The component is the union of its blocks.
    """

    equilibria: Equilibria
    blocks: tuple[tuple[tuple[Mix, ...], ...], ...]


class Components(RichRepr, tuple[Component, ...]):
    __slots__ = ()


@dataclass(frozen=True, repr=False)
class Case(RichRepr):
    """Values of the letters throughout which the same equilibria hold."""

    condition: Boolean
    equilibria: Equilibria
    on_boundary: bool = False
    decided: bool = True  # False for what is left when the work allowed has run out
    _solution: Any = field(default=None, compare=False)

    @cached_property
    def components(self) -> Components:
        from gamekit.normal_form.nash_components import components_within

        return components_within(self._solution.game, self.condition, self.equilibria)


class Cases(HasPicture, tuple[Case, ...]):
    """A tuple of cases, shown as a table. `.picture()` is a map of them."""


@dataclass(frozen=True, repr=False)
class Solution(RichRepr, Sequence[Equilibrium]):
    """A game's equilibria: pure ones first, and last those that hold only on a boundary."""

    game: Game
    equilibria: Equilibria
    complete: bool
    _explain: Callable[["Solution"], Steps] = field(compare=False)
    note: str = ""  # why the list may be incomplete
    pure_only: bool = False  # mixed equilibria were not looked for

    def __getitem__(self, index: Any) -> Any:
        found = self.equilibria[index]
        return Equilibria(found) if isinstance(index, slice) else found

    def __getstate__(self) -> dict[str, Any]:
        return _settled(self, "steps")

    def __len__(self) -> int:
        return len(self.equilibria)

    def __iter__(self) -> Iterator[Equilibrium]:
        return iter(self.equilibria)

    @property
    def pure(self) -> Equilibria:
        return Equilibria(e for e in self if e.is_pure)

    @property
    def mixed(self) -> Equilibria:
        return Equilibria(e for e in self if not e.is_pure)

    @cached_property
    def steps(self) -> Steps:
        return self._explain(self)

    @cached_property
    def cases(self) -> Cases:
        """The letters' values, split into cases that never overlap and leave nothing out."""
        from gamekit.normal_form.parameter_cases import split_into_cases

        return split_into_cases(self)

    @cached_property
    def components(self) -> Components:
        """The connected sets of equilibria. In a game without ties each is a single point."""
        if len(self.cases) > 1:
            raise GameError(
                "which equilibria are connected depends on the letters: "
                "use solution.cases[0].components, or game.subs first"
            )
        return self.cases[0].components
