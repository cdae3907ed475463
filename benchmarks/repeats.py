"""Times for repeated games and learning. Run: python benchmarks/repeats.py"""

import os
import random
import sys
import time
import tracemalloc
from functools import partial
from pathlib import Path

import gamekit as gk
from gamekit.learning.stochastic_policy_iteration import PlainLearner

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support.plain_run import plain_run, table_step

os.environ["GAMEKIT_PROGRESS"] = "0"
RUNS, ROUNDS = 200, 10_000


def seconds(work, repeats=3):
    """The least processor time of some tries."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def plain(game, learner):
    step, u = table_step(game), random.Random(1).random
    for _ in range(RUNS):
        row, column = (PlainLearner(size, learner) for size in game.shape)
        plain_run(step, 0, row, column, ROUNDS, lambda: (u(), u(), u(), u(), 0))


def random_automaton(size):
    """It cooperates with itself, and wanders among its states once it is crossed."""
    rng = random.Random(size)
    states = {0: ("cooperate", {"defect": 1})}
    for n in range(1, size):
        move = rng.choice(["cooperate", "defect", "defect"])
        states[n] = move, {"cooperate": rng.randrange(size), "defect": (n + 1) % size}
    return gk.Automaton(states)


def cycle(size):
    """It plays a random sequence over and over, whatever the other does."""
    moves = random.Random(size).choices(["cooperate", "defect"], k=size)
    after = [dict.fromkeys(["cooperate", "defect"], (n + 1) % size) for n in range(size)]
    return gk.Automaton(dict(enumerate(zip(moves, after))))


def main():
    table = gk.catalog.tempting_table()
    for settings in ({}, {"decay": 0.01}, {"epsilon": 0.01}):
        learner = gk.PolicyIteration(**settings)
        fast = seconds(partial(gk.learn, table, learner, ROUNDS, RUNS))
        slow = seconds(partial(plain, table, learner), 1)
        print(f"{learner.name}: {fast:.2f} s, plain {slow:.1f} s, {slow / fast:.1f} times faster")
    for rounds in (1_000, 20_000):
        tracemalloc.start()
        gk.learn(table, gk.PolicyIteration(), rounds, RUNS)
        print(f"peak memory, {rounds} rounds: {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB")
        tracemalloc.stop()
    letters, numbers = gk.catalog.prisoners_dilemma(), gk.catalog.give_or_take()
    cases = [("tit for tat, letters", letters, "tit for tat")]
    cases += [(f"{n} states, numbers", numbers, random_automaton(n)) for n in (8, 16, 32)]
    for name, game, strategy in cases:
        print(f"{name}: {seconds(partial(gk.nash_condition, game, strategy), 1):.2f} s")
    pair = cycle(19), cycle(20)
    print(f"cycles of 19 and 20: {seconds(partial(gk.nash_condition, numbers, *pair), 1):.2f} s")
    print(f"tournament: {seconds(partial(gk.tournament, noise=0.05)):.2f} s")


if __name__ == "__main__":
    main()
