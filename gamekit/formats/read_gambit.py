"""Reading Gambit's files: .nfg in both of its forms, and .efg."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from typing import Any, TypeVar

import sympy

from gamekit.core.errors import GameError, quoted
from gamekit.core.parsing.coerce import to_exact
from gamekit.extensive_form.position import MAX_DEPTH, Path, place_of
from gamekit.extensive_form.tree import Chance, Decision, Leaf, Node, Tree
from gamekit.formats.encodings import check_cells
from gamekit.normal_form.game import Game
from gamekit.normal_form.payoff_arrays import MAX_PLAYERS, nested

_STRING = r'"(?:[^"\\]|\\.)*"'
_TOKEN = re.compile(_STRING + r'|[{}"]|[^\s{}",]+', re.DOTALL)
_DECISION = re.compile(
    rf"p\s*{_STRING}[\s,]*([0-9]{{1,9}})[\s,]+([0-9]{{1,9}})|{_STRING}", re.DOTALL
)
_RENAMED = "Names that were repeated have been numbered."

Item = TypeVar("Item")
Payoffs = tuple[sympy.Expr, ...]


class _Words:
    """A file's words in order. An error names the line that was reached."""

    def __init__(self, text: str) -> None:
        self.text, self.words, self.place = text, _TOKEN.finditer(text), 0
        self.next = next(self.words, None)
        self.notes: list[str] = []

    @property
    def ahead(self) -> str:
        return self.next[0] if self.next else ""

    def error(self, problem: str) -> GameError:
        return GameError(f"line {self.text.count(chr(10), 0, self.place) + 1}: {problem}")

    def take(self, pattern: str, what: str) -> str:
        word, self.place = self.ahead, self.next.start() if self.next else len(self.text.rstrip())
        if not word or not re.fullmatch(pattern, word, re.DOTALL):
            raise self.error(
                f"expected {what}, but " + (f"found {quoted(word)}" if word else "the file ends")
            )
        self.next = next(self.words, None)
        return word

    def string(self) -> str:
        """The space that keeps a last backslash from the closing quote is not part of it."""
        text = self.take('".*"', "a name in quotes")[1:-1]
        return re.sub(r'\\(["\\])|(\\) \Z', r"\1\2", text)

    def optional_string(self) -> str:
        return self.string() if self.ahead[:1] == '"' else ""

    def count(self, what: str) -> int:
        return int(self.take("[0-9]{1,9}", what))

    def number(self) -> sympy.Expr:
        word = self.take(r"[-+]?[0-9./]+(?:[eE][-+]?[0-9]+)?", "a number")
        try:
            return to_exact(int(word) if re.fullmatch("-?[0-9]{1,50}", word) else word)
        except GameError as error:
            raise self.error(str(error)) from None

    def braced(self, item: Callable[[], Item]) -> list[Item]:
        self.take("{", "{")
        items = []
        while self.ahead != "}":
            items.append(item())
        self.take("}", "}")
        return items

    def payoffs(self, values: Sequence[sympy.Expr], players: Sequence[str]) -> Payoffs:
        if len(values) != len(players):
            raise self.error(f"an outcome has {len(values)} payoffs for {len(players)} players")
        return tuple(values)

    def names(self, given: Sequence[str], blank: str = "") -> list[str]:
        """Gambit allows empty and repeated names, and the kit does not."""
        names: dict[str, None] = {}
        for n, name in enumerate(given, start=1):
            name = " ".join(name.split()) or f"{blank}{n}"
            while name in names:
                name, self.notes = f"{name} ({n})", [_RENAMED]
            names[name] = None
        return list(names)

    def heading(self, kind: str, version: str) -> tuple[str, list[str]]:
        self.take(kind, kind)
        self.take(version, f"version {version}")
        self.take("[RD]", "R or D")
        title, players = self.string(), self.names(self.braced(self.string), "Player ")
        if not 1 <= len(players) <= MAX_PLAYERS:
            raise self.error(f"a game may have from 1 to {MAX_PLAYERS} players")
        return title, players

    def end(self) -> None:
        if self.next:
            self.place = self.next.start()
            raise self.error(f"the game is complete, but {quoted(self.ahead)} follows it")


def read_nfg(text: str) -> Game:
    words = _Words(text)
    title, players = words.heading("NFG", "1")
    given: list[Any] = words.braced(
        lambda: (
            words.braced(words.string) if words.ahead == "{" else words.count("a number of actions")
        )
    )
    shape = [own if isinstance(own, int) else len(own) for own in given]
    if len(shape) != len(players) or 0 in shape:
        raise words.error(f"each of the {len(players)} players needs at least one action")
    check_cells(size := prod(shape))
    actions = [words.names([""] * own if isinstance(own, int) else own) for own in given]
    source = words.optional_string()
    if words.ahead == "{":
        cells = _by_outcome(words, players, size)
    else:
        cells = [tuple(words.number() for _ in players) for _ in range(size)]
    words.end()
    in_file = dict(zip(first_player_fastest(shape), cells))
    flat = zip(*(in_file[cell] for cell in product(*map(range, shape))))
    arrays = [nested(own, shape) for own in flat]
    return Game(
        *arrays, actions=actions, players=players, title=title, source=source, notes=words.notes
    )


def _by_outcome(words: _Words, players: list[str], size: int) -> list[Payoffs]:
    def outcome() -> Payoffs:
        items = words.braced(lambda: words.string() if words.ahead[:1] == '"' else words.number())
        return words.payoffs(items[1:], players)

    outcomes, cells = [(sympy.S.Zero,) * len(players), *words.braced(outcome)], []
    for _ in range(size):
        if (n := words.count("an outcome's number")) >= len(outcomes):
            raise words.error(f"there is no outcome {n}")
        cells.append(outcomes[n])
    return cells


def first_player_fastest(shape: Sequence[int]) -> list[tuple[int, ...]]:
    return [cell[::-1] for cell in product(*map(range, reversed(shape)))]


def read_efg(text: str) -> Tree:
    reader = _TreeReader(_Words(text))
    root = reader.node((sympy.S.Zero,) * len(reader.players), ())
    reader.words.end()
    return Tree(
        root, reader.players, title=reader.title, source=reader.source, notes=reader.words.notes
    )


class _TreeReader:
    """Nodes come parents first. Once described, a set or an outcome may be just a number."""

    def __init__(self, words: _Words) -> None:
        self.words, self.nodes = words, 0
        self.title, self.players = words.heading("EFG", "2")
        self.source = words.optional_string()
        self.sets: dict[tuple[int, int], tuple[str, list[Any]]] = {}
        self.set_names: set[tuple[int, str]] = set()
        self.sizes = Counter((int(who), int(n)) for who, n in _DECISION.findall(words.text) if who)
        self.outcomes: dict[int, Payoffs] = {0: (sympy.S.Zero,) * len(self.players)}

    def node(self, so_far: Payoffs, path: Path) -> Node:
        words, self.nodes = self.words, self.nodes + 1
        check_cells(self.nodes)
        if len(path) > MAX_DEPTH:
            raise words.error(f"a tree may be at most {MAX_DEPTH} moves deep")
        kind = words.take("[cpt]", "a node: c, p or t")
        words.string()
        if kind == "t":
            return Leaf(*self._plus_outcome(so_far))
        player = words.count("a player's number") if kind == "p" else 0
        if kind == "p" and not 1 <= player <= len(self.players):
            raise words.error(f"there is no player {player}")
        name, moves = self._set(player, path)
        so_far, place = self._plus_outcome(so_far), words.place
        labels = words.names([move[0] for move in moves])
        children = [self.node(so_far, (*path, label)) for label in labels]
        try:
            if player:
                return Decision(self.players[player - 1], dict(zip(labels, children)), name)
            return Chance({k: (move[1], child) for k, move, child in zip(labels, moves, children)})
        except GameError as error:
            words.place = place
            raise words.error(str(error)) from None

    def _set(self, player: int, path: Path) -> tuple[str | None, list[Any]]:
        """A set of one node that is named after its place is a decision with no `knows`."""
        words = self.words
        key = player, words.count("an information set's number")
        name = " ".join(words.optional_string().split()) or f"set {key[1]}"
        moves = None
        if words.ahead == "{":
            moves = words.braced(lambda: (words.string(), player or words.number()))
        if key not in self.sets:
            if moves is None:
                raise words.error(f"information set {key[1]} has no list of moves")
            while (player, name) in self.set_names:
                name += f" ({key[1]})"
            self.sets[key] = name, moves
            self.set_names.add((player, name))
        elif moves not in (None, self.sets[key][1]):
            raise words.error(f"information set {key[1]} had different moves before")
        name, moves = self.sets[key]
        return None if self.sizes[key] == 1 and name == place_of(path) else name, moves

    def _plus_outcome(self, so_far: Payoffs) -> Payoffs:
        """Outcomes along a path add up."""
        words = self.words
        number = words.count("an outcome's number")
        words.optional_string()
        if words.ahead == "{":
            payoffs = words.payoffs(words.braced(words.number), self.players)
            if self.outcomes.setdefault(number, payoffs) != payoffs:
                raise words.error(f"outcome {number} had different payoffs before")
        if number not in self.outcomes:
            raise words.error(f"outcome {number} has no payoffs")
        return tuple(a + b for a, b in zip(so_far, self.outcomes[number]))
