"""Exact algebra that knows nothing of games: linear systems, polytopes and sign conditions."""
