"""Drive the real nbgrader, which GAMEKIT_NBGRADER names or which is on PATH.

It may live in an environment of its own: its kernel is always this Python.
"""

import csv
import json
import os
import shutil
import subprocess
import sys

from gamekit.assignments.assign.notebook import answer_text
from gamekit.assignments.key import read_key


def program():
    return shutil.which(os.environ.get("GAMEKIT_NBGRADER", "nbgrader"))


class Course:
    """`folder` is where `gamekit assign --nbgrader` wrote."""

    def __init__(self, folder):
        self.folder, self.name = folder, next((folder / "source").iterdir()).name
        kernel = folder / "jupyter/kernels/python3/kernel.json"
        kernel.parent.mkdir(parents=True)
        argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        kernel.write_text(json.dumps({"argv": argv, "display_name": "P", "language": "python"}))
        (folder / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'games'\n")

    def run(self, *arguments):
        path = os.pathsep.join([os.path.dirname(program()), os.environ["PATH"]])  # for its alembic
        environment = os.environ | {"JUPYTER_PATH": str(self.folder / "jupyter"), "PATH": path}
        done = subprocess.run(
            [program(), *arguments],
            cwd=self.folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr

    def generate(self):
        self.run("generate_assignment", self.name)
        self.released = (self.folder / "release" / self.name / f"{self.name}.ipynb").read_text()

    def right_answers(self):
        key = read_key(self.folder / "key.json")
        code = key.latest()[""]
        problems = [p for p in key.sheets[code].problems if not p.is_written]
        return {f"{p.id}-answer": answer_text(p, code, p.question.model_answer()) for p in problems}

    def submit(self, student, answers):
        notebook = json.loads(self.released)
        for cell in notebook["cells"]:
            name = cell["metadata"].get("nbgrader", {}).get("grade_id")
            cell["source"] = answers.get(name, cell["source"])
        path = self.folder / "submitted" / student / self.name / f"{self.name}.ipynb"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(notebook))

    def autograde(self):
        self.run("autograde", self.name)

    def scores(self):
        self.run("export")
        with (self.folder / "grades.csv").open() as file:
            rows = list(csv.DictReader(file))
        return {row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in rows}
