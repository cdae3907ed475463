"""Taking the formatting off LaTeX, and off a Markdown table."""

import re

from gamekit.formats.table.grid import Grid, row_of

GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
OPTION = r"(?:\[[^\]]*\])?"
_FORMATTING = (
    "text(?:bf|it|sf|tt|rm|sc)?|math(?:bf|rm|it|sf)|emph|underline|boxed|[mhf]box|bm|boldsymbol"
    "|makecell"
)
_STYLES = "centering|displaystyle|bfseries|itshape|bf|it|em|small|footnotesize|[lL]arge|hfill"
_LATEX = [
    (r"(\\[A-Za-z]+)(?=\\[A-Za-z])", r"\1 "),  # so that a command does not run on into a word
    (r"\\(?:hline|toprule|midrule|bottomrule)(?![A-Za-z])(?:\[[\d.]+\w\w\])?", ""),
    (rf"\\(?:{_STYLES})(?![A-Za-z])", ""),
    (
        rf"\\(?:cline|cmidrule(?:\(\w*\))?|hhline|noalign|cellcolor|rowcolor|color|phantom){OPTION}{GROUP}",
        "",
    ),
    (rf"\\multi(?:column|row){OPTION}{GROUP}(?:\*|{GROUP}){GROUP}", r"\3"),
    (rf"\\(?:textcolor|rotatebox){OPTION}{GROUP}{GROUP}", r"\2"),
    (rf"\\(?:diagbox|backslashbox){OPTION}{GROUP}{GROUP}", r"\1 / \2"),
    (rf"\\(?:{_FORMATTING})\s*{GROUP}", r"\1"),
    (r"(?<!\\)\$|\\[()]|\\(?:left|right)(?![A-Za-z])|\^\{?\*\}?", ""),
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


def plain_latex(cell: str) -> str:
    for _ in range(3):  # formatting may be nested
        for pattern, replacement in _LATEX if re.search(r"[\\$~{^]", cell) else ():
            cell = re.sub(pattern, replacement, cell)
    cell = re.sub(rf"\\({'|'.join(_LETTERS)})(?:\{{\}})?", lambda found: _LETTERS[found[1]], cell)
    cell = re.sub(rf"^\s*{GROUP}\s*$", r"\1", cell)
    return re.sub(r"\\([#$%&_{}])", r"\1", cell)


def piped_grid(text: str) -> Grid:
    """Markdown, or any table with a bar between its columns."""
    rows = []
    for number, line in enumerate(text.split("\n"), start=1):
        if re.fullmatch(r"[\s|+:=─━═┼┬┴├┤┌┐└┘-]*|\s*```\w*\s*", line):
            continue
        cells = re.split(r"(?<!\\)\|", re.sub(r"^\s*(\||#+ )", "", line))
        rows.append(row_of(list(map(_plain_markdown, cells)), number))
    return Grid([row for row in rows if row], "|")


def _plain_markdown(cell: str) -> str:
    cell = re.sub(r"(?<![\w)])(\*\*|__|`|\*|_)(?=\S)([^*`]+?)\1(?![\w(])", r"\2", cell.strip())
    cell = re.sub(r"<(u|b|strong)>(.*?)</\1>", r"\2", cell)
    if re.fullmatch(r"\$[^$]*[,;\\][^$]*\$|\$[A-Za-z0-9]+\$", cell):
        return plain_latex(cell)
    return re.sub(r"\\([|*_$<>])", r"\1", cell)
