"""Reading values that say what they are for, as in `Bob = 0`, `P(A): 1/3` or `3/7 A`.

A label is never ignored unless it is a plain unknown, such as p or x1.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any

from gamekit.ask.answer_parsing.lists import read_items, read_list
from gamekit.ask.answer_parsing.names import Names
from gamekit.core.errors import GameError, quoted
from gamekit.core.labels import MAX_LABEL
from gamekit.core.parsing.brackets import split_outside_brackets

_LABELLED = re.compile(r"(.+?)\s*(?:[:=]|with prob\w*|w\.p\.)([^:=]+)", re.S)
_FUNCTION = re.compile(r"[^\W\d]\w*\*?\s*\((.+)\)|[pq]_?\{?(\D[^{}]*)\}?")  # P(A), pA, q_A
_UNKNOWN = re.compile(r"1(?:\s*[-−]\s*[a-z]\d?)+|[a-zPQ]_?(\d?)\*?")
_EDGE = re.compile(r"\s*[*·×]\s*|\s+(?:on\s+)?|(?<=[\d)%])(?=[^\W\d])")  # before A in 1/3 A
_GAP = re.compile(r" (?:[-–—] )?")  # after A in A 1/3
_PLUS = re.compile(r"\+")

Pairs = list[tuple[Any, Any]]


def subject_of(label: str, names: Names) -> str | None:
    """The name that a label speaks of, as it was typed."""
    label = label.strip()
    if names.whole(label) is None and (inner := _FUNCTION.fullmatch(label)):
        if inner[1] and names.find(inner[1]) is not None:
            return inner[1]
        if inner[2] and names.whole(inner[2]) is not None:
            return inner[2]
    return None if names.find(label) is None else label


def by_name(given: Any, names: Names, parameters: Collection[str] = ()) -> Pairs:
    """Each name with its value, or nothing if the values go by their order."""
    if isinstance(given, Mapping):
        return list(given.items())
    items = read_items(given, names.labels)
    if not all(isinstance(item, str) for item in items):
        return []
    found = [_LABELLED.fullmatch(item[:1_000]) for item in items]
    if not any(found):
        return _terms(items, names, parameters)
    subjects = [match and subject_of(match[1], names) for match in found]
    alone = len(found) == 1 and subjects[0] in ("p", "q") and subjects[0] not in names.labels
    if all(subjects) and not alone:
        return [(subject, match[2]) for subject, match in zip(subjects, found) if match]
    for place, (match, subject) in enumerate(zip(found, subjects)):
        if not match or (_is_unknown(match[1], place) and names.whole(match[1]) is None):
            continue
        if not subject:
            raise names.unknown(match[1])
        if names.find(subject) != place:
            raise GameError(f"{quoted(match[1])} is out of its place: name every value, or none")
    return []


def _is_unknown(label: str, place: int) -> bool:
    """If it has a number, that must be its place, counted from 0 or from 1."""
    found = _UNKNOWN.fullmatch(label)
    return found is not None and (not found[1] or int(found[1]) - place in (0, 1))


def in_order(given: Any, count: int) -> list[Any] | None:
    """Exactly `count` values, less any labels. Call it only if `by_name` gave nothing."""
    items = read_list(given, count)
    return items and [
        found[2] if isinstance(item, str) and (found := _LABELLED.fullmatch(item)) else item
        for item in items
    ]


def one_for_each(given: Any, names: Names, parameters: Collection[str] = ()) -> list[Any] | None:
    """A value for each name, in the names' order."""
    if not (pairs := by_name(given, names, parameters)):
        return in_order(given, len(names.labels))
    values = {names.read(name): value for name, value in pairs}
    whole = len(pairs) == len(values) == len(names.labels)
    return [values[n] for n in sorted(values)] if whole else None


def _terms(items: list[str], names: Names, parameters: Collection[str]) -> Pairs:
    """As in 1/3 A + 2/3 B, unless each name could be a letter or a number of the value itself."""
    if len(items) == 1:
        items = split_outside_brackets(items[0], _PLUS, names.labels)
    terms = [term for item in items if (term := _term(item.strip(), names))]
    unclear = all(name in parameters or not re.search(r"[^\W\d]", name) for name, _ in terms)
    return terms if len(terms) == len(items) and not unclear else []


def _term(text: str, names: Names) -> tuple[str, str] | None:
    edges = _EDGE.finditer(text, max(0, len(text) - MAX_LABEL - 5))
    splits = [(text[edge.end() :], text[: edge.start()]) for edge in edges]
    gaps = reversed(list(_GAP.finditer(text, 0, MAX_LABEL + 5)))
    splits += [(text[: gap.start()], text[gap.end() :]) for gap in gaps]
    for find in (names.whole, names.find):
        for name, value in splits:
            spelt_out = find == names.whole or len(name) > 2
            if spelt_out and re.search(r"\d|^\(.*\)$", value) and find(name) is not None:
                return name, value
    return None
