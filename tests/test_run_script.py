"""run.py's decisions, with stand-ins for venv and pip, which are slow and need the internet."""

import runpy
import shutil
import sys

import pytest
from scratch_course import ROOT


class Machine:
    """Runs a copy of run.py, and records the programs that it starts."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.packages = folder, folder / ".run-env/lib/site-packages"
        self.pip = lambda: 0
        shutil.copy(ROOT / "run.py", folder)
        (folder / "pyproject.toml").write_text("one")
        monkeypatch.chdir(folder)
        monkeypatch.setattr("os.environ", {})
        monkeypatch.setattr("subprocess.call", self.call)

    def call(self, command, **_):
        self.steps.append(command[2] if command[2] == "venv" else command[-1])
        if command[2] == "pip":
            return self.pip()
        shutil.rmtree(self.script["ENV"], ignore_errors=True)
        self.packages.mkdir(parents=True, exist_ok=True)
        self.script["PYTHON"].parent.mkdir(parents=True)
        self.script["PYTHON"].touch()
        return 0

    def run(self, *arguments):
        self.steps = []
        self.script = runpy.run_path(str(self.folder / "run.py"))["main"].__globals__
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
        return 1

    if installed_before:
        machine.run()
    machine.pip = halfway
    with pytest.raises(stop):
        machine.run("test")
    machine.pip = lambda: 0
    assert machine.run() == ["venv", "."]
    assert not (machine.packages / "half").exists()


def test_failing_to_add_the_test_tools_offline_keeps_the_course_working(machine):
    machine.run()
    machine.pip = lambda: 1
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
