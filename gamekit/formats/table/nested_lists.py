"""Matrices as lists of rows, the way Python, NumPy and Nashpy print them and MATLAB takes them."""

import re
from collections.abc import Callable, Iterator

from gamekit.core.errors import GameError, quoted
from gamekit.formats.encodings import check_cells
from gamekit.formats.table.embedded_matrices import EmbeddedTable, document_around
from gamekit.formats.table.grid import Document, Grid, row_of, split_unbracketed

_ROW = r"\[[^\[\]]*+\]"
_LINK = r"\[\[[^\W\d]{3}[^\[\],]*+\]\]"  # as in [[Lecture 3]]
_MATRIX = re.compile(rf"(?!{_LINK})\[\s*+(?:{_ROW}[^\[\]]*+)++\]|(?<==) *+\[[^\[\];]*+;[^\[\]]*+\]")
_FRAME = re.compile(
    r"^\s*(?:Bi matrix|Zero sum) game with payoff matrices:|(?:\b(?:np|numpy|sympy)\.)?"
    r"\b(?:array|[Mm]atrix)\(\s*$"
)


def has_lists(text: str) -> bool:
    return bool(_MATRIX.search(text))


def list_document(text: str, words: Callable[[str], list[str]]) -> Document:
    """`words` splits a row that has only spaces between its cells."""
    check_cells(text.count("[") // 2)
    return document_around(text, _matrices(text, words), lambda line: _FRAME.sub("", line))


def _matrices(text: str, words: Callable[[str], list[str]]) -> Iterator[EmbeddedTable]:
    for matrix in _MATRIX.finditer(text):
        line, inside = text.count("\n", 0, matrix.start()) + 1, matrix[0].strip()[1:-1]
        if text[: matrix.start()].rstrip().endswith("["):
            raise GameError(
                f"the lists in line {line} are three deep, and could be two matrices or rows of "
                "pairs. Write a pair as (3, 5), or take off the brackets round the two matrices"
            )
        rows = []
        for source in re.split(r"(?<=\])" if "[" in inside else ";", inside):
            if "[" in inside and (stray := source.partition("[")[0].strip(", \t\n")):
                raise GameError(
                    f"{quoted(stray)} is in none of the rows of the matrix in line {line}"
                )
            start = line + source.rstrip().count("\n")
            rows.append(row_of(_cells(source.strip(" \t\n,[]"), words), start))
            line += source.count("\n")
        yield EmbeddedTable(
            *matrix.span(), Grid([row for row in rows if row], "[", in_brackets=True)
        )


def _cells(row: str, words: Callable[[str], list[str]]) -> list[str]:
    cells = split_unbracketed(row, ",")
    return [cell.strip().strip("'\"") for cell in (cells if len(cells) > 1 else words(row))]
