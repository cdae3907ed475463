"""Reading names of actions, players and options, alone or several in a row.

A name typed whole always wins: over a keyword such as "none", over a separator such as "and", and
over a short form of another name.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from gamekit.core.errors import GameError, quoted
from gamekit.core.labels import MAX_LABEL, not_among
from gamekit.normal_form.game import Game, Profile

_NONE = ("none", "nothing", "neither", "never", "no", "there is none", "there are none")
_EMPTY = re.compile(r"∅|\[ ?\]|\( ?\)|\{ ?\}|no (?:pure |such )?(?:equilibri\w+|cells?)")
_NEGATION = re.compile(r"\b(?:no(?:t|ne?|thing|body)?|neither|never|without)\b|n['’]t\b")
_FILLER = re.compile(r"^(?:play|rows?|columns?|square|move)\s+|['’]s$")
_BETWEEN = re.compile(r"[\s,;&'\"]|(?:and|then|vs|against)\b|-?>|[.!]\s*$", re.I)
_BRACKET = re.compile(r"\) ?or\b|[()\[\]{}]")  # only between whole cells
_INSIDE_CELL = re.compile(r"(?<=\w) ?[-/|] ?(?=\w)")
_WORDS = re.compile(r"[^\n,;&()\[\]{}]{1,80}")
_WORD_END = re.compile(r"(?<=\S)(?!\w)")
# What a set of one-letter names usually stands for.
_INITIALS = (
    "heads tails",
    "hawk dove",
    "cooperate defect",
    "rock paper scissors",
    "up middle down",
    "top middle bottom",
    "left middle right",
    "left centre right",
    "left center right",
)
_TRUTH = {"true": "yes", "false": "no"}
_ORDINALS = ("first", "second", "third", "fourth")


def says_none(given: Any, labels: Sequence[str] = ()) -> bool:
    if isinstance(given, str):
        word = given.strip(" .!'\"").casefold()
        empty = word in _NONE or bool(_EMPTY.fullmatch(word))
        return empty and word not in map(str.casefold, labels)
    if isinstance(given, list | tuple) and len(given) == 1:
        return says_none(given[0], labels)
    return isinstance(given, list | tuple | set | dict) and not given


def none_word(labels: Iterable[str]) -> str:
    """How to say "none" where that may be an action's name."""
    labels = list(labels)
    return next((word for word in _NONE if says_none(word, labels)), "[]")


class Names:
    """Labels to choose from. `synonyms` gives other words for some of them."""

    def __init__(
        self, labels: Sequence[str], what: str = "", synonyms: Mapping[str, str] | None = None
    ) -> None:
        self.labels, self.what = list(labels), what or "one of the choices"
        self._exact = {label: n for n, label in enumerate(self.labels)}
        self._folded: dict[str, list[int]] = {}
        for n, label in enumerate(self.labels):
            self._folded.setdefault(label.casefold(), []).append(n)
        plain = Counter(map(_plain, self.labels))
        respelt = {label: label for label in self.labels if plain[_plain(label)] == 1}
        words = {**_TRUTH, **self._spelt_out(), **(synonyms or {}), **respelt}
        self._synonyms = {_plain(w): self._exact[x] for w, x in words.items() if x in self._exact}
        self._short: dict[str, int | None] = {}

    def _spelt_out(self) -> dict[str, str]:
        sets = ({word[0]: word for word in words.split()} for words in _INITIALS)
        fitting = (words for words in sets if self._folded.keys() <= words.keys())
        return {words[label.casefold()]: label for words in fitting for label in self.labels}

    def whole(self, text: str) -> int | None:
        """The label that this is. Capitals matter only if they tell two labels apart."""
        return self._exact.get(text, _only(self._folded.get(text.casefold(), [])))

    def find(self, given: Any) -> int | None:
        """The label that this is, or that it alone can stand for."""
        text = " ".join(str(given).split())
        if (found := self.whole(text)) is not None:
            return found
        if text not in self._short:
            self._short[text] = self._loosely(text.rstrip(".!").strip(" '\""))
        return self._short[text]

    def read(self, given: Any) -> int:
        if (found := self.find(given)) is None:
            raise self.unknown(given)
        return found

    def unknown(self, given: Any) -> GameError:
        return not_among(given, self.labels, self.what)

    def _loosely(self, text: str) -> int | None:
        bare = _FILLER.sub("", text.casefold())
        for spelling in (text, bare, *([bare.removesuffix("s"), f"{bare}s"] if bare[3:] else ())):
            if (found := self.whole(spelling)) is not None:
                return found
            if _plain(spelling) in self._synonyms:
                return self._synonyms[_plain(spelling)]
        if "/" in bare:
            return self.reduced(bare)
        if bare in _NONE or not bare.replace(" ", "").replace("-", "").isalpha():
            return None
        starts = [name for name in self._folded if name.startswith(bare)]
        if len(starts) != 1 or _NEGATION.search(starts[0], len(bare)):
            return None
        return _only(self._folded[starts[0]])

    @cached_property
    def _moves(self) -> set[tuple[int, str]]:
        return {pair for name in self._folded for pair in enumerate(name.split("/"))}

    def reduced(self, text: str) -> int | None:
        """The reduced strategy of a tree, such as out/*, that a full one such as out/left is."""
        moves = [move.strip() for move in text.casefold().split("/")]
        if not self._moves.issuperset(enumerate(moves)):
            return None
        found: list[int] = []
        for name, places in self._folded.items():
            own = name.split("/")
            if len(own) == len(moves) and all(a in (b, "*") for a, b in zip(own, moves)):
                found += places
        return _only(found)

    def starting(self, text: str, start: int, run_on: bool) -> Iterator[tuple[int, int]]:
        """Each label that the text could hold from here, likeliest first, and where it ends.

        With `run_on`, the next name may follow with no gap, as in "BD".
        """
        longest = min(MAX_LABEL, len(text) - start)
        ends = [start + n for n in self._lengths if n <= longest]
        whole = [(n, end) for end in ends if (n := self.whole(text[start:end])) is not None]
        apart = [(n, end) for n, end in whole if _WORD_END.match(text, end)]
        yield from apart
        if not _BETWEEN.match(text, start) and (words := _WORDS.match(text, start)):
            stops = [m.end() for m in _WORD_END.finditer(text, start + 1, words.end())][:8]
            stops = [end for end in reversed(stops) if _WORD_END.match(text, end)]
            found = ((self.find(text[start:end]), end) for end in stops)
            yield from ((n, end) for n, end in found if n is not None)
            yield from whole if run_on else ()

    @cached_property
    def _lengths(self) -> list[int]:
        return sorted(set(map(len, self.labels)), reverse=True)


def _plain(text: str) -> str:
    """Without the spaces and marks that people vary. Those beside a digit may matter."""
    marks = r"['’_]|(?<=[^\W\d])[\s-]+(?=\w)|(?<=,) "
    return re.sub(marks, "", text.casefold().replace("−", "-"))


def _only(found: Sequence[int]) -> int | None:
    return found[0] if len(found) == 1 else None


def player_synonyms(players: Sequence[str]) -> dict[str, str]:
    """Other ways to name each player. Players whose names hold numbers go by those alone."""
    if any(character.isdigit() for name in players for character in name):
        numbers = {name: found[0] for name in players if (found := re.search(r"\d+", name))}
        return {f"{word}{n}": name for name, n in numbers.items() for word in ("", "p", "player ")}
    return {
        word: name
        for n, (name, nth) in enumerate(zip(players, _ORDINALS), start=1)
        for word in (f"player {n}", f"p{n}", str(n), f"{nth} player")
    } | {f"{the}{name} player": name for name in players for the in ("", "the ")}


def read_names(given: Any, *choices: Names) -> list[int]:
    """Names in a row: one from each of `choices` in turn, and so on round again."""
    text = re.sub(r"[^\S\n]+", " ", _flattened(given))
    waiting: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    tried, furthest, short = set[tuple[int, int]](), (0, 0), False
    while waiting:
        start, found = waiting.pop()
        turn = len(found) % len(choices)
        if start == len(text) and found and not turn:
            return list(found)
        if (start, turn) in tried:
            continue
        tried.add((start, turn))
        short |= bool(turn) and text[start : start + 1] in ("", ")", "]")
        more = turn + 1 < len(choices)
        onward = [(end, (*found, n)) for n, end in choices[turn].starting(text, start, more)]
        gaps = _BETWEEN, _INSIDE_CELL if turn else _BRACKET
        onward += [(m.end(), found) for gap in gaps if (m := gap.match(text, start))]
        if not onward and not text[start - 1 : start].isalnum():
            furthest = max(furthest, (start, turn))
        waiting += reversed(onward)
    if short and choices[1:]:
        raise GameError(f"{quoted(text)} does not name one action for each player")
    stuck = _WORDS.match(text, furthest[0])
    raise choices[furthest[1]].unknown(stuck[0] if stuck else text)


def _flattened(given: Any) -> str:
    """A line for each item, since no name holds a line break."""
    if isinstance(given, list | tuple | set):
        lines = "\n".join(map(_flattened, given))
        return f"({lines})" if len(given) > 1 else lines
    return str(given)


def read_actions(given: Any, labels: Sequence[str]) -> list[int]:
    """Some different actions, or "none"."""
    return [] if says_none(given, labels) else sorted(set(read_names(given, Names(labels))))


def read_cells(given: Any, game: Game) -> list[Profile]:
    """Cells written as "(A, C), (B, D)", or "none"."""
    if says_none(given):
        return []
    choices = [
        Names(own, f"one of {who}'s actions") for who, own in zip(game.players, game.actions)
    ]
    found, size = read_names(given, *choices), len(choices)
    return sorted({tuple(found[n : n + size]) for n in range(0, len(found), size)})
