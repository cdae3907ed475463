import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import gamekit
from gamekit import cli
from gamekit.cli import main
from gamekit.cli.lab_server import free_port
from gamekit.core.errors import GameError


def add_trial(subparsers):
    parser = subparsers.add_parser("trial")
    parser.add_argument("what")
    parser.set_defaults(run=run_trial)


def run_trial(options):
    if options.what == "bad":
        raise GameError("row 2:\n  not a number")
    return int(options.what if options.what.isdigit() else Path(options.what).read_text())


@pytest.fixture
def trial_command(tmp_path, monkeypatch):
    trial = SimpleNamespace(add_to=add_trial, EXAMPLES=["gamekit trial 3"])
    monkeypatch.setattr(cli, "COMMANDS", (*cli.COMMANDS, trial))
    monkeypatch.chdir(tmp_path)


def test_a_listed_command_runs_and_shows_its_examples(trial_command, capsys):
    assert main(["trial", "3"]) == 3
    assert main([]) == 0
    shown = capsys.readouterr().out
    assert "gamekit trial 3" in shown and "gamekit lab" in shown


@pytest.mark.parametrize(
    ("what", "line"),
    [("bad", "row 2: not a number"), ("gone.csv", "gone.csv: No such file or directory")],
)
def test_an_error_is_one_line(trial_command, capsys, what, line):
    assert main(["trial", what]) == 1
    assert capsys.readouterr() == ("", f"gamekit trial: {line}\n")


def test_the_version_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "gamekit", "--version"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout == f"gamekit {gamekit.__version__}\n"
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "argparse" in loaded
    assert not loaded & {"jupyterlab", "matplotlib", "ipywidgets", "voila"}


@pytest.mark.parametrize("port", ["70000", "-1", "eighty"])
def test_a_bad_port_is_refused(port, capsys):
    with pytest.raises(SystemExit):
        main(["lab", "--port", port])
    assert "a port is a whole number" in capsys.readouterr().err


def test_a_busy_port_is_named_if_asked_for_and_otherwise_avoided(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(GameError, match=f"port {port}"):
            free_port(port)
        monkeypatch.setattr("gamekit.cli.lab_server.USUAL_PORT", port)
        assert free_port() not in (0, port)
