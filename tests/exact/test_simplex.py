import random
from operator import mul

import pytest
from support.oracles import random_table

from gamekit.exact import simplex


@pytest.mark.parametrize("small", [10**9, 0], ids=["pivoting", "from a guess"])
def test_every_optimum_is_proved_by_its_dual(small, monkeypatch):
    monkeypatch.setattr(simplex, "SMALL", small)
    rng = random.Random(4)
    for _ in range(150):
        m, n = rng.randint(1, 6), rng.randint(1, 6)
        scale = rng.choice([1, 1, 10**30])
        matrix = [
            [v * scale + rng.randint(0, 1) for v in row] for row in random_table(rng, m, n, -2, 2)
        ]
        matrix, bounds = [*matrix, [1] * n], [*(rng.randint(0, 1) for _ in range(m)), 5]
        [gains] = random_table(rng, 1, n, -3, 3)
        value, x, y = simplex.maximise(gains, matrix, bounds)
        assert min(x) >= 0 and all(sum(map(mul, row, x)) <= b for row, b in zip(matrix, bounds))
        assert min(y) >= 0 and all(sum(map(mul, c, y)) >= g for c, g in zip(zip(*matrix), gains))
        assert value == sum(map(mul, gains, x)) == sum(map(mul, bounds, y))
