import doctest
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import gamekit as gk

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_solving_loads_neither_matplotlib_nor_ipywidgets():
    script = (
        "import sys, gamekit as gk; print(gk.solve(gk.catalog.hawk_dove()).steps);"
        "gk.exercise('hawk-dove/mix').check(p='1');"
        "sys.exit(bool({'matplotlib', 'ipywidgets'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_no_public_function_shares_its_name_with_a_module():
    modules = {m.name.rpartition(".")[2] for m in pkgutil.walk_packages(gk.__path__, "gamekit.")}
    spaces = (gk, gk.ask, gk.catalog, gk.widgets)
    names = {n for space in spaces for n in space.__all__ if callable(getattr(space, n))}
    assert not (names | {"exercise", "explore"}) & modules


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_and_links_of_the_docs(page, tmp_path, monkeypatch):
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    assert "```python" not in text, "write examples as pycon, so that they run"
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.S))
    test = doctest.DocTestParser().get_doctest(examples, {"gk": gk}, page.name, str(page), 0)
    flags = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
    assert doctest.DocTestRunner(optionflags=flags).run(test).failed == 0
