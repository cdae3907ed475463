"""Players, actions and profiles as they stand in a sentence."""

from collections.abc import Sequence

from gamekit.core.prose import Prose, joined, listed, say, styled
from gamekit.normal_form.game import Game, Profile

MAX_WRITTEN_OUT = 6  # actions in a mix whose equations are still worth reading


def name_of(game: Game, player: int) -> Prose:
    return styled(game.players[player], player)


def actions_of(game: Game, player: int, chosen: Sequence[int], word: str = "and") -> Prose:
    return listed((styled(game.actions[player][n], player) for n in chosen), word)


def unused_letter(game: Game, player: int) -> str:
    """p for Row and q for Column, unless the game has taken them."""
    taken = {symbol.name.rstrip("0123456789_") for symbol in game.parameters}
    free = (pair for pair in ("pq", "xy", "st", "uw") if not taken & set(pair))
    return next(free, ("prow", "pcol"))[player]


def profile_in_words(game: Game, cell: Profile) -> Prose:
    return say("({})", joined(styled(game.actions[who][n], who) for who, n in enumerate(cell)))
