"""Kinds of question, their feedback, and the course's own exercises."""
