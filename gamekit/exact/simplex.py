"""Exact linear programming: maximise c.x subject to Ax <= b and x >= 0, where b >= 0.

A small program is solved by the simplex method in whole numbers. For a large one, HiGHS suggests
the best corner in floats; the corner is then worked out exactly, and accepted only if the dual
solution proves it optimal. The program must be bounded.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from operator import mul
from typing import NamedTuple

from gamekit.core.progress_bar import progress
from gamekit.exact.bareiss import solve_linear
from gamekit.exact.tableau import Tableau

SMALL = 5_000  # entries of A

Matrix = Sequence[Sequence[int]]


class Optimum(NamedTuple):
    value: Fraction
    point: list[Fraction]
    prices: list[Fraction]  # the dual solution: one for each constraint


def maximise(gains: Sequence[int], matrix: Matrix, bounds: Sequence[int]) -> Optimum:
    if len(gains) * len(bounds) > SMALL and (proved := _from_a_guess(gains, matrix, bounds)):
        return proved
    return _by_pivoting(gains, matrix, bounds)


def _by_pivoting(gains: Sequence[int], matrix: Matrix, bounds: Sequence[int]) -> Optimum:
    tableau, n = Tableau.at_origin(matrix, bounds), len(gains)
    gain = [*gains, *[0] * len(bounds)]
    for _ in progress(count(), "Pivoting") if n * len(bounds) > SMALL else count():
        held = [gain[variable] for variable in tableau.basic]
        losses = [
            sum(map(mul, held, column)) - gain[variable] * tableau.scale
            for variable, column in zip(tableau.free, tableau.columns)
        ]
        if min(losses) >= 0:
            break
        entering = losses.index(min(losses))
        tableau = tableau.pivoted(tableau.min_ratio_test(entering), entering)
    price = dict(zip(tableau.free, losses))
    point = [Fraction(x, tableau.scale) for x in tableau.point()]
    prices = [Fraction(price.get(n + i, 0), tableau.scale) for i in range(len(bounds))]
    return Optimum(sum(map(mul, gains, point), Fraction(0)), point, prices)


def _from_a_guess(gains: Sequence[int], matrix: Matrix, bounds: Sequence[int]) -> Optimum | None:
    used, tight = _guess(gains, matrix, bounds)
    if not used or len(used) != len(tight):
        return None
    dual = [[-entry for entry in column] for column in zip(*matrix)]
    corners = []
    for problem in progress(
        [(matrix, bounds, tight, used), (dual, [-gain for gain in gains], used, tight)], "Proving"
    ):
        corners.append(_corner(*problem))
    point, prices = corners
    if point is None or prices is None:
        return None
    return Optimum(sum(map(mul, gains, point), Fraction(0)), point, prices)


def _corner(
    matrix: Matrix, bounds: Sequence[int], tight: list[int], used: list[int]
) -> list[Fraction] | None:
    """The point that uses these variables and meets these constraints exactly, if it is allowed."""
    tops, bottom, unique, _ = solve_linear(
        [[*(matrix[i][j] for j in used), bounds[i]] for i in tight]
    )
    if bottom < 0:
        tops, bottom = [-top for top in tops], -bottom
    top_of = dict(zip(used, tops))
    x = [top_of.get(j, 0) for j in range(len(matrix[0]))]
    inside = all(sum(map(mul, row, x)) <= bound * bottom for row, bound in zip(matrix, bounds))
    return [Fraction(top, bottom) for top in x] if unique and inside and min(x) >= 0 else None


def _guess(
    gains: Sequence[int], matrix: Matrix, bounds: Sequence[int]
) -> tuple[list[int], list[int]]:
    """The variables in use and the tight constraints at the optimum, as floats see it."""
    import highspy

    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    n, largest, widest = len(gains), max(map(abs, gains)) or 1, max(bounds) or 1
    solver.addVars(n, [0] * n, [highspy.kHighsInf] * n)
    solver.changeColsCost(n, list(range(n)), [-gain / largest for gain in gains])
    size = max(abs(entry) for row, bound in zip(matrix, bounds) if bound for entry in row) or 1
    for row, bound in zip(matrix, bounds):
        unit = size if bound else max(map(abs, row)) or 1
        entries = [entry / unit for entry in row]
        solver.addRow(-highspy.kHighsInf, bound / widest, n, list(range(n)), entries)
    solver.run()
    basis, basic = solver.getBasis(), highspy.HighsBasisStatus.kBasic
    used = [j for j, status in enumerate(basis.col_status) if status == basic]
    return used, [i for i, status in enumerate(basis.row_status) if status != basic]
