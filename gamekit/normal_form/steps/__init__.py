"""The working behind a result, in words."""
