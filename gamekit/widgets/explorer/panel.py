"""`explore`: the right widget for any game."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import ipywidgets
import sympy

from gamekit import catalog
from gamekit.core.errors import GameError
from gamekit.core.prose import Prose, counted, listed, prose, say, values_given
from gamekit.dispatch import solve
from gamekit.display import as_html, as_latex
from gamekit.display.blocks import Code, Fold
from gamekit.display.canvas import Picture
from gamekit.display.normal_form.default_plot import fitting_picture
from gamekit.display.normal_form.equilibria import ranges_of
from gamekit.exact.parameters import read_values
from gamekit.extensive_form.equilibrium import TreeSolution
from gamekit.extensive_form.position import Position
from gamekit.extensive_form.tic_tac_toe import TicTacToe
from gamekit.extensive_form.tree import Node, Tree, as_tree
from gamekit.normal_form.game import Game, GameLike, as_game
from gamekit.repeated.game import RepeatedGame
from gamekit.widgets.base.panel import Panel, View
from gamekit.widgets.explorer.game_editor import EditorState, GameEditor, is_editable
from gamekit.widgets.extensive_form.board_games import board_tree, play_search
from gamekit.widgets.repeated import temptation

VIEWS = ("equilibria", "working", "in symbols", "cases", "Python", "LaTeX")
MAX_SOLVED = 10  # a bigger table gets one equilibrium, so that the widget stays quick


def explore(game: GameLike | RepeatedGame | Position | None = None) -> Panel:
    """Edit a game, slide its parameters, and see its equilibria, a picture and the working.

    >>> gk.explore(gk.catalog.chicken()).sentence
    'There are 3 equilibria: 2 pure and 1 mixed.'
    """
    game = catalog.hawk_dove() if game is None else game
    if isinstance(game, RepeatedGame):
        return Explorer(game.stage) if game.stage.parameters else temptation(game)
    if hasattr(game, "turn") and not isinstance(game, Node):
        return board_tree(game) if isinstance(game, TicTacToe) else play_search(game)  # type: ignore[arg-type]
    return Explorer(as_tree(game) if isinstance(game, Node | Tree) else as_game(game))


class Explorer(Panel):
    """`tools` makes more controls for the editor, to go above it and below it."""

    def __init__(
        self, game: Any, tools: Callable[[GameEditor], Sequence[list[Any]]] = lambda _: ([], [])
    ) -> None:
        self.bench = GameEditor(game, self._report)
        show = ipywidgets.Dropdown(options=VIEWS, description="show")
        above, below = tools(self.bench)
        question = "Change the game. What happens to the equilibria?"
        super().__init__(
            question, _view, {"bench": self.bench, "show": show}, [*above, self.bench, *below, show]
        )

    @property
    def game(self) -> Any:
        """The game as it has been edited, with its letters left in."""
        if problem := self.bench.value.problem:
            raise GameError(f"what is typed in the widget is not a game yet: {problem}")
        return self.bench.value.game

    def _report(self, refusal: str) -> None:
        """A refusal is shown until the next redraw, and so holds nothing else up."""
        if refusal:
            self.error, self._error.value = refusal, as_html(prose(refusal))
        elif self.error:
            self.refresh()


def _view(bench: EditorState, show: str) -> View:
    if bench.problem:
        raise GameError(bench.problem)
    game = bench.game
    point = read_values(dict(bench.values), game.parameters, game.assume)[0]
    now = game.subs(point) if point else game
    big = isinstance(now, Game) and len(now.players) == 2 and min(now.shape) > MAX_SOLVED
    solution = solve(
        now, limit=1 if big or (isinstance(now, Game) and max(now.shape) > 100) else None
    )
    picture = fitting_picture(solution) if isinstance(now, Game) else _tree_picture(solution)
    plain = not (solution.note or game.notes or _has_ties(solution))
    details: Any = [solution.equilibria if plain else solution]
    if isinstance(game, Game) and not is_editable(game):
        details.append(Fold("The table", game))
    if show == "working":
        details = solution.steps
    elif show == "in symbols":
        details = [_in_symbols(game), _in_symbols(game).steps]
    elif show == "cases":
        details = _in_symbols(game).cases
        if isinstance(game, Game) and len(game.parameters) in (1, 2):
            picture = details.picture(at=point)
    elif show == "Python":
        details = Code(python_for(game))
    elif show == "LaTeX":
        details = Code(as_latex([game, _in_symbols(game) if game.parameters else solution]))
    return View(_summary(point, solution), picture, details)


@lru_cache(maxsize=4)
def _in_symbols(game: Any) -> Any:
    return solve(game)


def _has_ties(solution: Any) -> bool:
    table = solution.table if isinstance(solution, TreeSolution) else solution
    return table is not None and bool(ranges_of(table))


def _tree_picture(solution: Any) -> Picture:
    return (solution[0] if solution else solution.tree).picture(size=(7.0, 4.0))


def _summary(point: dict[sympy.Symbol, sympy.Expr], solution: Any) -> Prose:
    opening = say("With {} there", values_given(point)) if point else prose("There")
    if solution.complete and _has_ties(solution):
        return say("{} are infinitely many equilibria, because of ties.", opening)
    kinds = [
        f"{len(own)} {kind}"
        for own, kind in ((solution.pure, "pure"), (solution.mixed, "mixed"))
        if own
    ]
    count = ("" if solution.complete else "at least ") + counted(
        len(solution), "equilibrium", "equilibria"
    )
    if not solution:
        return say("{} is no pure equilibrium.", opening)
    return say(
        "{} {} {}: {}.", opening, "is" if len(solution) == 1 else "are", count, listed(kinds)
    )


def python_for(game: Any) -> str:
    """Code that builds the game, or for a tree its table, and solves it."""
    game = as_game(game)

    def plain(value: Any) -> Any:
        if isinstance(value, tuple):
            return list(map(plain, value))
        return int(value) if isinstance(value, sympy.Integer) else str(prose(value))

    options = {"actions": plain(game.actions), "players": plain(game.players)}
    if game.assume is not sympy.true:
        options["assume"] = str(prose(game.assume))
    arguments = [
        *map(repr, plain(game.payoffs)),
        *(f"{key}={value!r}" for key, value in options.items()),
    ]
    return "\n".join(
        [
            "import gamekit as gk",
            "",
            "game = gk.Game(",
            *(f"    {a}," for a in arguments),
            ")",
            "gk.solve(game)",
        ]
    )
