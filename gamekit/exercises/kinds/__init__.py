"""The kinds of question. `gamekit.ask` offers them by name."""
