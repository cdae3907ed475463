"""`gk.my_work()`: the cell of lesson 00 that shows progress and keeps a student's work."""

import os
from pathlib import Path
from typing import Any

from gamekit.core.errors import GameError
from gamekit.course.backup import export_work, import_work
from gamekit.course.progress import enclosing_copy
from gamekit.course.progress_table import standing


def my_work() -> Any:
    """Show which exercises you have solved, with buttons to download and upload all your work."""
    from gamekit.widgets.base.backup_buttons import BackupButtons

    copy = enclosing_copy()
    open_now = Path(os.environ.get("JPY_SESSION_NAME", "")).name

    def folder() -> Path:
        if copy is None:
            raise GameError("This is not your own copy of the course. Open that with: gamekit lab")
        return copy

    return BackupButtons(
        lambda: standing(copy),
        lambda: export_work(folder()),
        lambda data: import_work(data, folder(), open_now),
    )
