"""The checker of searches must catch plausible wrong programs, and not by the luck of one tree."""

from math import inf, isclose

import pytest
from support.random_trees import true_value

import gamekit as gk
from gamekit.ask.extensive_form.counterexamples import prunable_trees, trial_trees
from gamekit.extensive_form.tree import leaves_of

SEVERAL = 5


def alpha_beta(
    window=lambda alpha, beta, p: (-inf, inf),
    stops=lambda turn, alpha, beta: alpha >= beta,
    down=lambda alpha, beta: (alpha, beta),
    gives=lambda best, last: best,
    start=inf,
    beneath=None,
):
    """A right search, but for the parts that are given."""

    def search(at, alpha, beta):
        turn = at.turn()
        if turn == "over":
            return at.score()
        if turn == "chance":
            below, outcomes = beneath or search, at.moves().items()
            return sum(p * below(at.play(m), *window(alpha, beta, p)) for m, p in outcomes)
        best = -start if turn == "max" else start
        for move in at.moves():
            last = search(at.play(move), *down(alpha, beta))
            best = max(best, last) if turn == "max" else min(best, last)
            alpha, beta = (max(alpha, best), beta) if turn == "max" else (alpha, min(beta, best))
            if stops(turn, alpha, beta):
                break
        return gives(best, last)

    return search


def expectiminimax(chance):
    def value(at):
        if at.turn() == "over":
            return at.score()
        if at.turn() == "chance":
            return chance([(p, value(at.play(move))) for move, p in at.moves().items()])
        return (max if at.turn() == "max" else min)(value(at.play(move)) for move in at.moves())

    return value


def average(pairs):
    return sum(p * v for p, v in pairs)


CARELESS = alpha_beta(window=lambda a, b, p: (a, b))
WRONG_SEARCHES = {
    "keeps both bounds": CARELESS,
    "resets only alpha": alpha_beta(window=lambda a, b, p: (-inf, b)),
    "resets only beta": alpha_beta(window=lambda a, b, p: (a, inf)),
    "is careless beneath chance": alpha_beta(beneath=CARELESS),
    "resets only alpha beneath chance": alpha_beta(
        beneath=alpha_beta(window=lambda a, b, p: (-inf, b))
    ),
    "divides the bounds": alpha_beta(window=lambda a, b, p: (a / p, b / p)),
    "multiplies the bounds": alpha_beta(window=lambda a, b, p: (a * p, b * p)),
    "widens the bounds by one": alpha_beta(window=lambda a, b, p: (a - 1, b + 1)),
    "swaps the infinities": alpha_beta(window=lambda a, b, p: (inf, -inf)),
    "resets to 0 and 10": alpha_beta(window=lambda a, b, p: (0, 10)),
    "resets to 999": alpha_beta(window=lambda a, b, p: (-999, 999)),
    "starts from 999": alpha_beta(start=999),
    "starts from 0": alpha_beta(start=0),
    "stops the wrong way round": alpha_beta(stops=lambda turn, a, b: a <= b),
    "swaps the bounds going down": alpha_beta(down=lambda a, b: (b, a)),
    "negates the bounds going down": alpha_beta(down=lambda a, b: (-b, -a)),
    "gives the last value": alpha_beta(gives=lambda best, last: last),
}
WRONG_VALUES = {
    "plain average": lambda pairs: sum(v for _, v in pairs) / len(pairs),
    "plain sum": lambda pairs: sum(v for _, v in pairs),
    "weights and then divides": lambda pairs: average(pairs) / len(pairs),
    "best luck": lambda pairs: max(v for _, v in pairs),
    "largest term": lambda pairs: max(p * v for p, v in pairs),
    "likeliest outcome": lambda pairs: max(pairs)[1],
    "returns inside the loop": lambda pairs: average(pairs[:1]),
    "overwrites the total": lambda pairs: average(pairs[-1:]),
    "two outcomes only": lambda pairs: average(pairs[:2]),
    "complements": lambda pairs: sum((1 - p) * v for p, v in pairs),
    "whole numbers": lambda pairs: int(average(pairs)),
    "rounds to four places": lambda pairs: round(float(average(pairs)), 4),
}
UNPRUNED = alpha_beta(stops=lambda *_: False)
LAZY_SEARCHES = {
    "never stops": UNPRUNED,
    "stops only for Max": alpha_beta(stops=lambda turn, a, b: turn == "max" and a >= b),
    "stops only for Min": alpha_beta(stops=lambda turn, a, b: turn == "min" and a >= b),
    "resets the bounds at every node": alpha_beta(down=lambda a, b: (-inf, inf)),
    "never stops beneath chance": alpha_beta(beneath=UNPRUNED),
    "stops only for Min beneath chance": alpha_beta(
        beneath=alpha_beta(stops=lambda turn, a, b: turn == "min" and a >= b)
    ),
}
RIGHT_SEARCHES = {
    "the usual": alpha_beta(),
    "stops only once the bounds cross": alpha_beta(stops=lambda turn, a, b: a > b),
    "in floats": alpha_beta(gives=lambda best, last: float(best)),
}


def assert_caught(question, program, *bounds):
    def fails(tree):
        return not isclose(program(tree, *bounds), true_value(tree), abs_tol=1e-6)

    assert sum(map(fails, trial_trees())) >= SEVERAL
    feedback = question.check(program)
    assert not feedback.correct and not feedback.credit
    assert fails(feedback.tree) and len(leaves_of(feedback.tree)) <= 6


@pytest.mark.parametrize("name", WRONG_SEARCHES)
def test_a_wrong_alpha_beta_fails_on_several_trees(name):
    assert_caught(gk.exercise("chance/alpha-beta"), WRONG_SEARCHES[name], -inf, inf)


@pytest.mark.parametrize("name", WRONG_VALUES)
def test_a_wrong_chance_case_fails_on_several_trees(name):
    assert_caught(gk.exercise("chance/missing-case"), expectiminimax(WRONG_VALUES[name]))


def test_large_leaves_do_not_widen_the_tolerance_on_small_ones():
    value = expectiminimax(average)
    assert not gk.exercise("chance/missing-case").check(lambda at: value(at) + 1e-8).correct


class Counting:
    def __init__(self, node, read):
        self.turn, self.moves, self.node, self.read = node.turn, node.moves, node, read

    def play(self, move):
        return Counting(self.node.play(move), self.read)

    def score(self):
        self.read.append(self.node)
        return self.node.score()


@pytest.mark.parametrize("name", LAZY_SEARCHES)
def test_a_search_that_misses_a_kind_of_cut_is_told_so(name):
    def reads_every_leaf(tree):
        LAZY_SEARCHES[name](Counting(tree, read := []), -inf, inf)
        return len(read) == len(leaves_of(tree))

    assert sum(map(reads_every_leaf, prunable_trees())) >= 3
    feedback = gk.exercise("chance/alpha-beta").check(LAZY_SEARCHES[name])
    assert feedback.slip == "no-pruning" and reads_every_leaf(feedback.tree)


@pytest.mark.parametrize("name", RIGHT_SEARCHES)
def test_a_right_search_passes(name):
    assert gk.exercise("chance/alpha-beta").check(RIGHT_SEARCHES[name]).correct
