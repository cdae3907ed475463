"""Tournaments, against the Axelrod library and with students' own functions."""

from fractions import Fraction
from itertools import product

import pytest

import gamekit as gk

GAME = gk.catalog.prisoners_dilemma(5, 3, 1, 0)
PEERS = {
    "always cooperate": "Cooperator",
    "always defect": "Defector",
    "tit for tat": "TitForTat",
    "grim trigger": "Grudger",
    "win-stay lose-shift": "WinStayLoseShift",
    "tit for two tats": "TitFor2Tats",
    "two tits for tat": "TwoTitsForTat",
    "suspicious tit for tat": "SuspiciousTitForTat",
    "alternator": "Alternator",
}


@pytest.fixture(scope="module")
def axelrod():
    return pytest.importorskip("axelrod", reason="install the peer in .ci/pip/repeats.txt")


def test_scores_agree_with_axelrod(axelrod):
    assert list(PEERS) == gk.catalog.strategy_names()
    players = [getattr(axelrod, name)() for name in PEERS.values()]
    theirs = axelrod.Tournament(players, turns=50, repetitions=1).play(progress_bar=False)
    ours = gk.tournament(GAME, rounds=50, repetitions=1)
    for n, name in enumerate(PEERS):
        assert float(ours.scores[name]) == pytest.approx(theirs.normalised_scores[n][0])
        row = [float(ours.results[name, other][0]) for other in PEERS]
        assert row == pytest.approx(theirs.payoff_matrix[n])


def test_noisy_matches_agree_with_axelrod_move_for_move_given_the_same_slips(axelrod):
    for seed, pair in enumerate(product(PEERS, repeat=2)):
        match = gk.play_match(GAME, *pair, rounds=40, noise=0.2, seed=seed)
        a, b = (getattr(axelrod, PEERS[name])() for name in pair)
        for t in range(40):
            meant = a.strategy(b), b.strategy(a)
            x, y = (m.flip() if (t, n) in match.slips else m for n, m in enumerate(meant))
            a.update_history(x, y)
            b.update_history(y, x)
        words = {axelrod.Action.C: "give", axelrod.Action.D: "take"}
        assert match.moves == tuple(tuple(words[m] for m in p.history) for p in (a, b)), pair


def test_noise_has_its_stated_rate():
    match = gk.play_match(GAME, "always cooperate", "always defect", rounds=10_000, noise="1/10")
    assert match.moves[0].count("take") == pytest.approx(1000, abs=100)
    assert match.moves[1].count("give") == pytest.approx(1000, abs=100)


def copycat(mine, theirs):
    return theirs.pop() if theirs else "cooperate"


def test_a_function_scores_as_the_same_automaton_does():
    rest = ["grim trigger", "alternator"]
    one, two = (gk.tournament(GAME, [s, *rest], 30, 0.1, 3) for s in (copycat, "Tit-For-Tat"))
    assert one.scores["copycat"] == two.scores["tit for tat"]
    assert isinstance(one.scores["copycat"], Fraction)


def stuck(mine, theirs):
    while len(mine) == 2:
        pass
    return "give"


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (stuck, "in round 3 it was still running"),
        (lambda mine, theirs: theirs[-1], "in round 1 it raised IndexError"),
        (lambda mine, theirs: None, "is a return missing?"),
        (lambda mine, theirs: "share", "the moves are take, give"),
        (lambda theirs: "give", "TypeError"),
    ],
)
def test_a_faulty_function_is_withdrawn_and_the_rest_play_on(function, words):
    rest = {"a": "tit for tat", "b": "always defect"}
    result = gk.tournament(GAME, rest | {"mine": function}, rounds=5)
    assert words in result.withdrawn["mine"] and "mine was withdrawn" in repr(result)
    assert result.scores == gk.tournament(GAME, rest, rounds=5).scores
    with pytest.raises(gk.GameError, match="withdrawn"):
        gk.tournament(GAME, ["tit for tat", function], rounds=5)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"noise": -0.1}, "noise must be"),
        ({"rounds": 0}, "rounds must be"),
        ({"repetitions": 0}, "repetitions must be"),
        ({"strategies": ["tit for tat"]}, "two or more"),
        ({"strategies": ["tit for tat", "tat for tit"]}, "is not a strategy"),
        ({"game": gk.catalog.prisoners_dilemma()}, "needs numbers"),
        ({"game": gk.catalog.penalty_kick()}, "symmetric"),
    ],
)
def test_bad_input_is_named(options, words):
    with pytest.raises(gk.GameError, match=words):
        gk.tournament(**options)
