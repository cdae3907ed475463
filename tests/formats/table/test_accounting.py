"""All of the input is accounted for: it is in the game, or in a note, or in the refusal."""

import random
import re
from io import BytesIO
from itertools import product

import openpyxl
import pytest

import gamekit as gk
from gamekit.formats.read_game import from_stream

TABLES = {
    "bare pairs": "3,1 0,5\n5,0 1,2",
    "named pairs": "       stag  hare\nstag   4,4   0,3\nhare   3,0   2,2",
    "titled": "Week 3\n\n       in    out\nhigh   4,1   0,3\nlow    3,0   2,2\nnone   0,0   1,1",
    "players": "\t\tBob\n\t\tin\tout\nAnn\thigh\t(4, 1)\t(0, 3)\n\tlow\t(3, 0)\t(2, 2)",
    "bare numbers": "3 1 4\n1 5 9\n2 6 5",
    "tall": "3 1\n4 1\n5 9\n2 6",
    "letters": "a b\nc d",
    "named numbers": "      in  out\nhigh  4   0\nlow   3   2",
    "csv": ",in,out\nhigh,4,0\nlow,3,2",
    "csv of pairs": ',in,out\nhigh,"4, 1","0, 3"\nlow,"3, 0","2, 2"',
    "markdown": "| | in | out |\n|--|--|--|\n| high | 4,1 | 0,3 |\n| low | 3,0 | 2,2 |",
    "written": ',in,out\nhigh,"(4, 1)","(0, 3)"\n\nplayers:,Ann,Bob\nformat:,gamekit 1',
    "symmetric": "      hawk  dove\nhawk  -1    4\ndove  0     2\nsymmetric: yes",
    "two blocks": "3 1\n4 1\n\n5 9\n2 6",
    "two captions": "Column:\n3 1 4\n1 5 9\n\nRow:\n2 6 5\n3 5 8",
    "two named": "Ann\n,in,out\nhigh,4,0\nlow,3,2\n\nBob\n,in,out\nhigh,1,3\nlow,0,2",
    "lrsnash": "2 3\n\n3 1 4\n1 5 9\n\n2 6 5\n3 5 8",
    "lists": "A = [[3, 1],\n     [4, 1]]\nB = [[5, 9],\n     [2, 6]]",
    "printed": "Row player:\n[[3 1]\n [4 1]]\n\nColumn player:\n[[5 9]\n [2 6]]",
}
LATEX = {
    "tabular": "\\begin{tabular}{ccc}\n & in & out \\\\ \\hline\nhigh & $4,1$ & $0,3$ \\\\\n"
    "low & $3,0$ & $2,2$ \\\\\n\\end{tabular}",
    "matrices": "\\[ A = \\begin{pmatrix} 3 & 1 \\\\\n4 & 1 \\end{pmatrix} ,\n"
    "B = \\begin{pmatrix} 5 & 9 \\\\\n2 & 6 \\end{pmatrix} \\]",
    "sgame": "\\begin{game}{2}{2}[Ann][Bob]\n & $L$ & $R$ \\\\\n$T$ & $4,1$ & $0,3$ \\\\\n"
    "$B$ & $3,0$ & $2,2$\n\\end{game}",
}
MAX_TRIED = 60  # for each input and each kind of stray
INPUTS = TABLES | LATEX
# Every stray has "zq" or 77 in it, and no good input does.
WORDS = ["zqa", "zqa zqb", "zqa zqb zqc", "  zqa zqb", "zqa,zqb", "See the zqa, page 4.", "zqa 77"]
WORDS += ["# zqa", "% zqa", "zqa:", "Zqa is not a game, is it?", "zqa\tzqb\tzqc", ",zqa,zqb"]
NUMBERS = ["77", "771 772", "771 772 773 774", "771,772 773,774", "771,772,773"]
MATRICES = ["\n771 772\n773 774\n", "\n771 772 773\n774 775 776\n", "\n771,1 772,2\n773,3 774,4\n"]
MATRICES += ["[[771, 772], [773, 774]]", r"\begin{bmatrix} 771 & 772 \\ 773 & 774 \end{bmatrix}"]
CELLS = ["77", "zqa", "(77, 1)", "-77/3"]
COMMANDS = [r"\zqa", r"\zqa{3}", r"\zqa{zqb}", r"\zqa[2pt]", r"\begin{zqa}", r"\label{zqa}"]


def unaccounted(good, given, lines=(), read=gk.parse_game):
    """What is wrong with the reading of `given`, which is `good` and a stray at those `lines`."""

    def names_it(words):
        places = {int(n) for n in re.findall(r"(?:[Ll]ine |cell [A-Z])(\d+)", words)}
        for first, last in re.findall(r"lines (\d+) to (\d+)", words):
            places.update(range(int(first), int(last) + 1))
        return bool(re.search("(?i)zq|77", words) or places & {*lines})

    before = gk.parse_game(good)
    try:
        after = read(given)
    except gk.GameError as error:
        return None if names_it(str(error)) else f"refused for something else: {error}"
    notes = " ".join(set(after.notes) - set(before.notes))
    shown = names_it(str((after.title, after.players, after.actions, after.payoffs)))
    noted = names_it(notes) or (notes and shown)
    if after == before:
        return None if noted or names_it(after.title) else "left out in silence"
    longer = cells_of(after) > cells_of(before) and names_it(str(after.payoffs))
    renamed = after.payoffs == before.payoffs and all(
        old in new for own in zip(before.actions, after.actions) for old, new in zip(*own)
    )
    if noted or longer or (renamed and names_it(str((after.players, after.actions)))):
        return None
    return f"another game in silence:\n{after}"


def some(choices, seed):
    return random.Random(seed).sample(choices, min(MAX_TRIED, len(choices)))


def cells_of(game):
    return game.shape[0] * game.shape[1]


@pytest.mark.parametrize("name", INPUTS)
def test_a_stray_line_or_matrix_anywhere(name):
    lines, faults = INPUTS[name].split("\n"), []
    choices = list(product([*WORDS, *NUMBERS, *MATRICES, *COMMANDS[:2]], range(len(lines) + 1)))
    for stray, n in some(choices, name):
        text = "\n".join([*lines[:n], stray, *lines[n:]])
        if fault := unaccounted(INPUTS[name], text, range(n + 1, n + 2 + stray.count("\n"))):
            faults.append(f"{text!r}: {fault}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("name", LATEX)
def test_a_stray_command_anywhere(name):
    good, faults = LATEX[name], []
    places = [gap.start() for gap in re.finditer(r"\s|\$|$", good)]
    for place, stray in some(list(product(places, COMMANDS)), name):
        text = f"{good[:place]} {stray} {good[place:]}"
        if fault := unaccounted(good, text):
            faults.append(f"{text!r}: {fault}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("name", INPUTS)
def test_a_stray_cell_anywhere(name):
    good, faults = INPUTS[name], []
    separator = next((s for s in ("&", "|", "\t", ",") if f"{s}in" in good.replace(" ", "")), " ")
    separator = "&" if name in LATEX else separator
    gaps = re.finditer(rf'"[^"]*"|({re.escape(separator)}|\n|$)', good)
    choices = [(gap.start(), s) for gap in gaps if gap[1] is not None for s in CELLS]
    for place, stray in some(choices, name):
        text = f"{good[:place]}{separator}{stray}{good[place:]}"
        if fault := unaccounted(good, text, [good.count("\n", 0, place) + 1]):
            faults.append(f"{text!r}: {fault}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("stray", ["zqa", 77])
def test_a_stray_cell_anywhere_in_a_workbook(stray):
    for row, column in product(range(1, 7), repeat=2):
        sheet = (book := openpyxl.Workbook()).active
        for values in [], [None, None, "in", "out"], [None, "high", 4, 0], [None, "low", 3, 2]:
            sheet.append(values)
        if sheet.cell(row, column).value is None:
            sheet.cell(row, column, stray)
            book.save(file := BytesIO())
            given = BytesIO(file.getvalue())
            assert not unaccounted(TABLES["csv"], given, [row], from_stream), (row, column)


def test_every_line_beneath_a_table_is_named_or_counted():
    remarks = [f"Remark {'i' * n}." for n in range(1, 31)]
    notes = gk.parse_game("\n".join(["3,3 0,5", "5,0 1,1", *remarks])).notes
    assert (
        notes[:20] == tuple(f'Line {n} was left out: "{r}".' for n, r in enumerate(remarks, 3))[:20]
    )
    assert notes[20:] == ("So were 10 more, from line 23 to line 32.",)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("move,in,out\nhigh,4;1,0;3", 'Part of line 1 was left out: "move"'),
        ("Week 3\n3,3 0,5\ntitle: Entry", 'Line 1 was left out: "Week 3"'),
        ("Al \\ Bo\tin\tout\nhigh\t4,1\t0,3\nplayers: Cy, Di", 'left out: "Al \\ Bo"'),
        ("1,1 & 2,2 \\\\\n% 3,3 & 4,4 \\\\\n5,5 & 6,6", 'line 2 was left out: "% 3,3 & 4,4'),
        ("3,3 0,5\n" + "-" * 300 + "zqa", "Line 2 was left out"),
        ("1 2\n3 4\n\n5 6", 'Despite the gap above it, "5 6" in line 4'),
        (
            ",in,out\nhigh,3 points,1\nlow,2,1-led",
            '"points" was read as a letter: a payoff. So was "led"',
        ),
    ],
)
def test_what_is_not_used_or_is_in_doubt_is_named(text, words):
    assert words in " ".join(gk.parse_game(text).notes)


@pytest.mark.parametrize(
    "name", ["bare pairs", "named pairs", "titled", "players", "markdown", "tabular", "sgame"]
)
def test_a_clean_table_has_no_notes(name):
    assert gk.parse_game(INPUTS[name]).notes == ()


def test_a_whole_latex_document():
    before = [r"\documentclass[12pt]{article}", r"\usepackage[margin=1in]{geometry}"]
    before += [r"\setlength{\tabcolsep}{5pt} \renewcommand{\arraystretch}{1.5}", r"\noindent \par"]
    before += [r"\section*{Question 2 (10 points)}", "Let $x = 3$, and find all 3 equilibria."]
    after = [r"\item Suppose that $p = 1/2$.", r"\hspace{1cm} \vspace{2mm}"]
    for table in LATEX.values():
        game = gk.parse_game("\n".join([*before, table, *after, r"\end{document}"]))
        assert game == gk.parse_game(table)
        assert sum("was left out" in note for note in game.notes) == len(before + after)


def test_mangled_inputs_give_a_game_or_a_game_error():
    rng, outcomes = random.Random(7), set()
    marks = [*',;\t\n "[]{}|&\\$%=19a-:', "", "", "\\\\", "\n\n", "\ntitle: ", "Total"]
    for _ in range(600):
        text = rng.choice(list(INPUTS.values()))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(marks) + text[at + rng.choice([0, 1, 1, 6, 15]) :]
        try:
            outcomes.add(type(gk.parse_game(text, symmetric=rng.random() < 0.2)))
        except gk.GameError as error:
            outcomes.add(type(error))
    assert outcomes == {gk.Game, gk.GameError}
