import gamekit as gk
from gamekit.display.canvas import Canvas


def test_a_kept_background_gives_the_same_picture_as_a_fresh_one():
    panel, canvas = gk.widgets.hawk_dove(), Canvas()
    for value in (1, 5, 2):
        panel.move(R=value)
        assert canvas.png(panel.frame.picture) == Canvas().png(panel.frame.picture)
