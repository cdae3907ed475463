"""The widgets of lessons 11 and 12, clicked in a real browser."""

import pytest
from support.scratch_course import write_notebook


@pytest.mark.long
def test_moves_guesses_and_the_play_button(lab, open_lesson):
    from playwright.sync_api import expect

    cells = ["import gamekit as gk", "gk.widgets.guess_strategy()", "gk.widgets.learning_paths()"]
    write_notebook(lab.folder / "repeats.ipynb", *cells)
    lesson = open_lesson("repeats.ipynb", height=1400)
    lesson.run_all()
    guessing, paths = lesson.panels.all()
    for played, move in enumerate(["take", "give", "give"], start=1):
        guessing.get_by_role("button", name=f"Play {move}").click()
        expect(guessing).to_contain_text(f"After {played} round", timeout=30_000)
    guessing.locator("select").last.select_option("tit for tat")
    expect(guessing).to_contain_text("would have played give in round 3", timeout=30_000)

    expect(paths).to_contain_text("After round 1,000")
    paths.locator(".gk-play button").first.click()
    expect(paths).not_to_contain_text("After round 1,000", timeout=30_000)
    paths.locator(".gk-play button").nth(1).click()
    expect(paths).to_contain_text("After round 1, ", timeout=30_000)
