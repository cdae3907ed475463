"""Widgets for extensive-form games."""
