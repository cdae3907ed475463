"""The numbers and claims in the prose of lessons 08 to 10."""

from math import inf

import nbformat
import pytest
import sympy
from support.scratch_course import ROOT

import gamekit as gk
from gamekit.ask.extensive_form import model_searches
from gamekit.ask.extensive_form.counterexamples import trial_trees
from gamekit.extensive_form.nodes import with_leaves

R = sympy.Rational


def cells(lesson, *markers):
    notebook = nbformat.read(ROOT / "notebooks" / f"{lesson}.ipynb", 4)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    return "\n".join(next(source for source in code if marker in source) for marker in markers)


def run(source):
    exec(source, names := {"gk": gk, "inf": inf})
    return names


def test_the_lessons_type_the_catalogs_games():
    first = run(cells("08-game-trees", "tree = ", "board = "))
    assert first["tree"] == gk.catalog.pruning_tree().root
    assert first["board"] == gk.catalog.three_squares()
    assert run(cells("09-chance", "tree = "))["tree"] == gk.catalog.chance_tree().root
    assert run(cells("10-hidden-cards", "entry = "))["entry"] == gk.catalog.entry_game().root


def test_the_best_order_reads_five_of_nine():
    best = gk.Max([gk.Min([5, 6, 7]), gk.Min([4, 6, 9]), gk.Min([2, 7, 8])])
    assert gk.alpha_beta(best).leaves_visited == 5


def test_the_three_squares_differ_and_pruning_happens():
    board = gk.catalog.three_squares()
    assert sorted(gk.alpha_beta(board.play(move)).value for move in board.moves()) == [-1, 0, 1]
    assert gk.alpha_beta(board).nodes_visited < gk.expectiminimax(board).nodes_visited


def test_the_empty_board():
    whole, pruned = gk.expectiminimax(gk.TicTacToe()), gk.alpha_beta(gk.TicTacToe())
    assert (whole.value, whole.nodes_visited, whole.leaves_visited) == (0, 549_946, 255_168)
    assert round(whole.nodes_visited / pruned.nodes_visited) == 30
    corner = gk.TicTacToe().play(0)
    assert [m for m in corner.moves() if gk.alpha_beta(corner.play(m)).value == 0] == [4]


def test_the_cut_off_tree():
    tree = gk.catalog.cut_off_tree()
    assert (gk.alpha_beta(tree).value, tree.root.height) == (4, 3)


def test_depth_two_misses_the_trap_and_depth_four_sees_it():
    danger = gk.ConnectFour("332")
    after = [danger.play(gk.alpha_beta(danger, depth).best_move) for depth in (2, 4)]
    assert [gk.alpha_beta(position, 3).value == 99 for position in after] == [True, False]


def test_sizes_matter_with_chance():
    tree = gk.catalog.chance_tree().root
    leaves = iter([5, 7, 9, 10, 4, 6, 3, 8, 100, 90])
    moves = [gk.alpha_beta(t).best_move for t in (tree, with_leaves(tree, lambda _: next(leaves)))]
    assert moves == ["coin", "die"]
    assert gk.alpha_beta(gk.Chance([("1/4", 12), ("3/4", 4)])).value == 6


def test_the_lessons_careless_search_is_the_one_that_the_exercise_asks_about():
    careless = run(cells("09-chance", "def choose", "def careless"))["careless"]
    for tree in trial_trees():
        assert careless(tree, -inf, inf) == model_searches.careless(tree, -inf, inf)
    trap = gk.catalog.trap_tree().root
    assert careless(trap, -inf, inf) > 3 == gk.alpha_beta(trap).value
    assert gk.alpha_beta(trap.play("gamble")).value == -2


@pytest.mark.parametrize(
    ("name", "exercise", "call"),
    [
        ("value", "missing-case", "value(position.play(move))"),
        ("search", "alpha-beta", "search(position.play(move), -inf, inf)"),
    ],
)
def test_the_skeletons_can_be_completed(name, exercise, call):
    source = cells("09-chance", "def choose", 'exercise("chance/alpha-beta")', f"def {name}(")
    source = source.replace("mend.check(function=careless)", "")
    question = gk.exercise(f"chance/{exercise}")
    assert question.check(run(source)[name]).slip == "blank"
    filled = source.replace("...", f"sum(p * {call} for move, p in position.moves().items())")
    assert question.check(run(filled)[name]).correct


def test_going_second_is_better_and_bounds_save_leaves():
    free, bounded = (gk.alpha_beta(gk.DiceDuel(), bounds=b) for b in (None, (-1, 1)))
    assert free.value == bounded.value < 0
    assert bounded.leaves_visited < free.leaves_visited


def test_the_worked_example_of_bounds():
    tree = gk.Max([7, gk.Chance([("1/2", gk.Min([2])), ("1/2", 10)])])
    steps = gk.alpha_beta(tree, bounds=(0, 10)).steps
    assert [step.alpha for step in steps if (step.kind, step.path) == ("enter", (1, 0))] == [4]
    assert [(step.sign, step.value) for step in steps if step.kind == "prune"] == [("<=", 6)]


def test_bluffing():
    poker = gk.catalog.bluffing_game()
    [b], [found], table = poker.parameters, gk.solve(poker), poker.to_game()
    rate, call = found.strategies[0]["low card"]["bet"], found.strategies[1]["facing a bet"]["call"]
    assert rate == b / (b + 2) and sympy.factor(rate.diff(b)) == 2 / (b + 2) ** 2
    assert found.payoffs[0].subs(b, 1) == R(1, 3)
    assert sympy.simplify(call * (-1 - b) + (1 - call)) == -1  # a bluff earns what a check does
    assert table.actions[0] == ("bet/bet", "bet/check", "check/bet", "check/check")


def test_kuhn_poker_as_the_lesson_describes_it():
    [found] = gk.solve(gk.catalog.kuhn_poker())
    ann, bob = found.strategies
    assert found.payoffs[0] == R(-1, 18)
    assert ann["J"]["bet"] > 0 and bob["J, after a check"]["bet"] > 0
    assert ann["Q"]["bet"] == bob["Q, after a check"]["bet"] == 0


def test_the_empty_threat_and_the_warehouse():
    entry = gk.catalog.entry_game()
    assert {e.payoffs for e in gk.solve(entry).pure} == {(1, 1), (0, 3)}
    assert [e.payoffs for e in gk.backward_induction(entry)] == [(1, 1)]
    assert entry.to_game().expected("enter", {"fight": "1/2", "share": "1/2"})[0] == 0
    owner = gk.Decision("Owner", {"fight": (-1, "w - 1"), "share": (1, 1)})
    found = gk.backward_induction(gk.Decision("Newcomer", {"enter": owner, "stay out": (0, 3)}))
    assert {e.payoffs: str(e.condition) for e in found} == {(0, 3): "w >= 2", (1, 1): "w <= 2"}
