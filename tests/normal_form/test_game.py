import copy
import pickle

import numpy as np
import pytest
import sympy
from support.oracles import game_from

import gamekit as gk

R, D = sympy.symbols("R D")


def test_hawk_dove_has_the_promised_parts():
    game = gk.catalog.hawk_dove()
    assert game.parameters == (D, R)
    assert game.actions == (("hawk", "dove"),) * 2
    assert game.payoffs == (((-D, R), (0, R / 2)), ((-D, 0), (R, R / 2)))
    assert game.subs(R=2, D=1).payoffs[0] == ((-1, 2), (0, 1))
    assert game.subs({R: "2D"}).parameters == (D,)


def test_games_are_immutable_values():
    game = gk.catalog.hawk_dove()
    with pytest.raises(AttributeError):
        game.payoffs = ()
    assert pickle.loads(pickle.dumps(game)) == copy.deepcopy(game) == game
    assert len({game, gk.catalog.hawk_dove()}) == 1


def test_a_run_of_letters_splits_only_into_names_that_the_game_has():
    assert gk.Game.zero_sum([["RD", "R", "D"]]).parameters == (D, R)
    assert gk.Game.zero_sum([["RD", "R"]]).parameters == (R, sympy.Symbol("RD"))


def test_a_callers_symbols_are_kept_and_their_assumptions_count():
    r, d = sympy.symbols("R D", positive=True)
    game = gk.Game.symmetric([[-d, r], [0, "R/2"]])
    assert game.parameters == (d, r)
    assert [e.condition for e in gk.solve(game)] == [True] * 3
    for value in (0, -1):
        with pytest.raises(gk.GameError, match="breaks"):
            game.subs(R=value)


@pytest.mark.parametrize(
    "values", [{"R": 0}, {"R": -1, "D": 1}, {"R": "-D"}, {"x": 1}, {"R": "nan"}]
)
def test_bad_values_are_refused(values):
    with pytest.raises(gk.GameError):
        gk.catalog.hawk_dove().subs(**values)


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ([[1, 2], [3]], {}, "ragged: row 2"),
        ([], {}, "empty"),
        ([1, 2], {}, "row 1 should be a list"),
        ([[1, 2], [3, "9**9**9"]], {}, r"row 2, column 2 \(B, D\).*too large"),
        ([[1, float("nan")]], {}, r"row 1, column 2.*finite"),
        ([["1/0"]], {}, r"row 1, column 1.*zero"),
        ([[1, "1/R"]], {}, r"row 1, column 2.*could divide by zero"),
        ([[1, 2]], {"actions": [["x"], ["y", "y"]]}, '"y" is repeated'),
        ([[1, 2]], {"actions": [["x"], ["y"]]}, "need 2 names"),
        ([[1]], {"players": ["a", "a"]}, "repeated"),
        ([["R"]], {"assume": "R > 1, R < 0"}, "contradictory"),
        ([["R"]], {"assume": "R^2 < 0"}, "contradictory"),
        ([["R"]], {"assume": "r > 0"}, "Did you mean R"),
        ([["R"]], {"assume": "R"}, "compares nothing"),
        ([[0] * 600] * 600, {}, "too big"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_games_name_the_place_and_the_cause(table, options, message):
    with pytest.raises(gk.GameError, match=message):
        gk.Game.zero_sum(table, **options)


def test_tables_must_match():
    with pytest.raises(gk.GameError, match="1 by 2, but Row's is 1 by 1"):
        gk.Game([[1]], [[1, 2]])
    with pytest.raises(gk.GameError, match="zero_sum"):
        gk.Game([[1, 2], [3, 4]])


def test_arrays_of_other_libraries():
    table = [[1, 2], [3, 4]]
    assert gk.Game(np.array(table), sympy.Matrix(table)) == gk.Game(table, table)


def test_costs_are_negated():
    assert gk.Game.from_costs([[1, 2]], [[3, 4]]).payoffs == (((-1, -2),), ((-3, -4),))


def test_expected_payoffs():
    game = gk.catalog.football_or_shopping()
    assert game.expected(["1/2", "1/2"], "shopping") == (sympy.S.Half, 1)
    assert game.expected({"football": "p", "shopping": "1-p"}, 0)[0] == 2 * sympy.Symbol("p")
    with pytest.raises(gk.GameError, match="add up to 2"):
        game.expected([1, 1], 0)


def test_a_mix_maps_every_action_in_order():
    mix = gk.solve(gk.catalog.minimax_gap())[0].strategies[0]
    assert list(mix) == ["A", "B", "C"]
    assert mix["C"] == 0 and mix.support == ("A", "B") and mix.get("Z") is None


def test_an_interval_can_be_assumed():
    assert game_from("x 0 / 0 1", assume="x in [0, 1]") == game_from("x 0 / 0 1", assume="0<=x<=1")
    assert gk.parse_game("x 0\n0 1", assume="x in (0, inf)").assume == (sympy.Symbol("x") > 0)
