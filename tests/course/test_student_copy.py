import os

import nbformat
import pytest
from support.scratch_course import answered, make_checkout, write_notebook

from gamekit.core.errors import GameError
from gamekit.course import student_copy

FIRST = "00-first.ipynb"


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "stored"
    write_notebook(folder / FIRST, answered("6 * 7  # δ", "the answer"))
    write_notebook(folder / "06-hawk-dove.ipynb", "1")
    write_notebook(folder / ".ipynb_checkpoints" / FIRST, "1")
    (folder / "data").mkdir()
    (folder / "data" / "game.csv").write_bytes(b"1,2\r\n")
    return folder


@pytest.fixture
def copy(tmp_path, source):
    folder = tmp_path / "Zoë's work" / "course"
    student_copy.copy_course(folder, source)
    return folder


def test_a_copy_has_the_code_and_data_but_no_outputs(copy):
    notebook = nbformat.read(copy / FIRST, 4)
    nbformat.validate(notebook)
    [cell] = notebook.cells
    assert (cell.source, cell.outputs, cell.execution_count) == ("6 * 7  # δ", [], None)
    assert (copy / "data" / "game.csv").read_bytes() == b"1,2\r\n"
    assert sorted(os.listdir(copy)) == [".gamekit", FIRST, "06-hawk-dove.ipynb", "data"]


def test_copying_again_restores_only_what_is_missing(copy, source):
    (copy / FIRST).write_text("my work")
    (copy / "06-hawk-dove.ipynb").unlink()
    assert student_copy.copy_course(copy, source) == student_copy.CopyReport(
        added=["06-hawk-dove.ipynb"]
    )
    assert (copy / FIRST).read_text() == "my work"


def test_a_new_version_replaces_untouched_lessons_only(copy, source):
    (copy / FIRST).write_text("my work")
    for lesson in student_copy.lessons_in(source):
        write_notebook(lesson, "'newer'")
    report = student_copy.copy_course(copy, source)
    assert (report.updated, report.outdated) == (["06-hawk-dove.ipynb"], [FIRST])
    assert "newer" in (copy / "06-hawk-dove.ipynb").read_text()
    student_copy.copy_course(copy, source)
    assert (copy / FIRST).read_text() == "my work"


@pytest.mark.parametrize("record", ["", "[1]", "null", "{}"])
def test_work_survives_a_damaged_record(copy, source, record):
    (copy / FIRST).write_text("")
    (copy / ".gamekit" / "copied.json").write_text(record)
    for _ in range(2):
        assert student_copy.copy_course(copy, source) == student_copy.CopyReport()
    assert (copy / FIRST).read_text() == ""


def test_a_failed_write_leaves_no_part_of_a_lesson(tmp_path, source, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match=FIRST):
        patch.setattr(os, "fsync", full_disk)
        student_copy.copy_course(tmp_path / "copy", source)
    assert os.listdir(tmp_path / "copy") == [".gamekit"]
    assert FIRST in student_copy.copy_course(tmp_path / "copy", source).added


@pytest.mark.parametrize("inside", [".", "mine", "data/.."])
def test_the_stored_course_is_refused_as_a_copy(source, inside):
    before = sorted(source.rglob("*"))
    with pytest.raises(GameError, match="stored course"):
        student_copy.copy_course(source / inside, source)
    assert sorted(source.rglob("*")) == before


def test_so_is_that_of_another_checkout(tmp_path, source):
    with pytest.raises(GameError, match="stored course"):
        student_copy.copy_course(make_checkout(tmp_path / "other") / "notebooks", source)


def test_a_copy_is_recognised_from_inside(copy, source, monkeypatch):
    monkeypatch.delenv("GAMEKIT_COURSE", raising=False)
    monkeypatch.chdir(copy / "data")
    assert student_copy.enclosing_copy() == student_copy.default_copy() == copy
    assert student_copy.enclosing_copy(source) is None


@pytest.mark.parametrize("name", ["06", "6", "Hawk-Dove", "notebooks/06-hawk-dove.ipynb"])
def test_a_lesson_is_found_by_number_or_title(source, name):
    assert student_copy.find_lesson(name, source) == source / "06-hawk-dove.ipynb"


def test_an_unknown_lesson_lists_the_known_ones(source):
    with pytest.raises(GameError, match="00-first, 06-hawk-dove"):
        student_copy.find_lesson("07", source)
