import datetime
import json
import random
import re

import ipywidgets
import pytest
from oracles import random_table

import gamekit as gk
from gamekit.classroom.course import find_lesson
from gamekit.games.named import catalog_games
from gamekit.widgets.exploring import VIEWS, python_for


def find(widget, kind, description=None):
    if isinstance(widget, kind) and description in (None, getattr(widget, "description", None)):
        return widget
    return next(
        filter(None, (find(w, kind, description) for w in getattr(widget, "children", ()))), None
    )


@pytest.mark.parametrize("name", catalog_games())
def test_every_catalog_game(name):
    panel = gk.explore(game := catalog_games()[name])
    assert list(panel.bench.sliders) != [] if game.parameters else not panel.bench.sliders
    assert "equilibri" in panel.sentence and panel.frame.picture
    for view in VIEWS if name in ("hawk-dove-biology", "chicken", "bluffing-game") else ():
        panel.move(show=view)
        assert not panel.error


@pytest.mark.parametrize("shape", [(1, 1), (2, 5), (4, 3), (9, 9), (30, 30)])
def test_tables_of_any_size(shape):
    rng = random.Random(19)
    assert (
        "equilibri"
        in gk.explore(gk.Game(*(random_table(rng, *shape, 0, 50) for _ in "ab"))).sentence
    )


def test_other_kinds_of_game():
    three = gk.Game(*[[[["a", 0], [0, 0]], [[0, 0], [0, 1]]]] * 3)
    assert "at least" in gk.explore(three).sentence
    for game in (
        gk.Max([gk.Min([3, 5]), 4]),
        gk.TicTacToe("XO.XO...."),
        gk.RepeatedGame(gk.catalog.prisoners_dilemma(), 1),
    ):
        assert gk.explore(game).sentence


def test_typing_a_new_letter_gives_it_a_slider():
    panel = gk.explore()
    panel.bench.sliders["R"].index = 7
    assert "With R = 4 and D = 1" in panel.sentence and "2/3" in repr(panel)
    box = panel.bench.editor.boxes[1][1]
    box.value = "R/2 - t,"
    assert "empty" in panel.error and "With R = 4" in panel.sentence
    box.value = "R/2 - t, R/2 - t"
    assert (
        not panel.error
        and set(panel.bench.sliders) == {"R", "D", "t"}
        and "R = 4" in panel.sentence
    )
    panel.bench.assume.value = "R > 0, D > 0, t > 5"
    assert panel.bench.sliders["t"].value > 5
    panel.reset()
    assert panel.game == gk.catalog.hawk_dove() and "With R = 2 and D = 1" in panel.sentence


def test_the_sandbox_takes_a_paste_an_upload_and_the_catalog():
    panel = gk.widgets.sandbox()
    for text, words in [("1,5 2\n3 4", "could be a pair"), ("3,3 0,5\n5,0 1,1", "")]:
        find(panel, ipywidgets.Textarea).value = text
        find(panel, ipywidgets.Button, "Use this table").click()
        assert words in panel.error and bool(words) == bool(panel.error)
    assert panel.sentence == "There is 1 equilibrium: 1 pure."
    content = memoryview("1 -1\n-1 1".encode("utf-16"))
    file = {
        "name": "a.txt",
        "type": "",
        "size": 20,
        "content": content,
        "last_modified": datetime.datetime.now(datetime.UTC),
    }
    find(panel, ipywidgets.FileUpload).value = (file,)
    assert "1 mixed" in panel.sentence and "zero-sum" in repr(panel)
    find(panel, ipywidgets.Dropdown).value = "chicken"
    assert panel.game == gk.catalog.chicken()


def test_rows_and_columns_come_and_go():
    panel = gk.widgets.sandbox()
    for label, shape in [
        ("Add row", (3, 2)),
        ("Add column", (3, 3)),
        ("Remove row", (2, 3)),
        ("Remove column", (2, 2)),
    ]:
        find(panel, ipywidgets.Button, label).click()
        assert panel.game.shape == shape and not panel.error
    assert panel.game == gk.catalog.hawk_dove()
    for _ in range(2):
        find(panel, ipywidgets.Button, "Remove row").click()
    assert "at least one" in panel.error and panel.game.shape == (1, 2)


def test_the_code_to_take_away_builds_the_same_game():
    game = gk.Game.zero_sum([["1/R", 2]], actions=[["it's"], ['"', "\\"]], assume="0 < R < 1")
    exec(python_for(game), space := {})
    assert space["game"] == game


def test_what_the_sandbox_notebook_suggests_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = ["".join(c["source"]) for c in json.loads(find_lesson("sandbox").read_bytes())["cells"]]
    space = {"gk": gk}
    exec(next(cell for cell in cells if cell.startswith("game =")), space)
    suggestions = re.findall(r"`((?:gk|game)\.[^`]*)`", cells[-1])
    assert len(suggestions) > 5
    for suggestion in suggestions:
        exec(f"repr({suggestion})", space)
