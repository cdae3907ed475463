"""Exploring and editing a game of one's own."""
