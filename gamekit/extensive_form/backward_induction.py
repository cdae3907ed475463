"""Backward induction: settle the last decisions first, and let earlier players foresee them.

Where a player is indifferent, each way of breaking the tie is followed up, since it can change what
those before them should do. The results are the pure subgame-perfect equilibria.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product
from typing import Any, NamedTuple

import sympy

from gamekit.core.errors import GameError, quoted
from gamekit.core.parsing.coerce import whole_number
from gamekit.core.prose import Prose, joined, listed, say, styled
from gamekit.core.steps import Step, Steps
from gamekit.exact.polynomials import factored
from gamekit.exact.sign_conditions import POSITIVE, ZERO, Formula, all_of
from gamekit.exact.simplify_condition import readable
from gamekit.extensive_form.equilibrium import (
    BehaviourStrategy,
    TreeEquilibria,
    TreeEquilibrium,
    TreeSolution,
)
from gamekit.extensive_form.nodes import Chance, Decision, Leaf, Node
from gamekit.extensive_form.position import Path, place_of
from gamekit.extensive_form.tree import Tree, as_tree, region_of_tree
from gamekit.normal_form.mixed_strategy import pure_mix
from gamekit.normal_form.pure_nash import UNDECIDED

MAX_EQUILIBRIA = 500
MAX_WORK = 200_000  # nodes times equilibria
_TOO_MANY = "There are more ways to break the ties than are listed here."


class SubgameOutcome(NamedTuple):
    """One way that play can go from a node, and from every node below it."""

    node: Node
    payoffs: tuple[sympy.Expr, ...]
    holds: Formula = True
    below: tuple["SubgameOutcome", ...] = ()
    chosen: int | None = None


def backward_induction(tree: Any, limit: int | None = None) -> TreeSolution:
    """Every pure equilibrium in which each move is best from where it is made, ties included."""
    tree = as_tree(tree)
    for each in tree.information_sets:
        if len(each.paths) > 1:
            raise GameError(
                f"backward induction needs every player to know where they are, but "
                f"{tree.players[each.player]} does not at {quoted(each.name)}: use gk.solve(tree)"
            )
    most = max(1, min(MAX_EQUILIBRIA, MAX_WORK // tree.root.size))
    induction = _Induction(tree, most if limit is None else whole_number(limit, "limit", 1))
    found = sorted(map(induction.equilibrium, induction.ways(tree.root)), key=_on_boundary)
    note = _TOO_MANY if induction.cut_short else UNDECIDED if induction.region.undecided else ""
    explain = partial(_overview, found)
    return TreeSolution(tree, TreeEquilibria(found), not note, explain, note, subgame_perfect=True)


class _Induction:
    def __init__(self, tree: Tree, most: int) -> None:
        self.tree, self.most, self.region = tree, most, region_of_tree(tree)
        self.cut_short = False

    def ways(self, node: Node) -> list[SubgameOutcome]:
        if isinstance(node, Leaf):
            return [SubgameOutcome(node, self.tree.payoffs_at(node))]
        ways = self._combined(node, [self.ways(child) for child in node.children])
        found = list(islice(ways, self.most + 1))
        self.cut_short |= len(found) > self.most
        return found[: self.most]

    def _combined(
        self, node: Node, options: list[list[SubgameOutcome]]
    ) -> Iterator[SubgameOutcome]:
        for tried, below in enumerate(product(*options)):
            if tried > MAX_WORK:
                self.cut_short = True
                return
            holds = all_of(way.holds for way in below)
            if not self._possible(holds):
                continue
            if isinstance(node, Chance):
                columns = zip(*(way.payoffs for way in below))
                sums = (sum(p * x for p, x in zip(node.probabilities, own)) for own in columns)
                yield SubgameOutcome(node, tuple(map(factored, sums)), holds, below)
            elif isinstance(node, Decision):
                own = [way.payoffs[self.tree.players.index(node.player)] for way in below]
                for n, best in enumerate(self._when_best(own)):
                    if self._possible(both := all_of([holds, best])):
                        yield SubgameOutcome(node, below[n].payoffs, both, below, n)

    def _when_best(self, own: list[sympy.Expr]) -> list[Formula]:
        if all(value.is_Rational for value in own):
            best = max(own)
            return [value == best for value in own]
        return [all_of(self.region.has_sign(a - b, POSITIVE | ZERO) for b in own) for a in own]

    def _possible(self, formula: Formula) -> bool:
        return (
            formula if isinstance(formula, bool) else self.region.satisfiable(formula) is not False
        )

    def equilibrium(self, way: SubgameOutcome) -> TreeEquilibrium:
        tree, chosen = self.tree, {path: below.chosen for path, below in _last_first(way)}
        plans: list[dict[str, Any]] = [{} for _ in tree.players]
        for each in tree.information_sets:
            plans[each.player][each.name] = pure_mix(each.moves, chosen[each.paths[0]] or 0)
        always = way.holds is True
        return TreeEquilibrium(
            tree,
            tuple(map(BehaviourStrategy, plans)),
            way.payoffs,
            lambda: Steps(_step(tree, path, below) for path, below in _last_first(way)),
            sympy.true if always else readable(self.region, way.holds),
            not always and self.region.has_empty_interior(way.holds),
        )


def _on_boundary(equilibrium: TreeEquilibrium) -> bool:
    return equilibrium.on_boundary


def _last_first(way: SubgameOutcome, path: Path = ()) -> Iterator[tuple[Path, SubgameOutcome]]:
    for key, below in zip(way.node.keys, way.below):
        yield from _last_first(below, (*path, key))
    if way.below:
        yield path, way


def _step(tree: Tree, path: Path, way: SubgameOutcome) -> Step:
    place = place_of(path)
    place = place[0].upper() + place[1:]
    payoffs = joined(styled(value, n) for n, value in enumerate(way.payoffs))
    if not isinstance(way.node, Decision) or way.chosen is None:
        return Step(say("{}, chance moves, and the payoffs average {}.", place, payoffs))
    who = tree.players.index(way.node.player)
    own = {str(key): below.payoffs[who] for key, below in zip(way.node.keys, way.below)}
    chosen = str(way.node.keys[way.chosen])
    tied = [move for move, value in own.items() if value == own[chosen]]
    verdict: Prose = say("That is a tie: suppose {}", chosen) if tied[1:] else say("So {}", chosen)
    gets = listed(say("{} from {}", value, move) for move, value in own.items())
    words = "{}, {} gets {}. {} is played, and the payoffs are {}."
    return Step(say(words, place, styled(way.node.player, who), gets, verdict, payoffs))


def _overview(found: list[TreeEquilibrium]) -> Steps:
    if len(found) < 2:
        return found[0].steps if found else Steps()
    words = "Choosing otherwise where another move can be as good gives the other equilibria."
    return Steps([*found[0].steps, Step(say(words))])
