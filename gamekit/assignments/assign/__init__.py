"""Setting homework: notebooks, a key, worked solutions and printable sheets."""
