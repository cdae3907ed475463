"""Marking homework: from hand-ins to a gradebook and feedback."""
