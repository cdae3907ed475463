"""A strategy for a repeated game as a small machine: each state names a move and what follows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gamekit.core.errors import GameError, at, quoted
from gamekit.core.labels import read_labels
from gamekit.core.repr_mixins import HasPicture

MAX_STATES = 100

_SHAPE = '("cooperate", {"defect": "angry"}): a move, and the next state after each move seen'


class Rule(NamedTuple):
    """After a round in which this player played `mine` (None: anything) and the other `theirs`."""

    mine: str | None
    theirs: str
    then: str


class State(NamedTuple):
    name: str
    move: str
    rules: tuple[Rule, ...]


@dataclass(frozen=True, init=False, repr=False)
class Automaton(HasPicture):
    """`Automaton({state: (move, {their move: next state})})`. Play starts in the first state.

    A move is "cooperate", "defect" or an action of the stage game. If no rule fits, the state
    stays. A rule may also name a pair, (my move, their move), and then comes before the others.

    >>> grim = gk.Automaton({"calm": ("cooperate", {"defect": "angry"}), "angry": ("defect", {})})
    >>> gk.play_match(gk.catalog.give_or_take(), grim, "always defect", rounds=3).moves[0]
    ('give', 'take', 'take')
    """

    states: tuple[State, ...]
    name: str = field(compare=False)

    def __init__(self, states: Mapping[str, Any], name: str = "my strategy") -> None:
        if not isinstance(states, Mapping) or not states:
            raise GameError(f"an automaton is a dict that gives each state a pair like {_SHAPE}")
        if len(states) > MAX_STATES:
            raise GameError(f"an automaton may have {MAX_STATES} states, not {len(states):,}")
        names = read_labels(list(states), len(states), "the states")
        read = []
        for label, given in zip(names, states.values()):
            with at(f"state {quoted(label)}"):
                read.append(_read_state(label, given, names))
        vars(self).update(states=tuple(read), name=read_labels([name], 1, "the automaton")[0])


def _read_state(name: str, given: Any, names: tuple[str, ...]) -> State:
    if isinstance(given, str):
        given = (given, {})
    if not isinstance(given, list | tuple) or len(given) != 2 or not isinstance(given[1], Mapping):
        raise GameError(f"give a pair like {_SHAPE}")
    rules = []
    for seen, then in given[1].items():
        if str(then).strip() not in names:
            raise GameError(f"{quoted(then)} is not a state: choose from {', '.join(names)}")
        if isinstance(seen, tuple) and len(seen) != 2:
            raise GameError(f"{quoted(seen)} should be their move, or (my move, their move)")
        mine, theirs = (str(seen[0]).strip(), seen[1]) if isinstance(seen, tuple) else (None, seen)
        rules.append(Rule(mine, str(theirs).strip(), str(then).strip()))
    return State(name, str(given[0]).strip(), tuple(rules))
