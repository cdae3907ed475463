"""The dice game, against a search that sees to its end."""

import random
from functools import partial
from typing import Any, NamedTuple

from gamekit.core.parsing.coerce import whole_number
from gamekit.core.prose import prose, say
from gamekit.display.extensive_form.dice_plot import tracks_picture
from gamekit.extensive_form.alpha_beta import alpha_beta
from gamekit.extensive_form.dice_duel import DiceDuel
from gamekit.widgets.base.controls import MoveButtons
from gamekit.widgets.base.panel import Panel, View

_NEXT = "next game"
_ENDINGS = {1: "You win!", 0: "It is a draw.", -1: "You lose."}


class Duel(NamedTuple):
    position: DiceDuel = DiceDuel()
    rolls: tuple[tuple[int, ...], ...] = ((), ())  # Max's, and Min's
    tally: tuple[int, ...] = (0, 0, 0)  # games won, drawn and lost


def play_dice(seed: int = 1) -> Panel:
    """Roll or stick, against an opponent who plays the dice game perfectly.

    >>> gk.widgets.play_dice().sentence
    'You have 0. Roll, or stick? ...'
    """
    advance = partial(_advance, whole_number(seed, "seed", 0))
    buttons = MoveButtons(
        ["roll", "stick", _NEXT], Duel(), advance, lambda d: d.position.moves() or [_NEXT]
    )
    return Panel("When should you stop rolling?", _view, {"match": buttons})


def _advance(seed: int, duel: Duel, move: Any) -> Duel:
    if move == _NEXT:
        return Duel(tally=duel.tally)
    position, rolls = duel.position.play(move), list(duel.rolls)
    while position.turn() in ("chance", "min"):
        if position.turn() == "min":
            move = alpha_beta(position, bounds=(-1, 1)).best_move
        else:
            rng = random.Random(f"{seed} {sum(duel.tally)} {sum(map(len, rolls))}")
            move = rng.randint(1, position.sides)
            rolls[position.to_beat is not None] += (move,)
        position = position.play(move)
    score = position.score() if position.turn() == "over" else None
    tally = tuple(count + (score == result) for count, result in zip(duel.tally, _ENDINGS))
    return Duel(position, tuple(rolls), tally)


def _view(match: Duel) -> View:
    target, (mine, theirs) = match.position.target, map(sum, match.rolls)
    state = prose("Roll, or stick?")
    if match.position.turn() == "over":
        how = say("Min {} {}.", "goes bust with" if theirs > target else "sticks on", theirs)
        ending = _ENDINGS[match.position.score()]
        state = say("{} {}", "That is bust." if mine > target else how, ending)
    words = "You have {}. {} So far you have won {}, drawn {} and lost {}."
    picture = tracks_picture(match.rolls, target, match.position.sides)
    return View(say(words, mine, state, *match.tally), picture)
