"""Widgets for learning."""
