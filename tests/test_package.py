import doctest
import inspect
import pkgutil
import re
import subprocess
import sys
import typing
from importlib import import_module
from pathlib import Path

import jedi
import pytest

import gamekit as gk

ROOT = Path(__file__).parents[1]
FLAGS = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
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
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test).failed == 0


def public_callables():
    spaces = {"gk": gk, "gk.ask": gk.ask, "gk.catalog": gk.catalog, "gk.widgets": gk.widgets}
    names = ((p, s, n) for p, s in spaces.items() for n in (dir(s) if s is gk else s.__all__))
    return {f"{p}.{n}": getattr(s, n) for p, s, n in names if callable(getattr(s, n))}


@pytest.mark.parametrize("name", public_callables())
def test_everything_public_has_an_example_that_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = inspect.cleandoc(public_callables()[name].__doc__ or "")
    test = doctest.DocTestParser().get_doctest(text, {"gk": gk}, name, None, 0)
    assert any(example.want for example in test.examples), "show a call and what it gives"
    assert name.rpartition(".")[2] in text or inspect.isclass(public_callables()[name])
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test).failed == 0


@pytest.mark.parametrize("name", [n for n, f in public_callables().items() if inspect.isroutine(f)])
def test_a_public_function_has_real_types(name):
    hints = typing.get_type_hints(public_callables()[name])
    assert "return" in hints
    assert [argument for argument, hint in hints.items() if hint is typing.Any] == []


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("gk.solve(game).mixed[0].", "strategies"),
        ("gk.solve(game)[0].strategies[0].", "probabilities"),
        ("gk.solve(gk.catalog.hawk_dove()).cases[0].", "components"),
        ("gk.backward_induction(gk.catalog.entry_game()).pure[0].", "payoffs"),
        ("gk.alpha_beta(gk.TicTacToe()).", "best_move"),
        ("gk.parse_game('1 2').", "shape"),
        ("gk.ask.payoff(game).check(1).", "correct"),
        ("gk.exercise('hawk-dove/mix').", "hint"),
        ("gk.widgets.hawk_dove().", "sentence"),
    ],
)
def test_an_editor_can_complete(typed, offered):
    """jedi is what Jupyter completes with."""
    code = f"import gamekit as gk\ngame = gk.Game([[1]], [[1]])\n{typed}"
    script = jedi.Script(
        code, project=jedi.Project(ROOT), environment=jedi.InterpreterEnvironment()
    )
    assert offered in {completion.name for completion in script.complete()}
