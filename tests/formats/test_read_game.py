"""A table as people type, paste and save it."""

import datetime
import random
from itertools import product

import numpy as np
import openpyxl
import pytest

import gamekit as gk

A, B = [["4", "0.5"], ["1", "2"]], [["-1", "2"], ["3", "0"]]
ACTIONS = [["up", "down"], ["left", "right"]]
ENTRY = gk.Game(A, B, actions=ACTIONS)


def laid_out(rows, style):
    """Rows of cells, some empty, as one kind of table."""
    if style == "markdown":
        lines = ["| " + " | ".join(row) + " |" for row in rows]
        return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])
    if style == "latex":
        body = "".join(" & ".join(row) + " \\\\ \\hline\n" for row in rows)
        return f"\\begin{{tabular}}{{{'c|' * len(rows[0])}}}\n{body}\\end{{tabular}}"
    if style == "spaces":
        widths = [max(map(len, column)) for column in zip(*rows)]
        return "\n".join("  ".join(map(str.ljust, row, widths)) for row in rows)
    quote = (f'"{c}"' if style in c and c[0] != "(" else c for row in rows for c in row)
    return "\n".join(style.join(next(quote) for _ in row) for row in rows)


@pytest.mark.parametrize("style", ["spaces", "\t", ",", ";", "markdown", "latex"])
@pytest.mark.parametrize("cell", ["{},{}", "{}, {}", "({}, {})", "({},{})", "{};{}", "{}"])
@pytest.mark.parametrize(
    ("a", "b", "actions"),
    [
        (A, B, ACTIONS),
        (
            [["-D", "R", "1/3"], ["0", "R/2", "2D"]],
            [["-D", "0", "1"], ["R", "R/2", "-7"]],
            [["go out", "stay in"], ["bid 1", "bid 2", "50% up"]],
        ),
        (
            [["1", "-1"], ["-1", "1"], ["0", "2"]],
            [["5", "6"], ["7", "8"], ["9", "0"]],
            [["T", "M", "B"], ["L", "R"]],
        ),
    ],
    ids=["numbers", "letters", "short names"],
)
def test_the_same_game_in_every_form(style, cell, a, b, actions):
    for labelled, named, titled in product([False, True], repeat=3):
        if named and not labelled:
            continue
        rows = [[cell.format(*pair) for pair in zip(*lines)] for lines in zip(a, b)]
        if labelled:
            rows = [["", *actions[1]], *([name, *row] for name, row in zip(actions[0], rows))]
        if named:
            rows = [[{1: "Player 1"}.get(n, ""), *row] for n, row in enumerate(rows)]
            rows.insert(0, ["", "", "Player 2"] + [""] * (len(a[0]) - 1))
        text = laid_out(
            [[c.replace("%", r"\%") if style == "latex" else c for c in r] for r in rows], style
        )
        text = f"Week 3: entry game\n\n{text}\n\n" if titled else text
        options = {
            "actions": actions if labelled else None,
            "players": ["Player 1", "Player 2"] if named else None,
        }
        expected = gk.Game.zero_sum(a, **options) if cell == "{}" else gk.Game(a, b, **options)
        found = gk.parse_game(text)
        assert found == expected, text
        assert ("zero-sum" in str(found)) == (cell == "{}")


@pytest.mark.parametrize(
    "text",
    [
        "left right\nup 4 , -1 0.5, 2\ndown 1 ,3 2 , 0",
        'Jeu répété;;\n;left;right\nup;"4; –1";"0,5; 2"\ndown;"1; 3";"2; 0"',
        ',left,right\nup,"4, -1","0.5, 2"\n,,\ndown,"1, 3","2, 0"\n,,',
        "sep=;\n;left;right\nup;4,-1;1/2,2\ndown;1,3;2,0",
        "| | **left** | **right** |\n|---|:-:|:-:|\n"
        "| **up** | $4, -1$ | $1/2, 2$ |\n| *down* | "
        "$1, 3$ | **2**, 0 |",
        "+----+------+-------+\n| | left | right |\n+====+\n"
        "| up | 4*,-1 | ½,2* |\n| down | 1,3* "
        "| 2*,0 |\n+----+",
        "\t\tleft\tright\nup\t\t(4, −1)\t\t(½,\u00a02)\ndown\t\t(1, 3)\t\t(2, 0)",
        "Entry, again\n\n  left right\nup [4,-1] [50%,2]\ndown [1,3] [2,0]\n\nDue on Friday",
        "-" * 60 + " Entry " + "-" * 60 + "\nleft right\nup 4,-1 .5,2\ndown 1,3 2,0",
        "move,left,right\nup,4;-1,0.5;2\ndown,1;3,2;0",
        r"""\begin{table}\centering % a comment & more
        \begin{tabular}{@{}l|cc@{}} \toprule
         & \textbf{left} & $right$ \\[2pt] \midrule
        up & $(\underline{4}, -1)$ & $\left(\tfrac12,\,2\right)$ \\ \cline{2-3}
        down & $1{,}3$ & $2^*,0$ \\ \bottomrule \end{tabular}\caption{Entry}\end{table}""",
    ],
)
def test_odd_but_real_tables(text):
    assert gk.parse_game(text) == ENTRY


@pytest.mark.parametrize(
    "text",
    [
        "Ann \\ Bob\tleft\tright\nup\t4,-1\t.5,2\ndown\t1,3\t2,0",
        "  Bob\n  left right\nAnn\nup: 4,-1 .5,2\ndown: 1,3 2,0",
        "Bob\nleft right\nAnn up 4,-1 .5,2\ndown 1,3 2,0",
        "players: Ann, Bob\nleft right\nup 4,-1 .5,2\ndown 1,3 2,0",
        ",,Bob,Bob\n,,left,right\nAnn,up,4;-1,.5;2\nAnn,down,1;3,2;0",
        r"""\begin{tabular}{cc|c|c|} & \multicolumn{1}{c}{} & \multicolumn{2}{c}{Bob} \\
        & & left & right \\
        \multirow{2}*{Ann} & up & $4,-1$ & $.5,2$ \\ & down & $1,3$ & $2,0$ \end{tabular}""",
    ],
)
def test_players_names(text):
    assert gk.parse_game(text) == gk.Game(A, B, actions=ACTIONS, players=["Ann", "Bob"])


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(encoding, ending, tmp_path):
    text = "Café\n\tleft\tright\nup\t4, –1\t½, 2\ndown\t1, 3\t2, 0\n"
    (path := tmp_path / "game.txt").write_bytes(text.replace("\n", ending).encode(encoding))
    assert gk.read(path) == ENTRY and gk.read(path).title == "Café"


@pytest.mark.parametrize(
    ("text", "table", "actions", "note"),
    [
        ("1 -1 / -1 1", [[1, -1], [-1, 1]], None, "zero-sum"),
        (" 1 -1\n-1  1", [[1, -1], [-1, 1]], None, "zero-sum"),
        ("7", [[7]], None, "zero-sum"),
        ("a b\nc d", [["a", "b"], ["c", "d"]], None, "zero-sum"),
        ("R - D  0\n1  R / 2", [["R-D", 0], [1, "R/2"]], None, "zero-sum"),
        ("a a\n1 -1\n-1 1", [["a", "a"], [1, -1], [-1, 1]], None, "zero-sum"),
        ("a b\n1 2", [["a", "b"], [1, 2]], None, "read as payoffs"),
        ("R D\n1 2\nassume R > D", [["R", "D"], [1, 2]], None, "zero-sum"),
        ("H T\n1 2", [[1, 2]], [["A"], ["H", "T"]], "read as names"),
        ("up 1 2\ndown 3 4", [[1, 2], [3, 4]], [["up", "down"], ["C", "D"]], "read as names"),
        ("x L R\nU 1 2\nD 3 4", [[1, 2], [3, 4]], [["U", "D"], ["L", "R"]], "zero-sum"),
        (",0,1\n0,5,6\n1,7,8", [[5, 6], [7, 8]], [[0, 1], [0, 1]], "columns' names"),
        ("1,2\n3,4", [[1, 2], [3, 4]], None, "new column"),
    ],
)
def test_one_payoff_a_cell_and_a_note_for_each_decision(text, table, actions, note):
    game, expected = gk.parse_game(text), gk.Game.zero_sum(table, actions=actions)
    assert (game.payoffs, game.actions) == (expected.payoffs, expected.actions)
    assert note in str(game)


@pytest.mark.parametrize(
    "text",
    [
        "(4,-1)(.5,2)\n(1,3)(2,0)",
        "[[(4, -1), (.5, 2)],\n [(1, 3), (2, 0)]]",
        "4,-1, .5,2\n1,3, 2,0",
        "Game 1\n4,-1 .5,2\n1,3 2,0",
        "# entry\n4,-1 .5,2\n1,3 2,0",
        "Table 3.2: payoffs, in $\n4,-1 .5,2\n1,3 2,0\n(Row's payoff first, then Column's)",
        r"\begin{pmatrix} 4,-1 & .5,2 \\ 1,3 & 2,0 \end{pmatrix}",
    ],
)
def test_tables_with_no_names(text):
    assert gk.parse_game(text) == gk.Game(A, B)


def test_a_name_may_hold_a_comma():
    game = gk.parse_game(',left,right\n"up, fast","4, -1",".5, 2"\n"1, 2, go","1, 3","2, 0"')
    assert game.payoffs == ENTRY.payoffs and game.actions[0] == ("up, fast", "1, 2, go")


def test_words_among_the_payoffs_get_a_note():
    assert '"up" was read as a letter' in str(gk.parse_game("1,2,up\n3,4,down"))


def test_a_title_added_to_a_written_file():
    assert gk.parse_game('Week 3\n,0\n1,"(2, 3)"\nformat:,gamekit 1').title == "Week 3"


def test_a_cover_sheet_is_passed_over(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Exported today"])
    book.create_sheet("Game").append([1, 2])
    book.save(tmp_path / "a.xlsx")
    assert 'Only the sheet "Game"' in str(gk.read(tmp_path / "a.xlsx"))


def test_decimal_commas():
    text = ";left;right\nup;1,5;0,25\ndown;-1;2"
    assert gk.parse_game(text, decimal=",") == gk.Game.zero_sum(
        [[1.5, 0.25], [-1, 2]], actions=ACTIONS
    )
    for separator in ";\t":
        assert "read as pairs" in str(gk.parse_game(f"1,5{separator}2,5\n3,5{separator}0,5"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            ";left;right\nup;1,5;0,25\ndown;-1;2",
            r'"1,5" in cell B2 could be a pair or a decimal.*\(1, 5\).*1\.5',
        ),
        ("0,6\t0,2\n0,3\t0,9", '"0,6" in cell A1 could be a pair'),
        ("1,5 2\n3 0,5", '"1,5" in line 1 could be a pair'),
        ("1,05 2,50\n3,10 0,75", '"1,05" in line 1 could be a pair'),
        ("1,000;2 3;4\n5;6 7;8", "thousands"),
        (
            "      left  right\nup    4,-1  0.5,2\ndown  1,3",
            "row down lacks a cell for column right",
        ),
        (",left,right\nup,1,2\ndown,,4", "row down lacks a cell for column left"),
        ("1 2\n3 4 5\n6 7 8", "row 1 lacks a cell for column 3"),
        ("1,1 2,2\n3,3 4,4 5,5", "row 1 lacks a cell for column 3"),
        ("(1,1) (2,2)\n3 4", '"3" in line 2 is one payoff'),
        ("1 2\n(3,3) (4,4)", '"1" in line 1'),
        (",left,right\nup,1,2-Jan\ndown,3,4", "cell C2 is a date"),
        (",left,right\nup,1,1/2/2026\ndown,3,4", "cell C2 is a date"),
        ("1 (2)\n3 4", "accountants"),
        ("1,2,3 4,5,6\n1,2,3 4,5,6", "row 1|3 payoffs"),
        ("left left\nup 1,1 2,2", "repeated"),
        ("1,1 2,9**9**9", "row 1, column 2.*too large"),
        ("", "no table"),
        ("a\0b", "not text"),
        ("0 " * 3_000_000, "5 MB"),
        (("0," * 400 + "\n") * 400, "100,000 cells"),
        ("x\n" * 200_000, "100,000 cells"),
        ("1,1 2,2\nplayers: Al, Bo, Cy", "line 2 must name the two players"),
        (",C\nA,1\nformat:,gamekit 2", "upgrade"),
    ],
    ids=lambda value: value[:25],
)
def test_it_asks_rather_than_guess(text, message):
    with pytest.raises(gk.GameError, match=message):
        gk.parse_game(text)


def workbook(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


def test_xlsx(tmp_path):
    rows = [
        ["Entry"],
        [],
        [None, None, "left", "right"],
        [None, "up", "4, -1", "1/2, 2"],
        [None, "down", "1;3", "(2,0)"],
    ]
    assert gk.read(workbook(tmp_path / "a.xlsx", rows)) == ENTRY
    assert gk.read(workbook(tmp_path / "b.xlsx", [[1 / 3, -2], [0.25, 1e-7]])) == gk.Game.zero_sum(
        [["1/3", -2], ["1/4", "1e-7"]]
    )
    dated = [[None, "left", "right"], ["up", 1, datetime.datetime(2026, 1, 2)], ["down", 3, 4]]
    with pytest.raises(gk.GameError, match=r"cell C2 is a date.*1/2"):
        gk.read(workbook(tmp_path / "c.xlsx", dated))
    (tmp_path / "d.xlsx").write_bytes((tmp_path / "a.xlsx").read_bytes()[:900])
    for name, message in [("d.xlsx", "damaged"), ("missing.csv", "No such file")]:
        with pytest.raises(gk.GameError, match=f"{name}.*{message}"):
            gk.read(tmp_path / name)


def test_pandas_and_nashpy():
    pandas, nashpy = pytest.importorskip("pandas"), pytest.importorskip("nashpy")
    tables = [pandas.DataFrame(table, *ACTIONS).astype(float) for table in (A, B)]
    assert gk.Game(*tables) == ENTRY
    assert (
        gk.parse_game(tables[0].to_csv())
        == gk.parse_game(str(tables[0]))
        == gk.Game.zero_sum(tables[0])
    )
    peer = nashpy.Game(*(table.to_numpy() for table in tables))
    assert gk.Game(peer).payoffs == gk.solve(peer).game.payoffs == ENTRY.payoffs
    with pytest.raises(gk.GameError, match="same row and column labels"):
        gk.Game(tables[0], tables[1][::-1])


def test_mangled_text_gives_a_game_or_a_game_error():
    rng = random.Random(18)
    rows = [["", "left", "right"], ["up", "(4, -1)", "1/2,R"], ["down", "1;3", "2,0"]]
    seeds = [laid_out(rows, style) for style in ("spaces", "\t", ",", ";", "markdown", "latex")]
    seeds += [
        " L R\nU 1 a\nD 3 4\nassume: a > 0",
        'players:,a,b\n,x\ny,"(1, 2)"\nformat:,gamekit 1',
    ]
    seeds += [
        'NFG 1 R "" { "a" "b" } { { "x" } { "y" "z" } } "" { { "" 1, 2 } } 1 0',
        'NFG 1 R "" { "a" "b" } { 1 2 } 1 2 3 4',
    ]
    seeds += [
        'EFG 2 R "" { "a" "b" } c "" 1 "" { "h" 1/2 "t" .5 } 0 '
        'p "" 1 1 "" { "x" } 1 "" { 1 2 } t "" 0 t "" 1'
    ]
    outcomes = {"game": 0, "error": 0}
    for _ in range(4000):
        text = rng.choice(seeds)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = (
                text[:at]
                + rng.choice([*',;\t\n "(){}|&\\$%019a-/.:', "", "", "\\\\"])
                + text[at + rng.choice([0, 1, 1, 6]) :]
            )
        try:
            game = gk.parse_game(text, decimal=rng.choice("...,"))
            table = game.to_game() if isinstance(game, gk.Tree) else game
            assert np.shape(table.payoffs) == (len(game.players), *map(len, table.actions))
            assert len(game.players) == 2
            outcomes["game"] += 1
        except gk.GameError:
            outcomes["error"] += 1
    assert min(outcomes.values()) > 300
