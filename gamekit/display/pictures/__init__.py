"""Functions that return a `Picture`."""
