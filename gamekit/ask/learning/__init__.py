"""Kinds of question about learning."""
