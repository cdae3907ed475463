import random

import pytest
from support.oracles import random_table

from gamekit.exact.polytope_vertices import vertices
from gamekit.normal_form.vertex_enumeration import completely_labelled, completely_labelled_fast


@pytest.mark.parametrize("top", [2, 10**6], ids=["ties", "no ties"])
def test_the_fast_pairing_finds_what_trying_every_pair_does(top):
    rng = random.Random(top)
    for _ in range(40):
        m, n = rng.randint(1, 5), rng.randint(1, 5)
        xs = vertices(random_table(rng, n, m, 1, top))
        ys = [y >> n | y % 2**n << m for y in vertices(random_table(rng, m, n, 1, top))]
        plain = sorted(completely_labelled(xs, ys, m, n))
        assert plain and plain == sorted(completely_labelled_fast(xs, ys, m, n))
