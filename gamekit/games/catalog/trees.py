"""The course's games that are written as trees or as rules."""

__all__: list[str] = []
