"""Set up gamekit in an environment of its own, then open the course.

    python3 run.py [DIR] [--no-browser] [--port N]   open your copy of the course
    python3 run.py test [PYTEST OPTIONS]             run the tests and check the notebooks
    python3 run.py refresh [NAME ...]                run and tidy the stored notebooks
    python3 run.py setup                             only install, with the developers' tools

The first run needs the internet. Later runs do not.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENV = ROOT / ".run-env"
PYTHON = ENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = ENV / "installed.txt"  # exists only while the environment is whole
# nbval runs a notebook's cells in order, so each file has to stay with one worker.
PYTEST = "pytest --nbval --nbval-current-env -n auto --maxprocesses 4 --dist loadfile"


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def create_environment() -> None:
    say(f"Making a Python environment in {ENV} ...")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(ENV)]):
        sys.exit("That failed. On Debian or Ubuntu, first run: sudo apt install python3-venv")


def pip_install(extras: set) -> bool:
    say("Installing gamekit and what it needs. This can take a few minutes ...")
    kit = f".[{','.join(sorted(extras))}]" if extras else "."
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    return subprocess.call([*pip, "--editable", kit], cwd=ROOT) == 0


def prepare(extras: set) -> None:
    """Install the kit with these extras, unless that is already done."""
    place = hashlib.sha256(os.fsencode(ROOT)).hexdigest()  # an environment cannot be moved
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = STAMP.read_text().split() if STAMP.exists() and PYTHON.exists() else []
    if stamp[:2] == [place, recipe] and extras <= set(stamp[2:]):
        return
    if stamp[:1] == [place]:
        STAMP.unlink()
    else:  # pip takes a half-written package for a whole one, so start from nothing
        create_environment()
        stamp = []
    extras = extras | set(stamp[2:])
    packages = set(ENV.glob("**/site-packages/*"))
    if not pip_install(extras):
        if stamp and packages == set(ENV.glob("**/site-packages/*")):
            STAMP.write_text(" ".join(stamp))  # nothing was touched: what worked still works
        sys.exit("The install failed (see above). Check your connection and run this again.")
    STAMP.write_text(" ".join([place, recipe, *sorted(extras)]))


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
