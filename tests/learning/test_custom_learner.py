"""A user's own learner, when it goes wrong."""

import pytest

import gamekit as gk

KICK = gk.catalog.penalty_kick()
PLAIN = gk.PolicyIteration()


def endless(self, state):
    while True:
        pass


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        (endless, "still running"),
        (lambda self, state: 1 / 0, "raised ZeroDivisionError"),
        (lambda self, state: None, "return one of left, right"),
        (lambda self, state: "up", "return one of left, right"),
        (lambda self, state: [1, -1], "none negative"),
        (lambda self, state: [1, float("nan")], "finite"),
    ],
)
def test_a_faulty_own_learner_is_named(policy, words):
    faulty = type("Mine", (gk.Learner,), {"policy": policy})()
    with pytest.raises(gk.GameError, match=f"in round 1, Mine.policy .*{words}"):
        gk.learn(KICK, [faulty, PLAIN], 5, 2)
