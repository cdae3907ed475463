import pytest
import sympy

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
