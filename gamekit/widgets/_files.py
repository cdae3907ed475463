"""Public widgets."""

__all__: list[str] = []
