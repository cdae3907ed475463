"""Blocks as LaTeX, for a document that loads amsmath."""

from typing import Any

from gamekit.display.blocks import Aside, Block, Callout, Code, Fold, Table, blocks_of, lines_of
from gamekit.exact.prose import Math, Prose, Styled
from gamekit.exact.steps import Step, Steps

_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {character: "{" + character + "}" for character in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "−": "$-$",
        "≤": r"$\le$",
        "≥": r"$\ge$",
        "→": r"$\to$",
        "✓": "",
        "✗": "",
        "\n": " ",
        "\r": " ",
    }
)
_LOOKS = {"strong": r"\textbf", "marked": r"\underline", "struck": r"\textit"}


def as_latex(content: Any) -> str:
    return "\n\n".join(map(_block, blocks_of(content)))


def escaped(text: str) -> str:
    return text.translate(_ESCAPES)


def _block(block: Block) -> str:
    match block:
        case Steps():
            items = (rf"\item {_block(step)}" for step in block)
            return "\n".join([r"\begin{enumerate}", *items, r"\end{enumerate}"]) if block else ""
        case Step(sentence, lines):
            return "\n".join([_prose(sentence), *(rf"\par\quad {_prose(line)}" for line in lines)])
        case Table():
            return _table(block)
        case Fold(summary, content):
            return rf"\textbf{{{escaped(summary)}}}" + "\n\n" + as_latex(content)
        case Callout(content):
            return as_latex(content)
        case Aside(words):
            return rf"{{\small {_prose(words)}}}"
        case Code(text):
            return "\n".join(rf"\par\texttt{{{escaped(line)}}}" for line in text.splitlines())
    return _prose(block)


def _table(table: Table) -> str:
    align = "c" if table.centred else "l"

    def cell(content: Any) -> str:
        lines = list(map(_prose, lines_of(content)))
        stacked = r" \\ ".join(lines)
        return (
            stacked
            if len(lines) < 2
            else rf"\begin{{tabular}}{{@{{}}{align}@{{}}}}{stacked}\end{{tabular}}"
        )

    rows = [row for row in (table.header, *table.rows) if row]
    columns = f"|{align}" * max(map(len, rows), default=1) + "|"
    body = (" & ".join(map(cell, row)) + r" \\ \hline" for row in rows)
    return "\n".join([rf"\begin{{tabular}}{{{columns}}} \hline", *body, r"\end{tabular}"])


def _prose(words: Prose) -> str:
    return "".join(map(_part, words.parts))


def _part(part: str | Math | Styled) -> str:
    if isinstance(part, Styled):
        return f"{_LOOKS[part.look]}{{{_prose(part.body)}}}" if part.look else _prose(part.body)
    return f"${part.latex}$" if isinstance(part, Math) else escaped(part)
