"""The contract for letters: right at every allowed point, boundaries too."""

import pickle
import random
from itertools import product

import pytest
import sympy
from support.oracles import brute_force, fractions, game_from, profile, random_table, tables_of

import gamekit as gk
from gamekit.core.prose import prose
from gamekit.exact import parameter_region, z3_backend
from gamekit.normal_form import support_enumeration

R, D, V, C, a, b = sympy.symbols("R D V C a b")
GRID = [sympy.Rational(x) for x in ("-2", "-1", "0", "1/2", "1", "2")]


def assert_contract(game, points, cases=True):
    solution = gk.solve(game)
    assert solution.complete
    for values in points:
        point = dict(zip(game.parameters, values))
        if game.assume.xreplace(point) != sympy.true:
            continue
        holding = [e for e in solution if e.condition.xreplace(point)]
        assert sorted(fractions(e, point) for e in holding) == brute_force(*tables_of(game, point))
        for e in holding:
            expected = game.subs(point).expected(*fractions(e, point))
            assert tuple(v.xreplace(point) for v in e.payoffs) == expected
        if cases:
            [case] = [case for case in solution.cases if case.condition.xreplace(point)]
            assert list(case.equilibria) == holding
    return solution


@pytest.mark.parametrize("seed", range(14))
def test_random_games_at_random_points_and_on_boundaries(seed):
    rng = random.Random(seed)
    m, n = rng.choice([(2, 2), (2, 3), (3, 2), (3, 3), (1, 3)])
    entries = [0, 0, 1, 1, -1, 2, "a", "a", "b", "-a", "a+b"]
    tables = [[rng.choices(entries, k=n) for _ in range(m)] for _ in range(2)]
    game = gk.Game(*tables, assume=rng.choice([None, None, "a >= 0", "a > b", "a = b"]))
    scattered = [sympy.Rational(rng.randint(-300, 300), 97) for _ in range(2)]
    solution = assert_contract(game, product(GRID + scattered, repeat=len(game.parameters)))
    for found in solution[:6]:
        assert all(str(mix.in_words()) in str(found.steps[-1]) for mix in found.strategies)
    assert all(str(prose(c.condition)) in str(solution.cases) for c in solution.cases[1:])


@pytest.mark.parametrize(
    ("table", "assume"),
    [
        ("a^2,1 1,a / 2,b a*b,0", None),
        ("1/a,0 0,1/(a+b) / 0,1 b/a,0", "a != 0, a + b != 0"),
        ("a,a a,a a,a / a,a a,a b,0", None),
    ],
)
def test_powers_ratios_and_ties(table, assume):
    assert_contract(game_from(table, assume=assume), product(GRID, repeat=2))


def test_eight_letters():
    rng = random.Random(1)
    points = [rng.choices(GRID[2:], k=8) for _ in range(40)]
    assert len(assert_contract(game_from("a,e b,f / c,g d,h"), points)) == 9


def test_hawk_dove():
    solution = gk.solve(gk.catalog.hawk_dove())
    [mixed] = solution.mixed
    assert len(solution.pure) == 2 and mixed.condition is sympy.true
    assert mixed.strategies[0]["hawk"] == R / (2 * D + R)
    assert mixed.payoffs == (D * R / (2 * D + R),) * 2
    assert "R/(2*D + R)" in repr(solution) and "p = R/(2*D + R)" in repr(mixed.steps)


def test_a_solution_can_be_pickled():
    solution = gk.solve(gk.catalog.hawk_dove_biology())
    copy = pickle.loads(pickle.dumps(solution))
    assert (copy, str(copy.steps), str(copy.cases)) == (
        solution,
        str(solution.steps),
        str(solution.cases),
    )


def test_conditions_leave_out_what_is_assumed():
    solution = gk.solve(gk.catalog.hawk_dove_biology())
    assert str(solution.mixed[0].condition) == "V < C"
    assert [case.condition for case in solution.cases] == [V < C, V > C, sympy.Eq(V, C)]
    assert "any q from 0 to 1" in str(solution.cases[2])


def test_a_public_question_with_four_cases():
    game = game_from("a,0 a,0 / 1,-1 -1,1 / -1,1 1,-1")
    solution = assert_contract(game, [[x] for x in GRID])
    assert [str(case).split(":")[0] for case in solution.cases] == [
        "When a < 0", "When 0 < a < 1", "When a >= 1", "When a = 0"
    ]  # fmt: skip
    ends = sorted(fractions(e, {a: sympy.S.Half}) for e in solution.cases[1].equilibria)
    assert ends == [profile("1 0 0|1/4 3/4"), profile("1 0 0|3/4 1/4")]


def test_a_boundary_at_an_irrational_value_is_a_case_of_its_own():
    cases = gk.solve(game_from("a^2,0 / 2,0", assume="a > 0")).cases
    assert [len(case.equilibria) for case in cases] == [1, 1, 2]
    assert cases[2].condition.subs(a, sympy.sqrt(2)) == sympy.true


def test_boundary_equilibria_come_last_and_are_folded():
    solution = gk.solve(game_from("a,e b,f / c,g d,h"))
    assert [e.on_boundary for e in solution] == [False] * 5 + [True] * 4
    assert "<details>" in solution._repr_html_()


@pytest.mark.parametrize(
    ("module", "name"), [(z3_backend, "WORK_PER_QUESTION"), (parameter_region, "MAX_QUESTIONS")]
)
def test_running_out_of_work_is_reported_and_nothing_is_guessed(module, name, monkeypatch):
    game = game_from("a^2,1 1,a / 2,b a*b,0")
    monkeypatch.setattr(module, name, 1)
    solution = gk.solve(game)
    assert not solution.complete and "could not be decided" in str(solution)
    assert not solution.cases[-1].decided and "Not decided" in str(solution.cases)
    for point in (dict(zip((a, b), values)) for values in product(GRID, repeat=2)):
        holding = [fractions(e, point) for e in solution if e.condition.xreplace(point)]
        assert sorted(holding) == brute_force(*tables_of(game, point))


def test_pure_equilibria_with_letters():
    solution = gk.pure_equilibria(gk.catalog.hawk_dove_biology())
    assert [e.condition for e in solution] == [V >= C, V <= C, V <= C]
    assert "From (dove, dove), Row would switch to hawk" in str(solution.steps)


def test_when_the_work_runs_out_the_list_says_what_it_may_lack(monkeypatch):
    game = game_from("a,0 0,a 1,0 / 0,1 a,0 0,a / 1,a 0,0 a,1", assume="a > 0")
    whole, [a] = gk.solve(game), game.parameters
    monkeypatch.setattr(support_enumeration, "MAX_WORK", 0)
    part = gk.solve(game)
    assert whole.complete and not part.complete and "3 or more actions" in str(part)
    assert list(part) == list(whole.pure) != list(whole)
    assert {fractions(e, {a: 1}) for e in part} <= set(brute_force(*tables_of(game, {a: 1})))


def test_the_plain_version_agrees_on_games_without_ties():
    rng = random.Random(3)
    for _ in range(25):
        m, n = rng.randint(1, 4), rng.randint(1, 4)
        game = gk.Game(*(random_table(rng, m, n, 0, 10**6) for _ in range(2)))
        plain = list(support_enumeration.support_enumeration(game))
        general = support_enumeration.conditional_equilibria(game, parameter_region.Region([]))
        assert plain == [(x.mix, y.mix) for x, y, _ in general]
        assert set(plain) == {found.strategies for found in gk.solve(game)}
