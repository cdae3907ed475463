"""Set up gamekit in an environment of its own, then open the course.

    python3 run.py [DIR] [--no-browser] [--port N]   open your copy of the course
    python3 run.py test [--all] [PYTEST OPTIONS]     run the tests and check the notebooks
    python3 run.py refresh [NAME ...]                run and tidy the stored notebooks
    python3 run.py setup                             only install, with the developers' tools

The first run needs the internet. Later runs do not, except for the long tests that --all adds.
"""

import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PLACE = hashlib.sha256(os.fsencode(ROOT)).hexdigest()  # an environment cannot be moved
WINDOWS_LONGEST_PATH = 259
LONGEST_PATH_INSIDE = 170  # allowed for a file of the environment, from its folder on
NEARLY_FULL = 50_000_000  # bytes


def environment_folder() -> Path:
    """In the checkout, unless that would make paths too long for Windows."""
    usual = ROOT / ".run-env"
    too_long = len(str(usual)) + LONGEST_PATH_INSIDE > WINDOWS_LONGEST_PATH
    if platform.system() == "Windows" and too_long and not (usual / "installed.txt").exists():
        return Path.home() / ".gamekit-envs" / PLACE[:8]
    return usual


ENV = environment_folder()
PYTHON = ENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = ENV / "installed.txt"  # exists only while the environment is whole
# nbval runs a notebook's cells in order, so each file has to stay with one worker. Files keep their
# order, since xdist's own would leave the slowest, which have few tests, to the end.
PYTEST = (
    "pytest --nbval --nbval-current-env"
    " -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder"
)
# Wheels only: a newer release that has none for this system would need a compiler.
PIP = "pip install --quiet --disable-pip-version-check --only-binary :all:"

DISK_FULL = "The disk is full. Free 2 GB, also where temporary files are kept, and run this again."
NO_WHEEL = (
    "has no ready-made build (wheel) for {system}, and gamekit never compiles one. "
    "docs/install.md lists the systems and Pythons that work."
)
# What venv or pip prints, and what it means. The first that matches is the cause: when pip
# cannot reach the index, it goes on to say that it found no version.
CAUSES = [
    (r"Errno (28|122|69)\]|WinError 112\]", DISK_FULL),
    (
        r"Long Path|WinError 206\]|File name too long",
        "A file's path is too long for this system. Move this folder somewhere with a shorter "
        r"path, such as C:\gamekit, and run this again.",
    ),
    (
        r"ensurepip is not|No module named '?(venv|ensurepip)",
        "This Python cannot make environments. On Debian or Ubuntu, first run: "
        "sudo apt install python3-venv",
    ),
    (
        r"ssl module in Python is not available|ssl-missing",
        "This Python was built without SSL, so it cannot download anything. "
        "Get one from https://www.python.org/downloads/",
    ),
    (
        r"CERTIFICATE_VERIFY_FAILED|certificate verify failed|ssl-verification-failed",
        "The package index's certificate was not trusted. Check the computer's date, sign in to "
        "the network if it has a sign-in page, or try another network.",
    ),
    (
        r"Retry\(total=0|ConnectionError|ProtocolError|ProxyError|TimeoutError|HTTP error"
        r"|incomplete-download|connection-(failed|timeout)|distribution found for hatchling",
        "The packages could not be downloaded. Check your connection and run this again.",
    ),
    (
        r"Errno (13|30)\]|WinError (5|32)\]",
        "A file could not be written. Stop any gamekit that is running, check that you may write "
        "to {folder}, and run this again.",
    ),
    (r"No matching distribution found for ([\w.-]+)", "The package {0} " + NO_WHEEL),
    (r"ResolutionImpossible|[Rr]esolution-?[Tt]oo-?[Dd]eep", "A package it needs " + NO_WHEEL),
]


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def this_system() -> str:
    names = {
        "Darwin": f"macOS {platform.mac_ver()[0]}",
        "Linux": f"Linux with {' '.join(platform.libc_ver()).strip() or 'no glibc'}",
    }
    name = names.get(platform.system(), platform.system())
    bits = 64 if sys.maxsize > 2**32 else 32
    return f"{bits}-bit Python {platform.python_version()} on {name} ({platform.machine()})"


def cause_of(output: str) -> str:
    """Why venv or pip failed, and what to do about it."""
    output = re.sub(r".*Retrying \(Retry\(total=[1-9].*", "", output)  # the next try may work
    for pattern, words in CAUSES:
        found = re.search(pattern, output)
        if found:
            return words.format(*found.groups(), system=this_system(), folder=ENV)
    if ENV.exists() and shutil.disk_usage(ENV).free < NEARLY_FULL:
        return DISK_FULL
    return "The lines above say why."


def failure_of(command: list) -> str:
    """Run a step of the install, showing what it prints. Gives "" or the cause of its failure."""
    output = ""
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    ) as process:
        for line in process.stdout or ():
            say(line.rstrip())
            output += line
    return f"\nThe install failed. {cause_of(output)}" if process.returncode else ""


def create_environment() -> None:
    say(f"Making a Python environment in {ENV} ...")
    failure = failure_of([sys.executable, "-m", "venv", "--clear", str(ENV)])
    if failure:
        sys.exit(failure)


def prepare(extras: set) -> None:
    """Install the kit with these extras, unless that is already done."""
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = STAMP.read_text().split() if STAMP.exists() and PYTHON.exists() else []
    if stamp[:2] == [PLACE, recipe] and extras <= set(stamp[2:]):
        return
    if stamp[:1] == [PLACE]:
        STAMP.unlink()
    else:  # pip takes a half-written package for a whole one, so start from nothing
        create_environment()
        stamp = []
    extras = extras | set(stamp[2:])
    packages = set(ENV.glob("**/site-packages/*"))
    say("Installing gamekit and what it needs. This can take a few minutes ...")
    kit = f".[{','.join(sorted(extras))}]" if extras else "."
    failure = failure_of([str(PYTHON), "-m", *PIP.split(), "--editable", kit])
    if failure:
        if stamp and packages == set(ENV.glob("**/site-packages/*")):
            STAMP.write_text(" ".join(stamp))  # nothing was touched: what worked still works
        sys.exit(failure)
    STAMP.write_text(" ".join([PLACE, recipe, *sorted(extras)]))


def hand_over(arguments: list) -> None:
    """Become the environment's Python, so that Ctrl-C and the exit status are its own."""
    os.environ["PATH"] = str(PYTHON.parent) + os.pathsep + os.environ.get("PATH", os.defpath)
    command = [str(PYTHON), "-P", *arguments]
    if os.name == "nt":  # Windows has no true exec
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments: list) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            f"gamekit needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
            "Get a newer one from https://www.python.org/downloads/"
        )
    task, *rest = arguments or [""]
    if task in ("-h", "--help"):
        print(__doc__)
    elif task == "setup":
        prepare({"test", "lint", "peers"})
        say(f"The environment is ready in {ENV}")
    elif task == "test":
        prepare({"test"})
        say("Running the tests and checking the notebooks ...")
        os.chdir(ROOT)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each kernel compiles the kit again
        hand_over(["-m", *PYTEST.split(), *rest])
    elif task == "refresh":
        prepare(set())
        hand_over([str(ROOT / "tools" / "refresh.py"), *rest])
    else:
        prepare(set())
        os.environ.setdefault("GAMEKIT_COURSE", str(ROOT / "gamekit-course"))
        hand_over(["-m", "gamekit", "lab", *arguments])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nInterrupted. Run the same command again to finish setting up.")
    except OSError as error:
        sys.exit(f"Could not set up gamekit: {error}")
