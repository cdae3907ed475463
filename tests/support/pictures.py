"""What a picture shows, as plain data. Tests look inside matplotlib's figures only through this."""

from itertools import combinations


def _drawn(picture):
    drawn = (line.get_xydata().tolist() for line in picture.figure().axes[0].lines)
    return [[(round(x, 6), round(y, 6)) for x, y in points] for points in drawn]


def lines(picture):
    """Each line on the first axes, as a list of points."""
    return [points for points in _drawn(picture) if len(points) > 1]


def marks(picture):
    """Where each single point on the first axes is, in the order of drawing."""
    return [points[0] for points in _drawn(picture) if len(points) == 1]


def labels(picture):
    return [text.get_text() for text in picture.figure().axes[0].texts]


def clear_labels(picture):
    """Each label's text, once matplotlib's own measurements show that none overlap."""
    figure = picture.figure()
    texts = figure.axes[0].texts
    boxes = [text.get_window_extent(figure.canvas.get_renderer()).padded(-0.5) for text in texts]
    for (a, first), (b, second) in combinations(zip(texts, boxes), 2):
        assert not first.overlaps(second), (a, b)
    assert all(figure.bbox.contains(*b.p0) and figure.bbox.contains(*b.p1) for b in boxes)
    return [text.get_text() for text in texts]


def reads_dollars_as_mathematics(picture):
    return any(text.get_parse_math() for text in picture.figure().axes[0].texts)


def pixels(picture):
    """The rows of the background image, from the bottom up."""
    return picture.figure().axes[0].images[0].get_array()


def tree_layout(picture):
    return picture.moving.args[0]
