"""Games in normal form, where the players move at once, and their solution concepts."""
