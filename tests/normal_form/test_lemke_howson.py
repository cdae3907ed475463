import random
from fractions import Fraction

from support.oracles import brute_force, random_table

from gamekit.normal_form.lemke_howson import shortest_paths_first


def test_the_path_from_each_row_ends_at_an_extreme_equilibrium():
    rng = random.Random(1964)
    for _ in range(40):
        m, n, top = rng.randint(1, 4), rng.randint(1, 4), rng.choice([2, 100])
        a, b = (random_table(rng, m, n, 0, top) for _ in range(2))
        ends = list(shortest_paths_first(a, list(zip(*b))))
        mixes = {tuple(tuple(Fraction(w, sum(own)) for w in own) for own in end) for end in ends}
        assert len(ends) == m and mixes <= set(brute_force(a, b))
