"""Text, HTML, LaTeX and pictures of games and results.

A module in `views` says once what a result shows, as blocks; each renderer takes it from there.
A module in `pictures` draws. Neither loads matplotlib until a picture is asked for.
"""

import pkgutil
from importlib import import_module

from gamekit.display import views
from gamekit.display.canvas import picture_for
from gamekit.display.html import as_html
from gamekit.display.tex import as_latex
from gamekit.display.text import as_text

__all__ = ["as_html", "as_latex", "as_text", "picture_for"]

for _module in pkgutil.iter_modules(views.__path__):
    import_module(f"{views.__name__}.{_module.name}")
