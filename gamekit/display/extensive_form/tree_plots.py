"""What to draw for a tree, an equilibrium of one, a board, and a search at any of its steps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import sympy

from gamekit.core.errors import GameError
from gamekit.core.parsing.coerce import whole_number
from gamekit.core.prose import counted
from gamekit.core.steps import Step
from gamekit.display.canvas import Picture, as_picture, with_options
from gamekit.display.extensive_form.tree_drawing import Pen, blank_page, tree_picture
from gamekit.display.extensive_form.tree_layout import DrawnNode, Span
from gamekit.display.palette import GREY, HIGHLIGHT, INK, colour_of
from gamekit.display.plot_helpers import Figure, number, short
from gamekit.extensive_form.equilibrium import TreeEquilibrium
from gamekit.extensive_form.position import Board, Path, as_key, as_number
from gamekit.extensive_form.search_result import Search
from gamekit.extensive_form.search_trace import Visit
from gamekit.extensive_form.steps.search import SearchStep, edge, letter_names
from gamekit.extensive_form.tree import Chance, Decision, Leaf, Node, Tree, as_tree, leaves_of, walk

MAX_LEAVES, MAX_BOARDS = 100, 64
Inches = tuple[float, float]

_SYMBOLS = {"max": "▲", "min": "▼", "chance": "●"}
_COLOURS = {"max": colour_of(0), "min": colour_of(1), "chance": GREY}
_SIGNS = {"=": "", "<=": "≤ ", ">=": "≥ "}


@as_picture.register(Node | Tree | TreeEquilibrium | Search | Board)
def _picture(subject: Any, leaves: int | None = None, **options: Any) -> Picture:
    """`leaves` is the most to show before folding. A search takes `step`; a tree, `numbered`."""
    if leaves is not None:
        whole_number(leaves, "leaves", 1, 300)
    if isinstance(subject, Search):
        return with_options(search_picture, subject, leaves=leaves, **options)
    if isinstance(subject, Board):
        return with_options(grid_picture, subject.rows(), **options)
    found = subject if isinstance(subject, TreeEquilibrium) else None
    whole = _WholeTree(found.tree if found else as_tree(subject), found)
    return with_options(whole.picture, leaves or MAX_LEAVES, **options)


def _text(label: Any, longest: int = 20) -> str:
    return short(" ".join(str(label).split()), longest)


def _value(value: Any) -> str:
    return short(number(value if isinstance(value, sympy.Expr) else sympy.Rational(value)), 24)


def _move_label(position: Any, move: Any, chance: Any = None) -> str:
    name = "" if isinstance(position, Node) and isinstance(move, int) else _text(move)
    if chance is None:
        return name
    return f"{name}: {_value(chance)}" if name else _value(chance)


def _legend(players: Sequence[str], chance: bool) -> list[Span]:
    entries = zip(_SYMBOLS, [*players, "chance"] if chance else players)
    return [Span(f"  {_SYMBOLS[turn]} {_text(name)}  ", _COLOURS[turn]) for turn, name in entries]


class _WholeTree:
    """A written-out tree, with the moves of an equilibrium marked if one is given."""

    def __init__(self, tree: Tree, played: TreeEquilibrium | None) -> None:
        self.tree, self.played = tree, played
        self.plain = tree.players == ("Max", "Min")
        self.names = letter_names(tree.root) if self.plain else {}
        self.numbers: dict[Path, int] = {}

    def picture(self, most: int, numbered: bool = False, size: Inches | None = None) -> Picture:
        tree, leaves = self.tree, leaves_of(self.tree.root)
        self.numbers = {path: n for n, (path, _) in enumerate(leaves, start=1) if numbered}
        if any(len(leaf.payoffs) > 1 for _, leaf in leaves):
            named = (Span(f" {_text(name)} ", colour_of(n)) for n, name in enumerate(tree.players))
            legend = [Span("Payoffs to: "), *named]
        elif self.plain:
            legend = _legend(tree.players, any(isinstance(n, Chance) for _, n in walk(tree.root)))
        else:
            legend = [Span(f"A leaf shows what {_text(tree.players[0])} wins.")]
        alt = f"{tree.title or 'A game tree'}, with {counted(len(leaves), 'leaf', 'leaves')}."
        sketch = partial(self.sketch, tree.root, ())
        return tree_picture(alt, sketch, most, _text(tree.title, 45), legend, size)

    def sketch(self, node: Node, path: Path) -> DrawnNode:
        if isinstance(node, Leaf):
            lines = [self._payoffs(node)]
            lines += [[Span(f"#{self.numbers[path]}", GREY)]] if self.numbers else []
            return DrawnNode(lines, colour=GREY)
        turn, group = node.turn(), self.tree.set_at.get(path)
        title = f"{_SYMBOLS[turn]} {self.names.get(path, '')}".strip() if self.plain else "chance"
        colour, below = GREY, []
        if isinstance(node, Decision):
            colour = colour_of(self.tree.players.index(node.player))
            title = title if self.plain else _text(node.player)
            below = [[Span(_text(node.knows))]] if node.knows else []
        lines = [[Span(title, colour, True)], *below]
        drawn = DrawnNode(lines, colour=colour, rounded=turn == "chance", group=group)
        drawn.count, drawn.unfold = len(node.keys), partial(self._children, node, path)
        return drawn

    def _payoffs(self, leaf: Leaf) -> list[Span]:
        if len(leaf.payoffs) == 1:
            return [Span(_value(leaf.payoffs[0]))]
        texts = [f"{_value(payoff)}, " for payoff in leaf.payoffs]
        return [Span(text, colour_of(n)) for n, text in enumerate([*texts[:-1], texts[-1][:-2]])]

    def _children(self, node: Node, path: Path, most: int) -> list[DrawnNode]:
        children = []
        for n, (move, child) in enumerate(zip(node.keys[:most], node.children)):
            children.append(drawn := self.sketch(child, (*path, move)))
            chance = node.probabilities[n] if isinstance(node, Chance) else None
            if self.played and isinstance(node, Decision):
                who, name, _, _ = self.tree.information_sets[self.tree.set_at[path]]
                strategy = self.played.strategies[who]
                weight = 0 if name in strategy.ruled_out else strategy[name][str(move)]
                drawn.chosen, chance = weight != 0, None if weight in (0, 1) else weight
            drawn.edge = _move_label(node, move, chance)
        return children


@dataclass
class _Progress:
    """A search as far as it has got."""

    search: Search
    names: Mapping[Path, str]
    known: dict[Path, str] = field(default_factory=dict)  # each node's value, or bound
    seen: set[Path] = field(default_factory=set)
    cut: set[Path] = field(default_factory=set)
    chosen: set[Path] = field(default_factory=set)
    current: Path | None = None

    def __post_init__(self) -> None:
        self.visits = {visit.path: visit for visit in self.search.trace.walk()}

    def take(self, step: SearchStep) -> None:
        visit, self.current = self.visits[step.path], step.path
        self.seen.add(step.path)
        if step.kind != "enter":
            self.settle(visit)
        if step.standing != step.path:
            self._so_far(step)

    def settle(self, visit: Visit) -> None:
        self.seen.add(visit.path)
        self.known[visit.path] = _SIGNS[visit.sign] + _value(visit.value)
        self.cut |= {(*visit.path, as_key(move)) for move in visit.skipped}
        if visit.sign == "=" and visit.best_move is not None:
            self.chosen.add((*visit.path, as_key(visit.best_move)))

    def _so_far(self, step: SearchStep) -> None:
        """Show on the parent what its children have proved so far."""
        above = self.visits[step.standing]
        done = above.children[: above.children.index(self.visits[step.path]) + 1]
        best, sign = (max, ">=") if above.turn == "max" else (min, "<=")
        proved = [child.value for child in done if child.sign in ("=", sign)]
        if proved and above.turn != "chance":
            self.known[above.path] = _SIGNS[sign] + _value(best(proved))

    def sketch(self, position: Any, path: Path, pruned: bool = False) -> DrawnNode:
        turn, visit = position.turn(), self.visits.get(path)
        ends = turn == "over" or len(path) == self.search.settings.cut_off
        pruned, text = pruned or path in self.cut, self.known.get(path, "")
        if turn == "over" and not text:
            text = "?" if pruned or not isinstance(position, Leaf) else _value(position.score())
        text = f"≈ {text}" if text and ends and turn != "over" else text
        colour = GREY if turn == "over" else _COLOURS[turn]
        drawn = DrawnNode([[Span(text, INK, path in self.known)]], colour=colour)
        title = Span(f"{_SYMBOLS.get(turn, '')} {self.names.get(path, '')}".strip(), colour, True)
        if isinstance(position, Board):
            drawn.board = position.rows()
            if not ends:
                drawn.lines[0].insert(0, title._replace(text=f"{title.text} "))
        elif turn != "over":
            drawn.lines.insert(0, [title])
        if visit and not ends and not drawn.board:
            drawn.room = tuple(f"≥ {_value(each.value)}" for each in (visit, *visit.children))
        elif isinstance(position, Leaf):
            drawn.room = (_value(position.score()),)
        drawn.rounded, drawn.faded = turn == "chance", path not in self.seen
        drawn.cut, drawn.chosen = path in self.cut, path in self.chosen
        drawn.fill = HIGHLIGHT if path == self.current else "white"
        if not ends and visit and visit.folded:
            drawn.lines.append([Span("⋯")])
        elif not ends:
            drawn.count = len(list(position.moves()))
            drawn.unfold = partial(self._children, position, path, pruned)
        return drawn

    def _children(self, position: Any, path: Path, pruned: bool, most: int) -> list[DrawnNode]:
        moves, children = position.moves(), []
        for move in list(moves)[:most]:
            drawn = self.sketch(position.play(move), (*path, as_key(move)), pruned)
            chance = as_number(moves[move]) if position.turn() == "chance" else None
            drawn.edge = _move_label(position, move, chance)
            children.append(drawn)
        return children


def search_picture(
    search: Search,
    step: int | None = None,
    leaves: int | None = None,
    size: Inches | None = None,
    names: Mapping[Path, str] | None = None,
    steps: Sequence[Step] = (),
) -> Picture:
    """The search after `step` steps, or once it is over. What it has not visited is faded."""
    progress = _Progress(search, letter_names(search.position) if names is None else names)
    heading = ""
    if step is None:
        for visit in progress.visits.values():
            progress.settle(visit)
    else:
        steps = steps or search.steps
        steps = steps[: whole_number(step, "step", 0, len(steps))]
        taken = [each for each in steps if isinstance(each, SearchStep)]
        for each in taken:
            progress.take(each)
        heading = _heading(progress, taken)
    boards = isinstance(search.position, Board)
    legend = _legend(search.players, any(v.turn == "chance" for v in progress.visits.values()))
    if search.settings.prunes:
        legend.append(Span("  ✕ pruned  ", GREY))
    when = "" if step is None else f", after {counted(step, 'step')}"
    alt = f"The tree as {search.settings.name.lower()} searched it{when}."
    sketch = partial(progress.sketch, search.position, ())
    most = leaves or (MAX_BOARDS if boards else MAX_LEAVES)
    return tree_picture(alt, sketch, most, heading, legend, size)


def _heading(progress: _Progress, taken: list[SearchStep]) -> str:
    kept = (progress.visits[step.path] for step in taken if step.kind != "prune")
    read = f"leaves read: {sum(visit.leaves for visit in kept if not visit.children):,}"
    if not taken or not progress.search.settings.prunes:
        return read.capitalize()
    last = taken[-1]
    alpha, beta = (short(str(edge(x)).replace("-", "−"), 10) for x in (last.alpha, last.beta))
    at = f"At {progress.names[last.standing]}:  " if last.standing in progress.names else ""
    return f"{at}α = {alpha}    β = {beta}      {read}"


def grid_picture(
    rows: tuple[str, ...], last: int | None = None, size: Inches | None = None
) -> Picture:
    """A board with its moves numbered. `last` is a move to highlight."""
    size = size or ((1.9, 1.9) if len(rows) == 3 else (3.9, 3.6))
    if min(size) < 1:
        raise GameError("a board needs at least an inch each way")
    alt = f"A board, row by row: {' '.join(rows)}"
    return Picture(alt, partial(blank_page, size), partial(_board, rows, last), size)


def _board(rows: tuple[str, ...], last: int | None, figure: Figure) -> None:
    pen, (width, height), upright = Pen(figure), 72 * figure.get_size_inches(), len(rows) > 3
    above = 20 if upright else 0  # room for the columns' numbers
    cell = min((width - 12) / len(rows[0]), (height - 12 - above) / len(rows))
    left, top = (width - cell * len(rows[0])) / 2, 6 + above

    def middle(column: int, row: int) -> tuple[float, float]:
        return left + (column + 0.5) * cell, top + (row + 0.5) * cell

    if last is not None:
        row = sum(line[last] == "." for line in rows) if upright else last // 3
        pen.box(middle(last if upright else last % 3, row), (cell, cell), 0, "none", HIGHLIGHT)
    pen.board((left, top), rows, cell)
    for n, mark in enumerate("." * len(rows[0]) if upright else "".join(rows)):
        if mark == ".":
            place = (middle(n, 0)[0], 14) if upright else middle(n % 3, n // 3)
            pen.text(place, Span(str(n), GREY))
    pen.finish()
