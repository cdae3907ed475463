"""Distance from equilibrium: what a player could gain by deviating, if the others did not."""

from collections.abc import Sequence

import numpy as np

from gamekit.play.arena import Arena, Array

PRECISION = 1e-7  # of a gain in a game with states, as a share of the largest payoff
MOST_SWEEPS = 5_000


def action_payoffs(table: Array, mixes: Sequence[Array], player: int) -> Array:
    """Average out the others. `table` ends with an axis for each player; a mix is [..., action]."""
    for other in reversed(range(len(mixes))):
        if other != player:
            mix, after = mixes[other], int(other < player)
            spread = mix.reshape(*mix.shape[:-1], *[1] * other, -1, *[1] * after)
            table = (table * spread).sum(axis=-1 - after)
    return table


def table_gains(arena: Arena, mixes: Sequence[Array]) -> Array:
    """[run, player], for mixes that are each [run, action], in a game with one state."""
    gains = []
    for player, rewards in enumerate(arena.mean_rewards):
        payoffs = action_payoffs(rewards.reshape(arena.shape), mixes, player)
        gains.append(payoffs.max(axis=-1) - (payoffs * mixes[player]).sum(axis=-1))
    return np.maximum(np.stack(gains, axis=-1), 0.0)


def discounted_gains(arena: Arena, policies: Sequence[Array], discount: float) -> Array:
    """[run, player], for policies that are each [run, state, action], by value iteration.

    A gain is counted from the start, and scaled by 1 - discount to be a gain per round.
    """
    runs, chances = len(policies[0]), arena.chances
    gains = []
    for player, rewards in enumerate(arena.mean_rewards):

        def payoffs(value: Array, player: int = player, rewards: Array = rewards) -> Array:
            later = (value[:, arena.successors] * chances).sum(axis=1)
            table = (rewards + discount * later).reshape(runs, arena.states, *arena.shape)
            return action_payoffs(table, policies, player)

        kept = best = np.zeros((runs, arena.states))
        for sweep in range(MOST_SWEEPS):
            kept = (payoffs(kept) * policies[player]).sum(axis=-1)
            best = payoffs(best).max(axis=-1)
            if discount ** (sweep + 1) < PRECISION:
                break
        gains.append((1 - discount) * (best - kept)[:, 0])
    return np.maximum(np.stack(gains, axis=-1), 0.0)
