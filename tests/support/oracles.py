"""Independent answers to test against. Nothing here calls the kit's solvers."""

import subprocess
import tempfile
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import gamekit as gk


def random_table(rng, m, n, low, high):
    return [[rng.randint(low, high) for _ in range(n)] for _ in range(m)]


def game_from(text, **options):
    """The shorthand "1,2 3,4 / 5,6 7,8". One number a cell is zero-sum."""
    cells = [[cell.split(",") for cell in row.split()] for row in text.split(" / ")]
    tables = [[[cell[n] for cell in row] for row in cells] for n in range(len(cells[0][0]))]
    return gk.Game(*tables, **options) if len(tables) == 2 else gk.Game.zero_sum(*tables, **options)


def profile(text):
    """The shorthand "1/2 1/2 | 1 0"."""
    return tuple(tuple(map(Fraction, side.split())) for side in text.split("|"))


def fractions(equilibrium, point=None):
    return tuple(
        tuple(Fraction(str(p.xreplace(point or {}))) for p in mix.values())
        for mix in equilibrium.strategies
    )


def tables_of(game, point=None):
    return [
        [[Fraction(str(v.xreplace(point or {}))) for v in row] for row in table]
        for table in game.payoffs
    ]


def _solve(rows):
    rows = [list(map(Fraction, row)) for row in rows]
    for k in range(len(rows)):
        pivot = next((r for r in rows[k:] if r[k]), None)
        if pivot is None:
            return None
        rows.insert(k, rows.pop(rows.index(pivot, k)))
        rows = [
            [x / pivot[k] for x in r]
            if i == k
            else [x - r[k] * y / pivot[k] for x, y in zip(r, pivot)]
            for i, r in enumerate(rows)
        ]
    return [row[-1] for row in rows]


def _vertices(replies):
    """Vertices of {(x, v): x is a mix and no reply earns more than v}, trying every tight set."""
    size = len(replies[0])
    faces = [[-(i == k) for i in range(size)] + [0] for k in range(size)]
    faces += [[*reply, -1] for reply in replies]
    for tight in combinations(faces, size):
        point = _solve([[*face, 0] for face in tight] + [[1] * size + [0, 1]])
        if point and all(sum(a * x for a, x in zip(face, point)) <= 0 for face in faces):
            yield tuple(point[:-1])


def is_equilibrium(a, b, x, y):
    rows = [sum(v * q for v, q in zip(row, y)) for row in a]
    columns = [sum(v * p for v, p in zip(column, x)) for column in zip(*b)]
    return all(
        sum(mix) == 1 and min(mix) >= 0 and sum(p * v for p, v in zip(mix, worth)) == max(worth)
        for mix, worth in ((x, rows), (y, columns))
    )


def brute_force(a, b):
    """Every extreme equilibrium, sorted."""
    xs, ys = set(_vertices(list(zip(*b)))), set(_vertices(a))
    return sorted((x, y) for x in xs for y in ys if is_equilibrium(a, b, x, y))


def assert_verdict(question, answer, right):
    feedback = question.check(*answer) if isinstance(answer, tuple) else question.check(answer)
    assert feedback.slip not in ("unreadable", "blank"), (question, answer, feedback)
    assert feedback.correct == bool(right), (question, answer, feedback)
    assert (feedback.credit == 1) == feedback.correct
    return feedback.correct


def lrsnash_input(a, b):
    tables = ("\n".join(" ".join(map(str, row)) for row in table) for table in (a, b))
    return f"{len(a)} {len(a[0])}\n\n" + "\n\n".join(tables) + "\n"


def lrsnash_output(text):
    found, waiting = set(), []
    for line in text.splitlines():
        player, *numbers = line.split() or [""]
        if player == "2":
            waiting.append(tuple(map(Fraction, numbers[:-1])))
        elif player == "1":
            found |= {(tuple(map(Fraction, numbers[:-1])), y) for y in waiting}
            waiting = []
    return sorted(found)


def lrsnash(a, b):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "game")).write_text(lrsnash_input(a, b))
        done = subprocess.run(["lrsnash", path], capture_output=True, text=True, check=True)
    return lrsnash_output(done.stdout)
