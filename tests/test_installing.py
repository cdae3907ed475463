"""Installing needs no compiler on any system that the manual lists, and a failure is explained."""

import io
import os
import re
import runpy
import shutil
import socket
import subprocess
import sys
import tarfile
import tomllib
from importlib.metadata import distribution

import pytest
from packaging.requirements import Requirement
from support.scratch_course import ROOT

SCRIPT = runpy.run_path(str(ROOT / "run.py"))
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
MANUAL = (ROOT / "docs/install.md").read_text("utf-8")
PLATFORMS = {  # the manual's names, and uv's
    "Windows, x64": "x86_64-pc-windows-msvc",
    "Windows, ARM": "aarch64-pc-windows-msvc",
    "macOS 13 or newer, Apple silicon": "aarch64-apple-darwin",
    "macOS 13 or newer, Intel": "x86_64-apple-darwin",
    "Linux with glibc 2.28 or newer, x64": "x86_64-manylinux_2_28",
    "Linux with glibc 2.34 or newer, ARM": "aarch64-manylinux_2_34",
}
CLAIMED = [
    (system, f"3.{minor}")
    for system, oldest, newest in re.findall(r"^\| (.+) \| 3\.(\d+) to 3\.(\d+) \|$", MANUAL, re.M)
    for minor in range(int(oldest), int(newest) + 1)
]


def resolve_wheels(platform, python, macos="13.0"):
    """uv sets the environment markers for the platform too, which pip's --platform does not."""
    wanted = [*PROJECT["project"]["dependencies"], *PROJECT["build-system"]["requires"]]
    target = ["--python-platform", platform, "--python-version", python]
    return subprocess.run(
        [sys.executable, "-m", "uv", "pip", "compile", "-", "--only-binary", ":all:", *target],
        input="\n".join(wanted),
        env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": macos},
        capture_output=True,
        text=True,
    )


def test_the_manual_lists_each_system_from_the_oldest_python_on():
    assert {system for system, _ in CLAIMED} == set(PLATFORMS)
    assert ">=" + min(python for _, python in CLAIMED) == PROJECT["project"]["requires-python"]


@pytest.mark.long
@pytest.mark.parametrize(("system", "python"), CLAIMED)
def test_every_package_has_a_wheel(system, python):
    done = resolve_wheels(PLATFORMS[system], python)
    assert done.returncode == 0, done.stderr
    assert ("pywinpty==" in done.stdout) == system.startswith("Windows")


@pytest.mark.long
def test_a_missing_wheel_is_noticed():
    done = resolve_wheels("aarch64-apple-darwin", "3.12", macos="12.0")
    assert done.returncode and "z3-solver" in done.stderr


def test_every_documented_install_takes_wheels_only():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    text = "\n".join(page.read_text("utf-8") for page in pages)
    commands = re.findall(r"pip install .*", text)
    assert commands and [c for c in commands if "--only-binary :all:" not in c] == []


def test_no_installed_path_is_longer_than_is_allowed_for_on_windows():
    waiting, seen = list(PROJECT["project"]["dependencies"]), {}
    while waiting:
        needed = Requirement(waiting.pop())
        if needed.name not in seen and (not needed.marker or needed.marker.evaluate()):
            seen[needed.name] = package = distribution(needed.name)
            waiting += package.requires or []
    records = (package.read_text("RECORD") or "" for package in seen.values())
    paths = (line.split(",")[0] for record in records for line in record.splitlines())
    longest = "/Lib/site-packages/" + max(paths, key=len)
    assert len(longest) <= SCRIPT["LONGEST_PATH_INSIDE"], longest


# A project that needs a package whose only release is source code, which must not be run.
TRIAL_PROJECT = """
[build-system]
requires = {requires}
build-backend = "backend"
backend-path = ["."]
"""
TRIAL_BACKEND = """
import pathlib
def prepare_metadata_for_build_editable(folder, config_settings=None):
    (info := pathlib.Path(folder, "trial-1.dist-info")).mkdir()
    lines = ["Metadata-Version: 2.1", "Name: trial", "Version: 1", "Requires-Dist: needs-cc>=1"]
    (info / "METADATA").write_text("\\n".join(lines))
    return info.name
build_editable = build_wheel = None
"""


def failed_install(folder, requires=(), **pip_settings):
    """The last line of the real run.py, with the real pip, which gets only these settings."""
    shutil.copy(ROOT / "run.py", folder)
    (folder / "pyproject.toml").write_text(TRIAL_PROJECT.format(requires=list(requires)))
    (folder / "backend.py").write_text(TRIAL_BACKEND)
    kept = {k: v for k, v in os.environ.items() if not re.search("^PIP_|_PROXY$", k.upper())}
    settings = {**kept, "PIP_CONFIG_FILE": os.devnull, **pip_settings}
    command = [sys.executable, "run.py"]
    done = subprocess.run(command, cwd=folder, env=settings, capture_output=True, text=True)
    assert done.returncode == 1
    return done.stderr.splitlines()[-1]


@pytest.mark.long
def test_a_package_with_no_wheel_is_named_and_never_built(tmp_path):
    built = tmp_path / "built"
    files = {
        "pyproject.toml": TRIAL_PROJECT.format(requires=[]),
        "backend.py": f"open({str(built)!r}, 'w')",
    }
    with tarfile.open(tmp_path / "needs_cc-1.tar.gz", "w:gz") as source:
        for name, text in files.items():
            member = tarfile.TarInfo(f"needs_cc-1/{name}")
            member.size = len(text.encode())
            source.addfile(member, io.BytesIO(text.encode()))
    words = failed_install(tmp_path, PIP_NO_INDEX="1", PIP_FIND_LINKS=tmp_path.as_uri())
    assert not built.exists()
    assert "The package needs-cc has no ready-made build" in words
    assert f"Python {sys.version_info.major}.{sys.version_info.minor}" in words


@pytest.mark.long
def test_an_index_that_cannot_be_reached_is_not_taken_for_a_missing_wheel(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{closed.getsockname()[1]}/simple"
        requires = PROJECT["build-system"]["requires"]
        words = failed_install(tmp_path, requires, PIP_INDEX_URL=index, PIP_RETRIES="1")
    assert "Check your connection" in words


OS_ERROR = "ERROR: Could not install packages due to an OSError: "
RETRYING = "WARNING: Retrying (Retry(total={}, connect=None)) after connection broken by '{}'\n"
NO_Z3 = "ERROR: No matching distribution found for z3-solver>=4.13.4"


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (OS_ERROR + "[Errno 28] No space left on device", "disk is full"),
        (OS_ERROR + "[Errno 122] Disk quota exceeded", "disk is full"),
        (OS_ERROR + "[WinError 112] Espace insuffisant sur le disque", "disk is full"),
        (OS_ERROR + "[WinError 206] The filename or extension is too long", "too long"),
        (OS_ERROR + "[Errno 2]\nHINT: ... does not have Windows Long Path support", "too long"),
        (OS_ERROR + "[WinError 5] Access is denied: 'libz3.dll'", "Stop any gamekit"),
        ("Error: [Errno 13] Permission denied: '.run-env'", "may write"),
        ("was not created successfully because ensurepip is not\navailable.", "python3-venv"),
        ("however the ssl module in Python is not available.\n" + NO_Z3, "without SSL"),
        (RETRYING.format(0, "[SSL: CERTIFICATE_VERIFY_FAILED]") + NO_Z3, "certificate"),
        (RETRYING.format(0, "NewConnectionError") + NO_Z3, "Check your connection"),
        (RETRYING.format(4, "NewConnectionError") + NO_Z3, "z3-solver has no ready-made"),
        ("urllib3.exceptions.ReadTimeoutError: Read timed out.", "Check your connection"),
        ("ERROR: ResolutionImpossible: for help visit", "no ready-made build"),
        ("ERROR: something {new}", "The lines above say why"),
    ],
)
def test_a_failure_is_put_down_to_its_cause(output, cause):
    assert cause in SCRIPT["cause_of"](output)
