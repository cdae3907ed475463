"""run.py's decisions, with stand-ins for venv and pip, which are slow and need the internet."""

import runpy
import shutil
import sys
from pathlib import Path

import pytest
from support.scratch_course import ROOT


class Machine:
    """Runs a copy of run.py, and records the programs that it starts."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.packages = folder, folder / ".run-env/lib/site-packages"
        self.pip = lambda: ""
        shutil.copy(ROOT / "run.py", folder)
        (folder / "pyproject.toml").write_text("one")
        monkeypatch.chdir(folder)
        monkeypatch.setattr("os.environ", {})

    def call(self, command):
        self.steps.append(command[2] if command[2] == "venv" else command[-1])
        if command[2] == "pip":
            return self.pip()
        shutil.rmtree(self.script["ENV"], ignore_errors=True)
        self.packages.mkdir(parents=True, exist_ok=True)
        self.script["PYTHON"].parent.mkdir(parents=True)
        self.script["PYTHON"].touch()
        return ""

    def run(self, *arguments):
        self.steps = []
        self.script = runpy.run_path(str(self.folder / "run.py"))["main"].__globals__
        self.script["failure_of"] = self.call
        self.script["hand_over"] = lambda command: setattr(self, "command", command)
        self.script["main"](list(arguments))
        return self.steps


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path, monkeypatch)


def test_it_installs_once_and_passes_options_on(machine):
    assert machine.run() == ["venv", "."]
    assert machine.run("--port", "9000") == []
    assert machine.command == ["-m", "gamekit", "lab", "--port", "9000"]
    assert machine.run("test") == [".[test]"]
    assert machine.run("test", "-k", "hawk") == []
    assert machine.command[:3] + machine.command[-2:] == ["-m", "pytest", "--nbval", "-k", "hawk"]
    assert machine.run() == []


def test_a_changed_pyproject_reinstalls(machine):
    machine.run("test")
    (machine.folder / "pyproject.toml").write_text("two")
    assert machine.run() == [".[test]"]


@pytest.mark.parametrize("installed_before", [False, True])
@pytest.mark.parametrize("stop", [KeyboardInterrupt, SystemExit])
def test_an_install_that_stopped_halfway_starts_afresh(machine, installed_before, stop):
    def halfway():
        (machine.packages / "half").touch()
        if stop is KeyboardInterrupt:
            raise KeyboardInterrupt
        return "The install failed."

    if installed_before:
        machine.run()
    machine.pip = halfway
    with pytest.raises(stop):
        machine.run("test")
    machine.pip = lambda: ""
    assert machine.run() == ["venv", "."]
    assert not (machine.packages / "half").exists()


def test_failing_to_add_the_test_tools_offline_keeps_the_course_working(machine):
    machine.run()
    machine.pip = lambda: "The install failed."
    with pytest.raises(SystemExit, match="install failed"):
        machine.run("test")
    assert machine.run() == []


def test_a_moved_checkout_gets_a_new_environment(machine, tmp_path_factory):
    machine.run()
    machine.folder = shutil.copytree(machine.folder, tmp_path_factory.mktemp("moved") / "kit")
    assert machine.run() == ["venv", "."]


def test_an_old_python_is_told_so(machine, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"3\.11 or newer"):
        patch.setattr(sys, "version_info", (3, 9, 6))
        machine.run()
    assert machine.steps == []


@pytest.mark.parametrize("system", ["Windows", "Linux"])
def test_a_deep_checkout_on_windows_gets_its_environment_in_the_home_folder(
    system, tmp_path, monkeypatch
):
    (deep := tmp_path / ("long" * 25)).mkdir()
    machine = Machine(deep, monkeypatch)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr("platform.system", lambda: system)
    assert (machine.run(), machine.run()) == (["venv", "."], [])
    expected = tmp_path / ".gamekit-envs" if system == "Windows" else deep
    assert machine.script["ENV"].parent == expected


def test_a_deep_environment_that_works_on_windows_is_kept(tmp_path, monkeypatch):
    (deep := tmp_path / ("long" * 25)).mkdir()
    machine = Machine(deep, monkeypatch)
    monkeypatch.setattr("platform.system", lambda: "Linux")
    machine.run()
    monkeypatch.setattr("platform.system", lambda: "Windows")
    assert machine.run() == []
