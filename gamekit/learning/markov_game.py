"""A game with states: where the players are decides what they earn and where they go next."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NamedTuple

from gamekit.core import labels
from gamekit.core.errors import GameError, at, quoted
from gamekit.core.parsing.coerce import fraction, to_exact
from gamekit.core.repr_mixins import RichRepr
from gamekit.core.step_limit import FunctionFailed, call_guarded

MAX_STATES = 2_000
MAX_ENTRIES = 100_000  # states times joint actions


class Outcome(NamedTuple):
    chance: Fraction
    payoffs: tuple[Fraction, ...]
    state: int


@dataclass(frozen=True, init=False, repr=False)
class MarkovGame(RichRepr):
    """`MarkovGame(start, actions, step)`, where `actions` has a list of names for each player.

    `step(state, action, action)` returns `(payoffs, next state)`, or, if chance has a say, a list
    of `(probability, payoffs, next state)`. The states are whatever can be reached from `start`.
    Play never ends: to finish an episode, go back to the start.

    >>> def step(state, a, b):
    ...     return ((1, 1), "together") if a == b else ((0, 0), "apart")
    >>> gk.MarkovGame("apart", [["left", "right"]] * 2, step).states
    ('apart', 'together')
    """

    states: tuple[Hashable, ...]
    actions: tuple[tuple[str, ...], ...]
    players: tuple[str, ...]
    outcomes: tuple[tuple[tuple[Outcome, ...], ...], ...]  # by state, then by joint action
    title: str
    notes: str

    def __init__(
        self,
        start: Hashable,
        actions: Sequence[Sequence[str]],
        step: Callable[..., Any],
        players: Sequence[str] | None = None,
        title: str = "",
        notes: str = "",
    ) -> None:
        names = _read_actions(actions)
        if not callable(step):
            raise GameError(f"step must be a function of a state and actions, not {quoted(step)}")
        who = labels.default_players(len(names)) if players is None else players
        vars(self).update(actions=names, players=labels.read_labels(who, len(names), "the players"))
        states, outcomes = _explored(start, names, step)
        vars(self).update(states=states, outcomes=outcomes, title=str(title), notes=str(notes))


def _read_actions(given: Any) -> tuple[tuple[str, ...], ...]:
    lists = isinstance(given, list | tuple) and all(isinstance(x, list | tuple) for x in given)
    if not lists or len(given) < 2 or not all(given):
        raise GameError("actions must hold a list of names for each of two or more players")
    return tuple(labels.read_labels(own, len(own), "the actions") for own in given)


def _explored(start: Any, actions: Sequence[Sequence[str]], step: Any) -> tuple[Any, Any]:
    states: list[Hashable] = []
    numbers: dict[Hashable, int] = {}
    most = min(MAX_STATES, MAX_ENTRIES // prod(map(len, actions)))

    def number(state: Any) -> int:
        try:
            known = state in numbers
        except TypeError:
            raise GameError(
                f"the state {quoted(state)} must be text, a number or a tuple"
            ) from None
        if not known:
            if len(states) == most:
                raise GameError(f"a game with these actions may have at most {most:,} states")
            numbers[state] = len(states)
            states.append(state)
        return numbers[state]

    def outcomes(state: Hashable, joint: tuple[str, ...]) -> tuple[Outcome, ...]:
        with at(f"in state {quoted(state)} after ({', '.join(joint)})"):
            try:
                given = call_guarded(step, state, *joint)
            except FunctionFailed as failure:
                raise GameError(f"step {failure}") from None
            return _read_outcomes(given, len(actions), number)

    number(start)
    table = [tuple(outcomes(state, joint) for joint in product(*actions)) for state in states]
    return tuple(states), tuple(table)


def _read_outcomes(given: Any, players: int, number: Any) -> tuple[Outcome, ...]:
    ways = [(1, *given)] if isinstance(given, tuple) else given
    if not isinstance(ways, list) or not all(isinstance(w, tuple) and len(w) == 3 for w in ways):
        raise GameError(
            "step must return (payoffs, next state) or a list of (probability, payoffs, next state)"
        )
    read = []
    for chance, payoffs, state in ways:
        if not isinstance(payoffs, list | tuple) or len(payoffs) != players:
            raise GameError(f"{quoted(payoffs)} is not one payoff for each of {players} players")
        if (chance := _number(chance)) < 0:
            raise GameError(f"the probability {chance} is negative")
        if chance:
            read.append(Outcome(chance, tuple(map(_number, payoffs)), number(state)))
    if (total := sum(outcome.chance for outcome in read)) != 1:
        raise GameError(f"the probabilities add up to {total}, not 1")
    return tuple(read)


def _number(given: Any) -> Fraction:
    if not (value := to_exact(given)).is_Rational:
        raise GameError(f"a game with states needs numbers, not {quoted(given)}")
    return fraction(value)
