"""Stage games and random automata, for the tests of repeated games."""

import gamekit as gk

GIVE = gk.RepeatedGame(gk.catalog.give_or_take(), cooperate="give")
LETTERS = gk.RepeatedGame(gk.catalog.prisoners_dilemma())
WIDE = gk.Game([[4, 0, -1], [5, 1, 2]], [[4, 6, 3], [0, 1, -2]])


def random_states(rng, size, mine, theirs, home=False):
    """With `home`, it stays in its first state for as long as the other makes their first move."""
    states = {
        n: (rng.choice(mine), {seen: rng.randrange(size) for seen in theirs}) for n in range(size)
    }
    return (
        states | {0: (mine[0], {theirs[0]: 0} | dict.fromkeys(theirs[1:], size - 1))}
        if home
        else states
    )


def paid(stage, player, mine, theirs):
    a, b = (theirs, mine) if player else (mine, theirs)
    return stage.payoffs[player][stage.actions[0].index(a)][stage.actions[1].index(b)]
