"""Game theory, solved exactly and with the working shown."""

__version__ = "0.1.0"
