import json
import zipfile

import pytest
from browser.working import unrendered_mathematics, work_a_control

from gamekit.course.progress import solved_in
from gamekit.course.student_copy import lessons_in


@pytest.mark.long
@pytest.mark.parametrize("path", lessons_in(), ids=lambda path: path.stem)
def test_a_lesson_runs_and_each_of_its_widgets_responds(path, open_lesson):
    lesson = open_lesson(path.stem)
    lesson.run_all()
    assert lesson.errors.all_inner_texts() == []
    assert unrendered_mathematics(lesson.notebook) == []
    code = [
        "".join(c["source"])
        for c in json.loads(path.read_bytes())["cells"]
        if c["cell_type"] == "code"
    ]
    assert lesson.panels.count() == sum("gk.widgets." in c for c in code) > 0
    for panel in lesson.panels.all():
        work_a_control(panel)


def test_unrendered_mathematics_is_noticed(chromium):
    page = chromium.new_page()
    page.set_content(r"<p>fine</p><p>\(\frac12\)</p><p>$x$</p><code>$y$</code>")
    assert len(unrendered_mathematics(page.locator("body"))) == 2
    page.close()


@pytest.mark.long
def test_work_is_downloaded_in_one_click_and_comes_back_in_one_upload(open_lesson, lab, tmp_path):
    from playwright.sync_api import expect

    notes = lab.folder / "notes.txt"
    notes.write_text("p = 1/4")
    lesson = open_lesson("00")
    lesson.cells.filter(has_text="average.check").locator(".cm-line").last.click()
    lesson.page.keyboard.press("End")
    lesson.page.keyboard.insert_text('; average.check(payoff="1/3")')
    lesson.run_all()
    desk = lesson.notebook.locator(".gk-desk")
    expect(desk).to_contain_text("You have solved 1 of")
    with lesson.page.expect_download() as download:
        desk.get_by_role("button", name="Download all my work").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    assert "06-hawk-dove.ipynb" in zipfile.ZipFile(saved).namelist()

    for forgotten in (notes, *(lab.folder / ".gamekit/solved").iterdir()):
        forgotten.unlink()
    with lesson.page.expect_file_chooser() as chooser:
        desk.get_by_role("button", name="Upload it again").click()
    chooser.value.set_files(saved)
    expect(desk).to_contain_text("Your work is back", timeout=30_000)
    assert notes.read_text() == "p = 1/4" and solved_in(lab.folder) == {"start-here/average"}
