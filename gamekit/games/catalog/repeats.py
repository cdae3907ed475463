"""The course's games that are played again and again."""

__all__: list[str] = []
