import doctest
import pkgutil
import re
import subprocess
import sys
from importlib import import_module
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


def test_no_package_exports_a_function_under_the_name_of_its_own_submodule():
    """Importing the submodule would silently replace the function."""
    inner = [m.name for m in pkgutil.walk_packages(gk.__path__, "gamekit.") if m.ispkg]
    for package in map(import_module, ["gamekit", *inner]):
        exported = dir(gk) if package is gk else getattr(package, "__all__", [])
        functions = {name for name in exported if callable(getattr(package, name))}
        assert not functions & {m.name for m in pkgutil.iter_modules(package.__path__)}, package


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
