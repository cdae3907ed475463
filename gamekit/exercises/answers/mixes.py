"""Reading a would-be mix. Whether its numbers are probabilities is for the question to say."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import sympy

from gamekit.exact.brackets import split_outside_brackets
from gamekit.exact.errors import GameError
from gamekit.exercises.answers.formulas import FormulaReader, Typed, are_rounded
from gamekit.exercises.answers.lists import read_items, read_list
from gamekit.exercises.answers.names import Names
from gamekit.games.labels import MAX_LABEL
from gamekit.games.mix import Mix

# A: 1/3, A = 1/3, P(A) = 1/3, A with probability 1/3
_LABELLED = re.compile(r"(?:[Pp]r?\((.+)\)|(.+?))\s*(?:[:=]|with prob\w*|w\.p\.)([^:=]+)")
_EDGE = re.compile(r"\s*[*·×]\s*|\s+(?:on\s+)?|(?<=[\d)%])(?=[^\W\d])")  # of A in 1/3 A
_PLUS = re.compile(r"\+")

Pairs = list[tuple[Any, Any]]


class TypedMix(Mix):
    """A mix that knows which of its probabilities were typed as decimals."""

    def __init__(self, actions: Sequence[str], typed: Sequence[Typed]) -> None:
        super().__init__(actions, (each.value for each in typed))
        self.typed = typed

    def is_rounding_of(self, target: Mix) -> bool:
        return are_rounded(self.typed, target.probabilities)


def read_chances(given: Any, labels: Sequence[str], reader: FormulaReader) -> TypedMix:
    """An action, probabilities in order, or named ones. Of two actions, one may be left out."""
    names = Names(labels, "an action")
    if isinstance(given, str) and names.whole(" ".join(given.split())) is not None:
        given = {given: 1}
    if pairs := _named(given, names, reader):
        chances = _by_name(pairs, names, reader)
    elif len(labels) == 2 and (alone := _one_probability(given, reader)):
        chances = {0: alone}
    elif items := read_list(given, len(labels)):
        chances = dict(enumerate(map(reader.read, items)))
    elif isinstance(given, str) and (found := names.find(given)) is not None:
        chances = {found: Typed(sympy.S.One)}
    else:
        raise GameError(f"there should be a probability for each of {', '.join(labels)}")
    if len(labels) == 2 and len(chances) == 1:
        [(n, known)] = chances.items()
        chances[1 - n] = Typed(reader.tidy(1 - known.value), known.places)
    typed = [chances.get(n, Typed(sympy.S.Zero)) for n in range(len(labels))]
    if reader.letters:  # judging puts them all over one line, so that must be small too
        reader.tidy(sympy.Add(*((n + 1) * each.value for n, each in enumerate(typed))))
    return TypedMix(labels, typed)


def _one_probability(given: Any, reader: FormulaReader) -> Typed | None:
    """That of the first action. A whole number is not taken, as it may be an action's number."""
    try:
        found = reader.read(given)
    except GameError:
        return None
    text = str(given).strip()
    a_list = " " in text and found.value.is_Rational and re.fullmatch(r"\S+ +\S+", text)
    a_pair = re.fullmatch(r"\d+,\d+", text) and (text == "0,1" or not text.startswith("0,"))
    return None if found.value.is_Integer or a_list or a_pair else found


def _by_name(pairs: Pairs, names: Names, reader: FormulaReader) -> dict[int, Typed]:
    """Full strategies of a tree that come to one reduced strategy are added up."""
    chances: dict[int, Typed] = {}
    seen = set()
    for name, given in pairs:
        n, typed = names.read(name), reader.read(given)
        strategy = str(name).strip().casefold() if "*" in names.labels[n] else n
        if strategy in seen:
            raise GameError("an action is named twice")
        seen.add(strategy)
        chances[n] = Typed(reader.tidy(typed.value + chances[n].value)) if n in chances else typed
    return chances


def _named(given: Any, names: Names, reader: FormulaReader) -> Pairs:
    """Each action with its probability. Names that are not actions, as in p1 = 1/3, give none."""
    if isinstance(given, Mapping):
        return list(given.items())
    items = read_items(given, names.labels)
    if not all(isinstance(item, str) for item in items):
        return []
    found = [m for item in items if (m := _LABELLED.fullmatch(item[:1_000]))]
    if found and len(found) == len(items):
        pairs = [(match[1] or match[2], match[3]) for match in found]
        actions = all(names.find(name) is not None for name, _ in pairs)
        return pairs if actions or all(":" in item for item in items) else []
    if len(items) == 1:
        items = split_outside_brackets(items[0], _PLUS, names.labels)
    terms = [term for item in items if (term := _term(item.strip(), names))]
    in_letters = all(name in reader.letters or not re.search(r"[^\W\d]", name) for name, _ in terms)
    return terms if len(terms) == len(items) and not in_letters else []


def _term(text: str, names: Names) -> tuple[str, str] | None:
    """The action and the probability in "1/3 A" or "A 1/3"."""
    edges = list(_EDGE.finditer(text, max(0, len(text) - MAX_LABEL - 5)))
    splits = [(text[edge.end() :], text[: edge.start()]) for edge in edges]
    splits += [(text[: m.start()], text[m.end() :]) for m in re.finditer(" ", text[:MAX_LABEL])][
        ::-1
    ]
    for find in (names.whole, names.find):
        for name, chance in splits:
            spelt_out = find == names.whole or len(name) > 2
            if spelt_out and re.search(r"\d|^\(.*\)$", chance) and find(name) is not None:
                return name, chance
    return None
