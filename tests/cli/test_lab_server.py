import subprocess
import sys

import pytest


def test_a_thread_that_never_ends_cannot_keep_a_stopped_server_alive():
    script = (
        "import threading; from gamekit.cli.lab_server import leave_soon;"
        "threading.Thread(target=threading.Event().wait).start(); leave_soon(0.1)"
    )
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 0


# As on Windows, `interrupt_main` leaves Ctrl-C pending and does not wake a waiting event loop.
INTERRUPTED_DEMO = """
import _thread, threading, webbrowser
import pytest

from gamekit.cli import main
webbrowser.open = lambda _: threading.Timer(0.2, _thread.interrupt_main).start()
raise SystemExit(main(["demo", "hawk-dove", "--port", "0"]))
"""


@pytest.mark.long
def test_ctrl_c_stops_an_idle_demo_where_it_does_not_wake_the_event_loop():
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPTED_DEMO], capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "The demo is open" in done.stdout
