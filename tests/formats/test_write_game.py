import csv
import os
import random
from pathlib import Path

import pytest
import sympy

import gamekit as gk

LABELS = [
    "<b>",
    "$x_1$",
    "50% & more",
    "=1+1",
    "+",
    "-1",
    "@x",
    "'",
    "'=",
    "3,5",
    "(1, 2)",
    "0",
    "a;b",
    'say "hi"',
    "\\",
    "é ü 中",
    "title:",
    "assume",
    "format: gamekit 1",
    "'note: x",
    "a|b",
    "a & b \\\\",
    "(",
    "sep=;",
    "x",
    "“q”",
    "---",
]
NUMBERS = [0, 1, -7, "1/3", "-22/7", 10**40, 0.125, 2026]
LETTERS = ["R", "-D", "R/2", "RD/(R+2D)", "gamma^2 - 1", "1/R", "2E", "jan - 2"]


def random_game(rng, payoffs, players=2):
    shape = [rng.randint(1, 3) for _ in range(players)]

    def array(sizes):
        return [array(sizes[1:]) for _ in range(sizes[0])] if sizes else rng.choice(payoffs)

    return gk.Game(
        *(array(shape) for _ in shape),
        actions=[rng.sample(LABELS, size) for size in shape],
        players=rng.sample(LABELS, players),
        assume=rng.choice(["R > 0, D > 0", "0 < R <= D", "1 < R < 2 or R > 3, D >= R"]),
        title=rng.choice(["", *LABELS]),
        source=rng.choice(["", *LABELS]),
    )


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".nfg"])
def test_every_game_survives_each_format(suffix, tmp_path):
    rng, path = random.Random(suffix), tmp_path / f"game{suffix}"
    for n in range(150):
        nfg = suffix == ".nfg"
        game = random_game(
            rng, NUMBERS + LETTERS * (not nfg and n % 3 == 0), rng.randint(2, 3) if nfg else 2
        )
        gk.write(game, path)
        back = gk.read(path)
        assert (back, back.title, back.source) == (game, game.title, game.source)
        if suffix == ".csv":
            cells = [c for row in csv.reader(path.read_text("utf-8-sig").splitlines()) for c in row]
            assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


@pytest.mark.parametrize("name", ["format-1.txt", "format-1.csv"])
def test_files_of_format_1_keep_opening(name):
    game = gk.read(Path(__file__).parent / "stored" / name)
    expected = gk.Game.symmetric(
        [["-D", "R"], [0, "R/2"]],
        ["=hawk", "turtle dove"],
        players=["Zoë", "Bo"],
        assume="R > 0, D > 0",
    )
    assert (game, game.title) == (expected, "Hawk, dove")


def test_a_symbols_own_assumptions_are_written(tmp_path):
    gk.write(gk.Game.zero_sum([[1 / sympy.Symbol("R", positive=True)]]), tmp_path / "g.txt")
    assert gk.read(tmp_path / "g.txt").assume == (sympy.Symbol("R") > 0)


@pytest.mark.parametrize(
    ("game", "name", "message"),
    [
        (gk.catalog.hawk_dove(), "g.nfg", "needs numbers"),
        (gk.catalog.hawk_dove(), "g.pdf", "must end in"),
        (gk.Game([[[1]]], [[[1]]], [[[1]]]), "g.csv", "needs .nfg"),
        (gk.Game.zero_sum([sympy.symbols("R D RD")]), "g.txt", "rename"),
    ],
    ids=["letters", "suffix", "players", "names"],
)
def test_what_cannot_be_written_whole_leaves_the_file_alone(game, name, message, tmp_path):
    (path := tmp_path / name).write_text("precious")
    with pytest.raises(gk.GameError, match=message):
        gk.write(game, path)
    assert path.read_text() == "precious"


def test_a_full_disk_leaves_no_half_written_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "g.csv").write_text("precious")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(gk.GameError, match="No space"):
        gk.write(gk.catalog.chicken(), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]
