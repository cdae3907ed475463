"""What a spreadsheet or a paste can hold that is neither a payoff nor an action."""

import zipfile

import openpyxl
import pytest

import gamekit as gk

TABLE = [[None, "left", "mid", "right"], ["up", 1, 2, 3], ["down", 4, 5, 6]]


def saved(path, changes, cached=()):
    """`cached` replaces parts of the sheet's XML, since openpyxl saves no value with a formula."""
    book = openpyxl.Workbook()
    for row in TABLE:
        book.active.append(row)
    for cell, value in changes.items():
        book.active[cell] = value
    book.save(path)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in parts.items():
            data = data.replace(b"<v></v>", b"<v/>").replace(b"<v />", b"<v/>")
            for old, new in cached:
                data = data.replace(old, new)
            archive.writestr(name, data)
    return path


@pytest.mark.parametrize("error", ["#NAME?", "#DIV/0!", "#N/A", "#NAAM?", "#¡VALOR!", "Err:502"])
def test_error_cells(error, tmp_path):
    with pytest.raises(gk.GameError, match=r"in cell B2 is a spreadsheet's error.*'-D"):
        gk.read(saved(tmp_path / "a.xlsx", {"B2": error}))
    with pytest.raises(gk.GameError, match="in cell A1 is a spreadsheet's error"):
        gk.parse_game(f"{error},1,2\nup,3,4")


def test_a_formula_needs_its_value(tmp_path):
    formulas = {"D1": '="right"', "D2": "=B2+C2", "D3": "=C3+1"}
    with pytest.raises(gk.GameError, match=r'cell D1 holds the formula "="right"", but not its'):
        gk.read(saved(tmp_path / "a.xlsx", formulas))
    cached = [(b"C2</f><v/>", b"C2</f><v>3</v>"), (b'<c r="F1">', b'<c r="F1" t="str">')]
    game = gk.read(saved(tmp_path / "b.xlsx", {"D2": "=B2+C2", "F1": '=""'}, cached))
    assert game.payoffs[0] == ((1, 2, 3), (4, 5, 6))


def test_other_sheets_are_named(tmp_path):
    book = openpyxl.load_workbook(saved(tmp_path / "a.xlsx", {}))
    book.create_sheet("Bob").append([1, 2])
    book.create_sheet("Old").sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    assert 'and not "Bob" or "Old"' in gk.read(tmp_path / "a.xlsx").notes[0]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (",l,r\nu,3,1\nd,2,6\nTotal,5,7", ["Total"]),
        (",l,r\nSumme,5,7\nu,3,1\nd,2,6", ["Summe"]),
        (
            ",l,r,Sum\nu,3,1,4\nd,2,6,8\nTOTAL,5,7,12\nAverage,2.5,3.5,6",
            ["Sum", "TOTAL", "Average"],
        ),
        (",l,r,Row min\nu,3,1,1\nd,2,6,2\nColumn max,3,6,2", ["Row min", "Column max"]),
        (",l,r\nu,3;-3,1;-1\nd,2;-2,6;-6\nTotal,5;-5,7;-7", ["Total"]),
    ],
)
def test_totals_are_left_out_with_a_note(text, names):
    game = gk.parse_game(text)
    assert game == gk.Game.zero_sum([[3, 1], [2, 6]], actions=[["u", "d"], ["l", "r"]])
    assert all(f'"{name}" was left out' in str(game) for name in names)


def test_an_action_may_be_called_total(tmp_path):
    game = gk.parse_game(",l,r\nnone,3,1\npartial,2,6\ntotal,0,9")
    assert game.shape == (3, 2) and '"total" does not sum up' in game.notes[0]
    summed = gk.Game.zero_sum([[1], [2], [3]], actions=[["a", "b", "Total"], ["x"]])
    gk.write(summed, tmp_path / "a.csv")
    assert gk.read(tmp_path / "a.csv") == summed


def test_a_symmetric_table_with_totals():
    game = gk.parse_game(",h,d\nh,3,1\nd,2,6\nTotal,5,7", symmetric=True)
    assert game == gk.Game.symmetric([[3, 1], [2, 6]], ["h", "d"])


@pytest.mark.parametrize(
    "text",
    [
        "this is not a game\nthis is not a table",
        "It is not a game.\nIt is just a remark.",
        "it is a\nit is b",
        "I have 2 cats\nYou have 3 dogs",
        "The game is not here\nSee page 3",
        "Hello, world\nGoodbye, moon",
        "Hello",
    ],
)
def test_prose_is_not_a_game(text):
    with pytest.raises(gk.GameError, match=r"in line \d is words"):
        gk.parse_game(text)


def test_words_can_be_payoffs():
    expected = gk.Game.zero_sum([["win", "lose"], ["lose", "win"]]).payoffs
    for text in [
        "win lose\nlose win\nassume: win > lose",
        "(win) (lose)\n(lose) (win)",
        "[[win, lose], [lose, win]]",
        "      left right\nup win lose\ndown lose win",
    ]:
        assert gk.parse_game(text).payoffs == expected
    assert gk.parse_game("alpha beta\nbeta alpha").shape == (2, 2)


@pytest.mark.parametrize("date", ["1-mrt", "01-mei", "2-okt", "1-gen", "2-lut", "01.янв", "1月2日"])
def test_dates_in_other_languages(date):
    with pytest.raises(gk.GameError, match="cell B2 is a date"):
        gk.parse_game(f";l;r\nu;{date};2\nd;3;4")


def test_a_letter_that_is_assumed_is_not_a_month():
    game = gk.parse_game(";l;r\nu;1-mrt;2\nd;3;1-output", assume="mrt > 0")
    assert list(map(str, game.parameters)) == ["mrt", "output"]
