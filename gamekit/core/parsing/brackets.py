"""Finding matching brackets in typed text. Any kind closes any other, as in the interval [0, 1)."""

import re
from collections.abc import Iterable

_STEPS = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)


def closing_bracket(text: str) -> int:
    """Where the bracket that opens the text is closed, or -1."""
    depth = 0
    for n, character in enumerate(text):
        depth += _STEPS.get(character, 0)
        if depth <= 0:
            return n if n else -1
    return -1


def is_bracketed(text: str) -> bool:
    """Whether the first character is a bracket that the last one closes."""
    return 0 < closing_bracket(text) == len(text) - 1


def split_outside_brackets(
    text: str, separator: re.Pattern[str], names: Iterable[str] = ()
) -> list[str]:
    """The pieces between separators. Nothing inside one of `names` counts, in any capitals."""
    awkward = [name for name in names if not name.isalnum() or separator.search(name)]
    name = "|".join(map(re.escape, sorted(awkward, key=len, reverse=True))) or "(?!)"
    marks = rf"(?<!\w)(?i:{name})(?!\w)|(?P<bracket>[][(){{}}])|(?P<between>{separator.pattern})"
    parts, start, depth = [], 0, 0
    for match in re.finditer(marks, text):
        depth += _STEPS.get(match["bracket"], 0)
        if match["between"] and depth == 0:
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]]
