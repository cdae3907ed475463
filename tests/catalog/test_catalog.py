import subprocess
import sys

import pytest

import gamekit as gk

TABLES = [n for n in gk.catalog.__all__ if "normal_form" in getattr(gk.catalog, n).__module__]


@pytest.mark.parametrize("name", TABLES)
def test_catalog_games_cite_a_source(name):
    assert getattr(gk.catalog, name)().source


def test_the_catalog_and_the_questions_can_be_imported_from():
    script = (
        "from gamekit.catalog import hawk_dove; from gamekit.ask import probability;"
        "print(probability(hawk_dove()).check('R/(R + 2D)').correct)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "True"
