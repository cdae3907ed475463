"""Any text as LaTeX that compiles with no extra package, and stays text."""

import re
import unicodedata
from functools import cache

from gamekit.core.parsing.tokenizer import GREEK

_SYMBOLS = dict(
    zip("≤≥≠→←×·±∞≈", ["le", "ge", "ne", "to", "gets", "times", "cdot", "pm", "infty", "approx"])
)
_LETTERS = dict(zip("ßøØłŁæÆœŒı", ["ss", "o", "O", "l", "L", "ae", "AE", "oe", "OE", "i"]))
_T1_LETTERS = dict(
    zip('đĐðÐþÞŋŊ"', ["dj", "DJ", "dh", "DH", "th", "TH", "ng", "NG", "textquotedbl"])
)
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0326\u0327\u0328",
        "`'^~=u.\"rHvdcck",
    )
)
_T1 = r"{\fontencoding{T1}\selectfont %s}"
_SPELLINGS = (
    {character: "\\" + character for character in "#$%&_{}"}
    | {character: "{" + character + "}" for character in "[]*"}
    | {character: rf"$\{name}$" for character, name in (GREEK | _SYMBOLS).items()}
    | {character: rf"\{name}{{}}" for character, name in _LETTERS.items()}
    | {character: _T1 % rf"\{name}" for character, name in _T1_LETTERS.items()}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "ο": "$o$",
        "−": "$-$",
        "′": "$'$",
        "²": "$^2$",
        "³": "$^3$",
        "…": r"\dots{}",
        "–": "--",
        "—": "---",
        "‘": "`",
        "’": "'",
        "“": "``",
        "”": "''",
        "✓": "",
        "✗": "",
    }
)


def escaped(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    return re.sub(r"[^A-Za-z0-9 .,:;()/+=?!@'`-]", lambda match: _spelt(match[0]), text)


@cache
def _spelt(character: str) -> str:
    if character in _SPELLINGS:
        return _SPELLINGS[character]
    if character.isspace() or unicodedata.category(character).startswith("C"):
        return " "
    base, *marks = list(unicodedata.normalize("NFD", character))
    if not (base.isascii() and base.isalpha()):
        return _by_engine(character, rf"\allowbreak{{[U+{ord(character):04X}]}}")
    known = [_ACCENTS[mark] for mark in marks if mark in _ACCENTS][:1]
    letter = rf"\{known[0]}{{{base}}}" if known else base
    letter = _T1 % letter if known == ["k"] else letter
    return letter if len(known) == len(marks) else _by_engine(character, letter)


def _by_engine(character: str, fallback: str) -> str:
    """The character itself for XeTeX and LuaTeX, and the nearest that pdfTeX can print."""
    return rf"\ifdefined\Umathchar{{{character}}}\else{{{fallback}}}\fi{{}}"
