"""Run by name, from .ci/extra/nbgrader.sh, which installs nbgrader."""

from support import nbgrader_course
from support.handing_in import Class


def test_generate_answer_autograde_and_read_the_score(tmp_path):
    assert nbgrader_course.program(), "name the nbgrader program in GAMEKIT_NBGRADER"
    room = Class(tmp_path, nbgrader=True)
    course = nbgrader_course.Course(room.out)
    course.generate()
    right = course.right_answers()
    assert not any(secret in course.released for secret in ("2/3", "2*D", "unpredictable"))
    course.submit("right", right)
    unquoted = right["q2-answer"].partition("p=")[0] + "p=R/(R + 2D))"
    rounded = right["q1-answer"].replace("2/3", "0.667")
    course.submit("partly", {"q1-answer": rounded, "q2-answer": unquoted})
    course.autograde()
    assert course.scores() == {"right": (9, 10), "partly": (1 + 3, 10)}
