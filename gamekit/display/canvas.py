"""Pictures in two layers, and the canvas that redraws only the layer that moves."""

import inspect
import struct
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial, singledispatch
from numbers import Real
from os import PathLike
from typing import TYPE_CHECKING, Any

from gamekit.core.errors import GameError, quoted
from gamekit.display.house_style import house_style

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DPI = 125
MAX_INCHES = 100
PAGE_DPI = 100  # a picture is shown a little smaller than it is drawn, which keeps it sharp


@dataclass(frozen=True, repr=False)
class Picture:
    """`still` draws the axes and whatever holds still; `moving` then adds to those axes.

    Both take the figure as their last argument. Make `still` a `partial` of a module-level function
    with comparable arguments: a canvas redraws it only when those change. `moving` may add lines,
    marks and text, but must not change or add axes. `alt` says in words what is shown.
    """

    alt: str
    still: Callable[["Figure"], object]
    moving: Callable[["Figure"], object] | None = None
    size: tuple[float, float] = (7.0, 3.6)  # inches

    def figure(self) -> "Figure":
        """A matplotlib figure of your own, to change or save."""
        with house_style():
            figure = _still_figure(self)
            if self.moving:
                self.moving(figure)
        return figure

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture in the format that the path ends in, such as .png, .svg or .pdf."""
        with house_style():
            self.figure().savefig(path, dpi=2 * PAGE_DPI)

    def __repr__(self) -> str:
        return self.alt

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return Canvas().png(self), {"width": round(self.size[0] * PAGE_DPI)}


@singledispatch
def as_picture(result: Any, **options: Any) -> Picture:
    raise GameError(f"a {type(result).__name__} has no picture")


def with_options(draw: Callable[..., Picture], *subject: Any, **options: Any) -> Picture:
    """`draw(*subject, **options)`, for options that a user gave."""
    parameters = list(inspect.signature(draw).parameters.values())[len(subject) :]
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        return draw(*subject, **options)  # it hands them on, and they are checked there
    known = [parameter.name for parameter in parameters]
    if unknown := [name for name in options if name not in known]:
        takes = ", ".join(known) or "none"
        raise GameError(f"this picture has no option {quoted(unknown[0])}: it takes {takes}")
    if (size := options.get("size")) is not None:
        sides = list(size) if isinstance(size, Iterable) else []
        fitting = [isinstance(x, Real) and 0 < float(x) <= MAX_INCHES for x in sides]
        if len(sides) != 2 or not all(fitting):
            raise GameError(
                f"size is a width and a height of up to {MAX_INCHES} inches, as in (7, 4), "
                f"not {quoted(size)}"
            )
    return draw(*subject, **options)


def picture_for(result: Any, **options: Any) -> Picture:
    return with_options(as_picture.dispatch(type(result)), result, **options)


class Canvas:
    """Draws one picture after another, keeping the still layer for as long as it is the same."""

    def __init__(self) -> None:
        self._key: object = None
        self._figure: Any = None

    def png(self, picture: Picture) -> bytes:
        with house_style():
            still = picture.still
            key = (still.func, still.args, still.keywords) if isinstance(still, partial) else still
            if (key, picture.size) != self._key:
                self._figure = _still_figure(picture)
                self._figure.canvas.draw()
                self._background = self._figure.canvas.copy_from_bbox(self._figure.bbox)
                self._key = key, picture.size
            self._figure.canvas.restore_region(self._background)
            if picture.moving:
                self._add(picture.moving)
            return _quick_png(self._figure.canvas.buffer_rgba())

    def _add(self, moving: Callable[["Figure"], object]) -> None:
        figure = self._figure

        def artists() -> list[Any]:
            return [a for owner in (figure, *figure.axes) for a in owner.get_children()]

        before = set(artists())
        try:
            moving(figure)
            for artist in sorted((a for a in artists() if a not in before), key=lambda a: a.zorder):
                figure.draw_artist(artist)
        finally:
            for artist in set(artists()) - before:
                artist.remove()
            for axes in figure.axes:
                axes.containers.clear()


def _quick_png(pixels: Any) -> bytes:
    """A PNG with no row filters. Pillow always tries them, which takes four times as long."""
    height, width, _ = pixels.shape
    flat, stride = pixels.cast("B"), 4 * width
    rows = b"\0".join([b"", *(flat[n * stride : (n + 1) * stride] for n in range(height))])
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows, 1), b"IEND"]
    framed = (struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks)
    return b"".join([b"\x89PNG\r\n\x1a\n", *framed])


def _still_figure(picture: Picture) -> "Figure":
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    figure = Figure(figsize=picture.size, dpi=DPI, facecolor="white")
    FigureCanvasAgg(figure)
    picture.still(figure)
    for axes in figure.axes:  # fix the limits, so that the moving layer cannot shift them
        axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    return figure
