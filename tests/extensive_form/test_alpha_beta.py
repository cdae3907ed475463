import pickle
import random
from fractions import Fraction
from functools import partial
from math import ceil, inf

import pytest
from support.pictures import labels
from support.random_trees import true_value, zero_sum_tree

import gamekit as gk
from gamekit.extensive_form import search_result
from gamekit.extensive_form.alpha_beta import search
from gamekit.extensive_form.expectiminimax import value
from gamekit.extensive_form.position import MAX_DEPTH
from gamekit.extensive_form.tree import leaves_of, walk, with_leaves


def test_the_designs_example():
    tree = gk.Max([gk.Min([3, 5]), gk.Chance([("1/2", 10), ("1/2", gk.Min([-2, 0]))])])
    found = gk.expectiminimax(tree)
    assert (found.value, found.best_move, found.leaves_visited) == (4, 1, 5)
    assert gk.alpha_beta(gk.TicTacToe("XO.XO....")).best_move == 6


def test_alpha_beta_equals_the_definition_and_its_move_is_best():
    saved = {None: 0, (-3, 3): 0}
    for seed in range(3_000):
        tree = zero_sum_tree(random.Random(seed))
        value, plain = true_value(tree), gk.expectiminimax(tree)
        assert (plain.value, plain.leaves_visited) == (value, len(leaves_of(tree)))
        for bounds in saved:
            found = gk.alpha_beta(tree, bounds=bounds)
            assert (found.value, found.best_move) == (value, plain.best_move), seed
            if not isinstance(tree, gk.Chance):
                assert true_value(tree.play(found.best_move)) == value, seed
            saved[bounds] += plain.leaves_visited - found.leaves_visited
    assert 0 < saved[None] < saved[-3, 3]


def test_a_depth_limit_uses_the_evaluation():
    def evaluate(node):
        return Fraction(node.size % 7 - 3, 2)

    for seed in range(500):
        tree, depth = zero_sum_tree(random.Random(seed)), seed % 5
        value = true_value(tree, depth, evaluate)
        assert gk.expectiminimax(tree, depth, evaluate).value == value
        assert gk.alpha_beta(tree, depth, evaluate, (-3, 3)).value == value


def test_every_step_is_true_and_no_value_is_claimed_that_skipped_leaves_could_change():
    for seed in range(400):
        rng = random.Random(seed)
        tree = zero_sum_tree(rng)
        found = gk.alpha_beta(tree, bounds=(-3, 3) if seed % 2 else None)
        read = {step.path for step in found.steps if step.kind == "read"}
        assert len(read) == found.leaves_visited
        for unread in (-3, 3):
            values = iter([x.score() if path in read else unread for path, x in leaves_of(tree)])
            changed = with_leaves(tree, lambda _, values=values: next(values))
            for step in (step for step in found.steps if step.value is not None):
                node = changed
                for move in step.path:
                    node = node.play(move)
                gap = true_value(node) - step.value
                assert {"=": gap == 0, "<=": gap <= 0, ">=": gap >= 0}[step.sign], seed


@pytest.mark.parametrize(("b", "d"), [(2, 1), (2, 6), (2, 7), (3, 4), (3, 5), (4, 3), (5, 4)])
def test_perfect_ordering_reads_the_fewest_leaves(b, d):
    leaves = iter(random.Random(b * d).sample(range(b**d), b**d))

    def grow(level):
        if level == d:
            return gk.Max([next(leaves)]).play(0)
        children = sorted((grow(level + 1) for _ in range(b)), key=true_value)
        return gk.Min(children) if level % 2 else gk.Max(children[::-1])

    assert gk.alpha_beta(grow(0)).leaves_visited == b ** ceil(d / 2) + b ** (d // 2) - 1


def test_nothing_is_recorded_until_steps_are_asked_for(monkeypatch):
    calls, real = [], search_result.TracedRun
    monkeypatch.setattr(search_result, "TracedRun", lambda *a: calls.append(1) or real(*a))
    found = gk.alpha_beta(gk.catalog.pruning_tree())
    repr(found), found._repr_html_()
    assert not calls
    assert found.steps is found.steps
    assert calls == [1]


def test_a_long_search_keeps_only_its_top_levels():
    steps = gk.alpha_beta(gk.TicTacToe()).steps
    assert max(len(step.path) for step in steps) == 2
    assert (steps[-1].value, steps[-1].sign) == (0, "=")


def test_steps_are_refused_if_the_search_cannot_be_repeated():
    guesses = iter(range(100))
    found = gk.alpha_beta(gk.TicTacToe(), 1, lambda _: next(guesses))
    with pytest.raises(gk.GameError, match="went differently"):
        _ = found.steps


class Nim:
    """Take one or two sticks; whoever takes the last wins. Moves are lists, which do not hash."""

    def __init__(self, sticks, mover="max"):
        self.sticks, self.mover = sticks, mover

    def turn(self):
        return self.mover if self.sticks else "over"

    def moves(self):
        return ([n] for n in (1, 2) if n <= self.sticks)

    def play(self, move):
        return type(self)(self.sticks - move[0], "min" if self.mover == "max" else "max")

    def score(self):
        return 0.5 if self.mover == "min" else "-1/2"


def test_a_students_own_rules():
    for sticks in range(1, 10):
        assert 2 * gk.alpha_beta(Nim(sticks)).value == (1 if sticks % 3 else -1)
    found = gk.alpha_beta(Nim(4))
    assert "Max should play [1]" in str(found.steps[-1])
    assert {"[1]", "[2]", "1/2"} <= set(labels(found.picture()))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"turn": lambda self: "X"}, "turn.. must give"),
        ({"moves": lambda self: []}, "lists none"),
        ({"moves": lambda self: None}, "lists none"),
        ({"play": lambda self, move: None}, "must return a position"),
        ({"play": lambda self, move: self}, "still going after 120"),
        ({"score": lambda self: None}, "the score of a Broken position"),
        ({"score": None}, "no method score"),
        ({"turn": lambda self: "chance"}, "must give a dict"),
        ({"turn": lambda s: "chance", "moves": lambda s: {1: 0.5}}, "add up to 1/2"),
    ],
)
def test_broken_rules_are_named(changes, words):
    with pytest.raises(gk.GameError, match=words):
        gk.alpha_beta(type("Broken", (Nim,), changes)(3))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            lambda: gk.alpha_beta(gk.Max([5, gk.Min([1, 50])]), bounds=(0, 10)),
            "after 1, 1 is worth 50",
        ),
        (lambda: gk.alpha_beta(gk.ConnectFour(), 1, bounds=(0, 1)), "outside the bounds"),
        (lambda: gk.alpha_beta(gk.Max([1]), bounds=(2, 0)), "lowest value first"),
        (lambda: gk.alpha_beta(gk.Max([1]), bounds=3), "must be a pair"),
        (lambda: gk.alpha_beta(gk.Max([gk.Min([1])]), depth=1), "give it evaluate"),
        (lambda: gk.alpha_beta(gk.Max([1]), depth=-1), "depth must be"),
        (lambda: gk.alpha_beta(gk.Max([1]), evaluate=3), "must be a function"),
        (lambda: gk.alpha_beta(gk.ConnectFour(), limit=1_000), "limit of 1,000 positions"),
        (lambda: gk.alpha_beta(gk.ConnectFour()), "too big to search to its end"),
        (lambda: gk.alpha_beta(gk.TicTacToe), "rather than its class"),
        (lambda: gk.alpha_beta(gk.Max(["x", 1])), "needs numbers"),
        (lambda: gk.alpha_beta(gk.Max([[3, 5], [1, 2]])), "For a choice, write"),
        (lambda: gk.alpha_beta(gk.catalog.kuhn_poker()), "hidden"),
        (lambda: gk.alpha_beta(gk.catalog.matching_pennies()), "needs a tree"),
    ],
)
def test_bad_searches_are_refused(call, words):
    with pytest.raises(gk.GameError, match=words):
        call()


def test_named_players_are_searched_for_the_first():
    root = gk.Decision("Ann", {"a": gk.Decision("Bob", [(3, 7), (6, 4)]), "b": (2, 8)})
    assert gk.alpha_beta(root).value == 3
    assert gk.alpha_beta(gk.Tree(gk.Max([1, 2]), ["Min", "Max"])).value == 1


def test_huge_leaves_stay_exact():
    big = Fraction(10**90, 3)
    tree = gk.Max([1, gk.Chance([("1/3", big), ("2/3", -big)])])
    assert gk.alpha_beta(tree, bounds=(-big, big)).value == 1


def test_the_deepest_tree_never_overflows_the_stack():
    def deepest():
        node = 1
        for n in range(MAX_DEPTH):
            node = (
                gk.Chance([(1, node)]) if n % 3 == 0 else (gk.Min if n % 2 else gk.Max)([node, 0])
            )
        return node

    tree = deepest()
    assert tree == deepest() and hash(tree) == hash(deepest())
    found = gk.alpha_beta(tree, bounds=(0, 1))
    assert found.value == gk.solve(tree)[0].payoffs[0] == true_value(tree)
    assert (found.steps[-1].value, found.steps[-1].sign) == (found.value, "=")
    assert repr(tree).endswith(f"and {tree.size - 80} more nodes")
    assert "alpha-beta" in found.picture().alt and "leaves" in tree.picture().alt
    inner = sum(1 for _, node in walk(tree) if node.children)
    assert len(gk.backward_induction(tree, limit=1)[0].steps) == inner
    with pytest.raises(gk.GameError, match="at most 120 moves deep"):
        gk.Max([tree])


def test_the_full_searches_give_the_plain_ones_values_from_as_many_leaves():
    class Counted:
        def __init__(self, node):
            self.node, self.turn, self.moves = node, node.turn, node.moves

        def play(self, move):
            return Counted(self.node.play(move))

        def score(self):
            read.append(self.node)
            return self.node.score()

    for seed in range(200):
        tree = zero_sum_tree(random.Random(seed))
        certain = all(0 not in getattr(node, "probabilities", ()) for _, node in walk(tree))
        for plain, full in (
            (value, gk.expectiminimax),
            (partial(search, alpha=-inf, beta=inf), gk.alpha_beta),
        ):
            read, found = [], full(tree)
            assert plain(Counted(tree)) == found.value == true_value(tree)
            assert len(read) == found.leaves_visited or not certain


def test_a_search_can_be_pickled_with_its_steps():
    found = gk.alpha_beta(gk.TicTacToe("X...O...."), 2, lambda board: board.board.index("."))
    copy = pickle.loads(pickle.dumps(found))
    assert copy == found and str(copy.steps) == str(found.steps) and repr(copy) == repr(found)
