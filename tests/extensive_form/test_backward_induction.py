import random
from itertools import product

import pytest
import sympy
from support.random_trees import assert_nash, expected, general_tree, pure_plans

import gamekit as gk
from gamekit.extensive_form.backward_induction import induced_payoffs
from gamekit.extensive_form.tree import walk

R = sympy.Rational


def moves_of(plans):
    return tuple(max(mix, key=mix.get) for plan in plans for mix in plan.values())


@pytest.mark.parametrize("players", [("Ann",), ("Ann", "Bob"), ("Ann", "Bob", "Di")])
def test_backward_induction_finds_exactly_the_pure_subgame_perfect_equilibria(players):
    def is_perfect(tree, plans):
        for path, node in walk(tree.root):
            if isinstance(node, gk.Decision):
                who = players.index(node.player)
                best = max(expected(tree, plans, node.play(m), (*path, m))[who] for m in node.keys)
                if expected(tree, plans, node, path)[who] < best:
                    return False
        return True

    for seed in range(40):
        tree = general_tree(random.Random(seed), players)
        profiles = product(*(pure_plans(tree, who) for who in range(len(players))))
        wanted = sorted(moves_of(plans) for plans in profiles if is_perfect(tree, plans))
        found = gk.backward_induction(tree)
        assert sorted(moves_of(e.strategies) for e in found) == wanted
        assert found.complete
        assert_nash(tree, gk.solve(tree)[0])


def test_backward_induction_with_letters_agrees_at_every_value():
    owner = gk.Decision("Owner", {"fight": (-1, "1 - c"), "share": ("x", 0)})
    tree = gk.Tree(gk.Decision("New", {"in": owner, "out": (0, 3)}), assume="c >= 0")
    found = gk.backward_induction(tree)
    for values in product([0, 1, 2], [-2, -1, 0, 1]):
        point = dict(zip(tree.parameters, values))
        holding = {e.strategies for e in found if e.condition.subs(point)}
        assert holding == {e.strategies for e in gk.backward_induction(tree.subs(point))}


def test_too_many_ties_are_cut_short_and_it_says_so():
    found = gk.backward_induction(gk.Max([gk.Min([0] * 6)] * 6))
    assert (len(found), found.complete) == (500, False)
    assert "more ways to break the ties" in repr(found)


def test_the_plain_version_gives_the_first_equilibrium():
    for seed in range(100):
        tree = general_tree(random.Random(seed), players=("Ann", "Bob", "Cy")[: 2 + seed % 2])
        assert induced_payoffs(tree, tree.root) == gk.backward_induction(tree)[0].payoffs
