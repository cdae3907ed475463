import pickle
import random

import pytest
import sympy
from support.random_trees import assert_nash, general_tree

import gamekit as gk
from gamekit.extensive_form import nash

R = sympy.Rational


def test_what_solve_tells_is_an_equilibrium_of_the_tree():
    for seed in range(120):
        tree = general_tree(random.Random(seed), hidden=True)
        solution = gk.solve(tree)
        assert solution.complete and len(solution) == len(solution.pure) + len(solution.mixed) > 0
        for equilibrium in solution:
            assert_nash(tree, equilibrium)
        assert all(each.name in repr(solution) for each in tree.information_sets)
        assert " by ".join(map(str, tree.to_game().shape)) in str(solution[-1].steps[0])


def test_the_linear_program_gives_an_equilibrium():
    tried = 0
    for seed in range(80):
        tree = general_tree(random.Random(seed), depth=4, hidden=True, zero_sum=True)
        if not tree.has_perfect_information:
            assert_nash(tree, nash._without_table(tree, None)[0])
            tried += 1
    assert tried > 25


def moves_of(plans):
    return tuple(max(mix, key=mix.get) for plan in plans for mix in plan.values())


def test_kuhn_poker():
    tree = gk.catalog.kuhn_poker()
    solution = gk.solve(tree)
    assert [e.payoffs for e in solution] == [(R(-1, 18), R(1, 18))]
    assert not solution.complete and "too big to list every equilibrium" in repr(solution)
    assert_nash(tree, solution[0])
    assert tree.to_game().shape == (27, 64)


def test_the_bluffing_rate_is_a_function_of_the_bet():
    tree = gk.catalog.bluffing_game()
    [b], [found] = tree.parameters, gk.solve(tree)
    assert found.strategies[0]["low card"]["bet"] == b / (b + 2)
    assert found.condition is sympy.true
    for bet in (R(1, 2), 1, 7):
        [numeric] = gk.solve(tree.subs(b=bet))
        assert numeric.payoffs[0] == found.payoffs[0].subs(b, bet)
        assert_nash(tree.subs(b=bet), numeric)
    with pytest.raises(gk.GameError, match="breaks the assumption"):
        tree.subs(b=-1)


def signals(count, payoffs):
    """Ann sees one of several cards, and Bob sees only her move."""

    def hand(card):
        replies = {
            move: gk.Decision("Bob", {r: payoffs(card, move, r) for r in "xy"}, knows=move)
            for move in "ab"
        }
        return R(1, count), gk.Decision("Ann", replies, knows=card)

    return gk.Tree(gk.Chance([hand(card) for card in range(count)]))


def test_a_big_general_sum_table_gives_one_and_says_so():
    rng = random.Random(3)
    tree = signals(8, lambda *_: (rng.randint(0, 9), rng.randint(0, 9)))
    solution = gk.solve(tree)
    assert len(solution) == 1 and not solution.complete and "too big" in solution.note
    assert_nash(tree, solution[0])


def test_a_table_too_big_to_write_is_refused_quickly():
    tree = signals(40, lambda card, move, reply: (card % 3, int(move + reply in "ax by")))
    for call in (tree.to_game, lambda: gk.solve(tree)):
        with pytest.raises(gk.GameError, match="at most 5,000 plans"):
            call()
    assert len(gk.solve(signals(40, lambda c, m, r: c % 3 - (m + r in "ax by")))) == 1


def test_forgetting_has_a_table_but_is_not_told_set_by_set():
    later = gk.Decision("Driver", {"exit": 4, "on": 1}, knows="a junction")
    tree = gk.Decision("Driver", {"exit": 0, "on": later}, knows="a junction")
    assert tree.to_game().payoffs[0] == ((0,), (1,))
    with pytest.raises(gk.GameError, match="has forgotten"):
        gk.solve(tree)


@pytest.mark.parametrize("solver", [gk.solve, gk.backward_induction])
def test_a_trees_solution_is_a_solution_and_can_be_pickled(solver):
    tree = gk.Tree(gk.Max(["a", gk.Min([1, 3])]))
    solution = solver(tree)
    assert isinstance(solution, gk.Solution) and isinstance(solution[0], gk.Equilibrium)
    assert solution.game is solution.tree is solution[0].game is tree
    copy = pickle.loads(pickle.dumps(solution))
    assert copy == solution and repr(copy) == repr(solution) and copy.steps == solution.steps
    assert [(e.condition, e.steps) for e in copy] == [(e.condition, e.steps) for e in solution]
