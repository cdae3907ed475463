"""The control behind `explore`: a game to edit, and a slider for each of its letters."""

from collections.abc import Callable
from typing import Any, NamedTuple

import ipywidgets
import sympy
import traitlets

from gamekit.exact.errors import GameError
from gamekit.exact.prose import joined, prose
from gamekit.formats.assembly import game_of
from gamekit.formats.cells import matrices_of
from gamekit.formats.grid import Entry
from gamekit.games.game import Game
from gamekit.games.spans import spans_of
from gamekit.widgets.controls import align_labels
from gamekit.widgets.grids import TableEditor
from gamekit.widgets.letters import Letters

MOST_EDITABLE = 8  # actions a player
START = {"R": 2, "D": 1, "V": 2, "C": 3}


class Bench(NamedTuple):
    """The last good game, its letters' values, and any fault in what was typed since."""

    game: Any
    values: tuple[tuple[str, sympy.Expr], ...] = ()
    problem: str = ""


def is_editable(game: Any) -> bool:
    return isinstance(game, Game) and len(game.players) == 2 and max(game.shape) <= MOST_EDITABLE


def texts_of(game: Game) -> list[list[str]]:
    single = game.is_zero_sum and any("zero-sum" in note for note in game.notes)
    return [[str(joined(pair[: 2 - single])) for pair in zip(*rows)] for rows in zip(*game.payoffs)]


class Workbench(ipywidgets.VBox):
    value = traitlets.Any()

    def __init__(self, game: Any) -> None:
        self._table, self._sliders = ipywidgets.Box(), ipywidgets.VBox()
        self.assume = ipywidgets.Text(description="assume", placeholder="such as R > 0, D > 0")
        super().__init__([self._table, self.assume, self._sliders])
        self.editor: TableEditor | None = None
        self.sliders: dict[str, Any] = {}
        self._spans: Any = None
        self._busy = False
        self.load(game)
        self.assume.observe(self._edited, "value")
        self.observe(self._restored, "value")

    def attempt(self, action: Callable[[], None]) -> None:
        """Do something to the game. If that fails, keep the game and say why."""
        if self._busy:
            return
        self._busy = True
        try:
            action()
        except GameError as error:
            self.value = self.value._replace(problem=str(error))
        finally:
            self._busy = False

    def load(self, game: Any, values: Any = ()) -> None:
        """Start on another game."""
        self._fit_sliders(game, dict(values))
        self.editor = TableEditor(game.actions, texts_of(game)) if is_editable(game) else None
        _replace_children(self._table, [self.editor] if self.editor else [])
        if self.editor:
            self.editor.observe(self._edited, "value")
        self.assume.value = "" if game.assume is sympy.true else str(prose(game.assume))
        self.assume.disabled = not self.editor
        self._publish(game)

    def _publish(self, game: Any) -> None:
        self.assume.layout.display = None if game.parameters or self.assume.value else "none"
        self.value = Bench(game, tuple((name, s.value) for name, s in self.sliders.items()))

    def _fit_sliders(self, game: Any, values: dict[str, Any]) -> None:
        spans = spans_of(game)
        if spans != self._spans:
            self.sliders, self._spans = Letters(game, START | values, spans).controls, spans
            align_labels(self.sliders.values())
            _replace_children(self._sliders, list(self.sliders.values()))
            for slider in self.sliders.values():
                slider.observe(lambda _: self.attempt(self._slid), "value")
        for name in values.keys() & self.sliders.keys():
            if values[name] in dict(self.sliders[name].options).values():
                self.sliders[name].value = values[name]

    def _slid(self) -> None:
        values = tuple((name, slider.value) for name, slider in self.sliders.items())
        self.value = self.value._replace(values=values)

    def _edited(self, _change: Any) -> None:
        self.attempt(self._read_table)

    def _read_table(self) -> None:
        old, texts = self.value.game, self.editor.value if self.editor else ()
        self.assume.layout.display = None  # a new letter may need an assumption before it is read
        table = [
            [
                Entry(text.strip(), 0, 0, f"({row}, {column})")
                for column, text in zip(old.actions[1], line)
            ]
            for row, line in zip(old.actions[0], texts)
        ]
        for entry in (entry for line in table for entry in line if not entry.text):
            raise GameError(f"Cell {entry.name} is empty.")
        game = game_of(
            matrices_of(table), actions=old.actions, players=old.players, assume=self.assume.value
        )
        self._fit_sliders(game, dict(self.value.values))
        self._publish(game)

    def _restored(self, change: Any) -> None:
        """Follow a value that was set from outside, as by a reset."""
        self.attempt(lambda: self.load(change.new.game, change.new.values))


def _replace_children(box: Any, children: list[Any]) -> None:
    old, box.children = list(box.children), children
    while old:  # a widget that is not closed stays in memory for good
        widget = old.pop()
        old += getattr(widget, "children", ())
        for part in (widget.layout, getattr(widget, "style", None), widget):
            if part is not None:
                part.close()
