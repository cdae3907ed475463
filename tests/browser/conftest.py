"""Fixtures for tests in a real browser."""

import os

import pytest
from browser import lab_harness


@pytest.fixture(scope="module")
def chromium():
    # One for each module: Playwright holds the thread's event loop for as long as it runs.
    if not lab_harness.find_chromium():
        reason = "Chromium is not on PATH: install it, or name it in GAMEKIT_CHROMIUM"
        if os.environ.get("GAMEKIT_REQUIRE_BROWSER") == "1":
            pytest.fail(reason)
        pytest.skip(reason)
    with lab_harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with lab_harness.running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def open_lesson(chromium, lab):
    """`open_lesson("06", dark=False)` gives a `lab_harness.Lesson`, closed after the test."""
    opened = []

    def opener(name, **options):
        opened.append(lab_harness.open_lesson(chromium, lab, name, **options))
        return opened[-1]

    yield opener
    for lesson in opened:
        lesson.close()
