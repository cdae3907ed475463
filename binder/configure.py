"""Make the student's copy in a Binder image, and have Jupyter open on its first lesson."""

import json
import shutil
import sys
from pathlib import Path

from jupyterlab_server.workspaces_handler import WorkspacesManager

from gamekit.cli.lab_server import JUPYTER_FILES
from gamekit.course.student_copy import DEFAULT_NAME, MARKER, copy_course, lessons_in


def configure(folder: Path, config: Path) -> None:
    copy_course(folder)
    lesson = lessons_in()[0].name
    page = {"default_url": f"/lab/tree/{lesson}"}
    workspaces = str(folder / MARKER / "workspaces")
    settings = {
        "ServerApp": {"root_dir": str(folder), **page},
        "LabApp": {"workspaces_dir": workspaces, **page},
        "JupyterNotebookApp": page,
    }
    shutil.copytree(JUPYTER_FILES / "labconfig", config / "labconfig", dirs_exist_ok=True)
    file = config / "jupyter_server_config.json"
    merged = json.loads(file.read_bytes()) if file.exists() else {}
    for section, values in settings.items():
        merged.setdefault(section, {}).update(values)
    file.write_text(json.dumps(merged, indent=2))
    # A Binder service may send visitors to plain /lab, which shows the saved workspace.
    WorkspacesManager(workspaces).save("default", json.dumps(workspace_showing(lesson)))


def workspace_showing(lesson: str) -> dict:
    tab = f"notebook:{lesson}"
    dock = {"type": "tab-area", "currentIndex": 0, "widgets": [tab]}
    files = {"collapsed": False, "current": "filebrowser", "widgets": ["filebrowser"]}
    layout = {
        "main": {"dock": dock, "current": tab},
        "left": files,
        "relativeSizes": [0.2, 0.8, 0],
    }
    data = {"layout-restorer:data": layout, tab: {"data": {"path": lesson, "factory": "Notebook"}}}
    return {"data": data, "metadata": {"id": "default"}}


if __name__ == "__main__":
    configure(Path(DEFAULT_NAME).resolve(), Path(sys.prefix, "etc", "jupyter"))
