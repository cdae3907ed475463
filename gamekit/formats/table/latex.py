"""Tables and matrices in LaTeX, with their formatting taken off."""

import re
from collections.abc import Iterator
from itertools import islice

from gamekit.core.errors import GameError
from gamekit.formats.encodings import check_cells
from gamekit.formats.table.embedded_matrices import EmbeddedTable, document_around
from gamekit.formats.table.grid import Document, Entry, Grid, Row, row_of
from gamekit.formats.table.markup import GROUP, OPTION, plain_latex

_TABLES = r"tabular[*x]?|array|longtable|(?:[pbBvV]|small)?matrix\*?|game\*?"
_BEGIN = re.compile(rf"\\begin\s*\{{({_TABLES})\}}")
_EDGE = re.compile(rf"\\(begin|end)\s*\{{({_TABLES})\}}")
_ARGUMENTS = {
    "tabular": rf"\s*{OPTION}\s*{GROUP}",
    "tabular*": rf"\s*{GROUP}\s*{OPTION}\s*{GROUP}",
    "matrix*": r"(?:\[[lcr]\])?",
    "game": r"\s*\{\s*([0-9]{1,6})\s*\}\s*\{\s*([0-9]{1,6})\s*\}",
}
_LABEL = re.compile(r"\s*\[((?:[^\[\]{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\]")
_NEW_ROW = r"\\\\\*?(?:\[-?[\d.]+\w\w\])?|\\tabularnewline"
_COMMENT = re.compile(r"(?<!\\)((?:\\\\)*)(%.*)")
_CAPTION = re.compile(rf"\\caption{OPTION}{GROUP}")
# These only place a table on the page, or put brackets round it.
_FRAME = re.compile(
    r"\\(?:begin|end)\s*\{(?:table|figure|center|equation|displaymath|align|gather|document)\*?\}"
    r"(?:\[[htbpH!]+\])?|\\[\[\]]|\\(?:left|right)(?:[()\[\].|]|\\[{}])|\\\\|(?<!\\)&"
)


def is_latex(text: str) -> bool:
    return bool(_BEGIN.search(text) or re.search(r"&[^&\n]*\\\\", text))


def latex_document(text: str) -> Document:
    check_cells(max(text.count("&"), text.count("\\\\")))
    lines = enumerate(map(_COMMENT.search, text.split("\n")), start=1)
    comments = [row_of([found[2]], n) for n, found in lines if found and found[2].strip("% \t")]
    text = _COMMENT.sub(r"\1", text)
    titles = [row_of(["title:", plain_latex(found[1])], 1) for found in _CAPTION.finditer(text)]
    text = _CAPTION.sub(lambda found: "\n" * found[0].count("\n"), text)
    tables = _tables(text) if _BEGIN.search(text) else [EmbeddedTable(0, len(text), _grid(text, 1))]
    document = document_around(text, tables, lambda line: plain_latex(_FRAME.sub(" ", line)))
    joined = (entry for grid in document.grids for row in grid.rows for entry in row if entry.wraps)
    notes = [f"{entry.place} was put together from several lines." for entry in islice(joined, 5)]
    return Document(document.grids, [*document.below, *titles], comments, notes)


def _tables(text: str) -> Iterator[EmbeddedTable]:
    """Each environment that has no other inside it. One that is not closed runs to the end."""
    edges = list(_EDGE.finditer(text))
    for edge, after in zip(edges, [*edges[1:], None]):
        if edge[1] == "begin" and not (after and after[1] == "begin"):
            stop, end = after.span() if after else (len(text), len(text))
            yield EmbeddedTable(edge.start(), end, _table(text[:stop], edge))


def _table(text: str, begin: re.Match[str]) -> Grid:
    name, line = begin[2], text.count("\n", 0, begin.start()) + 1
    kind = re.sub("array|longtable", "tabular", name.replace("tabularx", "tabular*"))
    kind = re.sub(r"\w*(matrix)|(game)\*", r"\1\2", kind)
    arguments = re.compile(_ARGUMENTS.get(kind, "")).match(text, begin.end())
    if not arguments:
        example = "{2}{2}" if kind == "game" else "{cc}"
        raise GameError(f"in line {line}, \\begin{{{name}}} lacks its columns, such as {example}")
    start = arguments.end()
    labels: list[str] = []
    while kind == "game" and len(labels) < 3 and (label := _LABEL.match(text, start)):
        start, labels = label.end(), [*labels, plain_latex(label[1]).strip()]
    body = text[start:].replace("\\>", "&") if kind == "game" else text[start:]
    grid = _grid(body, line + text.count("\n", begin.start(), start))
    if kind != "game":
        opened = re.search(r"\\left\s*[(\[]\s*$", text[: begin.start()][-80:])
        return grid._replace(in_brackets=bool(opened or re.match("[pbBvV]matrix", name)))
    shape = int(arguments[1]), int(arguments[2])
    return grid._replace(rows=[*_sgame_settings(labels, line), *grid.rows], shape=shape)


def _sgame_settings(labels: list[str], line: int) -> Iterator[Row]:
    """The sgame package takes [title], [row player][column player], or those two and a title."""
    if len(labels) > 1 and any(labels[:2]):
        names = [labels[0] or "Row", labels[1] or "Column"]
        yield [Entry("players:", line, 0), *(Entry(n, line, 1, in_quotes=True) for n in names)]
    if len(labels) % 2 and labels[-1]:
        yield row_of(["title:", labels[-1]], line)


def _grid(body: str, line: int) -> Grid:
    rows = []
    for source in re.split(_NEW_ROW, body):
        cells = [plain_latex(cell).strip() for cell in re.split(r"(?<!\\)&", source)]
        row = row_of(cells, line + source.rstrip().count("\n"))
        rows.append([e._replace(wraps=True) if "\n" in cells[e.column] else e for e in row])
        line += source.count("\n")
    return Grid([row for row in rows if row], "&")
