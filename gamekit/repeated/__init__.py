"""Repeated games: automata, finite and discounted play, and tournaments."""
