"""An automaton as circles and arrows."""

import math
from functools import partial
from itertools import product

from gamekit.core.errors import GameError
from gamekit.display.canvas import Picture
from gamekit.display.palette import FILLS, GREY, INK
from gamekit.display.plot_helpers import Axes, Figure, short
from gamekit.repeated.automaton import Automaton, State
from gamekit.repeated.strategies import as_automaton

MAX_DRAWN = 12
RADIUS = 0.52

Spot = complex


def automaton_picture(automaton: Automaton) -> Picture:
    automaton = as_automaton(automaton)
    if (count := len(automaton.states)) > MAX_DRAWN:
        raise GameError(f"at most {MAX_DRAWN} states can be drawn, and this has {count}")
    size = (7.0, 2.5 if count <= 2 else 5.0 if count == 3 else 6.5)
    alt = f"The states of {automaton.name}, with arrows for the other player's moves."
    return Picture(alt, partial(_draw, automaton), size=size)


def _spots(count: int) -> list[Spot]:
    """Round a ring, with the first state on the left."""
    reach = 0 if count == 1 else 1.45 / math.sin(math.pi / count)
    angles = (math.pi - 2 * math.pi * n / count for n in range(count))
    return [reach * complex(math.cos(a), math.sin(a)) for a in angles]


def _arrows(automaton: Automaton, state: State) -> dict[tuple[str, bool], list[str]]:
    """Labels by (next state, whether it follows a move that this state would not make)."""
    rules = [rule for each in automaton.states for rule in each.rules]
    words = [w for rule in rules for w in (rule.mine, rule.theirs) if w]
    roles = {"cooperate", "defect"}
    plain = {*words, *(each.move for each in automaton.states)} <= roles
    seen = sorted(roles if plain else {rule.theirs for rule in state.rules})
    arrows: dict[tuple[str, bool], list[str]] = {}
    for theirs, mine in product(seen, [None, state.move]):
        fits = [r.then for r in state.rules if (r.mine, r.theirs) == (mine, theirs)]
        if fits or mine is None:
            for labels in arrows.values():
                labels[:] = [label for label in labels if label != theirs]
            arrows.setdefault((fits[0] if fits else state.name, False), []).append(theirs)
    if not plain:
        arrows.setdefault((state.name, False), []).append("else")
    for rule in state.rules:
        if rule.mine not in (None, state.move) and rule.then != state.name:
            arrows.setdefault((rule.then, True), []).append(f"I {rule.mine}, they {rule.theirs}")
    return {key: labels for key, labels in arrows.items() if labels}


def _draw(automaton: Automaton, figure: Figure) -> None:
    from matplotlib.patches import Circle

    axes = figure.add_axes((0, 0.09, 1, 0.8), aspect="equal")
    axes.axis("off")
    spots = dict(zip((state.name for state in automaton.states), _spots(len(automaton.states))))
    moves = sorted({"cooperate", "defect"}) + sorted({s.move for s in automaton.states})
    size = 11 if len(spots) <= 2 else 10 if len(spots) <= 4 else 42 / len(spots) + 0.5
    dashed = False
    for state in automaton.states:
        at = spots[state.name]
        fill = FILLS[moves.index(state.move) % len(FILLS)]
        axes.add_patch(Circle((at.real, at.imag), RADIUS, fc=fill, ec=INK, zorder=3))
        centred = {"ha": "center", "va": "center", "size": size, "zorder": 4}
        axes.text(at.real, at.imag + 0.15, short(state.name, 9), style="italic", **centred)
        axes.text(at.real, at.imag - 0.12, short(state.move, 10), **centred)
        for (then, slip), labels in _arrows(automaton, state).items():
            words = "\n".join(short(label, 30) for label in labels)
            dashed |= slip
            if then == state.name:
                _loop(axes, at, words, size)
            else:
                _arc(axes, at, spots[then], words, size, slip)
    first = spots[automaton.states[0].name]
    _arrow(axes, first + (RADIUS + 0.45) * (-0.5 + 0.87j), first + RADIUS * (-0.5 + 0.87j), 0)
    _label(axes, first + (RADIUS + 0.6) * (-0.5 + 0.87j), "start", size)
    xs, ys = [z.real for z in spots.values()], [z.imag for z in spots.values()]
    room = 1.15 if len(spots) <= 2 else 1.5
    axes.set(xlim=(min(xs) - 2.3, max(xs) + 2.3), ylim=(min(ys) - room, max(ys) + room))
    figure.suptitle(short(automaton.name, 50), weight="bold", y=0.98)
    key = "An arrow is the other player's move."
    key += " A dashed one follows an unplanned move of mine." if dashed else ""
    figure.text(0.5, 0.02, key, ha="center", size=10, color=GREY)


def _arrow(axes: Axes, start: Spot, end: Spot, bend: float, dashed: bool = False) -> None:
    style = {
        "arrowstyle": "-|>",
        "connectionstyle": f"arc3,rad={bend}",
        "color": GREY if dashed else INK,
        "linestyle": "--" if dashed else "-",
        "shrinkA": 0,
        "shrinkB": 0,
    }
    axes.annotate("", (end.real, end.imag), (start.real, start.imag), arrowprops=style)


def _label(axes: Axes, at: Spot, words: str, size: float, across: str = "center") -> None:
    box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    axes.text(at.real, at.imag, words, ha=across, va="center", size=size, bbox=box, zorder=5)


def _arc(axes: Axes, start: Spot, end: Spot, words: str, size: float, slip: bool) -> None:
    way = (end - start) / abs(end - start)
    turn, bend = (0.42 + 0.91j, 0.35) if slip else (0.94 + 0.34j, 0.12)
    a, b = start + RADIUS * way * turn, end - RADIUS * way / turn
    _arrow(axes, a, b, -bend, slip)
    across = "right" if way.imag > 0.8 else "left" if way.imag < -0.8 else "center"
    aside = 0.1j * way * (across != "center")
    _label(axes, (a + b) / 2 + 1j * (b - a) * bend / 2 + aside, words, size - 2 * slip, across)


def _loop(axes: Axes, at: Spot, words: str, size: float) -> None:
    out = at / abs(at) if at else 1 + 0j
    turn = 0.85 + 0.53j
    _arrow(axes, at + RADIUS * out * turn, at + RADIUS * out / turn, -1.7)
    across = "left" if out.real > 0.3 else "right" if out.real < -0.3 else "center"
    _label(axes, at + (RADIUS + (0.7 if across == "center" else 0.5)) * out, words, size, across)
