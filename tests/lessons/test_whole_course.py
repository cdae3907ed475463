"""What holds for every lesson and every exercise."""

import json
import re
import symtable

import pytest

import gamekit as gk
from gamekit.course.progress import exercises_of
from gamekit.course.registry import entries
from gamekit.course.student_copy import lessons_in

LESSONS = [path for path in lessons_in() if re.match(r"\d", path.name)]


def cells_of(path, kind):
    return [
        "".join(c["source"])
        for c in json.loads(path.read_bytes())["cells"]
        if c["cell_type"] == kind
    ]


def names_set_by(code):
    return {
        s.get_name()
        for s in symtable.symtable(code, "cell", "exec").get_symbols()
        if s.is_assigned()
    }


def test_every_exercise_is_asked_in_exactly_one_lesson():
    assert sorted(name for path in LESSONS for name in exercises_of(path)) == sorted(entries())


@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_a_lesson_has_the_shape_of_the_others(path):
    text, code = "\n".join(cells_of(path, "markdown")), "\n".join(cells_of(path, "code"))
    numbers = [int(n) for n in re.findall(r"\*\*Exercise (\d+)", text)]
    assert numbers == list(range(1, len(exercises_of(path)) + 1)) and len(numbers) >= 5
    assert code.count(".hint()") == code.count(".solution()") == len(numbers)
    assert len(text.split()) >= 900 and code.count("gk.widgets.") >= 2
    assert "Three things to remember" in text and "**Sources.**" in text
    following = lessons_in()[lessons_in().index(path) + 1]
    assert f"]({following.name})" in cells_of(path, "markdown")[-1]


@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_each_exercise_keeps_its_own_name_and_is_followed_by_its_hint(path):
    code = cells_of(path, "code")
    names = re.findall(r"(\w+) = gk\.exercise", "\n".join(code))
    for name in names:
        assert sum(name in names_set_by(cell) for cell in code) == 1
        last = max(n for n, cell in enumerate(code) if re.search(rf"\b{name}\.check\(", cell))
        assert code[last + 1] == f"display({name}.hint(), {name}.solution())"


@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_no_example_of_how_to_type_an_answer_is_the_answer(path):
    asked = re.findall(r"\*\*Exercise \d+.*", "\n".join(cells_of(path, "markdown")))
    for words, name in zip(asked, exercises_of(path), strict=True):
        for example in re.findall(r'as in `"([^"]+)"`', words):
            question = gk.exercise(name)
            feedback = question.check(*[example] * len(question.fields))
            assert not feedback.correct and feedback.slip != "unreadable", name


def test_the_first_page_links_to_every_lesson_and_gives_its_length():
    table = "\n".join(cells_of(LESSONS[0], "markdown"))
    assert set(re.findall(r"\]\((\S+\.ipynb)\)", table)) == {path.name for path in lessons_in()[1:]}
    for path in LESSONS[1:]:
        title, *_ = cells_of(path, "markdown")[0].splitlines()
        minutes = re.search(r"about (\d+) minutes", cells_of(path, "markdown")[0])[1]
        assert re.search(rf"\[{re.escape(title[2:])}\]\({path.name}\).*\| {minutes} \|", table)
