"""Seeded random games of two or more players, with ties."""

import random

import numpy as np
from support.oracles import random_table

import gamekit as gk


def games(seed, count, players=2):
    rng = random.Random(seed)
    for _ in range(count):
        shape = [rng.randint(1, 4 if players == 2 else 2) for _ in range(players)]
        top = rng.choice([1, 3, 9])
        yield gk.Game(
            *(np.reshape(random_table(rng, 1, np.prod(shape), 0, top), shape) for _ in shape)
        )


def own(game, player):
    """Own action by the others' joint choice."""
    table = np.moveaxis(np.array(game.payoffs[player], dtype=object), player, 0)
    return table.reshape(len(table), -1)
