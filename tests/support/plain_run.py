"""Stochastic policy iteration for one run, in plain Python, straight from its description."""

from collections import defaultdict
from itertools import accumulate


def pick(weights, draw):
    totals = list(accumulate(weights))
    return next(n for n, total in enumerate(totals) if draw * totals[-1] < total)


class PlainLearner:
    def __init__(self, actions, decay=0.0, epsilon=None, discount=0.0, target="sarsa"):
        self.decay, self.epsilon, self.discount, self.target = decay, epsilon, discount, target
        self.P = defaultdict(lambda: [1.0 if epsilon is None else 1 / actions] * actions)
        self.Q = defaultdict(lambda: [1.0] * actions)
        self.visits = defaultdict(int)

    def learn(self, s, a, r, s2, a2, tie_draw):
        P, Q = self.P, self.Q
        if self.target == "sarsa":
            future = Q[s2][a2]
        elif self.target == "max":
            future = max(Q[s2])
        else:
            future = sum(p / sum(P[s2]) * q for p, q in zip(P[s2], Q[s2]))
        self.visits[s, a] += 1
        Q[s][a] += 10 / (9 + self.visits[s, a]) * (r + self.discount * future - Q[s][a])
        top = max(Q[s])
        tied = [n for n, q in enumerate(Q[s]) if q == top]
        best = tied[int(tie_draw * len(tied))]
        if self.epsilon is None:
            if self.decay:
                P[s] = [count * (1 - self.decay) for count in P[s]]
            P[s][best] += 1
        else:
            others = sum(p for n, p in enumerate(P[s]) if n != best)
            left = max(others - self.epsilon, 0.0)
            P[s] = [p * (left / others) if others else 0.0 for p in P[s]]
            P[s][best] = 1 - left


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
