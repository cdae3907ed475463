"""A map of a game's cases, for one or two parameters. Floats are used for the drawing alone."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial, reduce
from math import prod
from operator import and_, or_
from typing import Any

import numpy as np
import sympy

from gamekit.core.errors import GameError
from gamekit.core.prose import listed, prose
from gamekit.display.canvas import Picture
from gamekit.display.palette import FILLS, INK
from gamekit.display.plot_helpers import Axes, Figure, dot, short
from gamekit.exact.parameter_ranges import ParameterRange, parameter_ranges
from gamekit.exact.parameters import read_values, region_of, values_by_name
from gamekit.exact.sign_conditions import NEGATIVE, POSITIVE, ZERO, Atom, Formula, all_of, evaluated
from gamekit.normal_form.equilibrium import Case, Cases
from gamekit.normal_form.game import Game

PIXELS = 280
MAX_DESCRIBED = 4  # with more regions than this, each is labelled by its number alone
MAX_BOUNDARIES = 6


def case_map(cases: Cases, at: Mapping[Any, Any] | None = None) -> Picture:
    """Each case as a numbered region, with a dot at the values `at`."""
    spans = map_spans(cases)
    point = None if at is None else _place(values_by_name(at), list(spans))
    alt = f"A map of the cases over {' and '.join(map(str, spans))}."
    size = (7.0, 3.8 if len(spans) == 2 else 1.9)
    still = partial(_regions, cases, tuple(spans.items()))
    return Picture(alt, still, partial(_point, point), size)


def _place(given: dict[str, Any], parameters: list[sympy.Symbol]) -> list[sympy.Expr]:
    values = read_values(given, parameters, sympy.true)[0]
    if not all(letter in values and values[letter].is_Rational for letter in parameters):
        raise GameError(f"at must give a number for {listed(parameters)}")
    return [values[letter] for letter in parameters]


@lru_cache(maxsize=8)
def _ranges(game: Game, conditions: tuple[Any, ...]) -> dict[sympy.Symbol, ParameterRange]:
    region = region_of(game)
    return parameter_ranges(region, [region.example(where) or {} for where in conditions])


def map_spans(cases: Cases) -> dict[sympy.Symbol, ParameterRange]:
    """Ranges for the parameters that take in a point of every ordinary case."""
    game = cases[0].solution.game
    if len(game.parameters) not in (1, 2):
        raise GameError(
            f"a map needs one or two letters, and this game has {len(game.parameters)}. "
            "To give values to some, use game.subs"
        )
    return _ranges(game, tuple(case.condition for case in cases if not case.on_boundary))


def _mask(formula: Formula, grid: Sequence[Any], blur: bool) -> Any:
    """Where the formula holds. With `blur`, zero means "changes sign within this pixel"."""

    def of_atom(atom: Atom) -> Any:
        largest = max(map(abs, atom.poly.values()))
        value = sum(c / largest * prod(x**k for x, k in zip(grid, m)) for m, c in atom.poly.items())
        slack = sum(map(abs, np.gradient(value))) * 0.6 if blur else 0
        sign = np.where(value > slack, POSITIVE, np.where(value < -slack, NEGATIVE, ZERO))
        return sign & atom.signs > 0

    mask = evaluated(formula, of_atom, partial(reduce, and_), partial(reduce, or_))
    return np.full(grid[0].shape, mask)


def _middle(mask: Any) -> tuple[int, int]:
    """A pixel deep inside the mask."""
    while True:
        edged = np.pad(mask, 1)
        inner = mask & edged[:-2, 1:-1] & edged[2:, 1:-1] & edged[1:-1, :-2] & edged[1:-1, 2:]
        inner &= edged[:-2, :-2] & edged[2:, 2:] & edged[:-2, 2:] & edged[2:, :-2]
        if not inner.any():
            spots = np.argwhere(mask)
            return tuple(spots[len(spots) // 2])
        mask = inner


def _regions(
    cases: Cases, spans: Sequence[tuple[sympy.Symbol, ParameterRange]], figure: Figure
) -> None:
    from matplotlib.colors import to_rgb

    flat = len(spans) == 1
    axes = figure.add_axes((0.05, 0.3, 0.9, 0.65) if flat else (0.1, 0.15, 0.86, 0.82))
    ends = [(float(span.low), float(span.high)) for _, span in spans] + [(0.0, 1.0)]
    grid = np.meshgrid(*(np.linspace(*pair, PIXELS) for pair in ends[:2]))
    region = region_of(cases[0].solution.game)
    image = np.ones((PIXELS, PIXELS, 3))
    boundaries = sum(case.on_boundary for case in cases)
    wordy = len(cases) - boundaries <= MAX_DESCRIBED
    for n, case in enumerate(cases, start=1):
        mask = _mask(all_of([region.given, region.formula(case.condition)]), grid, case.on_boundary)
        if not mask.any() or (case.on_boundary and boundaries > MAX_BOUNDARIES):
            continue
        if case.on_boundary:
            image[mask] = to_rgb(INK)
        else:
            image[mask] = to_rgb(FILLS[(n - 1) % len(FILLS)])
            if not mask.all():
                width = 0 if 0 < boundaries <= MAX_BOUNDARIES else 1.5
                axes.contour(*grid, mask, [0.5], colors="white", linewidths=width)
        spot = _middle(mask)
        x, y = grid[0][spot], (0.12 if case.on_boundary else 0.58) if flat else grid[1][spot]
        _label(axes, x, y, n, case, wordy and (case.on_boundary or mask.mean() > 0.15))
    axes.imshow(image, origin="lower", extent=(*ends[0], *ends[1]), aspect="auto")
    axes.set_xlabel(spans[0][0].name)
    if flat:
        axes.set_yticks([])
    else:
        axes.set_ylabel(spans[1][0].name, rotation=0, labelpad=12)


def _label(axes: Axes, x: float, y: float, n: int, case: Case, wordy: bool) -> None:
    lines = [str(n)]
    if wordy:
        condition = str(prose(case.condition)).replace("<=", "≤").replace(">=", "≥")
        lines = [f"{n}: {short(condition, 24)}"]
    if wordy and not case.on_boundary:
        mixed = sum(not e.is_pure for e in case.equilibria)
        lines += [short(str(prose(e)), 24) for e in case.equilibria if e.is_pure][:3]
        lines += [f"{mixed} mixed"] if mixed else []
    box = {"facecolor": "white", "edgecolor": INK, "pad": 2} if case.on_boundary else None
    axes.text(x, y, "\n".join(lines), ha="center", va="center", bbox=box, size=12 if wordy else 10)


def _point(point: Sequence[Any] | None, figure: Figure) -> None:
    if point is not None:
        dot(figure.axes[0], point[0], point[1] if len(point) > 1 else 0.04, "#B00020", "D", 11)
