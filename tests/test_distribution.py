"""The wheel, and the files that Binder builds from."""

import json
import os
import runpy
import subprocess
import sys
import tomllib
import zipfile

import nbformat
import pytest
from support.scratch_course import ROOT, make_checkout, write_notebook

from gamekit.course import student_copy


def test_the_wheel_carries_the_course_and_copies_it_with_no_checkout(tmp_path):
    pytest.importorskip("hatchling")
    checkout = make_checkout(tmp_path / "checkout")
    write_notebook(checkout / "notebooks/.ipynb_checkpoints/stray.ipynb")
    write_notebook(checkout / "gamekit-course/mine.ipynb")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-twheel"], cwd=checkout, check=True
    )
    with zipfile.ZipFile(next(checkout.glob("dist/*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        names = set(wheel.namelist())
    lessons = ["00-first.ipynb", "01-second.ipynb"]
    assert {name for name in names if name.endswith(".ipynb")} == {
        f"gamekit/notebooks/{lesson}" for lesson in lessons
    }
    files = (path for path in checkout.glob("gamekit/**/*") if path.is_file())
    assert {path.relative_to(checkout).as_posix() for path in files} <= names

    code = "from gamekit.course.student_copy import *; copy_course(Path('copy'))"
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    assert [path.name for path in student_copy.lessons_in(tmp_path / "copy")] == lessons


def test_binder_installs_the_kit_after_copying_it_on_a_supported_python():
    lines = (ROOT / "binder/requirements.txt").read_text().splitlines()
    assert [line for line in lines if not line.startswith("#")] == ["--only-binary :all:", "./"]
    runtime = (ROOT / "binder/runtime.txt").read_text().strip().removeprefix("python-")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    oldest = project["requires-python"].removeprefix(">=")
    assert [*map(int, runtime.split("."))] >= [*map(int, oldest.split("."))]
    assert f"py-{runtime}-" in (ROOT / "tests/browser/binder-versions.txt").read_text()


def test_binder_opens_the_first_lesson_of_a_cleared_copy(tmp_path, monkeypatch):
    stored = make_checkout(tmp_path / "checkout") / "notebooks"
    monkeypatch.setattr(student_copy, "stored_course", lambda: stored)
    copy, config = tmp_path / "copy", tmp_path / "etc"
    runpy.run_path(str(ROOT / "binder/configure.py"))["configure"](copy, config)
    server = json.loads((config / "jupyter_server_config.json").read_text())["ServerApp"]
    assert server == {"root_dir": str(copy), "default_url": "/lab/tree/00-first.ipynb"}
    assert nbformat.read(copy / "00-first.ipynb", 4).cells[0].outputs == []
    [workspace] = (copy / ".gamekit/workspaces").iterdir()
    assert "notebook:00-first.ipynb" in json.loads(workspace.read_text())["data"]
