"""Exact numbers and formulas: reading them, deciding their signs, and writing about them."""
