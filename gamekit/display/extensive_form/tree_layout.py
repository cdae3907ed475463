"""Where each node of a drawn tree goes. All lengths are in points.

Every node owns a strip as wide as all that hangs from it, and a level of its own depth. Its box
and the label of the move that leads to it stay inside both, so no two labels can overlap.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from gamekit.display.house_style import house_style
from gamekit.display.palette import INK

FONT, SMALL, LINE = 12.0, 10.5, 15.0
PAD, GAP, CELL = 4.0, 5.0, 12.0
MAX_NODES = 400


class Span(NamedTuple):
    text: str
    colour: str = INK
    bold: bool = False


@dataclass(eq=False)
class DrawnNode:
    """A node as it is drawn. `unfold` gives its first so many children, of `count`."""

    lines: list[list[Span]]
    edge: str = ""  # the move that leads here
    board: tuple[str, ...] = ()
    colour: str = INK
    fill: str = "white"
    rounded: bool = False
    faded: bool = False
    cut: bool = False  # the move that leads here was pruned
    chosen: bool = False  # the move that leads here is played
    room: tuple[str, ...] = ()  # text that may come later, so that the box need not grow
    group: int | None = None  # an information set
    count: int = 0
    unfold: Callable[[int], list["DrawnNode"]] | None = None
    children: list["DrawnNode"] = field(default_factory=list)

    def walk(self) -> Iterator["DrawnNode"]:
        stack = [self]
        while stack:
            yield (node := stack.pop())
            stack += node.children[::-1]


def unfolded(root: DrawnNode, most_leaves: int) -> DrawnNode:
    """Open level after level while they fit. A node that stays shut says what it hides."""
    level, tips, nodes = [root], 1, 1
    while level := [node for node in level if node.count]:
        more = sum(node.count for node in level)
        tips, nodes = tips + more - len(level), nodes + more
        if (tips > most_leaves or nodes > max(MAX_NODES, 4 * most_leaves)) and level != [root]:
            for node in level:
                node.lines = [*node.lines, [Span("⋯")]]
            break
        for node in level:
            node.children = node.unfold(most_leaves) if node.unfold else []
            if (hidden := node.count - len(node.children)) > 0:
                node.children.append(DrawnNode([[Span(f"{hidden:,} more")]], faded=True))
        level = [child for node in level for child in node.children]
    return root


@lru_cache(maxsize=5_000)
def text_width(text: str, size: float = FONT, bold: bool = False) -> float:
    with house_style():
        from matplotlib.font_manager import FontProperties
        from matplotlib.textpath import text_to_path

        font = FontProperties(family="DejaVu Sans", size=size, weight="bold" if bold else "normal")
        return 1.06 * text_to_path.get_text_width_height_descent(text, font, False)[0]


def line_width(line: Iterable[Span]) -> float:
    return sum(text_width(span.text, FONT, span.bold) for span in line)


def cell_size(board: tuple[str, ...]) -> float:
    return CELL if len(board) <= 3 else 0.75 * CELL


def box_size(node: DrawnNode) -> tuple[float, float]:
    cell = cell_size(node.board)
    widths = [*map(line_width, node.lines), *(text_width(text, FONT, True) for text in node.room)]
    width = max([12.0, *widths, *(cell * len(row) for row in node.board)])
    board = cell * len(node.board) + PAD if node.board else 0
    return width + 2 * PAD, LINE * len(node.lines) + board + PAD


class TreeLayout:
    """Downwards from the root, or `sideways` from left to right."""

    def __init__(self, root: DrawnNode, sideways: bool) -> None:
        self.root, self.sideways = root, sideways
        self.boxes = {node: box_size(node) for node in root.walk()}
        self._strips: dict[DrawnNode, float] = {}
        for node in reversed(self.boxes):
            own = max(self.oriented(*self.boxes[node])[0], self._label(node)[0]) + GAP
            self._strips[node] = max(own, sum(self._strips[child] for child in node.children))
        self.across: dict[DrawnNode, float] = {}  # the middle of each box
        self._place(root, 0)
        self.arrives: dict[DrawnNode, float] = {}  # where the slanting part of its edge ends
        self.starts: dict[DrawnNode, float] = {}  # where its box starts
        self.leaves: dict[DrawnNode, float] = {}  # where the edges to its children fan out
        self.width, self.height = self.oriented(self._strips[root], self._levels())

    def oriented(self, first: Any, second: Any) -> tuple[Any, Any]:
        """From (x, y) to (across, along), or back."""
        return (second, first) if self.sideways else (first, second)

    def length(self, node: DrawnNode) -> float:
        return self.oriented(*self.boxes[node])[1]

    def centre(self, node: DrawnNode) -> tuple[float, float]:
        return self.oriented(self.across[node], self.starts[node] + self.length(node) / 2)

    def label_length(self, node: DrawnNode) -> float:
        return self._label(node)[1]

    def _label(self, node: DrawnNode) -> tuple[float, float]:
        return self.oriented(text_width(node.edge, SMALL) + 3, LINE) if node.edge else (0, 0)

    def _place(self, node: DrawnNode, start: float) -> None:
        strip = self._strips[node]
        at = start + (strip - sum(self._strips[child] for child in node.children)) / 2
        for child in node.children:
            self._place(child, at)
            at += self._strips[child]
        middle = start + strip / 2
        if node.children:
            middle = (self.across[node.children[0]] + self.across[node.children[-1]]) / 2
        half = (max(self.oriented(*self.boxes[node])[0], self._label(node)[0]) + GAP) / 2
        self.across[node] = min(max(middle, start + half), start + strip - half)

    def _levels(self) -> float:
        level, along = [self.root], 0.0
        while level:
            start = along + max(map(self.label_length, level))
            end = start + max(map(self.length, level))
            for node in level:
                self.arrives[node], self.starts[node], self.leaves[node] = along, start, end
            pairs = [(node, child) for node in level for child in node.children]
            reach = max((abs(self.across[a] - self.across[b]) for a, b in pairs), default=0)
            level, along = [child for _, child in pairs], end + min(20 + reach / 9, 70)
        return end
