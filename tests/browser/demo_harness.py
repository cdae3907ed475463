"""Drive `gamekit demo` in Chromium, with every request to another host refused and noted."""

import re
from contextlib import contextmanager

from browser.lab_harness import serving


@contextmanager
def running_demos(scratch, *arguments):
    """Gives the address that the command prints."""
    with serving(["demo", *arguments], scratch / "demo.log") as (_, address):
        yield address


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
