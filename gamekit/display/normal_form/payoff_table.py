"""A game as its table of payoffs."""

from collections.abc import Collection
from itertools import islice, product
from typing import Any

import sympy

from gamekit.core.prose import Prose, joined, listed, prose, say, strong, styled
from gamekit.display.blocks import Aside, Block, Table, blocks_of
from gamekit.normal_form.game import Game, Profile, payoffs_at
from gamekit.normal_form.mixed_strategy import Mix
from gamekit.normal_form.steps.phrases import name_of

MAX_SHOWN = 20  # rows, columns, or tables of a game for three or more


@blocks_of.register
def _game(game: Game) -> list[Block]:
    single = len(game.players) == 2 and game.is_zero_sum
    names = [name_of(game, player) for player in range(len(game.players))]
    key = say("{} picks a row and {} a column. ", *names[:2])
    if single:
        key += say("A cell shows what {} gets; {} gets the opposite.", *names)
    else:
        key += say("A cell shows what {} get, in that order.", listed(names))
    if game.assume is not sympy.true:
        key += say(" Assume {}.", game.assume)
    notes = [*game.notes, *([f"Source: {game.source}."] if game.source else [])]
    title = strong(game.title) if game.title else None
    small_print = [Aside(prose(words)) for words in (key, *notes)]
    return blocks_of([title, payoff_tables(game, single=single), small_print])


def payoff_tables(
    game: Game,
    *,
    single: bool = False,
    marked: Collection[tuple[int, Profile]] = (),
    struck: Collection[tuple[int, int]] = (),
) -> list[Block]:
    """Just the payoffs. `marked` underlines (player, cell); `struck` cuts (player, action)."""

    def entry(cell: Profile) -> Prose:
        gone = any(pair in struck for pair in enumerate(cell))
        values = payoffs_at(game, cell)[: 1 if single else None]
        return joined(
            styled(value, n, "struck" if gone else "marked" if (n, cell) in marked else "")
            for n, value in enumerate(values)
        )

    def label(player: int, action: int) -> Prose:
        look = "struck" if (player, action) in struck else "strong"
        return styled(game.actions[player][action], player, look)

    rows, columns, *others = (range(min(size, MAX_SHOWN)) for size in game.shape)
    shown: list[Any] = []
    for rest in islice(product(*others), MAX_SHOWN):
        if rest:
            chosen = enumerate(rest, start=2)
            plays = listed(say("{} plays {}", name_of(game, n), label(n, a)) for n, a in chosen)
            shown.append(say("When {}:", plays))
        body = [[label(0, i), *(entry((i, j, *rest)) for j in columns)] for i in rows]
        shown.append(Table(["", *(label(1, j) for j in columns)], body, centred=True))
    if max(*game.shape, sympy.prod(game.shape[2:])) > MAX_SHOWN:
        size = joined(game.shape, " by ")
        shown.append(say("This is only the start of the table, which is {}.", size))
    return shown


@blocks_of.register
def _mix(mix: Mix) -> list[Block]:
    return [joined(say("{}: {}", *pair) for pair in zip(mix, mix.probabilities))]
