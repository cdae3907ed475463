"""Rows and columns that only sum up the others, as a spreadsheet's Total does."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import sympy

from gamekit.core.errors import quoted
from gamekit.normal_form.game import Game, rebuilt, restricted

_LINE = "(?:row|col(?:umn)?)"
_SUMMARIES: dict[str, Callable[[Sequence[Any]], Any]] = {
    rf"(?:grand |sub|{_LINE} )?(?:tota+l[est]?|sums?|summ[ae]|somm?[ae]?|suma|gesamt|Σ)": sum,
    rf"(?:{_LINE} )?(?:average|avg|mean)": lambda values: sum(values) / len(values),
    rf"{_LINE} min(?:imum|ima)?": lambda values: sympy.Min(*values),
    rf"{_LINE} max(?:imum|ima)?": lambda values: sympy.Max(*values),
}


def without_totals(game: Game) -> Game:
    """Leave out each action whose name says it is a summary, if the payoffs bear that out."""
    kept, notes = [], []
    for side, (what, names) in enumerate(zip(("row", "column"), game.actions)):
        summaries = {n: how for n, name in enumerate(names) if (how := _summary(name))}
        kept.append(list(range(len(names))))
        for n, how in summaries.items():
            if _sums_up(game, side, n, how):
                kept[side].remove(n)
                verdict = "was left out, since it sums up the others"
            else:
                verdict = "does not sum up the others, so it was read as an action"
            notes.append(f"The {what} {quoted(names[n])} {verdict}.")
    if not notes:
        return game
    return restricted(rebuilt(game, game.payoffs, notes=[*game.notes, *notes]), kept)


def _summary(name: str) -> Callable[[Sequence[Any]], Any] | None:
    found = (how for words, how in _SUMMARIES.items() if re.fullmatch(f"(?i){words}[:.]?", name))
    return next(found, None)


def _sums_up(game: Game, side: int, n: int, how: Callable[..., Any]) -> bool:
    own, across = (
        [k for k, name in enumerate(names) if not _summary(name)]
        for names in (game.actions[side], game.actions[1 - side])
    )
    tables = [list(zip(*table)) if side else table for table in game.payoffs]
    return bool(own and across) and all(
        _agree(table[n][j], how([table[i][j] for i in own])) for table in tables for j in across
    )


def _agree(shown: sympy.Expr, exact: sympy.Expr) -> bool:
    """Equal, or as near as a spreadsheet's two decimal places come."""
    gap = sympy.cancel(shown - exact)
    return bool(gap == 0 or (gap.is_Rational and abs(gap) <= sympy.Rational(1, 200)))
