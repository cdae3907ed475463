"""Running the marker again loses nothing that the instructor entered."""

import pytest
from support.handing_in import SPEC, Class

from gamekit import GameError


@pytest.fixture
def room(tmp_path):
    room = Class(tmp_path)
    room.hand_in(room.cells(q1='p="1/5"'))
    room.grade()
    return room


@pytest.mark.parametrize("record_lost", [False, True])
def test_edits_saved_by_a_spreadsheet_survive_every_later_run(room, record_lost):
    ann, bob = room.rows()
    ann |= {"id": "7", "q1": "1,5", "q4": "1", "comment": "Très <bien>", "late": "2 days"}
    bob |= {"id": "42", "total": "5"}
    room.save([bob, ann, {"id": "9", "name": "Visitor", "q1": "2"}], "cp1252", delimiter=";")
    if record_lost:
        (room.marks / "marks.json").unlink()
    for _ in range(2):
        rows = room.grade()
        ann = rows["007"]
        assert [ann[c] for c in ("q1", "q4", "total", "late")] == ["1,5", "1", "9.5", "2 days"]
        assert (ann["status"], rows["0042"]["total"], rows["9"]["q1"]) == ("marked", "5", "2")
    page = room.page("feedback/ann-lee-007")
    assert "Très &lt;bien&gt;" in page and "9.5 out of 10" in page


def test_a_new_hand_in_updates_the_markers_marks_but_not_the_instructors(room):
    ann, bob = room.rows()
    room.save([ann | {"q2": "2.5"}, bob])
    room.hand_in(room.cells(q2='p="R"'))
    ann = room.grade()["007"]
    assert (ann["q1"], ann["q2"]) == ("2", "2.5") and "q2: the answer has changed" in ann["flags"]
    room.save([ann | {"q2": ""}, bob])
    assert room.grade()["007"]["q2"] == "0"


def test_marking_only_the_late_work_keeps_the_rest(room):
    page = room.page("feedback/ann-lee-007")
    late = room.hand_in(room.cells("0042"), "late/bob.ipynb")
    for _ in range(2):
        rows = room.grade(late.parent)
        assert (rows["007"]["total"], rows["0042"]["total"]) == ("7", "9")
    assert room.page("feedback/ann-lee-007") == page


def test_odd_marks_are_kept_and_flagged(room):
    ann, bob = room.rows()
    room.save([ann | {"q1": "excused", "q4": "10"}, bob])
    ann = room.grade()["007"]
    assert ann["q1"] == "excused" and "not a number" in ann["flags"]
    assert "not from 0 to 1" in ann["flags"]


def test_a_gradebook_that_cannot_be_read_is_not_overwritten(room):
    (room.marks / "gradebook.csv").write_text("who,mark\nAnn,3\n")
    with pytest.raises(GameError, match="headings"):
        room.grade()
    assert room.rows() == [{"who": "Ann", "mark": "3"}]


def test_another_homeworks_marks_are_not_overwritten(room):
    other = Class(room.folder / "other", SPEC.replace("Trial", "Second"))
    other.hand_in(other.cells())
    other.marks = room.marks
    with pytest.raises(GameError, match="marks of Trial"):
        other.grade()
