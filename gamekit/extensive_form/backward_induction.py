"""Backward induction: settle the last decisions first, and let earlier players foresee them.

In a tree of perfect information, a leaf is worth its payoffs, and a chance node the average of its
children's. A decision is worth the payoffs of the child that is best for the player who makes it.

`induced_payoffs` is the plain version, which takes the first of any tied moves. But a tie can
change what earlier players should do, so `backward_induction` follows up each way of breaking it.
With parameters, each way has a condition. The results are the pure subgame-perfect equilibria.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, product
from operator import mul
from typing import Any, NamedTuple

import sympy

from gamekit.core.errors import GameError, quoted
from gamekit.core.parsing.coerce import whole_number
from gamekit.core.prose import say
from gamekit.core.steps import Step, Steps
from gamekit.exact.parameter_region import Region
from gamekit.exact.parameters import region_of
from gamekit.exact.polynomials import factored
from gamekit.exact.sign_conditions import Formula, all_of
from gamekit.exact.simplify_condition import readable
from gamekit.extensive_form.equilibrium import BehaviourStrategy, TreeEquilibrium, TreeSolution
from gamekit.extensive_form.position import Path
from gamekit.extensive_form.steps.backward_induction import Payoffs, settling
from gamekit.extensive_form.tree import Chance, Decision, Leaf, Node, Tree, as_tree
from gamekit.normal_form.best_response import when_best
from gamekit.normal_form.equilibrium import UNDECIDED, Equilibria
from gamekit.normal_form.mixed_strategy import pure_mix

MAX_EQUILIBRIA = 500
MAX_WORK = 200_000  # nodes times equilibria
_TOO_MANY = "There are more ways to break the ties than are listed here."


def induced_payoffs(tree: Tree, node: Any) -> Payoffs:
    if isinstance(node, Leaf):
        return tree.payoffs_at(node)
    below = [induced_payoffs(tree, child) for child in node.children]
    if isinstance(node, Chance):
        return _average(node, below)
    mover = tree.players.index(node.player)
    return max(below, key=lambda payoffs: payoffs[mover])


def _average(node: Chance, below: Sequence[Payoffs]) -> Payoffs:
    """Each player's expected payoff."""
    return tuple(factored(sum(map(mul, node.probabilities, own))) for own in zip(*below))


class SubgameOutcome(NamedTuple):
    """One way that play can go from a node, and from every node below it."""

    node: Node
    payoffs: Payoffs
    holds: Formula = True
    below: tuple["SubgameOutcome", ...] = ()
    chosen: int | None = None


def backward_induction(tree: Tree | Node, limit: int | None = None) -> TreeSolution:
    """Every pure equilibrium in which each move is best from where it is made, ties included.

    The plain version, without ties or parameters, is `induced_payoffs` in this module.

    >>> [found] = gk.backward_induction(gk.catalog.entry_game())
    >>> [str(strategy.in_words()) for strategy in found.strategies]
    ['at the start → enter', 'after enter → share']
    """
    tree = _with_nothing_hidden(as_tree(tree))
    most = max(1, min(MAX_EQUILIBRIA, MAX_WORK // tree.root.size))
    most = most if limit is None else whole_number(limit, "limit", 1)
    region, cut_short = region_of(tree), False

    def settled(node: Node, below: tuple[SubgameOutcome, ...]) -> Iterator[SubgameOutcome]:
        """How the node can be settled, given one outcome for each of its children."""
        holds, payoffs = all_of(way.holds for way in below), [way.payoffs for way in below]
        if region.satisfiable(holds) is False:
            return
        if isinstance(node, Chance):
            yield SubgameOutcome(node, _average(node, payoffs), holds, below)
        elif isinstance(node, Decision):
            mover = tree.players.index(node.player)
            for move, best in enumerate(when_best(region, [each[mover] for each in payoffs])):
                if region.satisfiable(both := all_of([holds, best])) is not False:
                    yield SubgameOutcome(node, payoffs[move], both, below, move)

    def outcomes(node: Node) -> list[SubgameOutcome]:
        nonlocal cut_short
        if isinstance(node, Leaf):
            return [SubgameOutcome(node, tree.payoffs_at(node))]
        choices = product(*[outcomes(child) for child in node.children])
        ways = (way for below in islice(choices, MAX_WORK + 1) for way in settled(node, below))
        found = list(islice(ways, most + 1))
        cut_short |= len(found) > most or next(choices, None) is not None
        return found[:most]

    found = [_equilibrium(tree, region, way) for way in outcomes(tree.root)]
    ordered = Equilibria(sorted(found, key=lambda e: e.on_boundary))
    note = _TOO_MANY if cut_short else UNDECIDED if region.undecided else ""
    return TreeSolution(
        tree, ordered, not note, partial(_overview, ordered), note, subgame_perfect=True
    )


def _with_nothing_hidden(tree: Tree) -> Tree:
    for each in tree.information_sets:
        if len(each.paths) > 1:
            raise GameError(
                f"backward induction needs every player to know where they are, but "
                f"{tree.players[each.player]} does not at {quoted(each.name)}: use gk.solve(tree)"
            )
    return tree


def _equilibrium(tree: Tree, region: Region, outcome: SubgameOutcome) -> TreeEquilibrium:
    ways = dict(_last_first(outcome))
    plans: list[dict[str, Any]] = [{} for _ in tree.players]
    for each in tree.information_sets:
        plans[each.player][each.name] = pure_mix(each.moves, ways[each.paths[0]].chosen or 0)

    def explain(_: TreeEquilibrium) -> Steps:
        return Steps(
            settling(tree, path, way.node, [b.payoffs for b in way.below], way.chosen, way.payoffs)
            for path, way in ways.items()
        )

    always = outcome.holds is True
    condition = sympy.true if always else readable(region, outcome.holds)
    on_boundary = not always and region.has_empty_interior(outcome.holds)
    strategies = tuple(map(BehaviourStrategy, plans))
    return TreeEquilibrium(
        tree, strategies, outcome.payoffs, explain, True, lambda _: condition, on_boundary
    )


def _last_first(way: SubgameOutcome, path: Path = ()) -> Iterator[tuple[Path, SubgameOutcome]]:
    for key, below in zip(way.node.keys, way.below):
        yield from _last_first(below, (*path, key))
    if way.below:
        yield path, way


def _overview(found: Sequence[TreeEquilibrium], _: TreeSolution) -> Steps:
    if len(found) < 2:
        return found[0].steps if found else Steps()
    words = "Choosing otherwise where another move can be as good gives the other equilibria."
    return Steps([*found[0].steps, Step(say(words))])
