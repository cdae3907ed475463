"""The `gamekit` command."""
