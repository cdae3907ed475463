"""Simulation in numpy: learners, tournaments and populations."""
