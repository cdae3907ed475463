"""Finding a typed table's columns: by tabs, commas, semicolons or spaces."""

import csv
import json
import re
from io import StringIO

from gamekit.core.errors import GameError
from gamekit.formats.table.grid import (
    SETTING,
    Document,
    Entry,
    Grid,
    Row,
    row_of,
    split_unbracketed,
)
from gamekit.formats.table.latex import is_latex, latex_document
from gamekit.formats.table.markup import piped_grid
from gamekit.formats.table.nested_lists import has_lists, list_document

_QUOTED = r'(?<!\\)"(?:[^"\\]|\\.)*+"'
_BRACKETED = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|\[[^\[\]]*\]|\{[^{}]*\}"
# A comma, or a sign with space on both sides, holds a cell together: "4 , -1" and "R - D".
_GLUE = r"\s*[,;]\s*|\s+[-+*/−×]\s+"
_WORD = re.compile(rf"{_QUOTED}(?![^\s])|(?:{_BRACKETED}|{_GLUE}|\S)+")
_RULE = re.compile(r"(?=.*[-=_─━═]{2})[\s|+:=_─━═┼┬┴├┤┌┐└┘-]+")


def documents_of(text: str) -> list[Document]:
    """The ways to split the text into cells. There are two only where spaces leave a doubt."""
    if hint := re.match(r'"?sep=([,;\t])"?[,;\t ]*\n', text):  # a first line that Excel understands
        return [Document([_delimited("\n" + text[hint.end() :], hint[1])])]
    if own := re.search(r'^"?format:"?([,;\t ])\s*"?gamekit', text, re.MULTILINE):
        grid = _spaced(text, False) if own[1] == " " else _delimited(text, own[1], False)
        return [Document([grid])]
    text = re.sub(r"[^\S\t\n]{3,}", "  ", text)
    if is_latex(text):
        return [latex_document(text)]
    text = re.sub("[“”„]", '"', re.sub("[│┃║]", "|", text))
    if has_lists(text):
        return [list_document(text, _WORD.findall)]
    return [Document([grid]) for grid in _grids_of(_with_spaces(text))]


def _grids_of(text: str) -> list[Grid]:
    if "\n" not in text.strip():
        text = _unfolded(text)
    separator = _separator([line for line in text.split("\n") if not SETTING.match(line)])
    if separator == "|":
        return [piped_grid(text)]
    if separator != " ":
        return [_delimited(text, separator)]
    narrow, wide = _spaced(text, False), _spaced(text, True)
    return [narrow] if narrow == wide else [wide, narrow]


def _with_spaces(text: str) -> str:
    """Spaces between the cells of "(1,2)(3,4)" and "1,2, 3,4"."""
    text = re.sub(r"(\([^(),]*,[^(),]*\))(?=\()", r"\1 ", text)
    pair = r"[^\s,;]+,[^\s,;]+"
    if all(re.fullmatch(rf"{pair}(, {pair})+", line.strip()) for line in text.strip().split("\n")):
        return text.replace(", ", " ")
    return text


def _unfolded(line: str) -> str:
    """Rows from one line, such as "3,3 0,5 / 5,0 1,1"."""
    rows = line.split(" / ")
    are_rows = all(len(_WORD.findall(row.strip())) > 1 or "," in row for row in rows)
    return "\n".join(rows) if are_rows else line


def _separator(lines: list[str]) -> str:
    """Judged from the line that looks most like a row of payoffs."""
    bare = [re.sub(f"{_QUOTED}|{_BRACKETED}", "0", line) for line in lines[:200] if line.strip()]
    bare = [line for line in bare if not _RULE.fullmatch(line)]
    probe = max(reversed(bare), key=lambda line: len(re.findall(r"[,;\t|]|\d+", line)), default="")
    if "|" in probe:
        return "|"
    if "\t" in probe.strip():
        return "\t"
    words = _WORD.findall(probe.strip())
    one_cell_each = all(
        word.count(";") == 1 or word.count(",") + word.count(";") < 2 for word in words
    )
    if not re.search("[,;]", probe) or (len(words) > 1 and one_cell_each):
        return " "
    if not ("," in probe and ";" in probe):
        return "," if "," in probe else ";"
    for separator, other in (";,", ",;"):  # a header holds only the one between the columns
        if any(separator in line and other not in line for line in bare):
            return separator
    return ";" if probe.rindex(",") > probe.rindex(";") else ","


def _delimited(text: str, separator: str, mend: bool = True) -> Grid:
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = [
            row_of(_rejoined(cells, separator) if mend else cells, reader.line_num, True)
            for cells in reader
        ]
    except csv.Error:
        raise GameError(
            f"near line {reader.line_num}, a cell is too long or a quote is not closed"
        ) from None
    kept = [row for row in rows if row and not (len(row) == 1 and _RULE.fullmatch(row[0].text))]
    return Grid(kept, separator)


def _rejoined(cells: list[str], separator: str) -> list[str]:
    """Mend "(3" and "5)", which a comma has cut apart."""
    mended: list[str] = []
    for cell in cells:
        is_open = mended and mended[-1].count("(") > mended[-1].count(")")
        if is_open and cell.count(")") > cell.count("("):
            mended[-1] += separator + cell
        else:
            mended.append(cell)
    return mended


def _spaced(text: str, wide: bool) -> Grid:
    """With `wide`, words one space apart are one name, unless they look like payoffs."""
    rows = []
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip() or _RULE.fullmatch(line):
            continue
        indent = int(line[0].isspace())
        pieces = _wide_pieces(line) if wide else _WORD.findall(line.strip())
        rows.append(_entries(pieces, number, indent))
    return Grid([row for row in rows if row], " ")


def _wide_pieces(line: str) -> list[str]:
    chunks: list[list[str]] = []
    end = -2
    for word in _WORD.finditer(line := line.strip()):
        if word.start() - end > 1 or '"' in (word[0][0], line[end - 1]):
            chunks.append([])
        chunks[-1].append(word[0])
        end = word.end()
    pieces = []
    for chunk in chunks:
        wordy = chunk[0][0].isalpha() or (chunk[-1].isalpha() and len(chunk[-1]) > 1)
        is_name = wordy and not any(
            len(split_unbracketed(w, "[,;]")) > 1 or w[0] == "(" for w in chunk
        )
        pieces += [" ".join(chunk)] if is_name and len(chunks) > 1 else chunk
    return pieces


def _entries(pieces: list[str], line: int, indent: int) -> Row:
    entries = []
    for column, piece in enumerate(pieces, start=indent):
        in_quotes = bool(re.fullmatch(_QUOTED, piece))
        try:
            text = json.loads(piece) if in_quotes else piece
        except ValueError:
            text = piece[1:-1]
        entries.append(Entry(" ".join(text.split()), line, column, in_quotes=in_quotes))
    return [entry for entry in entries if entry.text]
