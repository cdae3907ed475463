import subprocess
import sys


def test_a_thread_that_never_ends_cannot_keep_a_stopped_server_alive():
    script = (
        "import threading; from gamekit.classroom.server import leave_soon;"
        "threading.Thread(target=threading.Event().wait).start(); leave_soon(0.1)"
    )
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 0
