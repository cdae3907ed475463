"""Drive `gamekit demo` in Chromium, with every request to another host refused and noted."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager


@contextmanager
def running_demos(scratch, *arguments):
    """Gives the address that the command prints."""
    log = scratch / "demo.log"
    command = [sys.executable, "-m", "gamekit", "demo", *arguments, "--no-browser", "--port", "0"]
    with log.open("wb") as output:
        process = subprocess.Popen(command, cwd=scratch, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 120
        while not (found := re.search(r"(http://\S+)\s", log.read_text(errors="replace"))):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield found[1]
    finally:
        process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        try:
            process.wait(30)
        finally:
            process.kill()


@contextmanager
def demo_page(browser, address, name=None):
    """The page, and a list that fills with the addresses of other hosts that it asks for."""
    context, outside = browser.new_context(viewport={"width": 1280, "height": 720}), []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
    page = context.new_page()
    page.set_default_timeout(90_000)
    try:
        page.goto(re.sub(r"[\w-]+(?=\.ipynb)", name, address) if name else address)
        page.wait_for_selector(".gk-stage .widget-html-content")
        yield page, outside
    finally:
        page.goto("about:blank")  # leaving the page stops its kernel
        context.close()
