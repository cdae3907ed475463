"""Kinds of question about extensive-form games."""
