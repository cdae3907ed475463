"""Drawing a laid-out tree, with shapes gathered into collections so that a redraw is quick."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from math import cos, pi, sin
from typing import Any

from gamekit.display.canvas import Picture
from gamekit.display.extensive_form.tree_layout import (
    FONT,
    LINE,
    PAD,
    SMALL,
    DrawnNode,
    Span,
    TreeLayout,
    cell_size,
    line_width,
    text_width,
    unfolded,
)
from gamekit.display.palette import GREY, INK, TONES, colour_of
from gamekit.display.plot_helpers import Figure

WIDEST = 9.5 * 72  # points; a wider tree is turned on its side
MARGIN = 8.0
SMALLEST, LARGEST = 0.6, 1.35  # how far a tree is shrunk or grown to fit a given size
FADED = "#8C8C8C"

XY = tuple[float, float]
_CIRCLE = [(cos(n * pi / 10), sin(n * pi / 10)) for n in range(21)]


def tree_picture(
    alt: str,
    sketch: Callable[[], DrawnNode],
    most_leaves: int,
    heading: str = "",
    legend: Sequence[Span] = (),
    size: tuple[float, float] | None = None,
) -> Picture:
    """As large as the tree needs; or, given a `size` in inches, shrunk and folded to fit it."""
    top, bottom = MARGIN + (24 if heading else 0), MARGIN + (20 if legend else 0)
    if size is None:
        root = unfolded(sketch(), most_leaves)
        layout, scale = TreeLayout(root, False), 1.0
        if layout.width > WIDEST:
            layout = min(layout, TreeLayout(root, True), key=lambda each: each.width)
        width = max(layout.width, line_width(legend), text_width(heading, 14, True))
        size = (width + 2 * MARGIN) / 72, (layout.height + top + bottom) / 72
    else:
        space = 72 * size[0] - 2 * MARGIN, 72 * size[1] - top - bottom
        layout, scale = _fitted(sketch, most_leaves, space)
    left = (72 * size[0] - scale * layout.width) / 2
    corner = left, (72 * size[1] + top - bottom - scale * layout.height) / 2
    labels = tuple((_label_place(layout, node), node.edge) for node in layout.boxes if node.edge)
    still = partial(_labelled_page, size, scale, corner, labels, tuple(legend))
    return Picture(alt, still, partial(_paint, layout, scale, corner, heading), size)


def _fitted(sketch: Callable[[], DrawnNode], most: int, space: XY) -> tuple[TreeLayout, float]:
    def scale(layout: TreeLayout) -> float:
        return min(LARGEST, space[0] / layout.width, space[1] / layout.height)

    while True:
        root = unfolded(sketch(), most)
        layout = TreeLayout(root, False)
        if scale(layout) < SMALLEST:
            layout = max(layout, TreeLayout(root, True), key=scale)
        most = min(most, sum(not node.children for node in root.walk())) - 1
        if scale(layout) >= SMALLEST or most < max(2, min(root.count, 9)):
            return layout, scale(layout)


def blank_page(size: tuple[float, float], figure: Figure) -> None:
    """Axes that measure points from the top left corner."""
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(xlim=(0, 72 * size[0]), ylim=(72 * size[1], 0))
    axes.set_axis_off()


class Pen:
    """Gathers lines and shapes, given in a layout's points, until `finish` draws them."""

    def __init__(self, figure: Figure, scale: float = 1, corner: XY = (0, 0)) -> None:
        self.axes, self.scale, self.corner = figure.axes[0], scale, corner
        self._lines: dict[int, list[tuple[Any, ...]]] = {1: [], 3: []}  # under and over the shapes
        self._shapes: list[tuple[Any, ...]] = []

    def _placed(self, points: Sequence[XY]) -> list[XY]:
        left, top = self.corner
        return [(left + self.scale * x, top + self.scale * y) for x, y in points]

    def line(
        self, points: Sequence[XY], colour: str, width: float, style: Any = "-", layer: int = 1
    ) -> None:
        self._lines[layer].append((self._placed(points), colour, width * self.scale, style))

    def box(self, centre: XY, size: XY, radius: float, edge: str, fill: str) -> None:
        (x, y), dx, dy = centre, size[0] / 2 - radius, size[1] / 2 - radius
        outline = [
            (x + sx * dx + radius * c, y + sy * dy + radius * s)
            for n, (sx, sy) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)])
            for c, s in _CIRCLE[5 * n : 5 * n + 6]
        ]
        self._shapes.append((self._placed(outline), edge, fill))

    def text(self, at: XY, span: Span, size: float = FONT) -> None:
        if span.text.strip():
            [(x, y)] = self._placed([(at[0], at[1] + 0.36 * size)])
            weight = "bold" if span.bold else "normal"
            font = {"family": "DejaVu Sans", "size": size * self.scale, "weight": weight}
            self.axes.text(x, y, span.text, color=span.colour, ha="center", zorder=4, **font)

    def spans(self, at: XY, line: Sequence[Span], faded: bool = False) -> None:
        x = at[0] - line_width(line) / 2
        for span in line:
            width = line_width([span])
            self.text((x + width / 2, at[1]), span._replace(colour=FADED) if faded else span)
            x += width

    def board(self, corner: XY, rows: Sequence[str], cell: float, faded: bool = False) -> None:
        """A grid of crosses and noughts."""
        (left, top), across, down = corner, len(rows[0]), len(rows)
        right, bottom, inset = left + cell * across, top + cell * down, int(down <= 3)
        for n in range(inset, across + 1 - inset):
            self.line([(left + n * cell, top), (left + n * cell, bottom)], FADED, 0.7, layer=3)
        for n in range(inset, down + 1 - inset):
            self.line([(left, top + n * cell), (right, top + n * cell)], FADED, 0.7, layer=3)
        r = 0.29 * cell
        cross = [[(-r, -r), (r, r)], [(-r, r), (r, -r)]]
        strokes = {"X": cross, "O": [[(1.1 * r * c, 1.1 * r * s) for c, s in _CIRCLE]]}
        for j, row in enumerate(rows):
            for i, mark in enumerate(row):
                x, y = left + (i + 0.5) * cell, top + (j + 0.5) * cell
                colour = FADED if faded else colour_of(mark == "O")
                for stroke in strokes.get(mark, []):
                    self.line([(x + a, y + b) for a, b in stroke], colour, cell / 8, layer=3)

    def finish(self) -> None:
        from matplotlib.collections import LineCollection, PolyCollection

        for layer, lines in self._lines.items():
            if lines:
                paths, colours, widths, styles = map(list, zip(*lines))
                drawn = LineCollection(
                    paths, colors=colours, linewidths=widths, linestyles=styles, zorder=layer
                )
                self.axes.add_collection(drawn, autolim=False)
        if self._shapes:
            outlines, edges, fills = zip(*self._shapes)
            width = 1.3 * min(self.scale, 1.5)
            shapes = PolyCollection(outlines, ec=edges, fc=fills, linewidths=width, zorder=2)
            self.axes.add_collection(shapes, autolim=False)


def _label_place(layout: TreeLayout, node: DrawnNode) -> XY:
    return layout.oriented(layout.across[node], layout.starts[node] - layout.label_length(node) / 2)


def _labelled_page(
    size: XY,
    scale: float,
    corner: XY,
    labels: Sequence[tuple[XY, str]],
    legend: Sequence[Span],
    figure: Figure,
) -> None:
    """The names of the moves and the legend, which stay the same through a search."""
    blank_page(size, figure)
    for place, label in labels:
        Pen(figure, scale, corner).text(place, Span(label), SMALL)
    Pen(figure).spans((36 * size[0], 72 * size[1] - MARGIN - 5), legend)


def _paint(layout: TreeLayout, scale: float, corner: XY, heading: str, figure: Figure) -> None:
    pen, page = Pen(figure, scale, corner), Pen(figure)
    for node in layout.boxes:
        _node(pen, layout, node)
        for child in node.children:
            _edge(pen, layout, node, child)
    _information_sets(pen, layout)
    pen.finish()
    page.text((36 * figure.get_figwidth(), MARGIN + 8), Span(heading, INK, True), 14)


def _node(pen: Pen, layout: TreeLayout, node: DrawnNode) -> None:
    (x, y), (width, height) = layout.centre(node), layout.boxes[node]
    radius = min(width, height, 22) / 2 if node.rounded else 2.5
    pen.box((x, y), (width, height), radius, "#CCCCCC" if node.faded else node.colour, node.fill)
    top = y - height / 2 + PAD / 2
    if node.board:
        cell = cell_size(node.board)
        pen.board((x - cell * len(node.board[0]) / 2, top + PAD / 2), node.board, cell, node.faded)
        top += cell * len(node.board) + PAD
    for n, line in enumerate(node.lines):
        pen.spans((x, top + (n + 0.5) * LINE), line, node.faded)


def _edge(pen: Pen, layout: TreeLayout, node: DrawnNode, child: DrawnNode) -> None:
    a, b, label = layout.across[node], layout.across[child], layout.label_length(child)
    corners = [
        (a, layout.starts[node] + layout.length(node)),
        (a, layout.leaves[node]),
        (b, layout.arrives[child]),
        (b, layout.starts[child] - label),
    ]
    points = [layout.oriented(*corner) for corner in corners]
    if child.chosen:
        pen.line(points, node.colour, 3.0)
    else:
        pen.line(points, "#CCCCCC" if child.faded else GREY, 1.1)
    if child.cut:
        x, y = (0.35 * p + 0.65 * q for p, q in zip(points[1], points[2]))
        for slope in (-4, 4):
            pen.line([(x - 4, y - slope), (x + 4, y + slope)], TONES["wrong"], 2.2, layer=3)


def _information_sets(pen: Pen, layout: TreeLayout) -> None:
    """A dashed line joins nodes that look alike, and bows to pass any that lie between them."""
    groups: dict[int, list[DrawnNode]] = {}
    for node in layout.boxes:
        if node.group is not None:
            groups.setdefault(node.group, []).append(node)
    for group, members in groups.items():
        for first, second in pairwise(members):
            (a, u), (b, v) = (layout.oriented(*layout.centre(node)) for node in (first, second))
            between = any(
                a < layout.across[node] < b and layout.starts[node] == layout.starts[first]
                for node in layout.boxes
            )
            bow = 4 * (layout.length(first) / 2 + 8 + 5 * (group % 4)) if between else 0
            steps = [n / 24 for n in range(25)]
            curve = [(a + t * (b - a), u + t * (v - u) + bow * t * (1 - t)) for t in steps]
            pen.line([layout.oriented(*p) for p in curve], first.colour, 1.2, (0, (3, 3)))
