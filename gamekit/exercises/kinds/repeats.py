"""Kinds of question."""

__all__: list[str] = []
