"""Tables in Markdown and LaTeX, with their formatting taken off."""

import re

from gamekit.formats.grid import Grid, row_of

_GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
_OPTION = r"(?:\[[^\]]*\])?"
_FORMATTING = (
    "text(?:bf|it|sf|tt|rm)?|math(?:bf|rm|it)|emph|underline|boxed|mbox|hbox|bm|boldsymbol|makecell"
)
_LATEX = [
    (
        rf"\\(?:hline|toprule|midrule|bottomrule|centering|displaystyle|bfseries|small|large)\b{_OPTION}",
        "",
    ),
    (
        rf"\\(?:cline|cmidrule(?:\(\w*\))?|hhline|noalign|cellcolor|rowcolor|color){_OPTION}{_GROUP}",
        "",
    ),
    (rf"\\multi(?:column|row){_OPTION}{_GROUP}(?:\*|{_GROUP}){_GROUP}", r"\3"),
    (rf"\\(?:textcolor|rotatebox){_OPTION}{_GROUP}{_GROUP}", r"\2"),
    (rf"\\(?:diagbox|backslashbox){_OPTION}{_GROUP}{_GROUP}", r"\1 / \2"),
    (rf"\\(?:{_FORMATTING})\s*{_GROUP}", r"\1"),
    (r"(?<!\\)\$|\\[()]|\\left|\\right|\^\{?\*\}?", ""),
    (r"\\[,;:! ]|\\q?quad\b|(?<!\\)~", " "),
    (r"\{([,\[\]*])\}", r"\1"),
]
_LETTERS = {
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textasciitilde": "~",
    "textasciicircum": "^",
}


def latex_grid(text: str) -> Grid:
    text = re.sub(r"(?<!\\)%.*", "", text)
    text = re.sub(r"\\(begin|end)\{[pb]?matrix\}", r"\\\1{array}{}", text)
    opening = re.search(
        rf"\\begin\s*\{{(tabular|array)(?:([*x])\}}{_GROUP}|\}})\s*{_OPTION}\s*{_GROUP}", text
    )
    start = opening.end() if opening else 0
    body = re.split(r"\\end\s*\{(?:tabular|array)", text[start:])[0]
    rows, line = [], text.count("\n", 0, start) + 1
    for source in re.split(r"\\\\\*?(?:\[-?[\d.]+\w\w\])?|\\tabularnewline", body):
        line += source.count("\n")
        rows.append(row_of([_plain_latex(cell) for cell in re.split(r"(?<!\\)&", source)], line))
    if caption := re.search(rf"\\caption{_OPTION}{_GROUP}", text):
        rows.append(row_of(["title:", _plain_latex(caption[1])], line))
    return Grid([row for row in rows if row], "&")


def _plain_latex(cell: str) -> str:
    for _ in range(3):  # formatting may be nested
        for pattern, replacement in _LATEX if re.search(r"[\\$~{^]", cell) else ():
            cell = re.sub(pattern, replacement, cell)
    cell = re.sub(rf"\\({'|'.join(_LETTERS)})(?:\{{\}})?", lambda found: _LETTERS[found[1]], cell)
    cell = re.sub(rf"^\s*{_GROUP}\s*$", r"\1", cell)
    return re.sub(r"\\([#$%&_{}])", r"\1", cell)


def piped_grid(text: str) -> Grid:
    """Markdown, or any table with a bar between its columns."""
    rows = []
    for number, line in enumerate(text.split("\n"), start=1):
        if re.fullmatch(r"[\s|+:=─━═┼┬┴├┤┌┐└┘-]*|\s*```.*", line):
            continue
        cells = re.split(r"(?<!\\)\|", re.sub(r"^\s*(\||#+ )", "", line))
        rows.append(row_of(list(map(_plain_markdown, cells)), number))
    return Grid([row for row in rows if row], "|")


def _plain_markdown(cell: str) -> str:
    cell = re.sub(r"(?<![\w)])(\*\*|__|`|\*|_)(?=\S)([^*`]+?)\1(?![\w(])", r"\2", cell.strip())
    cell = re.sub(r"<(u|b|strong)>(.*?)</\1>", r"\2", cell)
    if re.fullmatch(r"\$[^$]*[,;\\][^$]*\$|\$[A-Za-z0-9]+\$", cell):
        return _plain_latex(cell)
    return re.sub(r"\\([|*_$<>])", r"\1", cell)
