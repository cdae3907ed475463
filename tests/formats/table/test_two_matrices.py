"""Two matrices, the sgame package, and symmetric tables."""

import random

import openpyxl
import pytest
from support.oracles import random_table

import gamekit as gk
from gamekit.formats.read_game import from_stream

A, B = [[3, "1/2", 0], [-1, 2, 5]], [[2, 0, 1], [4, -3, 7]]
GAME = gk.Game(A, B)


def rows(matrix, cell=" ", line="\n"):
    return line.join(cell.join(map(str, row)) for row in matrix)


def latex(matrix, name="pmatrix", columns=""):
    body = rows(matrix, " & ", " \\\\\n")
    return f"\\begin{{{name}}}{columns}\n{body}\n\\end{{{name}}}"


def listed(matrix):
    return f"[[{rows(matrix, ', ', '], [')}]]"


FORMS = {
    "lrsnash": lambda a, b: f"{len(a)} {len(a[0])}\n\n{rows(a)}\n\n{rows(b)}\n",
    "colons": lambda a, b: f"Ann's payoffs:\n{rows(a)}\nBob's payoffs:\n{rows(b)}",
    "column first": lambda a, b: f"Player 2:\n{rows(b)}\n\nPlayer 1:\n{rows(a)}",
    "named first": lambda a, b: f"B =\n{rows(b, chr(9))}\n\nA =\n{rows(a, chr(9))}",
    "pmatrix": lambda a, b: f"\\[ A = {latex(a)}, \\qquad B = {latex(b)}. \\]",
    "aligned": lambda a, b: (
        f"\\begin{{align*}} A &= {latex(a)} \\\\ B &= {latex(b)} \\end{{align*}}"
    ),
    "array": lambda a, b: "".join(
        f"$\\left[{latex(own, 'array', '{ccc}')}\\right]$\n" for own in (a, b)
    ),
    "python": lambda a, b: f"A = np.array({listed(a)})\nB = np.array({listed(b)})",
    "matlab": lambda a, b: f"A = [{rows(a, ' ', '; ')};];\nB = [{rows(b, ', ', '; ')};];",
}


@pytest.mark.parametrize("form", FORMS)
def test_two_matrices_of_any_size(form):
    rng = random.Random(form)
    for shape in [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (3, 2), (2, 3), (5, 5)] * 2:
        a, b = (random_table(rng, *shape, -3, 3) for _ in "ab")
        game = gk.parse_game(FORMS[form](a, b))
        assert game == gk.Game(a, b) and "Of the two matrices" in game.notes[-1]


@pytest.mark.parametrize(
    "text",
    [
        f"{rows(A)}\n\n{rows(B)}",
        f"{rows(A, ',')}\n,,\n{rows(B, ',')}",
        f"Row player\n{rows(A)}\nColumn player\n{rows(B)}",
        f"Payoffs of firm 1\n{rows(A)}\n\nPayoffs of firm 2\n{rows(B)}",
        f"{rows(A)}\n-----\n{rows(B)}",
        rows(A, line="\n\n") + "\n\n\n\n" + rows(B, line="\n\n"),
        f"2 3\n{rows(A)}\n{rows(B)}",
        "Row:\n" + rows(A, line="\n\n") + f"\nColumn:\n{rows(B)}",
        rows([[*a, "", *b] for a, b in zip(A, B)], ","),
    ],
)
def test_plain_matrices(text):
    assert gk.parse_game(text) == GAME


@pytest.mark.parametrize("text", ["Entry\nBob\n{1}\n\nAnn\n{0}", "Entry\nBob{1}\n\nAnn{0}"])
def test_captions_go_by_the_players_names(text):
    tables = (f",in,out,off\nhi,{rows(own[:1], ',')}\nlo,{rows(own[1:], ',')}" for own in (A, B))
    game = gk.parse_game(text.format(*tables) + "\nplayers: Ann, Bob")
    assert game == gk.Game(
        A, B, actions=[["hi", "lo"], ["in", "out", "off"]], players=["Ann", "Bob"]
    )
    assert game.title == "Entry"


def test_matrices_side_by_side_with_decimal_commas():
    game = gk.parse_game("1,5\t2\t\t0,5\t1\n3\t4\t\t2\t3", decimal=",")
    assert game == gk.Game([[1.5, 2], [3, 4]], [[0.5, 1], [2, 3]])


def test_a_matrix_in_brackets_has_no_names():
    expected = gk.Game.zero_sum([["V", 0], ["C", 1]])
    assert gk.parse_game(latex([["V", 0], ["C", 1]])) == expected
    assert gk.parse_game("[['V', 0], ['C', 1]]") == expected


def test_what_nashpy_prints():
    nashpy, numpy = pytest.importorskip("nashpy"), pytest.importorskip("numpy")
    a, b = numpy.array([[3, 0.5, -1e-6], [10, 2, 0]]), numpy.array(B)
    assert gk.parse_game(repr(nashpy.Game(a, b))) == gk.Game(a, b)
    assert gk.parse_game(repr(nashpy.Game(b))) == gk.Game.zero_sum(b)
    wide = numpy.arange(80).reshape(2, 40)  # its rows are wrapped
    assert gk.parse_game(repr(nashpy.Game(wide, wide % 7))) == gk.Game(wide, wide % 7)
    assert "may have been rounded" in str(gk.parse_game(repr(nashpy.Game(b / 3))))
    with pytest.raises(gk.GameError, match=r"\.\.\."):
        gk.parse_game(repr(nashpy.Game(numpy.ones((40, 40)))))


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("1 2\n3 4\n5 6", (3, 2)),
        ("1 2\n\n3 4", (2, 2)),
        ("3 1\n\n4 1\n\n5 9\n\n2 6", (4, 2)),
        ("  l r\nup 1 2\nmid 3 4\n\nlow 5 6\nout 7 8", (4, 2)),
        ("[[Lecture 3]]\n1 2\n3 4", (2, 2)),
    ],
)
def test_one_table_stays_one(text, shape):
    game = gk.parse_game(text)
    assert game.shape == shape and game.is_zero_sum


def test_a_first_row_that_could_be_a_size_gets_a_note():
    game = gk.parse_game("2 2\n3 1\n4 1\n5 9\n2 6")
    assert game.shape == (5, 2) and "size of two matrices" in game.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{rows(A)}\n\n{rows(zip(*B))}", "lines 4 to 6 are 2 by 3 and 3 by 2"),
        (f"{rows(A)}\n\n{rows(B)}\n\n{rows(A)}", "3 tables.*lines 7 to 8"),
        (latex(A) * 3, "3 tables"),
        ("Ann,in\nup,1\ndown,2\n,\nBob,in\nup,3\ndown,4", '"up 1" in line 2 looks like payoffs'),
        (latex(A) * 60, "limit is 50 tables"),
        ("1,1 2,2\n3,3 4,4\n\n5,5 6,6\n7,7 8,8", '"1,1" in line 1 is a pair'),
        (" l r\nu 1 2\nd 3 4\n\n r l\nu 1 2\nd 3 4", 'columns alike.*"l, r" and "r, l"'),
        (f"Row:\n{rows(A)}\n\nRow:\n{rows(B)}", "line 5 leaves it unclear whose"),
        (f"A = {latex(A)} B^\\top = {latex(B)}", "transpose"),
        (f"A = {latex(A)} B = {latex(B)}^T", r'"\^T" does arithmetic'),
        (f"A = \\frac12 {latex(A)}", "frac12.* does arithmetic"),
        (f"A = {listed(A)}\nB = -np.array({listed(B)})", "arithmetic on the matrix in line 2"),
        (f"B = np.array({listed(B)}).T", r'"\).T" does arithmetic'),
        (f"[{listed(A)}, {listed(B)}]", "three deep"),
        (f"{latex(A)}\n{rows(B)}", '"2 0 1" in line 5 looks like payoffs'),
        (f"2 4\n\n{rows(A)}\n\n{rows(B)}", 'does not fit the size, "2 4"'),
        (r"\begin{pmatrix} \end{pmatrix}", "line 1 is empty"),
        (latex([[1, r"\sqrt2"]]), r"\\sqrt is not known"),
    ],
    ids=lambda value: value[-20:],
)
def test_matrices_that_are_not_one_game(text, message):
    with pytest.raises(gk.GameError, match=message):
        gk.parse_game(text)


SGAME = "\n & $L$ & $(l,r)$ \\\\\n$T$ & $2,\\frac12$ & $-1,0$ \\\\\n$B$ & $3,0$ & $1,1$\n"


@pytest.mark.parametrize(
    ("name", "options", "players", "title"),
    [
        ("game", "", None, ""),
        ("game*", "[Stag hunt]", None, "Stag hunt"),
        ("game", "[Player~1][Player $2$]", ["Player 1", "Player 2"], ""),
        ("game", "[\\textbf{Ann}][Bob, Jr.][Round {[1]}]", ["Ann", "Bob, Jr."], "Round {[1]}"),
        ("game", "[][Bob][]", ["Row", "Bob"], ""),
    ],
)
@pytest.mark.parametrize("tab", ["&", "\\>"])
def test_sgame(name, options, players, title, tab):
    text = f"\\begin{{{name}}}{{2}}{{2}}{options}{SGAME.replace('&', tab)}\\end{{{name}}}"
    game, actions = gk.parse_game(text), [["T", "B"], ["L", "(l,r)"]]
    assert game == gk.Game([[2, -1], [3, 1]], [[0.5, 0], [0, 1]], actions=actions, players=players)
    assert (game.title, game.notes) == (title, ())


def test_sgame_with_no_names_or_the_wrong_size():
    bare = r"\begin{game}{1}{2} & & \\ & 1,2 & 3,4 \end{game}"
    assert gk.parse_game(bare) == gk.Game([[1, 3]], [[2, 4]])
    for size, message in [("{2}{3}", "said to be 2 by 3"), ("{3}{2}", "3 by 2"), ("", "lacks")]:
        with pytest.raises(gk.GameError, match=message):
            gk.parse_game(f"\\begin{{game}}{size}{SGAME}\\end{{game}}")


def test_settings_and_greek_letters_in_latex():
    game = gk.parse_game(latex([["1/k", r"\varepsilon\cdot\text{c}"]]) + "\nassume: k > 0")
    assert game == gk.Game.zero_sum([["1/k", "varepsilon*c"]], assume="k > 0")


HAWK_DOVE = gk.Game.symmetric([["(V-C)/2", "V"], [0, "V/2"]], ["hawk", "dove"])


@pytest.mark.parametrize(
    "text",
    [
        "      hawk     dove\nhawk  (V-C)/2  V\ndove  0        V/2",
        ",dove,hawk\nhawk,V,(V-C)/2\ndove,V/2,0",
        "hawk  (V-C)/2  V\ndove  0  V/2",
        "\thawk\tdove\nhawk\t(V-C)/2, (V-C)/2\tV, 0\ndove\t0, V\tV/2, V/2",
        r"\begin{game}{2}{2} & hawk & dove \\ hawk & $\frac{V-C}{2}$ & V \\"
        r"dove & 0 & V/2 \end{game}",
    ],
)
def test_symmetric_tables(text, tmp_path):
    (path := tmp_path / "game.txt").write_text(text)
    assert gk.parse_game(text, symmetric=True) == gk.read(path, symmetric=True) == HAWK_DOVE
    assert gk.parse_game(f"{text}\nsymmetric: yes") == HAWK_DOVE
    assert gk.parse_game(f"Symmetric: TRUE\n{text}") == HAWK_DOVE


def test_a_symmetric_workbook_and_one_with_no_names(tmp_path):
    book = openpyxl.Workbook()
    for row in [3, 0], [5, 1]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    with (tmp_path / "a.xlsx").open("rb") as file:
        assert from_stream(file, symmetric=True) == gk.Game.symmetric([[3, 0], [5, 1]])


def test_the_zero_sum_note_offers_symmetry_only_where_the_names_match():
    assert "symmetric: yes" in str(gk.parse_game(",h,d\nh,1,2\nd,3,4\nsymmetric: no"))
    assert "symmetric" not in str(gk.parse_game(",l,r\nu,1,2\nd,3,4"))


def test_other_lines_may_start_with_the_word_symmetric():
    assert gk.parse_game("Symmetric: the stag hunt\n4,4 0,3").title == "Symmetric: the stag hunt"
    stored = ',x\nsymmetric: yes,"(1, 2)"\n\nplayers:,Row,Column\nformat:,gamekit 1'
    assert gk.parse_game(stored).actions[0] == ("symmetric: yes",)


@pytest.mark.parametrize(
    ("text", "symmetric", "message"),
    [
        ("1 2 3\n4 5 6", True, "square table, not 2 by 3"),
        ("3,3 0,5\n4,0 1,1", True, r"Row gets 4 at \(B, C\) and Column gets 5 at \(A, D\)"),
        (",dove,crow\nhawk,1,2\ndove,3,4", True, '"dove" is row 2 and column 1'),
        ("1 2\n3 4\nsymmetric: no", True, "symmetric: no"),
        ("1 2\n3 4\nsymmetric: ja", False, 'line 3 must be "symmetric: yes"'),
        ('EFG 2 R "" { "a" "b" } t "" 0', True, "only a table"),
        ("1 2\n3 4", "no", "True or False"),
    ],
)
def test_what_is_not_symmetric(text, symmetric, message):
    with pytest.raises(gk.GameError, match=message):
        gk.parse_game(text, symmetric=symmetric)
