import random
import re

import pytest
import sympy
from support.random_trees import general_tree, zero_sum_tree

import gamekit as gk

POKER = """EFG 2 R "One card" { "Ann" "Bob" } "Ann bets or folds"
c "" 1 "" { "high" .5 "low" 1/2 "joker" 0 } 1 "ante" { -1, 1 }
  p "" 1 1 "high" { "bet" "fold" } 0
    p "" 2 1 "bet" { "call" "fold" } 0
      t "" 2 "" { 3, -3 }
      t "" 3 "" { 2 -2 }
    t "" 0
  p "" 1 2 "low" { "bet" "fold" } 0
    p "" 2 1 0
      t "" 1
      t "" 3 ""
    t "" 0
  t "" 4 "" { 99, 99 }
"""


def test_both_forms_of_nfg_run_through_the_first_players_actions_fastest():
    by_payoff = 'NFG 1 R "T" { "Ann" "Bob" } { 2 3 }\n1 -1 2 -2 3 -3 0 0 1/2 .5 1 -1'
    by_outcome = """NFG 1 D "T" { "Ann" "Bob" } { { "1" "2" } { "" "" "" } } "a \\"comment\\""
    { { "" 1, -1 } { "x" 2, -2 } { "" 3 -3 } { "" 0.5, 1/2 } } 1 2 3 0 4 1"""
    expected = gk.Game(
        [[1, 3, 0.5], [2, 0, 1]],
        [[-1, -3, 0.5], [-2, 0, -1]],
        actions=[[1, 2], [1, 2, 3]],
        players=["Ann", "Bob"],
    )
    assert gk.parse_game(by_payoff) == gk.parse_game(by_outcome) == expected
    assert gk.parse_game(by_outcome).source == 'a "comment"'


def test_three_players():
    game = gk.parse_game('NFG 1 R "" { "" "" "" } { 2 1 2 } 1 0 0 2 0 0 3 0 0 4 0 0')
    assert game.payoffs[0] == (((1, 3),), ((2, 4),)) and game.players[2] == "Player 3"


def test_efg_outcomes_add_up_and_sets_may_be_given_once():
    tree = gk.parse_game(POKER)
    assert [(each.name, len(each.paths)) for each in tree.information_sets] == [
        ("high", 1),
        ("bet", 2),
        ("low", 1),
    ]
    [found] = gk.solve(tree.to_game())
    assert found.payoffs == (sympy.Rational(1, 3), sympy.Rational(-1, 3))


def test_sets_with_one_name_stay_apart():
    tree = gk.parse_game(POKER.replace('2 "low"', '2 "high"'))
    assert len(tree.information_sets) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('NFG 1 R "" { "a" "b" } { 1 2 }\n1 2 3', "line 2: expected a number, but the file ends"),
        ('NFG 1 R "" { "a" "b" } { 1 1 }\n1 2\n3', 'line 3.*"3" follows'),
        ('NFG 1 R "" { "a" "b" } { 9999 9999 }', "100,000 cells"),
        ('NFG 1 R "" { "a" "b" } { 1 1 } { { "" 1 } } 1', "1 payoffs for 2 players"),
        ('NFG 1 R "" { "a" "b" } { 1 1 } { } 7', "no outcome 7"),
        (POKER.replace(".5", ".4"), "line 2.*add up"),
        (POKER.replace("2 1 0", '2 1 "" { "raise" } 0'), "line 9.*different moves"),
        (POKER.replace('p "" 2 1 0', 'p "" 3 1 0'), "line 9: there is no player 3"),
        ('EFG 2 R "" { "a" }' + ' p "" 1 1 "" { "x" } 0' * 5000, "deep"),
    ],
    ids=lambda value: value[-20:],
)
def test_faults_name_their_line(text, message):
    with pytest.raises(gk.GameError, match=message):
        gk.parse_game(text)


def saved_and_read(tree, tmp_path):
    gk.write(tree, tmp_path / "tree.efg")
    return gk.read(tmp_path / "tree.efg")


def test_trees_survive_efg(tmp_path):
    rng = random.Random(31)
    for n in range(60):
        players = ["Ann", "Bob", "Cy"][: rng.randint(1, 3)]
        tree = general_tree(rng, players, hidden=n % 2 == 0)
        assert saved_and_read(tree, tmp_path) == tree
    entry = gk.catalog.entry_game()
    back = saved_and_read(entry, tmp_path)
    assert (back, back.title, back.source) == (entry, entry.title, entry.source)


def test_a_zero_sum_tree_keeps_its_table_and_its_sets(tmp_path):
    rng = random.Random(32)
    for tree in [gk.catalog.kuhn_poker(), *(gk.Tree(zero_sum_tree(rng, 3)) for _ in range(20))]:
        back = saved_and_read(tree, tmp_path)
        assert back.to_game() == tree.to_game()
        assert [s[:3] for s in back.information_sets] == [s[:3] for s in tree.information_sets]


def test_the_text_of_an_efg_file(tmp_path):
    first, second = {"l": (1, 0), "r": ("1/2", 2)}, {"r": (3, 4), "l": (0, 0)}
    hands = [gk.Decision("Bob", moves, knows="dealt") for moves in (first, second)]
    root = gk.Chance({"red": ("1/3", hands[0]), "black": ("2/3", hands[1])})
    gk.write(gk.Tree(root, ["Ann", "Bob"], title="Cards"), tmp_path / "a.efg")
    assert (tmp_path / "a.efg").read_text().splitlines() == [
        'EFG 2 R "Cards" { "Ann" "Bob" }',
        '""',
        "",
        'c "" 1 "" { "red" 1/3 "black" 2/3 } 0',
        'p "" 2 1 "dealt" { "l" "r" } 0',
        't "" 1 "" { 1, 0 }',
        't "" 2 "" { 1/2, 2 }',
        'p "" 2 1 "dealt" { "l" "r" } 0',
        't "" 3 "" { 0, 0 }',
        't "" 4 "" { 3, 4 }',
    ]


def test_backslashes_are_written_as_gambit_reads_them(tmp_path):
    names = [r"$\alpha$", 'say "hi"', "end\\", r"a\\b", r"\"", 'p "" 1 1']
    tree = gk.Tree(gk.Decision("A\\B", dict.fromkeys(names, 1)), title="T\\")
    back = saved_and_read(tree, tmp_path)
    assert (back, back.title) == (tree, tree.title)
    gk.write(tree.to_game(), tmp_path / "table.nfg")
    for file in tmp_path.iterdir():
        # In Gambit, a string ends at the first quote that no backslash comes straight before.
        strings = re.findall(r'"(.*?)(?<!\\)"', file.read_text())
        assert {r"$\alpha$", r"say \"hi\"", "A\\B", "end\\ "} <= set(strings)


def test_doubled_backslashes_are_still_read_as_one():
    assert gk.parse_game(r'NFG 1 R "a\\b\\" { "" "" } { 1 1 } 0 0').title == "a\\b\\"


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".nfg"])
def test_a_tree_in_a_tables_format_says_so(suffix, tmp_path):
    tree, path = gk.catalog.entry_game(), tmp_path / f"entry{suffix}"
    with pytest.warns(UserWarning, match=r"the tree's table.*\.efg"):
        gk.write(tree, path)
    assert gk.read(path) == tree.to_game()
    assert ("a tree's table" in path.read_text()) == (suffix != ".nfg")


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (gk.catalog.bluffing_game(), r"needs numbers.*subs\(b="),
        (gk.catalog.chicken(), "for a tree"),
        (gk.Max([gk.Min([gk.Max([0] * 50)] * 50)] * 50), "100,000 nodes"),
    ],
    ids=["letters", "table", "big"],
)
def test_what_efg_cannot_hold(game, message, tmp_path):
    with pytest.raises(gk.GameError, match=message):
        gk.write(game, tmp_path / "a.efg")
    assert not list(tmp_path.iterdir())
