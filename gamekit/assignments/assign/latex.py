"""Printable LaTeX. It needs only amsmath, amssymb, geometry and graphicx."""

from collections.abc import Iterable
from typing import Any

from gamekit.assignments.roster import Student
from gamekit.display.latex import FITTED, as_latex, escaped

_PREAMBLE = rf"""\documentclass[11pt]{{article}}
\usepackage[margin=2.2cm]{{geometry}}
\usepackage{{amsmath,amssymb,graphicx}}
% For names in other alphabets, compile with xelatex or lualatex and choose a font that has them:
% \usepackage{{fontspec}} \setmainfont{{Noto Serif}}
{FITTED}
\setlength{{\parindent}}{{0pt}}
\setlength{{\parskip}}{{0.6em}}
\renewcommand{{\arraystretch}}{{1.3}}
\raggedright
\raggedbottom
\begin{{document}}
"""


def printed_question(heading: str, content: Any, room: int = 0) -> str:
    """With `room`, in centimetres, to write an answer in."""
    text = rf"\subsection*{{{escaped(heading)}}}" + "\n" + as_latex(content, fit=True)
    return text + (rf"\par\nobreak\vspace*{{{room}cm}}\filbreak" if room else "")


def printed_sheet(title: str, student: Student, code: str, questions: Iterable[str]) -> str:
    whose = escaped(student.name_and_id) or r"Name: \rule{7cm}{0.4pt}"
    head = rf"\setcounter{{page}}{{1}}\section*{{{escaped(title)}}}"
    return "\n\n".join([head, rf"{whose}\hfill Sheet \texttt{{{code}}}", *questions, r"\clearpage"])


def document(sheets: Iterable[str]) -> bytes:
    return (_PREAMBLE + "\n\n".join(sheets) + "\n\\end{document}\n").encode()
