"""The rules of the corridor, a grid game. A walker's place is (steps taken, lane)."""

from typing import Any

LENGTH, PRIZE, BUMP = 4, 10, -5
ACTIONS = ("forward", "sidestep", "wait")
OUT = "out"
START = ((0, 0), (0, 0))
NOTES = (
    f"The corridor is {LENGTH} squares long and 2 wide, and the players start at opposite ends of "
    f"one lane. Walking out of the far end pays {PRIZE}. If they would land on one square or pass "
    f"through each other, neither moves and each loses {-BUMP}. When both are out, they start "
    f"again."
)


def _moved(place: Any, action: str) -> Any:
    if place == OUT or action == "wait":
        return place
    steps, lane = place
    if action == "sidestep":
        return steps, 1 - lane
    return OUT if steps + 1 == LENGTH else (steps + 1, lane)


def _same_square(row: Any, column: Any) -> bool:
    return OUT not in (row, column) and row == (LENGTH - 1 - column[0], column[1])


def corridor_step(state: Any, *actions: str) -> tuple[tuple[int, ...], Any]:
    after = tuple(map(_moved, state, actions))
    swapped = _same_square(after[0], state[1]) and _same_square(state[0], after[1])
    if swapped or _same_square(*after):
        return (BUMP, BUMP), state
    payoffs = tuple(PRIZE * (was != OUT and now == OUT) for was, now in zip(state, after))
    return payoffs, START if after == (OUT, OUT) else after
