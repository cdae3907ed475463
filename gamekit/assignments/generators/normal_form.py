"""Families of games in a table."""

from fractions import Fraction
from itertools import product
from typing import Any

from gamekit.assignments.seeded_random import StableRandom

Matrix = list[list[Any]]

# Two gaps in payoff that give a tidy probability, x/(x + y), which is never a half.
_GAPS = [(x, y) for x, y in product(range(1, 10), repeat=2) if x != y]
_GAPS = [(x, y) for x, y in _GAPS if Fraction(x, x + y).denominator <= 9]


def _table(first: Matrix, second: Matrix, **more: Any) -> dict[str, Any]:
    return {"type": "table", "payoffs": [first, second], **more}


def _turned(matrix: Matrix) -> Matrix:
    return [list(column) for column in zip(*matrix)]


def _opposed(matrix: Matrix) -> dict[str, Any]:
    return _table(matrix, [[-x for x in row] for row in matrix])


def _symmetric(matrix: Matrix, actions: list[str], **more: Any) -> dict[str, Any]:
    return _table(matrix, _turned(matrix), actions=[actions, actions], **more)


def _shuffled(draws: StableRandom, *matrices: Matrix) -> list[Matrix]:
    rows, columns = draws.different(3, range(3)), draws.different(3, range(3))
    return [[[matrix[i][j] for j in columns] for i in rows] for matrix in matrices]


def _balance(own: Matrix) -> Fraction:
    """The chance of the rival's first action at which two rows pay the same."""
    (a, b), (c, d) = own
    return Fraction(d - b, a - b - c + d)


def _slips_show(first: Matrix, second: Matrix) -> bool:
    """Whether swapping the two mixes, or the two probabilities, always gives a wrong answer."""
    p, q = _balance(_turned(second)), _balance(first)
    return len({p, 1 - p, q, 1 - q}) == 4 and max(p.denominator, q.denominator) <= 12


def _matcher(draws: StableRandom) -> Matrix:
    """Payoffs from 0 to 12 of a player who wants to do as the other does."""
    x, y = draws.one_of(_GAPS)
    c, b = draws.between(0, 12 - x), draws.between(0, 12 - y)
    return [[c + x, b], [c, b + y]]


def _both_mix(first: Matrix, second: Matrix) -> dict[str, Any] | None:
    if not _slips_show(first, second):
        return None
    p, q = _balance(_turned(second)), _balance(first)
    for own, mix in ((first, p), (_turned(second), q)):
        (a, b), (c, d) = own
        if a == b or c == d or (d - c) == mix * (a - b - c + d):
            return None  # the player's own payoffs would give the right mix by luck
    return _table(first, second)


def _no_saddle(draws: StableRandom, most: int) -> Matrix | None:
    low, high = range(-most, most), range(1 - most, most + 1)
    (b, c), (a, d) = draws.different(2, low), draws.different(2, high)
    if max(b, c) >= min(a, d) or a * d == b * c:
        return None
    matrix = draws.one_of([[[a, b], [c, d]], [[b, a], [d, c]]])
    whole = (Fraction(a * d - b * c, a - b - c + d)).denominator == 1
    return matrix if _slips_show(matrix, matrix) and not whole else None


def zero_sum(draws: StableRandom) -> dict[str, Any] | None:
    matrix = _no_saddle(draws, 12)
    return _opposed(matrix) if matrix else None


def mixed(draws: StableRandom) -> dict[str, Any] | None:
    return _both_mix(_matcher(draws), _turned(_matcher(draws)[::-1]))


def coordination(draws: StableRandom) -> dict[str, Any] | None:
    return _both_mix(_matcher(draws), _turned(_matcher(draws)))


def chicken(draws: StableRandom) -> dict[str, Any] | None:
    def driver() -> Matrix:
        crash, meek, calm, bold = sorted(draws.different(4, range(13)))
        return [[crash, bold], [meek, calm]]

    first, second = driver(), _turned(driver())
    totals = [[a + b for a, b in zip(*rows)] for rows in zip(first, second)]
    if not totals[0][1] == totals[1][0] < totals[1][1]:
        return None
    game = _both_mix(first, second)
    return game and game | {"actions": [["go", "wait"]] * 2}


def saddle(draws: StableRandom) -> dict[str, Any] | None:
    numbers = draws.different(9, range(-9, 10))
    matrix = [numbers[:3], numbers[3:6], numbers[6:]]
    floor, ceiling = max(map(min, matrix)), min(map(max, zip(*matrix)))
    return _opposed(matrix) if floor == ceiling != 0 else None


def gap(draws: StableRandom) -> dict[str, Any] | None:
    if not (core := _no_saddle(draws, 6)):
        return None
    matrix = [[*row, row[0] + draws.between(1, 3)] for row in core]
    matrix.append([x - draws.between(1, 3) for x in matrix[0]])
    return _opposed(_shuffled(draws, matrix)[0])


def cycle(draws: StableRandom) -> dict[str, Any] | None:
    (a, b, c), shift = draws.different(3, range(1, 8)), draws.one_of([-4, -3, -2, -1, 1, 2, 3, 4])
    matrix = [[shift + x for x in row] for row in ([0, -a, b], [a, 0, -c], [-b, c, 0])]
    return _opposed(_shuffled(draws, matrix)[0]) if a + b + c <= 12 else None


def two_pure(draws: StableRandom) -> dict[str, Any] | None:
    columns, second = ([draws.different(3, range(10)) for _ in range(3)] for _ in range(2))
    stable = sum(
        columns[j][i] == max(columns[j]) and second[i][j] == max(second[i])
        for i, j in product(range(3), repeat=2)
    )
    return _table(_turned(columns), second) if stable == 2 else None


def dominance(draws: StableRandom) -> dict[str, Any] | None:
    """A column goes at once. Then a row goes, but only to a mix of the other two."""
    first, second = _matcher(draws), _turned(_matcher(draws))
    (a, b), (c, d) = first
    if min(a - c, d - b) < 3 or min(second[0][0], second[1][0]) < 1:
        return None
    x, y = draws.between(c + 1, a - 1), draws.between(b + 1, d - 1)
    if 2 * x >= a + c or 2 * y >= b + d or not _both_mix(first, second):
        return None
    *lower, top = sorted(draws.different(3, range(13)))
    first = [[*row, last] for row, last in zip([*first, [x, y]], [*lower, top])]
    second.append(draws.different(2, range(1, 13)))
    second = [[*row, draws.between(0, row[0] - 1)] for row in second]
    return _table(*_shuffled(draws, first, second))


def hawk_dove(draws: StableRandom) -> dict[str, Any] | None:
    """Two animals that value the food differently, and are hurt differently by a fight."""
    matrices, ratios = list[Matrix](), set()
    for _ in range(2):
        (share, prize), injury = sorted(draws.different(2, range(1, 11))), draws.between(1, 9)
        matrices.append([[f"-{injury}*D", f"{prize}*R"], [0, f"{share}*R"]])
        ratios.add(Fraction(prize - share, injury))
    actions = [["hawk", "dove"]] * 2
    game = _table(matrices[0], _turned(matrices[1]), actions=actions, assume="R > 0, D > 0")
    return game if len(ratios) == 2 else None


def contest(draws: StableRandom) -> dict[str, Any] | None:
    (scraps, won), cost = sorted(draws.different(2, range(1, 11))), draws.between(1, 12)
    share, prize = sorted(draws.different(2, range(1, 13)))
    if prize <= won or share <= scraps or won - scraps == cost:
        return None
    matrix = [[f"{won}*V - {cost}*C", f"{prize}*V"], [f"{scraps}*V", f"{share}*V"]]
    return _symmetric(matrix, ["hawk", "dove"], assume="V > 0, C > 0")


def dilemma(draws: StableRandom) -> dict[str, Any] | None:
    """Against tit for tat, taking turns is the deviation that is hardest to stop."""
    S, P, R, T = sorted(draws.different(4, range(-12, 21)))
    least = Fraction(T - R, R - S)
    fair = Fraction(T - R, T - P) < least < 1 and 2 < least.denominator <= 12 and P != 0
    return _symmetric([[P, T], [S, R]], ["take", "give"]) if fair else None


FAMILIES = {
    "zero-sum": zero_sum,
    "mixed": mixed,
    "coordination": coordination,
    "chicken": chicken,
    "saddle": saddle,
    "gap": gap,
    "cycle": cycle,
    "two-pure": two_pure,
    "dominance": dominance,
    "hawk-dove": hawk_dove,
    "contest": contest,
    "dilemma": dilemma,
}
