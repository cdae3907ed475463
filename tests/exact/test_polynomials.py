import random

import sympy

from gamekit.exact.polynomials import factors, ring_of


def test_the_quick_proof_never_hides_a_factor():
    rng, ring = random.Random(9), ring_of(sympy.symbols("w x y z"))

    def poly():
        return ring.from_dict(
            {tuple(rng.choices((0, 0, 1), k=4)): rng.randint(1, 6) for _ in "123"}
        )

    for product_ in (
        poly() * rng.choice([ring(2), ring(-1), poly(), poly() ** 2]) for _ in range(60)
    ):
        constant, powers = factors(product_)
        assert (constant, set(powers)) == (
            product_.factor_list()[0],
            set(product_.factor_list()[1]),
        )
