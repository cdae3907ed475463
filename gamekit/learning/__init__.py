"""Learning in games, simulated in numpy."""
