import random
from itertools import product

import pytest
import sympy
from support.random_trees import expected, general_tree

import gamekit as gk
from gamekit.extensive_form import nash
from gamekit.extensive_form.tree import walk

R = sympy.Rational


def pure_plans(tree, player):
    sets = [each for each in tree.information_sets if each.player == player]
    for picks in product(*(each.moves for each in sets)):
        yield {s.name: {m: int(m == pick) for m in s.moves} for s, pick in zip(sets, picks)}


def assert_nash(tree, equilibrium):
    plans = list(equilibrium.strategies)
    assert expected(tree, plans) == equilibrium.payoffs
    for who in range(len(plans)):
        for other in pure_plans(tree, who):
            changed = [*plans[:who], other, *plans[who + 1 :]]
            assert expected(tree, changed)[who] <= equilibrium.payoffs[who]


def test_what_solve_tells_is_an_equilibrium_of_the_tree():
    for seed in range(120):
        tree = general_tree(random.Random(seed), hidden=True)
        solution = gk.solve(tree)
        assert solution.complete and len(solution) == len(solution.pure) + len(solution.mixed) > 0
        for equilibrium in solution:
            assert_nash(tree, equilibrium)
        assert repr(solution) and solution[-1].steps


def test_the_linear_program_gives_an_equilibrium():
    tried = 0
    for seed in range(80):
        tree = general_tree(random.Random(seed), depth=4, hidden=True, zero_sum=True)
        if not tree.has_perfect_information:
            assert_nash(tree, nash._without_table(tree, None)[0])
            tried += 1
    assert tried > 25


def test_the_table_holds_each_profiles_expected_payoffs():
    for seed in range(40):
        tree = general_tree(random.Random(seed), hidden=True)
        full, reduced = tree.to_game(reduced=False), tree.to_game()
        rows, columns = (list(pure_plans(tree, who)) for who in (0, 1))
        for (i, row), (j, column) in product(enumerate(rows), enumerate(columns)):
            assert tuple(own[i][j] for own in full.payoffs) == expected(tree, [row, column])
        cells = [{c for r in zip(*game.payoffs) for c in zip(*r)} for game in (full, reduced)]
        assert cells[0] == cells[1]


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


def test_moves_of_one_set_may_come_in_any_order():
    first = gk.Min({"H": 1, "T": -1}, knows="nothing")
    second = gk.Min({"T": 1, "H": -1}, knows="nothing")
    game = gk.Max({"H": first, "T": second}).to_game()
    assert game.payoffs == gk.catalog.matching_pennies().payoffs


def test_letters_are_matched_by_name_across_leaves():
    x = sympy.Symbol("x", positive=True)
    tree = gk.Tree(gk.Max([x, "2x", "y", "xy"]), assume="y > 2")
    assert tree.parameters == (x, sympy.Symbol("y"))
    assert [
        e.strategies[0]["at the start"].support for e in gk.backward_induction(tree.subs(x=2))
    ] == [("3",)]


def doubled(times):
    node = 1
    for _ in range(times):
        node = gk.Max([node, node])
    return node


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gk.Chance([("-1/2", 1), ("3/2", 2)]), 'move "0": -1/2 is negative'),
        (lambda: gk.Chance([("1/2", 1), ("1/3", 2)]), "add up to 5/6, not 1"),
        (lambda: gk.Chance([(0.33, 1), (0.66, 2)]), "as a fraction"),
        (lambda: gk.Chance([("p", 1), ("1 - p", 2)]), "must be a number"),
        (lambda: gk.Chance([1, 2]), "must be a pair"),
        (lambda: gk.Max([]), "Max node is empty"),
        (lambda: gk.Chance({}), "Chance node is empty"),
        (lambda: gk.Min([1, []]), "leaf is empty"),
        (lambda: gk.Min(3), "needs a list or a dict"),
        (lambda: gk.Max({"a": None}), 'move "a" of a Max node'),
        (lambda: gk.Max([float("inf")]), "not a finite number"),
        (lambda: gk.Max({1: 0, "1": 0}), "is repeated"),
        (lambda: gk.Max([gk.TicTacToe()]), "must be a payoff"),
        (lambda: doubled(30), "at most 1,000,000 nodes"),
        (lambda: gk.Tree(gk.Max([(1, 2, 3)])), "after 0 needs one payoff for each"),
        (lambda: gk.Tree(gk.Max([1]), ["Ann", "Bob"]), '"Max" has a move'),
        (lambda: gk.Tree(gk.Max(["1/x"])), "could divide by zero"),
        (lambda: gk.backward_induction(gk.catalog.kuhn_poker()), "use gk.solve"),
        (lambda: gk.backward_induction(gk.TicTacToe()), "not a written-out tree"),
        (lambda: gk.solve(gk.catalog.entry_game())[0].strategies[0]["x"], "at the start"),
        (
            lambda: gk.Tree(gk.Max([gk.Min({"a": 1}, "dark"), gk.Min({"b": 1}, "dark")])),
            'set "dark" has the moves a after 0, but b after 1',
        ),
    ],
)
def test_bad_trees_are_refused(call, words):
    with pytest.raises(gk.GameError, match=words):
        call()
