"""A recorded search told one step at a time."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import inf
from string import ascii_uppercase
from typing import Any

import sympy

from gamekit.core.prose import Prose, counted, equation, prose, say, styled, weighted_sum
from gamekit.core.steps import Step
from gamekit.extensive_form.position import Board, Number, Path, as_number, place_of
from gamekit.extensive_form.search_trace import Visit
from gamekit.extensive_form.tree import Node

WORTH = {"=": "", "<=": "at most ", ">=": "at least "}


@dataclass(frozen=True, repr=False, kw_only=True)
class SearchStep(Step):
    """`kind` is "enter", "read", "prune" or "leave". The node at `path` is `sign` `value`.

    Alpha and beta are those of the node that the search stands at once the step is done, which is
    at `standing`: after a "read" or a "leave", that is the parent.
    """

    kind: str
    path: Path
    standing: Path
    alpha: Any
    beta: Any
    value: Number | None = None
    sign: str = "="


def edge(value: Any) -> Prose:
    """Alpha or beta, which may be infinite."""
    return prose({inf: "∞", -inf: "−∞"}.get(value, value))


def worth(visit: Visit) -> Prose:
    return say("{}{}", WORTH[visit.sign], visit.value)


def letter_names(root: Any) -> dict[Path, str]:
    """A, B, C for the inner nodes of a small written-out tree, level by level."""
    names: dict[Path, str] = {}
    queue: deque[tuple[Path, Node]] = deque([((), root)] if isinstance(root, Node) else [])
    while queue:
        path, node = queue.popleft()
        if node.children:
            if len(names) == len(ascii_uppercase):
                return {}
            names[path] = ascii_uppercase[len(names)]
            queue += [((*path, key), child) for key, child in zip(node.keys, node.children)]
    return names


def move_in_words(position: Any, move: Any) -> Prose:
    if isinstance(position, Node) and isinstance(move, int):
        return prose(f"move {move} (counting from 0)")
    if isinstance(position, Board):
        return prose(f"{position.move_noun} {move}")
    return prose(str(move))


@dataclass
class Narrator:
    players: tuple[str, ...]
    names: Mapping[Path, str]
    prunes: bool
    bounds: tuple[Number, Number] | None

    def steps(self, visit: Visit, above: Visit | None = None) -> Iterator[SearchStep]:
        alpha, beta = visit.alpha, visit.beta
        where: dict[str, Any] = {"path": visit.path, "standing": visit.path}
        known = {"value": visit.value, "sign": visit.sign}
        if visit.children:
            words = self._entering(visit, above)
            yield SearchStep(words, kind="enter", alpha=alpha, beta=beta, **where)
            for child in visit.children:
                yield from self.steps(child, visit)
            alpha, beta = self._window(visit, visit.children[-1])
        if visit.skipped:
            words = self._pruning(visit, alpha, beta)
            yield SearchStep(words, kind="prune", alpha=alpha, beta=beta, **where, **known)
        words = self._finding(visit)
        if above:
            words = say("{} {}", words, self._effect(visit, above)) if self.prunes else words
            (alpha, beta), where["standing"] = self._window(above, visit), above.path
        elif visit.best_move is not None:
            move = move_in_words(visit.position, visit.best_move)
            words = say("{} {} should play {}.", words, self._mover(visit), move)
        kind = "read" if visit.is_leaf else "leave"
        yield SearchStep(words, kind=kind, alpha=alpha, beta=beta, **where, **known)

    def _name(self, visit: Visit, first: bool = False) -> str:
        name = f"the position {place_of(visit.path)}" if visit.path else "the root"
        return self.names.get(visit.path) or (name[0].upper() + name[1:] if first else name)

    def _mover(self, visit: Visit) -> Prose:
        return prose("chance") if visit.turn == "chance" else self._player(visit.turn == "min")

    def _player(self, number: int) -> Prose:
        return styled(self.players[number], int(number))

    def _window(self, visit: Visit, child: Visit) -> tuple[Any, Any]:
        """A node's alpha and beta once this child has reported."""
        if not self.prunes or visit.turn == "chance":
            return visit.alpha, visit.beta
        if visit.turn == "max":
            return max(child.alpha, child.value), child.beta
        return child.alpha, min(child.beta, child.value)

    def _entering(self, visit: Visit, above: Visit | None) -> Prose:
        opening = "Go down to" if above else "Start at"
        words = say("{} {}, where {} moves", opening, self._name(visit), self._mover(visit))
        if not self.prunes:
            return words + "."
        words = say("{}, with α = {} and β = {}.", words, edge(visit.alpha), edge(visit.beta))
        if above and above.turn == "chance" and (above.alpha, above.beta) != (-inf, inf):
            if self.bounds:
                return words + " They come from the bounds: past them, the average cannot matter."
            return words + " They start afresh, since an average needs exact values."
        return words

    def _finding(self, visit: Visit) -> Prose:
        if visit.is_leaf:
            where = "" if self.names or not visit.path else f" {place_of(visit.path)}"
            doing = "Read the leaf" if visit.turn == "over" else "Stop and estimate the position"
            return say("{}{}: {}.", doing, where, visit.value)
        name = self._name(visit, first=True)
        if visit.folded:
            read = counted(visit.leaves, "leaf", "leaves")
            return say("{} is worth {}, from {} further down.", name, worth(visit), read)
        if visit.sign != "=":
            return say("{} is worth {}. Its exact value is not needed.", name, worth(visit))
        if visit.turn == "chance":
            return say("{} is worth the average, {}.", name, _average(visit))
        best = "highest" if visit.turn == "max" else "lowest"
        return say("{} is worth {}, the {} of its moves.", name, visit.value, best)

    def _effect(self, visit: Visit, above: Visit) -> Prose:
        name = self._name(above)
        if above.turn == "chance":
            p = above.position.moves()[visit.path[-1]]
            return say("It has probability {} at {}.", as_number(p), name)
        letter, before = ("α", visit.alpha) if above.turn == "max" else ("β", visit.beta)
        if self._window(above, visit) == (visit.alpha, visit.beta):
            words = "That is no better for {}, so {} at {} stays {}."
            return say(words, self._mover(above), letter, name, edge(before))
        words = "That is {}'s best so far, so {} at {} {} to {}."
        change = "rises" if above.turn == "max" else "falls"
        return say(words, self._mover(above), letter, name, change, visit.value)

    def _pruning(self, visit: Visit, alpha: Any, beta: Any) -> Prose:
        rival = int(visit.sign == ">=")
        if visit.turn == "chance" and self.bounds:
            words = "Even if all that is left were {}, {} would average only {}"
            words = words.replace("only", "as much as") if rival else words
            found = say(words, self.bounds[1 - rival], self._name(visit), visit.value)
        else:
            words = "Now α ≥ β: {} can make {} worth {}"
            found = say(words, self._mover(visit), self._name(visit), worth(visit))
        return say(
            "{}, and {} has no use for it unless it is {} {}. Skip its other {}.",
            found,
            self._player(rival),
            "below" if rival else "above",
            edge(beta if rival else alpha),
            "move" if len(visit.skipped) == 1 else f"{len(visit.skipped)} moves",
        )


def _average(visit: Visit) -> Prose:
    chances = visit.position.moves()
    weights = [sympy.Rational(as_number(chances[child.path[-1]])) for child in visit.children]
    values = [sympy.Rational(child.value) for child in visit.children]
    return equation(weighted_sum(weights, values), visit.value)
