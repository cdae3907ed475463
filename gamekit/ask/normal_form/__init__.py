"""Kinds of question about normal-form games."""
