"""Every kind of question about a table, against the definitions.

The games are small and full of ties, with awkward names in any order. What must exist is asked of
z3 directly, or found by trying everything.
"""

import random
from fractions import Fraction
from itertools import combinations, product

import pytest
import z3
from support.oracles import assert_verdict, brute_force, is_equilibrium, random_table

import gamekit as gk
from gamekit.assignments.generators import generate

NAMES = [
    "go", "do not stop", "cut and run", "yes", "no", "none", "a, b", "x = 1", "Hawk", "hawk-like",
    "(tied)", "1", "10%", "stay out", "up/down", "row", "é", "and",
]  # fmt: skip
SHAPES = [(2, 2), (2, 2), (2, 3), (3, 2), (3, 3), (1, 2)]
TWELFTHS = [Fraction(n, 12) for n in range(13)]


class Table:
    """A random game. `own[player][action]` lists that action's payoffs."""

    def __init__(self, rng, shape=None):
        self.rng, self.shape = rng, shape or rng.choice(SHAPES)
        top = rng.choice([1, 2, 2, 5])
        self.a, self.b = (random_table(rng, *self.shape, 0, top) for _ in range(2))
        if rng.random() < 0.15:  # Column does not care, which gives wide ranges of equilibria
            self.b = [[row[0]] * len(row) for row in self.b]
        if rng.random() < 0.15:
            self.a = [self.a[0]] * len(self.a)
        self.own = self.a, [list(column) for column in zip(*self.b)]
        self.names = [rng.sample(NAMES, size) for size in self.shape]
        self.game = gk.Game(self.a, self.b, actions=self.names)
        self.cells = list(product(*map(range, self.shape)))

    def mix(self, player):
        weights = [self.rng.randint(0, 2) for _ in self.names[player]]
        weights[self.rng.randrange(len(weights))] += 1
        return [Fraction(w, sum(weights)) for w in weights]

    def typed(self, player, mix):
        """The mix in one of the ways that people type it."""
        pairs = self.rng.sample(list(zip(self.names[player], mix)), len(mix))
        named = ", ".join(f"{name}: {p}" for name, p in pairs)
        return self.rng.choice([named, dict(pairs), mix, "; ".join(map(str, mix)) + ";"])

    def none(self):
        return "nothing" if "none" in self.names[0] + self.names[1] else "none"

    def leavers(self, cell):
        earned = [[row[cell[1 - n]] for row in self.own[n]] for n in (0, 1)]
        return [n for n in (0, 1) if earned[n][cell[n]] < max(earned[n])]

    def cell_list(self, cells):
        return ", ".join(f"({self.names[0][i]}, {self.names[1][j]})" for i, j in cells) or "none"


def tables(seed, count, shape=None):
    rng = random.Random(seed)
    return [Table(rng, shape) for _ in range(count)]


def dot(first, second):
    return sum(a * b for a, b in zip(first, second))


def can_hold(*facts):
    solver = z3.SolverFor("QF_LRA")
    solver.add(*facts)
    return solver.check() == z3.sat


def unknown_mix(name, size):
    mix = z3.RealVector(name, size)
    return mix, z3.And(z3.Sum(mix) == 1, *(p >= 0 for p in mix))


def completely_mixed(own):
    """Unknown mixes and payoffs, and what makes them an equilibrium that uses every action."""
    mixes, facts = zip(*(unknown_mix(name, len(rows)) for name, rows in zip("xy", own)))
    payoffs = z3.Reals("u v")
    tied = [dot(map(z3.RealVal, row), mixes[1 - n]) == payoffs[n] for n in (0, 1) for row in own[n]]
    return mixes, payoffs, z3.And(*facts, *tied, *(p > 0 for mix in mixes for p in mix))


def near(table, player):
    """Payoffs worth trying: those of the extreme equilibria, and those between them."""
    ends = {
        dot(e[player], (dot(row, e[1 - player]) for row in table.own[player]))
        for e in brute_force(table.a, table.b)
    }
    return sorted({(a + 2 * b) / 3 for a in ends for b in ends})[:8]


def test_payoff():
    ranges = nones = 0
    for table in tables(1, 100):
        player = table.rng.randrange(2)
        _, payoffs, facts = completely_mixed(table.own)
        question = gk.ask.payoff(table.game, player)
        nones += assert_verdict(question, "none", not can_hold(facts))
        tries = [*near(table, player), Fraction(7, 3)]
        ranges += (
            sum(
                assert_verdict(question, str(v), can_hold(facts, payoffs[player] == v))
                for v in tries
            )
            > 1
        )
        assert str(question.solution())
    assert ranges > 3 and 30 < nones < 90


def test_payoff_in_a_homework_family_whose_mixes_can_tie():
    for n in range(60):
        a, b = generate("two-pure", str(n))["payoffs"]
        facts = completely_mixed([a, list(zip(*b))])[2]
        assert_verdict(gk.ask.payoff(gk.Game(a, b)), "none", not can_hold(facts))


def test_probability():
    rights = 0
    for table in tables(2, 60, (2, 2)):
        player, action = table.rng.randrange(2), table.rng.randrange(2)
        mixes, _, facts = completely_mixed(table.own)
        question = gk.ask.probability(table.game, player, table.names[player][action])
        assert_verdict(question, "none", not can_hold(facts))
        for p in {*TWELFTHS[::2], *(e[player][action] for e in brute_force(table.a, table.b))}:
            rights += assert_verdict(question, str(p), can_hold(facts, mixes[player][action] == p))
    assert rights > 25


def blends(table, extreme):
    pairs = zip(table.rng.choice(extreme), table.rng.choice(extreme))
    return [[(s + 2 * t) / 3 for s, t in zip(*pair)] for pair in pairs]


def somebody_can_mix(a, b):
    halves = (
        [[(s + t) / 2 for s, t in zip(*pair)] for pair in zip(*two)]
        for two in product(brute_force(a, b), repeat=2)
    )
    return any(is_equilibrium(a, b, x, y) and max(x) * max(y) < 1 for x, y in halves)


@pytest.mark.parametrize("mixed", [False, True])
def test_equilibrium(mixed):
    for table in tables(3, 60):
        question, extreme = gk.ask.equilibrium(table.game, mixed), brute_force(table.a, table.b)
        only_pure = not somebody_can_mix(table.a, table.b)
        assert_verdict(question, (table.none(),) * 2, mixed and only_pure)
        for x, y in [*(blends(table, extreme) for _ in range(4)), (table.mix(0), table.mix(1))]:
            right = is_equilibrium(table.a, table.b, x, y) and not (mixed and max(x) * max(y) == 1)
            assert_verdict(question, (table.typed(0, x), table.typed(1, y)), right)


def test_how_many():
    endless = 0
    for table in tables(4, 60):
        extreme = brute_force(table.a, table.b)
        joined = any(e[0] == f[0] or e[1] == f[1] for e, f in combinations(extreme, 2))
        question = gk.ask.how_many(table.game)
        endless += assert_verdict(question, "infinitely many", joined)
        for count in range(6):
            assert_verdict(question, str(count), not joined and count == len(extreme))
    assert 10 < endless < 50


def test_pure_equilibria_and_deviations():
    for table in tables(5, 120):
        rng, stable = table.rng, [cell for cell in table.cells if not table.leavers(cell)]
        question = gk.ask.pure_equilibria(table.game)
        for cells in (stable[::-1], stable[1:], rng.sample(table.cells, 2)):
            assert_verdict(question, table.cell_list(cells), sorted(cells) == stable)
        question, allowed = (
            gk.ask.deviations(table.game),
            [table.leavers(c) or [2] for c in table.cells],
        )
        for slips in (0, 0.2):
            said = [rng.choice(range(3) if rng.random() < slips else each) for each in allowed]
            words = rng.choice([("Row", "Column", "nobody"), ("player 1", "player 2", "no one")])
            right = all(n in each for n, each in zip(said, allowed))
            assert_verdict(question, ", ".join(words[n] for n in said), right)


def test_best_reply_expected_payoff_and_deviation_gain():
    for table in tables(6, 60):
        player, mixes = table.rng.randrange(2), [table.mix(0), table.mix(1)]
        earned = [dot(row, mixes[1 - player]) for row in table.own[player]]
        question, now = (
            gk.ask.best_reply(table.game, mixes[1 - player], player),
            dot(mixes[player], earned),
        )
        for name, value in zip(table.names[player], earned):
            assert_verdict(question, name, value == max(earned))
        for question, truth in (
            (gk.ask.expected_payoff(table.game, *mixes, player), now),
            (gk.ask.deviation_gain(table.game, mixes, player), max(earned) - now),
        ):
            for value in {truth, -truth, *earned}:
                assert_verdict(question, str(value), value == truth)


def test_guarantees():
    for table in tables(7, 50):
        player = table.rng.randrange(2)
        rows, columns = table.own[player], list(zip(*table.own[player]))
        optimal = brute_force(rows, [[-v for v in row] for row in rows])
        value = min(dot(optimal[0][0], column) for column in columns)
        levels = {
            ("maximin", False): max(map(min, rows)),
            ("minimax", False): min(map(max, columns)),
            ("maximin", True): value,
            ("minimax", True): value,
        }
        for (kind, mixed), truth in levels.items():
            question = getattr(gk.ask, kind)(table.game, player, mixed)
            for level in {*levels.values(), value + 1}:
                assert_verdict(question, str(level), level == truth)
        question = gk.ask.safest_mix(table.game, player)
        for mix in (blends(table, optimal)[0], table.mix(player), table.mix(player)):
            right = min(dot(mix, column) for column in columns) == value
            assert_verdict(question, (table.typed(player, mix),), right)


def can_be_dominated(rows, action):
    mix, facts = unknown_mix("m", len(rows))
    return can_hold(facts, *(dot(mix, column) > column[action] for column in zip(*rows)))


def survivors(table):
    left = [list(range(size)) for size in table.shape]
    for _, n in product(range(6), (0, 1)):
        rows = [[table.own[n][i][j] for j in left[1 - n]] for i in left[n]]
        left[n] = [action for k, action in enumerate(left[n]) if not can_be_dominated(rows, k)]
    return left


def test_dominance():
    for table in tables(8, 50):
        rng, question = table.rng, gk.ask.dominated(table.game)
        gone = [
            {name for n, name in enumerate(names) if n not in left}
            for names, left in zip(table.names, survivors(table))
        ]
        for said in (
            gone,
            *([set(rng.sample(own, rng.randint(0, 1))) for own in table.names] for _ in range(3)),
        ):
            answer = tuple(
                rng.choice([", ", " and "]).join(sorted(own)) or table.none() for own in said
            )
            assert_verdict(question, answer, said == gone)
        player = rng.randrange(2)
        rows, action = table.own[player], rng.randrange(table.shape[player])
        question = gk.ask.dominating_mix(table.game, table.names[player][action], player)
        assert_verdict(question, table.none(), not can_be_dominated(rows, action))
        for mix in (table.mix(player) for _ in range(4)):
            right = all(dot(mix, column) > column[action] for column in zip(*rows))
            assert_verdict(question, (table.typed(player, mix),), right)


def obeyed(table, chances):
    chance = dict(zip(table.cells, chances))
    return [
        sum(
            chance[c] * (rows[told][c[1 - n]] - rows[other][c[1 - n]])
            for c in table.cells
            if c[n] == told
        )
        >= 0
        for n, rows in enumerate(table.own)
        for told, other in product(range(len(rows)), repeat=2)
    ]


def test_signals():
    chicken = Table(random.Random(0), (2, 2))
    chicken.a, chicken.b = [[0, 7], [2, 6]], [[0, 2], [7, 6]]
    chicken.own, chicken.game = (
        [chicken.a] * 2,
        gk.Game(chicken.a, chicken.b, actions=chicken.names),
    )
    for table in (chicken, *tables(9, 40)):
        totals = [table.a[i][j] + table.b[i][j] for i, j in table.cells]
        draws = [[p * q for p in x for q in y] for x, y in brute_force(table.a, table.b)]
        nash = max(dot(draw, totals) for draw in draws)
        chances, facts = unknown_mix("c", len(totals))
        helps = can_hold(facts, *obeyed(table, chances), dot(chances, totals) > nash)
        question = gk.ask.coordination(table.game)
        for word, total in product(("yes", "no"), {nash, max(totals)}):
            assert_verdict(
                question, (word, str(total)), (word == "yes") == helps and total == max(totals)
            )
        question = gk.ask.lottery(table.game)
        evens = ([Fraction(n != k, len(totals) - 1) for n in range(len(totals))] for k in (0, 1))
        for draw in (*draws[:4], *evens):
            enough = dot(draw, totals) > nash if helps else dot(draw, totals) == nash
            assert_verdict(question, ", ".join(map(str, draw)), all(obeyed(table, draw)) and enough)


# Games with a letter are tried at many values of it. Each payoff is linear in a, with small whole
# coefficients, so every boundary is among POINTS, and there is one of GENERIC between any two.
POINTS = sorted({Fraction(n, d) for n in range(1, 9) for d in range(1, 9)})
GENERIC = [(2 * a + 99 * b) / 101 for a, b in zip([0, *POINTS], [*POINTS, 20])]


class LetteredTable:
    def __init__(self, rng, shape):
        entries = [(0, 0), (0, 0), (1, 0), (1, 0), (0, 1), (0, 1), (2, 0), (1, -1)]
        self.terms = [[rng.choices(entries, k=shape[1]) for _ in range(shape[0])] for _ in range(2)]
        if rng.random() < 0.4:  # both gain by doing alike, so that they often mix
            self.terms = [
                [[x if i == j else (0, 0) for j, x in enumerate(row)] for i, row in enumerate(own)]
                for own in self.terms
            ]
        self.terms[0][0][0] = (0, 1)
        self.names = [rng.sample(NAMES, size) for size in shape]
        texts = ([[f"{c} + {k}*a" for c, k in row] for row in own] for own in self.terms)
        self.game = gk.Game(*texts, actions=self.names, assume="a > 0")

    def at(self, a):
        return [[[c + k * a for c, k in row] for row in own] for own in self.terms]

    def stable(self, a, i, j):
        first, second = self.at(a)
        return first[i][j] == max(row[j] for row in first) and second[i][j] == max(second[i])


def lettered_tables(seed, count, shapes=((2, 2), (2, 2), (2, 3))):
    rng = random.Random(seed)
    return [LetteredTable(rng, rng.choice(shapes)) for _ in range(count)]


CONDITIONS = {
    "always": lambda a: True,
    "never": lambda a: False,
    "a >= 1": lambda a: a >= 1,
    "a > 1": lambda a: a > 1,
    "a in (0, 1]": lambda a: a <= 1,
    "a = 1": lambda a: a == 1,
    "2a >= 1": lambda a: 2 * a >= 1,
    "[2, inf)": lambda a: a >= 2,
    "1/(a - 1) < 0": lambda a: a < 1,
    "a <= min(2, 1/a)": lambda a: a <= 1,
    "a <= sqrt(4)": lambda a: a <= 2,
    "sqrt(a) >= a": lambda a: a <= 1,
}


def test_conditions_and_pure_equilibria_with_a_letter():
    rights = set()
    for table in lettered_tables(10, 25):
        cells = list(product(*map(range, table.game.shape)))
        truth = {cell: [table.stable(a, *cell) for a in (*POINTS, *GENERIC)] for cell in cells}
        for i, j in cells[:2]:
            question = gk.ask.condition(table.game, [table.names[0][i], table.names[1][j]])
            for text, holds in CONDITIONS.items():
                if assert_verdict(
                    question, text, truth[i, j] == [holds(a) for a in (*POINTS, *GENERIC)]
                ):
                    rights.add(text)
        always = [cell for cell in cells if all(truth[cell])]
        for said in (always, [cell for cell in cells if any(truth[cell])]):
            assert_verdict(
                gk.ask.pure_equilibria(table.game), Table.cell_list(table, said), said == always
            )
    assert len(rights) > 6


FORMULAS = {
    "0": lambda a: 0,
    "1": lambda a: 1,
    "1/2": lambda a: Fraction(1, 2),
    "a": lambda a: a,
    "a/2": lambda a: a / 2,
    "a/(1 + a)": lambda a: a / (1 + a),
    "1/(1 + a)": lambda a: 1 / (1 + a),
    "2a/(2 + a)": lambda a: 2 * a / (2 + a),
}


def test_mixing_with_a_letter():
    rights = 0
    for table in lettered_tables(11, 60, [(2, 2)]):
        games = {a: table.at(a) for a in GENERIC[::3]}
        only_pure = not any(somebody_can_mix(*game) for game in games.values())
        none = ("nothing",) * 2
        assert_verdict(gk.ask.equilibrium(table.game, mixed=True), none, only_pure)
        unknowns = {a: completely_mixed([x, list(zip(*y))]) for a, (x, y) in games.items()}
        unknowns = {a: found for a, found in unknowns.items() if can_hold(found[2])}
        for question, asked in (
            (gk.ask.payoff(table.game), lambda mixes, payoffs: payoffs[0]),
            (
                gk.ask.probability(table.game, 1, table.names[1][0]),
                lambda mixes, payoffs: mixes[1][0],
            ),
        ):
            assert_verdict(question, "none", not unknowns)
            assert str(question.solution())
            for text, formula in FORMULAS.items() if unknowns else ():
                taken = (
                    can_hold(facts, asked(*found) == formula(a))
                    for a, (*found, facts) in unknowns.items()
                )
                rights += assert_verdict(question, text, all(taken))
    assert rights > 12
