"""Playing the plain learners one run at a time, and a small game with states to play in."""

from itertools import accumulate

import numpy as np

import gamekit as gk


def pick(weights, draw):
    totals = list(accumulate(weights))
    return next(n for n, total in enumerate(totals) if draw * totals[-1] < total)


def plain_run(step, start, row, column, rounds, draws):
    """Each player's mean payoff. `draws()` gives five uniform numbers for a round."""
    s, u, earned = start, draws(), [0.0, 0.0]
    a, b = pick(row.P[s], u[0]), pick(column.P[s], u[2])
    for _ in range(rounds):
        u = draws()
        rewards, s2 = step(s, a, b, u[4])
        a2, b2 = pick(row.P[s2], u[0]), pick(column.P[s2], u[2])
        row.learn(s, a, rewards[0], s2, a2, u[1])
        column.learn(s, b, rewards[1], s2, b2, u[3])
        earned[0] += rewards[0]
        earned[1] += rewards[1]
        s, a, b = s2, a2, b2
    return [total / rounds for total in earned]


def table_step(game):
    cells = [[(float(x), float(y)) for x, y in zip(*rows)] for rows in zip(*game.payoffs)]
    return lambda state, a, b, draw: (cells[a][b], state)


def draws_of(seed, runs, run):
    """The uniform numbers that `gk.learn` gives to one of its runs."""
    rng = np.random.default_rng(seed)
    return lambda: rng.random((5, runs))[:, run].tolist()


def weather(state, a, b):
    paid = (3 if a == b else -1, 2 if (b == "x") == (state == "wet") else 0)
    return [("1/3", paid, "wet"), ("2/3", (0, 1), "dry")] if a == "x" else (paid, state)


def weather_step(state, a, b, draw):
    ways = weather(state, "xy"[a], "xyz"[b])
    return ways if isinstance(ways, tuple) else ways[draw >= 1 / 3][1:]


WEATHER = gk.MarkovGame("dry", [["x", "y"], ["x", "y", "z"]], weather)


class FromHistory(gk.Learner):
    """The row player of a table, whose weights are a function of the payoffs and the history."""

    def __init__(self, game, weights):
        self.u, self.weights = [list(map(int, row)) for row in game.payoffs[0]], weights
        self.actions, self.history = game.actions, []

    def policy(self, state):
        return self.weights(self.u, self.history)

    def update(self, seen):
        self.history.append(
            (self.actions[0].index(seen.action), self.actions[1].index(*seen.others))
        )
