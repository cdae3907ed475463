import pytest
from matplotlib.colors import to_rgb
from support.pictures import marks, pixels

import gamekit as gk
from gamekit.display.palette import FILLS


def test_the_map_colours_each_point_by_its_case(tmp_path):
    picture = gk.solve(gk.catalog.hawk_dove_biology()).cases.picture(at={"V": 2, "C": 3})
    image = pixels(picture)  # rows are C, columns are V
    assert (tuple(image[200, 50]), tuple(image[50, 200])) == (to_rgb(FILLS[0]), to_rgb(FILLS[1]))
    assert marks(picture)[-1] == (2, 3)
    picture.save(tmp_path / "map.svg")
    assert "<svg" in (tmp_path / "map.svg").read_text()
    with pytest.raises(gk.GameError, match="one or two letters"):
        gk.solve(gk.catalog.two_by_two()).cases.picture()
