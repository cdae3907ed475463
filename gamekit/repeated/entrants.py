"""Who may enter a tournament: an automaton, or a function of the moves so far."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from gamekit.core.errors import GameError, quoted
from gamekit.core.labels import read_labels
from gamekit.core.step_limit import FunctionFailed, call_guarded
from gamekit.repeated.automaton import Automaton
from gamekit.repeated.game import CompiledAutomaton, RepeatedGame, action_meant, compile_automaton
from gamekit.repeated.strategies import AutomatonLike

Mover = Callable[[list[int], list[int]], int]  # from both players' moves so far to the next
Player = AutomatonLike | Callable[[list[str], list[str]], str]
Players = Sequence[Player] | Mapping[str, Player]  # a list, or a dict that names them


class Withdrawn(GameError):
    def __init__(self, name: str, words: str) -> None:
        super().__init__(words)
        self.name = name


class Entrant(NamedTuple):
    name: str
    fresh: Callable[[], Mover]  # makes a player for one match


def read_entrants(repeated: RepeatedGame, given: Players, seat: int) -> list[Entrant]:
    if not isinstance(given, Mapping | list | tuple) or len(given) < 2:
        raise GameError("a tournament needs a list of two or more strategies")
    strategies = list(given.values() if isinstance(given, Mapping) else given)
    entrants = [entrant_of(repeated, strategy, seat=seat) for strategy in strategies]
    names = list(given) if isinstance(given, Mapping) else _numbered([e.name for e in entrants])
    labels = read_labels(names, len(entrants), "the strategies")
    return [entrant_of(repeated, one, name, seat) for one, name in zip(strategies, labels)]


def _numbered(names: list[str]) -> list[str]:
    return [
        f"{name} ({names[:n].count(name) + 1})" if name in names[:n] else name
        for n, name in enumerate(names)
    ]


def entrant_of(repeated: RepeatedGame, strategy: Any, name: str = "", seat: int = 0) -> Entrant:
    if callable(strategy) and not isinstance(strategy, Automaton):
        name = name or getattr(strategy, "__name__", "<").split("<")[0] or "my function"
        return Entrant(name, lambda: _asking(repeated, strategy, name, seat))
    machine = compile_automaton(repeated, seat, strategy)
    return Entrant(name or machine.name, lambda: _following(machine))


def _following(machine: CompiledAutomaton) -> Mover:
    state = 0

    def move(mine: list[int], theirs: list[int]) -> int:
        nonlocal state
        if mine:
            state = machine.table[state][mine[-1]][theirs[-1]]
        return machine.moves[state]

    return move


def _asking(repeated: RepeatedGame, function: Any, name: str, seat: int) -> Mover:
    actions = repeated.stage.actions
    seen: tuple[list[str], list[str]] = [], []

    def move(mine: list[int], theirs: list[int]) -> int:
        if mine:
            seen[0].append(actions[seat][mine[-1]])
            seen[1].append(actions[1 - seat][theirs[-1]])
        when = f"in round {len(mine) + 1} it"
        try:
            answer = call_guarded(function, list(seen[0]), list(seen[1]))
        except FunctionFailed as failure:
            raise Withdrawn(name, f"{when} {failure}") from None
        try:
            return action_meant(repeated, seat, answer.strip() if isinstance(answer, str) else "")
        except GameError:
            gave = "nothing (is a return missing?)" if answer is None else quoted(answer)
            words = f"{when} returned {gave}, and the moves are {', '.join(actions[seat])}"
            raise Withdrawn(name, words) from None

    return move
