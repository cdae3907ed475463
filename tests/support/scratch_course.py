"""Small notebooks and checkouts, for tests of the machinery around the course."""

import shutil
from pathlib import Path

import nbformat
from nbformat import v4

ROOT = Path(__file__).resolve().parents[2]


def write_notebook(path, *cells):
    """Each cell is code, or a cell of nbformat's."""
    cells = [v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return path


def answered(code, answer):
    output = v4.new_output("execute_result", {"text/plain": answer}, execution_count=1)
    return v4.new_code_cell(code, outputs=[output], execution_count=1)


def make_checkout(folder):
    """The real package and build files, around a course of two tiny lessons."""
    for name in ("gamekit", "binder"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    for name in ("00-first", "01-second"):
        write_notebook(folder / "notebooks" / f"{name}.ipynb", answered("6 * 7", "42"))
    return folder
