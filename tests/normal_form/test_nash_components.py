import random
from fractions import Fraction
from itertools import product

from support.oracles import (
    fractions,
    game_from,
    is_equilibrium,
    random_table,
)

import gamekit as gk


def test_equilibria_share_a_block_exactly_when_their_mixes_can_be_exchanged():
    rng = random.Random(7)

    def middle(*mixes):
        return [Fraction(str(sum(chances) / 2)) for chances in zip(*(m.values() for m in mixes))]

    for _ in range(40):
        a, b = (random_table(rng, 3, 3, 0, 1) for _ in range(2))
        solution = gk.solve(gk.Game(a, b))
        blocks = [block for component in solution.components for block in component.blocks]
        for e, f in product(solution, repeat=2):
            pairs = list(zip(e.strategies, f.strategies))
            together = any(all({*pair} <= {*own} for pair, own in zip(pairs, k)) for k in blocks)
            (x, y), (u, v) = fractions(e), fractions(f)
            assert together == (is_equilibrium(a, b, x, v) and is_equilibrium(a, b, u, y))
            assert not together or is_equilibrium(a, b, *(middle(*pair) for pair in pairs))
        mixes = [
            {x for e in c.equilibria for x in enumerate(e.strategies)} for c in solution.components
        ]
        assert sum(map(len, mixes)) == len(set().union(*mixes))


def test_a_segment_is_told_in_words():
    assert "any p from 1/3 to 1" in str(gk.solve(game_from("1,2 3,0 / 1,0 4,1")))
