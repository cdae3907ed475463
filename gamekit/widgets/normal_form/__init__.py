"""Widgets for normal-form games."""
