import random
from itertools import combinations

import pytest
from support.random_trees import general_tree, zero_sum_tree

import gamekit as gk
from gamekit.extensive_form.nodes import leaves_of


def labels(picture):
    """Each label's text, once matplotlib's own measurements show that none overlap."""
    figure = picture.figure()
    texts = figure.axes[0].texts
    boxes = [text.get_window_extent(figure.canvas.get_renderer()).padded(-0.5) for text in texts]
    for (a, first), (b, second) in combinations(zip(texts, boxes), 2):
        assert not first.overlaps(second), (a, b)
    assert all(figure.bbox.contains(*b.p0) and figure.bbox.contains(*b.p1) for b in boxes)
    return [text.get_text() for text in texts]


def wide():
    names = ["a", "a rather long move name", "WWWWWW", "$x_1$", "two\nlines"]
    values = iter(range(1000, 1060))

    def gamble():
        return gk.Chance([("1/3", f"-{next(values)}/7919") for _ in range(3)])

    return gk.Max({name: gk.Min([gamble() for _ in range(4)]) for name in names})


def test_sixty_leaves_are_all_shown():
    shown = labels(wide().picture())
    assert {f"−{n}/7919" for n in range(1000, 1060)} <= set(shown)
    assert "⋯" not in shown and "$x_1$" in shown
    assert "⋯" not in labels(gk.catalog.centipede(59).picture())


@pytest.mark.parametrize("seed", range(4))
def test_random_trees_have_no_overlaps(seed):
    tree = zero_sum_tree(random.Random(seed), 5, 500)
    assert len(labels(tree.picture(numbered=True))) > len(leaves_of(tree))
    assert labels(gk.alpha_beta(tree).picture(step=3, size=(7, 4.2)))
    general = general_tree(random.Random(seed), ("Ann", "Bob", "Di"), 4, hidden=True)
    assert labels(general.picture())


def test_bigger_trees_fold():
    assert labels(gk.Max([gk.Min([gk.Max(range(9))] * 9)] * 9).picture()).count("⋯") == 81
    assert "400 more" in labels(gk.Max(range(500)).picture())
    assert labels(gk.alpha_beta(gk.TicTacToe("X...O....")).picture()).count("⋯") >= 7


def test_a_pruned_node_shows_a_bound_and_its_unread_leaves_no_value():
    tree = gk.Max([5, gk.Min([4, 123])])
    shown = labels(gk.alpha_beta(tree).picture())
    assert "≤ 4" in shown and "?" in shown and "123" not in shown


def test_the_layout_holds_still_from_step_to_step():
    search = gk.alpha_beta(gk.catalog.chance_tree(), bounds=(0, 10))
    steps = range(len(search.steps) + 1)
    layouts = [search.picture(step=n, size=(7, 4)).moving.args[0] for n in steps]
    assert len({tuple(map(layout.centre, layout.boxes)) for layout in layouts}) == 1


def test_tic_tac_toe_nodes_are_boards():
    board = gk.catalog.three_squares()
    layout = gk.expectiminimax(board).picture().moving.args[0]
    drawn = ["".join(node.board) for node in layout.boxes]
    assert drawn[0] == board.board and len(set(drawn)) >= 9 and all(len(b) == 9 for b in drawn)


def test_an_equilibrium_is_drawn_on_its_tree():
    assert "bet: b/(b + 2)" in labels(gk.solve(gk.catalog.bluffing_game())[0].picture())
    assert labels(gk.solve(gk.catalog.kuhn_poker())[0].picture())


def test_names_stay_text_in_html():
    tree = gk.Decision("<b>", {"<i>": gk.Decision("$B$", {"x": (1, 2)}, knows="<u>")})
    for shown in (gk.solve(tree), gk.backward_induction(tree).steps):
        assert not any(tag in shown._repr_html_() for tag in ("<b>", "<i>", "<u>", "$B$"))
